"""Finding the headers on one worksheet or in one CSV file, and the kind of table that each stands over."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.headings import Heading, heading, puts_winner_first
from scorekeeper.formats.spreadsheets.prize_words import prize_headings
from scorekeeper.formats.spreadsheets.rows import Source
from scorekeeper.formats.spreadsheets.spreadsheet import Kind, Row, Spreadsheet
from scorekeeper.names import folded

_ROWS_ABOVE_HEADER = 30
_MOST_ROWS_BELOW_TITLE = 3
_PEOPLE = ("name", "first", "last", "winner", "opponent")
_OF_A_WHOLE_ROW = ("round", "date", "tournament", "division")


def find_tables(sources: Sequence[Source], kinds: Sequence[Kind]) -> tuple[list[Spreadsheet], Source] | None:
    """Find the tables of one worksheet or CSV file, still without their rows, and the source that has the rows.

    The best header has the earliest of `kinds`, and then the most headings. Tables beside it are found too.
    """
    found = [(header, source) for source in sources for header in _headers(source, kinds) if header.kind in kinds]
    # The sort is stable, so of two that are as good the earlier wins.
    found.sort(key=lambda pair: rank(pair[0], kinds))
    headers = [header for header, _source in found]
    for best, source in found:
        if not _is_title(best, headers):
            return _tables_around(best, [header for header, own in found if own is source]), source
    return None


def rank(table: Spreadsheet, kinds: Sequence[Kind]) -> tuple[int, int]:
    """Give a sort key that puts the best header first."""
    return kinds.index(table.kind), -len(table.headings)


def _headers(source: Source, kinds: Sequence[Kind]) -> Iterator[Spreadsheet]:
    """Give each row near the top that reads like a header."""
    top: list[Row] = []
    # A fault under the wrong separator is none. Under the right one, it is met again when the rows are read.
    with suppress(Unreadable):
        top.extend(islice(source(), _ROWS_ABOVE_HEADER))
    for index, row in enumerate(top):
        headings = {column: found for column, cell in enumerate(row.cells) if (found := heading(cell))}
        if kind := _kind(headings.values(), only_sheets=list(kinds) == ["score sheet"]):
            yield Spreadsheet(kind, row, headings, above=top[:index])
        elif of_prizes := prize_headings(row.cells):
            yield Spreadsheet("prize list", row, of_prizes, above=top[:index])


def _is_title(candidate: Spreadsheet, others: Iterable[Spreadsheet]) -> bool:
    """Whether a lone cell such as "Players" is a title. It is one if another header is just below it."""
    if not candidate.has_one_column:
        return False
    for other in others:
        rows_between = len(other.above) - len(candidate.above) - 1
        most_between = _MOST_ROWS_BELOW_TITLE if len(other.headings) > 1 else 0
        if 0 <= rows_between <= most_between and other.header.cells != candidate.header.cells:
            return True
    return False


def _kind(headings: Collection[Heading], *, only_sheets: bool = False) -> Kind | None:
    """Tell which kind of table has these headings, if any does.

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


def _tables_around(best: Spreadsheet, headers: Sequence[Spreadsheet]) -> list[Spreadsheet]:
    """Give the tables that stand side by side, from left to right, each cut down to its own columns."""
    if best.kind in ("score sheet", "prize list"):
        return [best]
    tables = _split(best)
    for header in headers:
        # A table that begins on another row has to repeat the headings, or any note could be taken for one.
        for other in _split(header):
            repeats = any(list(other.headings.values()) == list(each.headings.values()) for each in tables)
            if repeats and len(other.headings) > 1 and all(_are_apart(other, each) for each in tables):
                tables.append(other)
    if len(tables) == 1:
        return tables
    tables.sort(key=lambda table: min(table.headings))
    starts = [_first_column(table, before) for before, table in pairwise(tables)]
    spans = map(range, [0, *starts], [*starts, limits.SPREADSHEET_COLUMNS])
    tables = [table.within(span) for table, span in zip(tables, spans)]
    wanted = [table for table in tables if _kind(table.headings.values()) == best.kind]
    return [_with_shared_columns(table, wanted) for table in wanted] or [best]


