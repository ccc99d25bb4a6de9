"""The wall chart and the protocol as worksheets that print well."""

import re
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

from scorekeeper.language import _
from scorekeeper.names import printable
from scorekeeper.reports.divisions import Division
from scorekeeper.reports.protocol import Protocol
from scorekeeper.reports.result_reports import Cells
from scorekeeper.reports.wall_chart import WallChart
from scorekeeper.reports.worksheets import HEADER, TEXT, cell, head_pages, lines_height, lines_in, new_worksheet

# Excel allows 31 characters, and openpyxl numbers a title that is taken.
_TITLE_LENGTH = 28
_NAME_WIDTH = 27
_LINES_TO_SIGN = 3
# Inside the margins of upright Letter, which is shorter and wider than A4: in points, and in characters.
_PAGE_HEIGHT, _PAGE_WIDTH = 650, 104
_BOX_WIDTHS = {2: 13, 3: 17, 4: 20}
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
    worksheet.oddFooter.center.text = f"{chart.legend}   &P / &N"
    worksheet.oddFooter.center.size = 8
    worksheet.append([cell(worksheet, f"{division.title} · {division.when}", font=_BOLD)])
    headings = [_("No."), _("Name and record"), *(chart.division.round_title(round_) for round_ in rounds)]
    worksheet.append([cell(worksheet, text, alignment=_MIDDLE, **HEADER) for text in headings])
    box_style = cell(worksheet, None, alignment=_MIDDLE, border=_RULED, font=_BOX)
    for line, row in enumerate(chart.rows, 3):
        # A long word such as "nicht angetreten", or a penalty, wraps.
        box_lines = max(sum(1 + len(text) // box_width for text in box) for box in row.boxes)
        name_lines = lines_in(row.name, _NAME_WIDTH) + lines_in(row.record, _NAME_WIDTH)
        worksheet.row_dimensions[line].height = lines_height(max(box_lines, name_lines))
        number = cell(worksheet, row.number, alignment=_MIDDLE, border=_RULED, font=_BOLD)
        name = cell(worksheet, f"{row.name}\n{row.record}", alignment=TEXT, border=_RULED, font=_BOLD)
        boxes = [cell(worksheet, "\n".join(filter(None, box)) or None, like=box_style) for box in row.boxes]
        worksheet.append([number, name, *boxes])


def _column_width(heading: str, values: Cells) -> float:
    longest = max(len(str(value)) for value in (heading, *values))
    has_text = any(isinstance(value, str) for value in values)
    return min(_NAME_WIDTH, max(7, 1.2 * longest + (4 if has_text else 1)))


class _ProtocolSheet:
    """A worksheet that is filled from the top, and counts its rows."""

    def __init__(self, book: Workbook, protocol: Protocol) -> None:
        results = protocol.results
        self.is_text = [any(isinstance(value, str) for value in values) for values in zip(*results.rows)]
        self.widths = [_column_width(*column) for column in zip(results.headings, zip(*results.rows))]
        self.worksheet = new_worksheet(book, _title(_("Protocol"), protocol.division), self.widths)
        self.worksheet.page_setup.orientation = "portrait"
        self.worksheet.sheet_view.showGridLines = False
        self.line = 0
        # A worksheet that is shrunk to the page's width has room for more rows.
        self.page_height = _PAGE_HEIGHT * max(1, sum(self.widths) / _PAGE_WIDTH)
        self.filled = 0

    def keep_together(self, height: int) -> None:
        """Start a new page, unless so many points are left on this one."""
        if self.filled + height > self.page_height:
            self.worksheet.row_breaks.append(Break(self.line))
            self.filled = lines_height(1)

    def lines_of(self, row: Cells) -> int:
        return max(lines_in(value or "", _NAME_WIDTH) for value in row)

    def add(self, cells: list[Any], lines: int = 1) -> None:
        self.keep_together(lines_height(lines))
        self.filled += lines_height(lines)
        self.line += 1
        self.worksheet.row_dimensions[self.line].height = lines_height(lines)
        self.worksheet.append(cells)

    def merge(self, first: int, last: int) -> None:
        self.worksheet.merged_cells.add(f"{get_column_letter(first)}{self.line}:{get_column_letter(last)}{self.line}")

    def add_heading(self, text: str, font: Font) -> None:
        lines = lines_in(text, sum(self.widths)) + (font is _TITLE)
        self.add([cell(self.worksheet, text, font=font, alignment=_MIDDLE)], lines)
        self.merge(1, len(self.widths))

    def add_fact(self, label: str, value: str | None, least_lines: int = 1) -> None:
        """The label takes two columns. The others have the value, or a line to write on."""
        worksheet = self.worksheet
        if value is None:
            rest = [cell(worksheet, None, border=_TO_FILL_IN) for _width in self.widths[2:]]
        else:
            rest = [cell(worksheet, value, alignment=TEXT)]
        lines = max(least_lines, lines_in(value or "", sum(self.widths[2:])))
        self.add([cell(worksheet, label, font=_BOLD), None, *rest], lines)
        self.merge(3, len(self.widths))

    def add_results(self, row: Cells, **style: Any) -> None:
        cells = [
            cell(self.worksheet, value, alignment=TEXT if is_text else _MIDDLE, border=_RULED, **style)
            for value, is_text in zip(row, self.is_text)
        ]
        self.add(cells, self.lines_of(row))


def add_protocol(book: Workbook, protocol: Protocol) -> None:
    """Add an upright worksheet with the facts, the results and the lines for signatures."""
    sheet, division = _ProtocolSheet(book, protocol), protocol.division
    head_pages(sheet.worksheet, division.title, division.when)
    sheet.add_heading(protocol.results.title, _TITLE)
    sheet.add_heading(division.title, _BOLD)
    sheet.add_heading(division.progress, _BOLD)
    for label, value in protocol.facts:
        sheet.add_fact(label, value)
    sheet.add([])
    sheet.add_results(protocol.results.headings, **HEADER)
    sheet.worksheet.print_title_rows = f"{sheet.line}:{sheet.line}"
    *rows, last = protocol.tables[-1].rows
    if protocol.teams.rows:
        for row in protocol.results.rows:
            sheet.add_results(row)
        # The gap, the title, the headings and the first team.
        sheet.keep_together(4 * lines_height(1))
        sheet.add([])
        sheet.add_heading(protocol.teams.title, _BOLD)
        sheet.add_results(protocol.teams.headings, **HEADER)
    for row in rows:
        sheet.add_results(row)
    # Signatures never stand on a page without results.
    sheet.keep_together(lines_height(sheet.lines_of(last)) + len(protocol.signers) * lines_height(_LINES_TO_SIGN))
    sheet.add_results(last)
    for signer in protocol.signers:
        sheet.add_fact(signer, None, _LINES_TO_SIGN)
