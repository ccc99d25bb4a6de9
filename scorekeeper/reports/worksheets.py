"""A report as a worksheet that needs no touching up. Rows stream through, so memory stays flat."""

from collections.abc import Iterator, Sequence
from copy import copy
from decimal import Decimal
from itertools import chain, islice
from textwrap import wrap
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties

from scorekeeper.names import printable
from scorekeeper.reports.result_reports import Cell, Cells, Report

ROWS_IN_A_WORKSHEET = 1_048_576
HEADER: dict[str, Any] = {
    "font": Font("Calibri", 11, bold=True, color="FFFFFF"),
    "fill": PatternFill("solid", fgColor="2F4F6F"),
}
HIGHLIGHT = PatternFill("solid", fgColor="FFD9A0", bgColor="FFD9A0")
PLAIN_HEADER = "&A"
"""Excel's code for the worksheet's title."""

_ROWS_MEASURED = 2_000
_WIDEST = 70
_LINE_HEIGHT = 15
_CHARACTER_WIDTH = 1.2
_A4 = 9
_MONEY = "#,##0.00"
# Excel takes a workbook for damaged if a page's header has more than 255 characters.
_LONGEST_PAGE_TITLE = 150
TEXT = Alignment(horizontal="left", vertical="center", indent=1, wrap_text=True)
CENTRED = Alignment(horizontal="center", vertical="center")
_AMOUNTS = Alignment(horizontal="right", vertical="center", indent=2)
_RULE = Border(bottom=Side("thin", color="D0D7DE"))


def cell(worksheet: Any, value: Cell, like: Any = None, **style: Any) -> Any:
    """A cell with a value and a style. Text stays text, even if it looks like a formula or an error code.

    Taking the style from a cell that it is to be `like` is several times as fast as setting it.
    """
    made: Any = WriteOnlyCell(worksheet)
    if like is not None:
        made._style = copy(like._style)
    made.value = printable(value) if isinstance(value, str) else value
    if isinstance(value, str):
        made.data_type = "s"
        if value.startswith("="):
            # Excel then keeps it as text when somebody edits the cell, too.
            made.quotePrefix = True
    if isinstance(value, Decimal):
        made.number_format = _MONEY
    for name, setting in style.items():
        setattr(made, name, setting)
    return made


def new_worksheet(book: Workbook, title: str, widths: Sequence[float]) -> Any:
    """An empty worksheet with columns of these widths, set up to print one page wide."""
    worksheet = book.create_sheet(title)
    for column, width in enumerate(widths, 1):
        worksheet.column_dimensions[get_column_letter(column)].width = width
    worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    worksheet.page_setup.fitToWidth = 1
    worksheet.page_setup.fitToHeight = 0
    worksheet.page_setup.paperSize = _A4
    worksheet.page_setup.orientation = "landscape" if sum(widths) > 90 else "portrait"
    worksheet.page_margins = PageMargins(left=0.5, right=0.5, top=0.9, bottom=0.7, header=0.35, footer=0.3)
    worksheet.oddHeader.center.text = PLAIN_HEADER
    # Excel's codes for the page and the number of pages.
    worksheet.oddFooter.center.text = "&P / &N"
    return worksheet


def head_pages(worksheet: Any, title: str, when: str) -> None:
    """Print the event's `title`, the worksheet's own, and the round and day at the top of every page."""
    # A single & would start one of Excel's codes.
    safe = printable(title).replace("&", "&&")
    if len(safe) > _LONGEST_PAGE_TITLE:
        safe = safe[:_LONGEST_PAGE_TITLE].rstrip("&") + "…"
    worksheet.oddHeader.center.text = " · ".join(filter(None, [safe, PLAIN_HEADER, when]))
    worksheet.oddHeader.center.size = 9


def lines_height(lines: int) -> int:
    """The height of a row with so many lines of text, in points."""
    return _LINE_HEIGHT * lines + 2


def lines_in(text: object, width: float) -> int:
    """How many lines a text takes in a column of this width."""
    return len(wrap(str(text), int(width / _CHARACTER_WIDTH)))


def add_report(book: Workbook, report: Report) -> Any:
    """The report's first worksheet, or None if it has no rows. More rows than one holds go on to another."""
    rows = iter(report.rows)
    room = ROWS_IN_A_WORKSHEET - 1
    worksheets: list[Any] = []
    while sample := list(islice(rows, min(_ROWS_MEASURED, room))):
        title = f"{report.title} {len(worksheets) + 1}" if worksheets else report.title
        rest = islice(rows, room - len(sample))
        worksheets.append(_worksheet(book, title, report, sample, rest))
    return worksheets[0] if worksheets else None


def _worksheet(book: Workbook, title: str, report: Report, sample: list[Cells], rest: Iterator[Cells]) -> Any:
    """The first rows, the `sample`, decide each column's width and alignment."""
    columns = list(zip(*sample))
    widths = [_width(heading, values) for heading, values in zip(report.headings, columns)]
    alignments = list(map(_alignment, columns))
    worksheet = new_worksheet(book, title, widths)
    worksheet.freeze_panes = "A2"
    worksheet.print_title_rows = "1:1"
    worksheet.append(_styled(worksheet, report.headings, alignments, **HEADER))
    # A report to hand out has every cell styled. For a quarter of a million rows that would treble the time.
    is_short = len(sample) < _ROWS_MEASURED
    last_row = 1
    for row in chain(sample, _in_batches(rest)):
        last_row += 1
        if is_short:
            worksheet.row_dimensions[last_row].height = _height(row)
            worksheet.append(_styled(worksheet, row, alignments, border=_RULE))
        else:
            worksheet.append(
                [cell(worksheet, value) if type(value) is str and _needs_care(value) else value for value in row]
            )
    corner = f"{get_column_letter(len(widths))}{last_row}"
    worksheet.auto_filter.ref = f"A1:{corner}"
    if report.differ:
        one, other = (f"${get_column_letter(report.index_of(key) + 1)}2" for key in report.differ)
        rule = FormulaRule(formula=[f"AND(ISNUMBER({one}),ISNUMBER({other}),{one}<>{other})"], fill=HIGHLIGHT)  # type: ignore[no-untyped-call]
        worksheet.conditional_formatting.add(f"A2:{corner}", rule)
    return worksheet


def _alignment(values: Cells) -> Alignment:
    if any(isinstance(value, str) for value in values):
        return TEXT
    return _AMOUNTS if any(isinstance(value, Decimal) for value in values) else CENTRED


def _width(heading: str, values: Cells) -> float:
    longest = max((len(str(value)) for value in values if value is not None), default=0)
    with_filter_button = 1.1 * len(heading) + 5
    return min(_WIDEST, max(with_filter_button, _CHARACTER_WIDTH * longest + 4))


def _height(row: Cells) -> int:
    return lines_height(max(lines_in(value, _WIDEST) for value in row))


def _styled(worksheet: Any, row: Cells, alignments: Sequence[Alignment], **style: Any) -> list[Any]:
    return [cell(worksheet, value, alignment=alignment, **style) for value, alignment in zip(row, alignments)]


def _in_batches(rows: Iterator[Cells]) -> Iterator[Cells]:
    """Read the rows in batches. Replaying and writing row by row takes a tenth longer."""
    while batch := list(islice(rows, _ROWS_MEASURED)):
        yield from batch


def _needs_care(text: str) -> bool:
    return text.startswith(("=", "#")) or not text.isprintable()
