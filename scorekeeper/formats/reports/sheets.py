"""A table as a worksheet that needs no touching up. Rows stream through, so memory stays flat."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain, count, islice
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties

from scorekeeper.formats.reports.tables import Cell, Cells, Report
from scorekeeper.names import printable

ROWS_IN_A_SHEET = 1_048_576
HEADER: dict[str, Any] = {"font": Font(bold=True, color="FFFFFF"), "fill": PatternFill("solid", fgColor="2F4F6F")}
HIGHLIGHT = PatternFill("solid", fgColor="FFD9A0", bgColor="FFD9A0")

_ROWS_MEASURED = 2_000
_WIDEST = 70
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def cell(sheet: Any, value: Cell, **style: Any) -> Any:
    """Text stays text, even if it looks like a formula or an error code."""
    made = WriteOnlyCell(sheet)
    made.value = printable(value) if isinstance(value, str) else value
    if isinstance(value, str):
        made.data_type = "s"
        if value.startswith("="):
            # Excel then keeps it as text when somebody edits the cell, too.
            made.quotePrefix = True
    for name, setting in style.items():
        setattr(made, name, setting)
    return made


def new_sheet(book: Workbook, title: str, widths: Sequence[float]) -> Any:
    """Set up to print one page wide."""
    sheet = book.create_sheet(title)
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight, sheet.page_setup.paperSize = 1, 0, 9
    sheet.page_setup.orientation = "landscape" if sum(widths) > 90 else "portrait"
    sheet.oddHeader.center.text, sheet.oddFooter.center.text = "&A", "&P / &N"
    return sheet


def add_report(book: Workbook, report: Report) -> Any:
    """The first of its sheets, or None if it has no rows. More rows than a sheet holds go on to another."""
    rows = iter(report.rows)
    sheets = []
    for part in count(1):
        if not (sample := list(islice(rows, min(_ROWS_MEASURED, ROWS_IN_A_SHEET - 1)))):
            break
        title = report.title if part == 1 else f"{report.title} {part}"
        sheets.append(_sheet(book, title, report, sample, islice(rows, ROWS_IN_A_SHEET - 1 - len(sample))))
    return sheets[0] if sheets else None


def _sheet(book: Workbook, title: str, report: Report, sample: list[Cells], rest: Iterator[Cells]) -> Any:
    widths, sides = [], []
    for heading, values in zip(report.columns, zip(*sample)):
        longest = (
            max(len(str(value)) for value in values if value is not None) if any(v is not None for v in values) else 0
        )
        # A heading needs room for its filter button.
        widths.append(min(_WIDEST, max(1.1 * len(heading) + 4, 1.2 * longest + 2)))
        sides.append("center" if any(isinstance(value, int | float | date) for value in values) else "left")
    sheet = new_sheet(book, title, widths)
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.print_options.gridLines = True
    sheet.append(
        [cell(sheet, h, alignment=Alignment(horizontal=side), **HEADER) for h, side in zip(report.columns, sides)]
    )
    last = 1
    for row in chain(sample, rest):
        sheet.append([_text(sheet, value) if type(value) is str else value for value in row])
        last += 1
    corner = f"{get_column_letter(len(widths))}{last}"
    sheet.auto_filter.ref = f"A1:{corner}"
    if report.differ:
        one, other = (f"${get_column_letter(column + 1)}2" for column in report.differ)
        rule = FormulaRule(formula=[f"AND(ISNUMBER({one}),ISNUMBER({other}),{one}<>{other})"], fill=HIGHLIGHT)  # type: ignore[no-untyped-call]
        sheet.conditional_formatting.add(f"A2:{corner}", rule)
    return sheet


def _text(sheet: Any, value: str) -> Any:
    """Ordinary text is handed over bare, which is several times quicker than a cell."""
    if len(value) > _WIDEST / 1.2:
        return cell(sheet, value, alignment=_WRAPPED)
    return value if value.isprintable() and not value.startswith(("=", "#")) else cell(sheet, value)
