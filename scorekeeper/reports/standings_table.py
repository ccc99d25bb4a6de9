"""The workbook's Standings table, from which an import takes the roster."""

from scorekeeper.language import _
from scorekeeper.reports.columns import columns_of
from scorekeeper.reports.result_reports import Cells, Report, ReportData, standings_report, without_empty_columns
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.state import Event


def standings_with_roster(season: ReportData) -> Report:
    """Return the standings with the players' boards, and with a mark for each rating or class that nobody gave."""
    report, event = standings_report(season), season.event
    if event is None:
        return report
    rows = [[*row, *_roster_cells(event, standing.player)] for row, standing in zip(report.rows, season.standings)]
    columns = report.columns | columns_of("board")
    columns |= {"rating_is_estimate": _("Rating is estimated"), "class_is_by_rating": _("Class is by rating")}
    return without_empty_columns(report.title, columns, rows, list(report.columns))


def _roster_cells(event: Event, number: int) -> Cells:
    player = event.players[number]
    is_by_rating = class_of(event, number) != player.prize_class
    return [player.board, "*" if player.rating_is_estimate else None, "*" if is_by_rating else None]
