"""The workbook of a tournament or a club."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.writer.excel import ExcelWriter

from scorekeeper.audit.findings import Audited
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _
from scorekeeper.reports import moves, result_reports
from scorekeeper.reports.brackets import bracket_report
from scorekeeper.reports.divisions import Division, divisions_of
from scorekeeper.reports.handout_worksheets import add_protocol, add_wall_chart
from scorekeeper.reports.match_cards import matches_report
from scorekeeper.reports.prize_reports import prizes_report
from scorekeeper.reports.protocol import protocol
from scorekeeper.reports.result_reports import Cell, Cells, ReportData
from scorekeeper.reports.results_table import results_report
from scorekeeper.reports.standings_table import standings_with_roster
from scorekeeper.reports.wall_chart import wall_chart
from scorekeeper.reports.worksheets import (
    CENTRED,
    HEADER,
    PLAIN_HEADER,
    TEXT,
    add_report,
    cell,
    head_pages,
    lines_height,
    lines_in,
)

_IN_THE_CHART = 15
# Up to so many rows share one page with the chart and stay readable. After more, it has a page of its own.
_ROWS_ABOVE_CHART = 24


@contextmanager
def saved_as(path: Path) -> Iterator[Workbook]:
    """A new workbook, saved when the block ends. Raises ScorekeeperError if it is empty, and OSError."""
    book = Workbook(write_only=True)
    try:
        yield book
        if not book.worksheets:
            raise ScorekeeperError(_("There is nothing to export yet."))
        # `book.save` would leave its zip file open on a full disk, to complain later.
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            ExcelWriter(book, archive).save()
    finally:
        # A worksheet left open after a failure would complain at length when the program exits.
        for worksheet in book.worksheets:
            with suppress(Exception):
                worksheet.close()


def write_workbook(path: Path, season: ReportData, games: Iterable[Audited]) -> None:
    """Write a worksheet for each report that has rows. Raises ScorekeeperError if none has, and OSError."""
    event = season.event
    begun = [division for division in divisions_of(season) if division.round]
    findings: list[Cells] = []

    def noting_findings() -> Iterator[Audited]:
        """Pass the games on and note their findings, so that each game is replayed once for both worksheets."""
        for game in games:
            findings.extend(moves.game_findings(game))
            yield game

    with saved_as(path) as book:
        add_report(book, standings_with_roster(season))
        add_report(book, result_reports.teams_report(season))
        if event is None:
            add_report(book, result_reports.crosstable_report(season))
        else:
            add_report(book, matches_report(event))
            add_report(book, bracket_report(event))
            for division in begun:
                add_wall_chart(book, wall_chart(division))
            add_report(book, result_reports.pairings_report(event, range(1, event.last_paired + 1)))
        add_report(book, results_report(season))
        add_report(book, moves.moves_report(noting_findings()))
        add_report(book, moves.findings_report(findings + moves.event_findings(event)))
        if event and event.settings.prize_list:
            add_report(book, prizes_report(season.payout))
        statistics = result_reports.statistics_report(season)
        if worksheet := add_report(book, statistics):
            _add_averages(worksheet, season, header_row=len(list(statistics.rows)) + 3)
        for division in begun:
            add_protocol(book, protocol(division))
        _head_reports(book, season, begun)


def _head_reports(book: Workbook, season: ReportData, divisions: Sequence[Division]) -> None:
    """Name the event on the pages that do not yet, and its round if all divisions are at the same."""
    stages = {division.when for division in divisions}
    when = stages.pop() if len(stages) == 1 else season.subtitle
    worksheets: list[Any] = book.worksheets
    for worksheet in worksheets:
        if worksheet.oddHeader.center.text == PLAIN_HEADER:
            head_pages(worksheet, season.title, when)


def _add_averages(worksheet: Any, season: ReportData, header_row: int) -> None:
    """Add the best averages and a chart of them, below the prizes and in the same columns."""
    with_games = [standing for standing in season.standings if standing.games]
    best = sorted(with_games, key=lambda standing: -(standing.average or 0))[:_IN_THE_CHART]
    if not best:
        return
    # A tournament's prizes have a column for the division before that of the prize.
    indent = [None, None] if season.event else [None]

    def add_row(name: str, average: Cell, **style: Any) -> None:
        name_cell = cell(worksheet, name, alignment=TEXT, **style)
        average_cell = cell(worksheet, average, alignment=CENTRED, **style)
        worksheet.append([*indent, name_cell, average_cell])

    worksheet.append([])
    add_row(_("Name"), _("Average"), **HEADER)
    name_column, last_row = len(indent) + 1, header_row + len(best)
    name_width = worksheet.column_dimensions[get_column_letter(name_column)].width
    for line, standing in enumerate(best, header_row + 1):
        worksheet.row_dimensions[line].height = lines_height(lines_in(standing.name, name_width - 2))
        add_row(standing.name, standing.average)
    if last_row <= _ROWS_ABOVE_CHART:
        worksheet.page_setup.fitToHeight = 1
    else:
        worksheet.row_breaks.append(Break(last_row))
    chart: Any = BarChart()
    averages = Reference(worksheet, min_col=name_column + 1, min_row=header_row, max_row=last_row)
    chart.add_data(averages, titles_from_data=True)
    chart.set_categories(Reference(worksheet, min_col=name_column, min_row=header_row + 1, max_row=last_row))
    chart.type = "bar"
    chart.legend = None
    chart.varyColors = False
    chart.x_axis.scaling.orientation = "maxMin"
    chart.y_axis.scaling.min = 0
    chart.series[0].graphicalProperties.solidFill = "4A78A8"
    show_chart(worksheet, chart, _("Average score in a game"), f"A{last_row + 2}")


def show_chart(worksheet: Any, chart: Any, title: str, corner: str) -> None:
    """Put a chart on a worksheet, with its top left corner in the cell named."""
    chart.title = title
    chart.title.overlay = False
    # openpyxl leaves the axes out unless told.
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.width, chart.height = 16, 9
    worksheet.add_chart(chart, corner)
