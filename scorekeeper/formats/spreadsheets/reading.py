"""The one reader of tables: it finds the sheet or separator, and the header."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError, Unreadable
from scorekeeper.formats.files import lines_of, read_bytes, read_text
from scorekeeper.formats.spreadsheets.headings import Heading, heading
from scorekeeper.formats.spreadsheets.spreadsheet import Kind, Row, Spreadsheet
from scorekeeper.language import _
from scorekeeper.names import tidy

KINDS: tuple[Kind, ...] = ("score sheet", "results", "roster")
ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm")

_ROWS_ABOVE_HEADER = 30

Grid = Callable[[], Iterator[Row]]


def read_spreadsheet(path: Path, code_page: str, kinds: Sequence[Kind] = KINDS) -> Spreadsheet:
    """The sheet, or for text the separator, that gives the fullest header of the first kind that is there."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _read_workbook(read_bytes(path, limits.ARCHIVE_BYTES), kinds)
    text = "\n".join(lines_of(read_text(path, code_page)))
    return _best([partial(_csv_rows, text, separator) for separator in "\t;,|"], kinds)


def _read_workbook(data: bytes, kinds: Sequence[Kind]) -> Spreadsheet:
    import zipfile

    import openpyxl

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > limits.UNPACKED_WORKBOOK_BYTES
        ):
            most = limits.UNPACKED_WORKBOOK_BYTES // limits.MEGABYTE
            raise Unreadable(_("The workbook unpacks to more than {most} MB.", most=most))
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            for worksheet in book.worksheets:
                worksheet.reset_dimensions()
            return _best(
                [
                    lambda s=worksheet: _rows(enumerate(s.iter_rows(values_only=True), 1))
                    for worksheet in book.worksheets
                ],
                kinds,
            )
    except ScorekeeperError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Unreadable(_("This is no readable workbook. Open it, and save it again as xlsx.")) from error


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    # A mark after the last line shows up inside a cell only if a quotation mark was left open.
    reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=separator, skipinitialspace=True)

    def numbered() -> Iterator[tuple[int, list[str]]]:
        line = 1
        try:
            for cells in reader:
                if cells and cells[-1].endswith("\n\0"):
                    raise csv.Error
                yield line, [] if cells == ["\0"] else cells
                line = reader.line_num + 1
        except csv.Error:
            raise Unreadable(_("A quotation mark is opened here and never closed.")).on_line(line) from None

    return _rows(numbered(), by_commas=separator == ",")


def _rows(numbered: Iterable[tuple[int, Sequence[object]]], *, by_commas: bool = False) -> Iterator[Row]:
    count = 0
    for line, values in numbered:
        # The apostrophe is what keeps =1+1 from being a formula in our own CSV.
        cells = [
            "" if value is None else re.sub(r"^'(?=[=+@-])", "", tidy(str(value)))
            for value in values[: limits.SPREADSHEET_COLUMNS]
        ]
        if any(cells):
            count += 1
            if count > limits.SPREADSHEET_ROWS:
                raise Unreadable(_("A table may have at most {most} rows.", most=limits.SPREADSHEET_ROWS))
            yield Row(line, cells, by_commas)


def _best(grids: Sequence[Grid], kinds: Sequence[Kind]) -> Spreadsheet:
    found: list[tuple[Spreadsheet, Grid]] = []
    for grid in grids:
        top: list[Row] = []
        # A fault under the wrong separator is none. Under the right one, it is met again below.
        with suppress(Unreadable):
            top.extend(islice(grid(), _ROWS_ABOVE_HEADER))
        for index, row in enumerate(top):
            headings = {column: head for column, cell in enumerate(row.cells) if (head := heading(cell))}
            if (kind := _kind(headings)) in kinds and kind:
                found.append((Spreadsheet(kind, row, headings, top[:index]), grid))
    if not found:
        needed = {
            "score sheet": _("A score sheet needs Player, Word and Score."),
            "results": _("Results need Player 1, Score 1, Player 2 and Score 2."),
            "roster": _("A roster needs Name."),
        }
        raise Unreadable(" ".join([_("No row of column headings was found."), *(needed[kind] for kind in kinds)]))
    # A title such as "Players" reads like a header, but the real one is just below it.
    found = [pair for pair in found if not any(_is_title(pair[0], other) for other, _grid in found)]
    spreadsheet, grid = max(found, key=lambda pair: (-kinds.index(pair[0].kind), len(pair[0].headings)))
    rows = [row for row in islice(grid(), len(spreadsheet.above) + 1, None) if row.cells != spreadsheet.header.cells]
    rows = [row for row in rows if not _is_ornament(row, spreadsheet)]
    if not rows:
        raise Unreadable(_("There are no rows below the column headings."))
    return replace(spreadsheet, rows=rows)


def _is_ornament(row: Row, spreadsheet: Spreadsheet) -> bool:
    """A ruled line, or a row of totals. TOTAL can also be played, but hardly by everybody at once."""
    filled = [column for column, cell in enumerate(row.cells) if cell]
    if len(filled) == 1 and re.fullmatch(r"[\W_]{3,}", row.cells[filled[0]]):
        return True
    if filled[0] not in (words := spreadsheet.word_columns):
        return heading(row.cells[filled[0]]) == Heading("total")
    labelled = [heading(row.text(column)) == Heading("total") for column in words if row.text(column)]
    # Beside another player's empty turn, a lone TOTAL is a play. Beside their points without a word, it is not.
    scored = [bool(row.text(column).strip("0-–—")) for column in spreadsheet.columns("score")]
    return len(words) > 1 and all(labelled) and (len(labelled) > 1 or all(scored) or not any(scored))


def _is_title(spreadsheet: Spreadsheet, below: Spreadsheet) -> bool:
    between = len(below.above) - len(spreadsheet.above) - 1
    near = between == 0 or (0 < between < 4 and len(below.headings) > 1)
    return near and sum(map(bool, spreadsheet.header.cells)) == 1 and spreadsheet.header.cells != below.header.cells


def _kind(headings: dict[int, Heading]) -> Kind | None:
    meanings = [head.meaning for head in headings.values()]
    names, scores = (
        meanings.count("name") + meanings.count("opponent"),
        meanings.count("score") + meanings.count("against"),
    )
    if "word" in meanings or (scores > 1 and not names):
        return "score sheet" if scores and (names or scores > 1) else None
    if names > 1 and scores > 1:
        return "results"
    return (
        "roster" if {Heading("name"), Heading("last")} & {*headings.values()} and not (scores and names > 1) else None
    )
