"""A table as a worksheet that needs no touching up. Rows stream through, so memory stays flat."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from textwrap import wrap
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties

from scorekeeper.formats.reports.lists import Cell, Cells, Report
from scorekeeper.names import printable

ROWS_IN_A_WORKSHEET = 1_048_576
HEADER: dict[str, Any] = {
    "font": Font("Calibri", 11, bold=True, color="FFFFFF"),
    "fill": PatternFill("solid", fgColor="2F4F6F"),
}
HIGHLIGHT = PatternFill("solid", fgColor="FFD9A0", bgColor="FFD9A0")

_ROWS_MEASURED = 2_000
_WIDEST = 70
_LINE_HEIGHT = 15
TEXT = Alignment(horizontal="left", vertical="center", indent=1, wrap_text=True)
CENTRED = Alignment(horizontal="center", vertical="center")
_RULE = Border(bottom=Side("thin", color="D0D7DE"))


def cell(worksheet: Any, value: Cell, **style: Any) -> Any:
    """Text stays text, even if it looks like a formula or an error code."""
    made = WriteOnlyCell(worksheet)
    made.value = printable(value) if isinstance(value, str) else value
    if isinstance(value, str):
        made.data_type = "s"
        if value.startswith("="):
            # Excel then keeps it as text when somebody edits the cell, too.
            made.quotePrefix = True
    for name, setting in style.items():
        setattr(made, name, setting)
    return made


def new_worksheet(book: Workbook, title: str, widths: Sequence[float]) -> Any:
    """Set up to print one page wide."""
    worksheet = book.create_sheet(title)
    for column, width in enumerate(widths, 1):
        worksheet.column_dimensions[get_column_letter(column)].width = width
    worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    worksheet.page_setup.fitToWidth, worksheet.page_setup.fitToHeight, worksheet.page_setup.paperSize = 1, 0, 9
    worksheet.page_setup.orientation = "landscape" if sum(widths) > 90 else "portrait"
    worksheet.oddHeader.center.text, worksheet.oddFooter.center.text = "&A", "&P / &N"
    return worksheet


def add_report(book: Workbook, report: Report) -> Any:
    """The first of its sheets, or None if it has no rows. More rows than a sheet holds go on to another."""
    rows = iter(report.rows)
    worksheets = []
    for part in count(1):
        if not (sample := list(islice(rows, min(_ROWS_MEASURED, ROWS_IN_A_WORKSHEET - 1)))):
            break
        title = report.title if part == 1 else f"{report.title} {part}"
        worksheets.append(_worksheet(book, title, report, sample, islice(rows, ROWS_IN_A_WORKSHEET - 1 - len(sample))))
    return worksheets[0] if worksheets else None


def _worksheet(book: Workbook, title: str, report: Report, sample: list[Cells], rest: Iterator[Cells]) -> Any:
    widths, sides = [], []
    for heading, values in zip(report.columns, zip(*sample)):
        longest = max((len(str(value)) for value in values if value is not None), default=0)
        # A heading needs room for its filter button.
        widths.append(min(_WIDEST, max(1.1 * len(heading) + 5, 1.2 * longest + 4)))
        sides.append(TEXT if any(isinstance(value, str) for value in values) else CENTRED)
    worksheet = new_worksheet(book, title, widths)
    worksheet.freeze_panes, worksheet.print_title_rows = "A2", "1:1"
    worksheet.append([cell(worksheet, text, alignment=side, **HEADER) for text, side in zip(report.columns, sides)])
    last = 1
    # A table to hand out has every cell styled. For a quarter of a million rows that would treble the time.
    styled = len(sample) < _ROWS_MEASURED
    for row in chain(sample, _in_batches(rest)):
        last += 1
        if styled:
            lines = max(len(wrap(str(value), int(_WIDEST / 1.2))) for value in row)
            worksheet.row_dimensions[last].height = _LINE_HEIGHT * lines + 2
            worksheet.append([cell(worksheet, value, alignment=side, border=_RULE) for value, side in zip(row, sides)])
        else:
            worksheet.append(
                [cell(worksheet, value) if type(value) is str and _needs_care(value) else value for value in row]
            )
    corner = f"{get_column_letter(len(widths))}{last}"
    worksheet.auto_filter.ref = f"A1:{corner}"
    if report.differ:
        one, other = (f"${get_column_letter(column + 1)}2" for column in report.differ)
        rule = FormulaRule(formula=[f"AND(ISNUMBER({one}),ISNUMBER({other}),{one}<>{other})"], fill=HIGHLIGHT)  # type: ignore[no-untyped-call]
        worksheet.conditional_formatting.add(f"A2:{corner}", rule)
    return worksheet


def _in_batches(rows: Iterator[Cells]) -> Iterator[Cells]:
    """Replaying and writing in turns push each other out of the processor's cache, which costs a tenth."""
    while batch := list(islice(rows, _ROWS_MEASURED)):
        yield from batch


def _needs_care(text: str) -> bool:
    return text.startswith(("=", "#")) or not text.isprintable()
