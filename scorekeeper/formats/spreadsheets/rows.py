"""The rows of a worksheet or a CSV file, as tidy text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.files import lines_of
from scorekeeper.formats.spreadsheets.spreadsheet import Row
from scorekeeper.formats.spreadsheets.workbooks import NO_VALUE, Worksheet, too_many_rows
from scorekeeper.language import _
from scorekeeper.names import tidy

Source = Callable[[], Iterator[Row]]
"""A call that gives the rows that are not empty. Each call starts from the top."""

_FILLED_LINE = re.compile(r'[^\s;,|"].*')


def csv_sources(text: str) -> list[Source]:
    """Give a source for each separator that the text may have. Raises Unreadable if the text is past a limit."""
    if next(islice(_FILLED_LINE.finditer(text), limits.SPREADSHEET_ROWS, None), None):
        raise too_many_rows()
    text = "\n".join(lines_of(text, most=None))
    return [partial(_csv_rows, text, separator) for separator in "\t;,|"]


def worksheet_source(worksheet: Worksheet) -> Source:
    """Give the source of a worksheet's rows."""
    return lambda: _tidy_rows(worksheet.lines())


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

    return _tidy_rows(numbered(), by_commas=separator == ",")


def _tidy_rows(numbered: Iterable[tuple[int, Sequence[object]]], *, by_commas: bool = False) -> Iterator[Row]:
    for line, values in numbered:
        cells = [_cell_text(value) for value in values[: limits.SPREADSHEET_COLUMNS]]
        without_value = [column for column, value in enumerate(values) if value is NO_VALUE]
        if any(cells) or without_value:
            truths = [(column, value) for column, value in enumerate(values[: len(cells)]) if isinstance(value, bool)]
            yield Row(line, cells, by_commas, without_value, truths)


def _cell_text(value: object) -> str:
    if value is None or value is NO_VALUE:
        return ""
    # The apostrophe is what keeps =1+1 from being a formula in our own CSV.
    return re.sub(r"^'(?=[=+@-])", "", tidy(str(value)))