def _are_apart(one: Spreadsheet, other: Spreadsheet) -> bool:
    return max(one.headings) < min(other.headings) or max(other.headings) < min(one.headings)


def _first_column(table: Spreadsheet, before: Spreadsheet) -> int:
    """Give the column at which a table begins. Unknown headings are its own as far left as the next empty one."""
    first = min(table.headings)
    gaps = [column for column in range(max(before.headings) + 1, first) if not table.header.written(column)]
    return gaps[-1] + 1 if gaps else first


def _with_shared_columns(table: Spreadsheet, tables: Sequence[Spreadsheet]) -> Spreadsheet:
    """Add the columns that hold for every table in a row, such as one Round column to the left of them all."""
    first = tables[0]
    first_person = min(_people(first.headings))
    shared = {
        column: found
        for column, found in first.headings.items()
        if column < first_person and found.meaning in _OF_A_WHOLE_ROW and not table.columns(found.meaning)
    }
    return replace(table, headings=shared | table.headings)


def _people(headings: Mapping[int, Heading]) -> list[int]:
    return [column for column, found in headings.items() if found.meaning in _PEOPLE]


def _split(whole: Spreadsheet) -> list[Spreadsheet]:
    """Divide the headings of one row among the tables that they belong to."""
    parts, rest = [], dict(whole.headings)
    for previous, column in pairwise(_people(whole.headings)):
        cut = _cut_between(whole, rest, previous, column)
        left = {each: found for each, found in rest.items() if each < cut}
        right = {each: found for each, found in rest.items() if each >= cut}
        is_new = _repeats_a_name(whole, left, column) if whole.kind == "roster" else _starts_a_game(whole, left, right)
        if is_new:
            parts.append(left)
            rest = right
    return [replace(whole, headings=headings) for headings in [*parts, rest]]


def _cut_between(whole: Spreadsheet, headings: Mapping[int, Heading], previous: int, column: int) -> int:
    """Find where a new table would begin between two columns of names: at a gap, or where a heading is repeated."""
    between = range(previous + 1, column)
    if gaps := [each for each in between if not whole.header.written(each)]:
        return gaps[-1]
    earlier = [found for each, found in headings.items() if each <= previous]
    # Each seat has a Score of its own, so a repeated one begins no table.
    repeated = (each for each in between if headings.get(each) in earlier and headings[each] != Heading("score"))
    return next(repeated, column)


def _repeats_a_name(whole: Spreadsheet, left: Mapping[int, Heading], column: int) -> bool:
    """Whether a roster begins again. The words must be the same, because "Name (parent)" begins no roster."""
    return folded(whole.header.written(column)) in (folded(whole.header.written(each)) for each in _people(left))


def _starts_a_game(whole: Spreadsheet, left: Mapping[int, Heading], right: Mapping[int, Heading]) -> bool:
    """Whether the first name on the right cannot be one more player of the game on the left."""
    seated, person = [left[column] for column in _people(left)], right[min(_people(right))]
    has_gap = not all(map(whole.header.written, range(max(left), min(right))))
    right_is_whole = _kind(right.values()) == "results"
    if _kind(left.values()) != "results":
        # A list of players may stand to the left of the results.
        return has_gap and right_is_whole and (person.seat == 0 or person.meaning == "winner") and person not in seated
    if person != Heading("name"):
        return person in seated or (has_gap and person.seat == 0)
    if set(seated) != {Heading("name")}:
        return has_gap or right_is_whole
    # With Player, Score, Player, Score, only a gap tells two games of two from one game of four.
    return has_gap and right_is_whole and all(map(whole.header.written, range(min(_people(left)), max(left))))
