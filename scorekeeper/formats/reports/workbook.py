"""The workbook of a tournament or a club."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.writer.excel import ExcelWriter

from scorekeeper.audit.findings import Audited
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.reports import lists, moves
from scorekeeper.formats.reports.lists import Cells, Season
from scorekeeper.formats.reports.worksheets import CENTRED, HEADER, TEXT, add_report, cell
from scorekeeper.language import _

_IN_THE_CHART = 15


@contextmanager
def saved_as(path: Path) -> Iterator[Workbook]:
    book = Workbook(write_only=True)
    try:
        yield book
        if not book.worksheets:
            raise ScorekeeperError(_("There is nothing to export yet."))
        # `book.save` would leave its zip file open on a full disk, to complain later.
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            ExcelWriter(book, archive).save()
    finally:
        # A sheet left open after a failure would complain at length when the program exits.
        for worksheet in book.worksheets:
            with suppress(Exception):
                worksheet.close()


def write_workbook(path: Path, season: Season, games: Iterable[Audited]) -> None:
    event = season.event
    findings: list[Cells] = []

    def noting_findings() -> Iterator[Audited]:
        """Each game is replayed once, for both sheets."""
        for game in games:
            findings.extend(moves.game_findings(game))
            yield game

    with saved_as(path) as book:
        add_report(book, lists.standings_report(season))
        add_report(book, lists.crosstable_report(season))
        if event:
            add_report(book, lists.pairings_report(event, range(1, event.last_paired + 1)))
        add_report(book, lists.results_report(season))
        add_report(book, moves.moves_report(noting_findings()))
        add_report(book, moves.findings_report(findings + moves.event_findings(event)))
        statistics = lists.statistics_report(season)
        if worksheet := add_report(book, statistics):
            _add_averages(worksheet, season, len(list(statistics.rows)) + 3)


def _add_averages(worksheet: Any, season: Season, top: int) -> None:
    """Below the prizes and in their columns, the best averages and a chart of them."""
    best = sorted((row for row in season.standings if row.games), key=lambda row: -(row.average or 0))[:_IN_THE_CHART]
    if not best:
        return
    indent = [None] * (2 if season.event else 1)
    names, figures, bottom = len(indent) + 1, len(indent) + 2, top + len(best)
    worksheet.append([])
    for name, average, style in [(_("Name"), _("Average"), HEADER), *((row.name, row.average, {}) for row in best)]:
        worksheet.append(
            [
                *indent,
                cell(worksheet, name, alignment=TEXT, **style),
                cell(worksheet, average, alignment=CENTRED, **style),
            ]
        )
    chart: Any = BarChart()
    chart.add_data(Reference(worksheet, figures, top, figures, bottom), titles_from_data=True)
    chart.set_categories(Reference(worksheet, names, top + 1, names, bottom))
    chart.type, chart.legend, chart.varyColors = "bar", None, False
    chart.x_axis.scaling.orientation, chart.y_axis.scaling.min = "maxMin", 0
    chart.series[0].graphicalProperties.solidFill = "4A78A8"
    show_chart(worksheet, chart, _("Average score in a game"), f"A{bottom + 2}")


def show_chart(worksheet: Any, chart: Any, title: str, corner: str) -> None:
    chart.title = title
    chart.title.overlay = False
    # openpyxl leaves the axes out unless told.
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.width, chart.height = 16, 9
    worksheet.add_chart(chart, corner)
