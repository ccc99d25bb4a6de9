"""The wall chart and the protocol as worksheets that print well."""

import re
from textwrap import wrap
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, Side
from openpyxl.utils import get_column_letter

from scorekeeper.formats.reports.divisions import Division
from scorekeeper.formats.reports.lists import Cells
from scorekeeper.formats.reports.protocol import Protocol
from scorekeeper.formats.reports.wall_chart import WallChart
from scorekeeper.formats.reports.worksheets import HEADER, TEXT, cell, head_pages, lines_height, new_worksheet
from scorekeeper.language import _
from scorekeeper.names import printable

# Excel allows 31 characters, and openpyxl numbers a title that is taken.
_TITLE_LENGTH = 28
_NAME_WIDTH = 28
_BOX_WIDTHS = {2: 13, 3: 17, 4: 21}
_LINE = Side("thin", color="777777")
_RULED, _TO_FILL_IN = Border(_LINE, _LINE, _LINE, _LINE), Border(bottom=_LINE)
_MIDDLE = Alignment(horizontal="center", vertical="center", wrap_text=True)
_TITLE, _BOLD, _BOX = Font("Calibri", 16, bold=True), Font("Calibri", 11, bold=True), Font("Calibri", 10)


def _title(kind: str, division: Division) -> str:
    """The kind of worksheet, with as much of the division's name as Excel allows."""
    if len(division.event.divisions) == 1:
        return kind
    name = re.sub(r"[\[\]:*?/\\']", " ", printable(division.name))
    return f"{kind} {name}"[:_TITLE_LENGTH].strip()


def _lines(text: object, width: float) -> int:
    """How many lines a text takes in a column, with room for wide letters."""
    return len(wrap(str(text), int(width / 1.25)))


def add_wall_chart(book: Workbook, chart: WallChart) -> None:
    """Add a worksheet whose rounds go on to further pages, each with the names."""
    division, rounds = chart.division, range(1, chart.pages[-1].stop)
    box_width = _BOX_WIDTHS[chart.seats]
    widths = [5, _NAME_WIDTH, *[box_width] * len(rounds)]
    worksheet = new_worksheet(book, _title(_("Wall chart"), division), widths)
    worksheet.page_setup.fitToWidth = len(chart.pages)
    worksheet.freeze_panes = "C3"
    worksheet.print_title_rows, worksheet.print_title_cols = "2:2", "A:B"
    # On paper the first row gives way to the header, which is on every page.
    worksheet.print_area = f"A2:{get_column_letter(len(widths))}{len(chart.rows) + 2}"
    head_pages(worksheet, division.title, division.when)
    worksheet.oddFooter.center.text = f"{chart.legend}\n&P / &N"
    worksheet.oddFooter.center.size = 8
    worksheet.append([cell(worksheet, f"{division.title} · {division.when}", font=_BOLD)])
    headings = [_("No."), _("Name and record"), *(_("Round {round}", round=round_) for round_ in rounds)]
    worksheet.append([cell(worksheet, text, alignment=_MIDDLE, **HEADER) for text in headings])
    box_style = cell(worksheet, None, alignment=_MIDDLE, border=_RULED, font=_BOX)
    for line, row in enumerate(chart.rows, 3):
        # A long word such as "nicht angetreten", or a penalty, wraps.
        box_lines = max(sum(1 + len(text) // box_width for text in box) for box in row.boxes)
        name_lines = _lines(row.name, _NAME_WIDTH) + _lines(row.record, _NAME_WIDTH)
        worksheet.row_dimensions[line].height = lines_height(max(box_lines, name_lines))
        number = cell(worksheet, row.number, alignment=_MIDDLE, border=_RULED, font=_BOLD)
        name = cell(worksheet, f"{row.name}\n{row.record}", alignment=TEXT, border=_RULED, font=_BOLD)
        boxes = [cell(worksheet, "\n".join(filter(None, box)) or None, like=box_style) for box in row.boxes]
        worksheet.append([number, name, *boxes])


class _ProtocolSheet:
    """A worksheet that is filled from the top, and counts its rows."""

    def __init__(self, book: Workbook, protocol: Protocol) -> None:
        results = protocol.results
        self.is_text = [any(isinstance(value, str) for value in values) for values in zip(*results.rows)]
        self.widths = [
            _NAME_WIDTH if is_text else max(8, 1.3 * len(heading) + 1)
            for heading, is_text in zip(results.columns, self.is_text)
        ]
        self.worksheet = new_worksheet(book, _title(_("Protocol"), protocol.division), self.widths)
        self.worksheet.page_setup.orientation = "portrait"
        self.worksheet.sheet_view.showGridLines = False
        self.line = 0

    def add(self, cells: list[Any], lines: int = 1) -> None:
        self.line += 1
        self.worksheet.row_dimensions[self.line].height = lines_height(lines)
        self.worksheet.append(cells)

    def merge(self, first: int, last: int) -> None:
        self.worksheet.merged_cells.add(f"{get_column_letter(first)}{self.line}:{get_column_letter(last)}{self.line}")

    def add_heading(self, text: str, font: Font) -> None:
        lines = _lines(text, sum(self.widths)) + (font is _TITLE)
        self.add([cell(self.worksheet, text, font=font, alignment=_MIDDLE)], lines)
        self.merge(1, len(self.widths))

    def add_fact(self, label: str, value: str | None, least_lines: int = 1) -> None:
        """The label takes two columns. The others have the value, or a line to write on."""
        worksheet = self.worksheet
        if value is None:
            rest = [cell(worksheet, None, border=_TO_FILL_IN) for _width in self.widths[2:]]
        else:
            rest = [cell(worksheet, value, alignment=TEXT)]
        lines = max(least_lines, _lines(value or "", sum(self.widths[2:])))
        self.add([cell(worksheet, label, font=_BOLD), None, *rest], lines)
        self.merge(3, len(self.widths))

    def add_results(self, row: Cells, **style: Any) -> None:
        cells = [
            cell(self.worksheet, value, alignment=TEXT if is_text else _MIDDLE, border=_RULED, **style)
            for value, is_text in zip(row, self.is_text)
        ]
        self.add(cells, max(_lines(value, _NAME_WIDTH) for value in row))


def add_protocol(book: Workbook, protocol: Protocol) -> None:
    """Add an upright worksheet with the facts, the results and the lines for signatures."""
    sheet, division = _ProtocolSheet(book, protocol), protocol.division
    head_pages(sheet.worksheet, division.title, division.when)
    sheet.add_heading(protocol.results.title, _TITLE)
    sheet.add_heading(division.title, _BOLD)
    sheet.add_heading(division.stage, _BOLD)
    for label, value in protocol.facts:
        sheet.add_fact(label, value)
    sheet.add([])
    sheet.add_results(protocol.results.columns, **HEADER)
    sheet.worksheet.print_title_rows = f"{sheet.line}:{sheet.line}"
    for row in protocol.results.rows:
        sheet.add_results(row)
    for signer in protocol.signers:
        sheet.add_fact(signer, None, least_lines=3)
