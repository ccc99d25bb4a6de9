"""The one reader of spreadsheets: it finds the worksheet or separator, and the header."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.files import lines_of, read_bytes, read_text
from scorekeeper.formats.spreadsheets.headings import Heading, heading, language_of, puts_winner_first
from scorekeeper.formats.spreadsheets.spreadsheet import Kind, Row, Spreadsheet
from scorekeeper.formats.spreadsheets.workbooks import NO_VALUE, Lines, open_workbook
from scorekeeper.language import _
from scorekeeper.names import tidy

KINDS: tuple[Kind, ...] = ("score sheet", "results", "roster")
ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm")

_ROWS_ABOVE_HEADER = 30
_MOST_ROWS_BELOW_TITLE = 3
_FALSE_AND_TRUE = {"en": ("FALSE", "TRUE"), "de": ("FALSCH", "WAHR"), "ru": ("ЛОЖЬ", "ИСТИНА")}

_Source = Callable[[], Iterator[Row]]
"""One way to get rows from a file, from the top each time: a worksheet, or the text split at one separator."""


def read_spreadsheet(path: Path, code_page: str, kinds: Sequence[Kind] = KINDS, language: str = "") -> Spreadsheet:
    """The spreadsheet in a workbook or a text file. Raises Unreadable if it has none of these kinds.

    Of several worksheets or separators, the one with the earliest of `kinds` wins, and then the fullest header.
    `code_page` and `language` are those of the rules.
    """
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        with open_workbook(read_bytes(path, limits.WORKBOOK_BYTES)) as worksheets:
            spreadsheet = _best_reading([partial(_worksheet_rows, lines) for lines in worksheets.values()], kinds)
        return _with_truths_as_typed(replace(spreadsheet, worksheets=list(worksheets)), language)
    text = "\n".join(lines_of(read_text(path, code_page)))
    return _best_reading([partial(_csv_rows, text, separator) for separator in "\t;,|"], kinds)


def _worksheet_rows(lines: Callable[[], Lines]) -> Iterator[Row]:
    return _tidy_rows(lines())


def _with_truths_as_typed(spreadsheet: Spreadsheet, rules_language: str) -> Spreadsheet:
    """Excel keeps only the truth value of WAHR. A word played is in the rules' language, and a name in the table's."""
    language = language_of(spreadsheet.header.cells)
    # English headings are used everywhere, so they say little about the Excel that they were typed in.
    rules_decide = spreadsheet.kind == "score sheet" or language == "en"
    words = _FALSE_AND_TRUE[rules_language if rules_decide and rules_language in _FALSE_AND_TRUE else language]

    def as_typed(row: Row) -> Row:
        cells = list(row.cells)
        for column, truth in row.truths:
            cells[column] = words[truth]
        return replace(row, cells=cells)

    return replace(spreadsheet, header=as_typed(spreadsheet.header), rows=list(map(as_typed, spreadsheet.rows)))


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
    """The rows that are not empty, as text."""
    count = 0
    for line, values in numbered:
        cells = [_cell_text(value) for value in values[: limits.SPREADSHEET_COLUMNS]]
        without_value = [column for column, value in enumerate(values) if value is NO_VALUE]
        if any(cells) or without_value:
            count += 1
            if count > limits.SPREADSHEET_ROWS:
                raise Unreadable(_("A spreadsheet may have at most {most} rows.", most=limits.SPREADSHEET_ROWS))
            truths = [(column, value) for column, value in enumerate(values[: len(cells)]) if isinstance(value, bool)]
            yield Row(line, cells, by_commas, without_value, truths)


def _cell_text(value: object) -> str:
    if value is None or value is NO_VALUE:
        return ""
    # The apostrophe is what keeps =1+1 from being a formula in our own CSV.
    return re.sub(r"^'(?=[=+@-])", "", tidy(str(value)))


def _best_reading(sources: Sequence[_Source], kinds: Sequence[Kind]) -> Spreadsheet:
    spreadsheet, source = _best_header(sources, kinds)
    rows = []
    for row in islice(source(), len(spreadsheet.above) + 1, None):
        repeats_the_header = row.cells == spreadsheet.header.cells
        if not (repeats_the_header or _is_ruled_line(row) or _is_totals(row, spreadsheet)):
            rows.append(row)
    if not rows:
        raise Unreadable(_("There are no rows below the column headings."))
    return replace(spreadsheet, rows=rows)


def _best_header(sources: Sequence[_Source], kinds: Sequence[Kind]) -> tuple[Spreadsheet, _Source]:
    """A spreadsheet that has no rows yet, and where to get them."""
    found = [
        (candidate, source) for source in sources for candidate in _headers(source, kinds) if candidate.kind in kinds
    ]
    if not found:
        needed = {
            "score sheet": _("A score sheet needs Player, Word and Score."),
            "results": _("Results need Player 1, Score 1, Player 2 and Score 2."),
            "roster": _("A roster needs Name."),
        }
        raise Unreadable(" ".join([_("No row of column headings was found."), *(needed[kind] for kind in kinds)]))
    # The sort is stable, so of two that are as good the earlier wins.
    found.sort(key=lambda pair: (kinds.index(pair[0].kind), -len(pair[0].headings)))
    candidates = [candidate for candidate, _source in found]
    return next((candidate, source) for candidate, source in found if not _is_title(candidate, candidates))


def _headers(source: _Source, kinds: Sequence[Kind]) -> Iterator[Spreadsheet]:
    """Each row near the top that reads like a header."""
    top: list[Row] = []
    # A fault under the wrong separator is none. Under the right one, it is met again when the rows are read.
    with suppress(Unreadable):
        top.extend(islice(source(), _ROWS_ABOVE_HEADER))
    for index, row in enumerate(top):
        headings = {column: found for column, cell in enumerate(row.cells) if (found := heading(cell))}
        if kind := _kind(headings.values(), only_sheets=list(kinds) == ["score sheet"]):
            yield Spreadsheet(kind, row, headings, above=top[:index])


def _is_ruled_line(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == 1 and re.fullmatch(r"[\W_]{3,}", filled[0]) is not None


def _is_totals(row: Row, spreadsheet: Spreadsheet) -> bool:
    """Whether a row sums up those above it. TOTAL can also be played, but hardly by everybody at once."""
    word_columns = spreadsheet.word_columns
    first_filled = next((column for column, cell in enumerate(row.cells) if cell), None)
    if first_filled not in word_columns:
        return _says_total(row.written(first_filled))
    words = [row.written(column) for column in word_columns if row.written(column)]
    if len(word_columns) == 1 or not all(map(_says_total, words)):
        return False
    if len(words) > 1:
        return True
    # Beside another player's empty turn, a lone TOTAL is a play. Beside their points without a word, it is not.
    has_points = [bool(row.written(column).strip("0-–—")) for column in spreadsheet.columns("score")]
    return all(has_points) or not any(has_points)


def _says_total(text: str) -> bool:
    return heading(text) == Heading("total")


def _is_title(candidate: Spreadsheet, others: Iterable[Spreadsheet]) -> bool:
    """A lone cell such as "Players" reads like a header, but is a title if another header is just below it."""
    if sum(map(bool, candidate.header.cells)) > 1:
        return False
    for other in others:
        rows_between = len(other.above) - len(candidate.above) - 1
        most_between = _MOST_ROWS_BELOW_TITLE if len(other.headings) > 1 else 0
        if 0 <= rows_between <= most_between and other.header.cells != candidate.header.cells:
            return True
    return False


def _kind(headings: Collection[Heading], *, only_sheets: bool) -> Kind | None:
    """What a header with these headings stands over, if anything.

    Names and scores without words could be a roster, so they are a score sheet only where nothing else is wanted.
    """
    meanings = [found.meaning for found in headings]
    names = meanings.count("name") + meanings.count("opponent")
    scores = meanings.count("score") + meanings.count("against")
    # Our own list of all games' turns has words and totals too, and a column that tells the games apart.
    figures = scores if "game" in meanings else max(scores, meanings.count("total"))
    if "word" in meanings or (only_sheets and figures and names < 2):
        turn_by_turn = names > 0 and figures > 0
        side_by_side = figures > 1
        one_side = only_sheets and figures == 1
        return "score sheet" if turn_by_turn or side_by_side or one_side else None
    if puts_winner_first(headings):
        return "results" if scores + min(1, meanings.count("winning")) > 1 else None
    if scores > 1 and names == 0:
        # The players' own names head the columns of their words.
        return "score sheet"
    if names > 1 and scores > 0:
        return "results" if scores > 1 else None
    return "roster" if Heading("name") in headings or Heading("last") in headings else None
