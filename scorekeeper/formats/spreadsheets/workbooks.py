"""The cells of a workbook: xlsx through openpyxl, and xls and ods through calamine."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError, Unreadable
from scorekeeper.language import _

if TYPE_CHECKING:
    from zipfile import ZipFile

NO_VALUE = object()
"""The value of a formula that was never calculated, or that ended in an error."""

Lines = Iterator[tuple[int, list[object]]]
"""The values in each row, with the row's number."""

_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml|content\.xml")
_END_OF_ROW = b"row>"
_VALUE = re.compile(rb"v>|is>|office:value-type")
# Most rows end with a value, and testing that is five times as quick as a search.
_VALUE_AT_THE_END = (b"v></c></", b"is></c></")


class Worksheet(NamedTuple):
    """One worksheet. Each call of `lines` reads it from the top. One that `is_too_long` has too many rows to read."""

    title: str
    lines: Callable[[], Lines]
    is_hidden: bool = False
    is_too_long: bool = False


def too_many_rows() -> Unreadable:
    """Make the error for a spreadsheet with more rows than the limit."""
    return Unreadable(_("A spreadsheet may have at most {most} rows.", most=limits.SPREADSHEET_ROWS))


@contextmanager
def open_workbook(data: bytes) -> Iterator[list[Worksheet]]:
    """Give the worksheets of a workbook. Raises Unreadable if it is damaged, also while they are being read."""
    import zipfile

    try:
        with warnings.catch_warnings(action="ignore"), ExitStack() as opened:
            # An xls file is no zip file, though it may end with one that holds its colours and fonts.
            archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
            too_long = _parts_with_too_many_rows(archive) if archive else set()
            if archive and "mimetype" not in archive.namelist():
                yield _xlsx_worksheets(data, too_long, opened)
            else:
                yield _xls_or_ods_worksheets(data, opened)
    except ScorekeeperError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Unreadable(_("This is no readable workbook. Open it, and save it again as xlsx.")) from error


def _parts_with_too_many_rows(archive: "ZipFile") -> set[str]:
    """Check the limits before the XML is parsed, which takes far longer. Raises Unreadable if nothing can be read."""
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
        most = limits.UNPACKED_WORKBOOK_BYTES // limits.MEGABYTE
        raise Unreadable(_("The workbook unpacks to more than {most} MB.", most=most))
    rows = {name: _count_rows(archive, name) for name in archive.namelist() if _SHEET_PART.fullmatch(name)}
    too_long = {name for name, count in rows.items() if count > limits.SPREADSHEET_ROWS}
    if too_long and len(too_long) == sum(map(bool, rows.values())):
        raise too_many_rows()
    return too_long


def _count_rows(archive: "ZipFile", name: str) -> int:
    """Count the rows that have a value, and stop once they pass the limit."""
    count, unfinished = 0, b""
    with archive.open(name) as xml:
        while count <= limits.SPREADSHEET_ROWS and (chunk := xml.read(limits.MEGABYTE)):
            *rows, unfinished = (unfinished[-limits.MEGABYTE :] + chunk).split(_END_OF_ROW)
            count += sum(row.endswith(_VALUE_AT_THE_END) or bool(_VALUE.search(row)) for row in rows)
    return count


def _xlsx_worksheets(data: bytes, too_long: set[str], opened: ExitStack) -> list[Worksheet]:
    import openpyxl

    @cache
    def book(*, data_only: bool) -> Any:
        loaded = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
        return opened.enter_context(closing(loaded))

    return [
        Worksheet(
            sheet.title,
            partial(_xlsx_lines, book, sheet.title),
            is_hidden=sheet.sheet_state != "visible",
            is_too_long=sheet._worksheet_path in too_long,
        )
        for sheet in book(data_only=False).worksheets
    ]


def _xlsx_lines(book: Callable[..., Any], title: str) -> Lines:
    """Read a worksheet. openpyxl gives either formulas or their values, so a formula starts a second reader."""

    def rows(*, data_only: bool) -> Iterator[tuple[int, Any]]:
        worksheet = book(data_only=data_only)[title]
        # Some programs write a wrong size, which would cut rows off.
        worksheet.reset_dimensions()
        yield from enumerate(worksheet.iter_rows(), 1)

    calculated = rows(data_only=True)
    for line, cells in rows(data_only=False):
        stored = cells
        if any(cell.data_type == "f" for cell in cells):
            stored = next(values for number, values in calculated if number == line)
        yield line, [_xlsx_value(cell, value) for cell, value in zip(cells, stored)]


def _xlsx_value(cell: Any, stored: Any) -> object:
    # A formula that gives empty text has no value either, but it has the type of text.
    never_calculated = cell.data_type == "f" and stored.value is None and stored.data_type != "str"
    return NO_VALUE if never_calculated or stored.data_type == "e" else stored.value


def _xls_or_ods_worksheets(data: bytes, opened: ExitStack) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book: Any = opened.enter_context(CalamineWorkbook.from_filelike(io.BytesIO(data)))
    except PasswordError:
        raise Unreadable(_("The workbook has a password. Save a copy without one.")) from None

    def as_in_xlsx(value: object) -> object:
        if isinstance(value, CellError):
            return NO_VALUE
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def lines(title: str) -> Lines:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        # calamine gives the empty rows above the first value, but not the empty columns before it.
        margin: list[object] = [None] * (sheet.start[1] if sheet.start else 0)
        for line, values in enumerate(sheet.iter_rows(preserve_errors=True), 1):
            yield line, margin + [as_in_xlsx(value) for value in values[: limits.SPREADSHEET_COLUMNS]]

    return [
        Worksheet(sheet.name, partial(lines, sheet.name), is_hidden=sheet.visible != SheetVisibleEnum.Visible)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]
