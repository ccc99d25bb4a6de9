"""A federation's rating list: names with ratings and numbers, and perhaps clubs and counts of games."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.errors import Damaged, Illegal, Unreadable
from scorekeeper.formats.spreadsheets.headings import Heading
from scorekeeper.formats.spreadsheets.rosters import read_roster
from scorekeeper.formats.spreadsheets.spreadsheet import Spreadsheet
from scorekeeper.language import _
from scorekeeper.names import folded, name_key
from scorekeeper.tournament.club_entries import RatedPerson

_USED = ("name", "first", "last", "rating", "club", "member", "career")
_GAMES = re.compile(r"(rated |total )?games( played)?|partien|spiele|партий|партии|игр|игры")
_MEMBER_NUMBER = re.compile(
    r"(\w+ )?id( \w+)?|member(ship)?|licen[cs]e( \w+)?|lizenz.*|passnummer|(номер )?лицензи[ия]"
)
_ANY_NUMBER = re.compile(r"(\w+ )?(number|no|nummer|nr|номер)|[№#]")


def read_rating_list(tables: Sequence[Spreadsheet]) -> tuple[list[RatedPerson], list[str]]:
    """Read the people of a list. Return them with the headings of the columns that were not used.

    A row that is repeated counts once. Raises Unreadable if the list has neither ratings nor numbers, and Damaged with
    every row at fault.
    """
    tables = list(map(_with_list_headings, tables))
    people: dict[RatedPerson, int] = {}
    for line, player in read_roster(tables):
        person = RatedPerson(player.name, player.rating, player.member_id, player.club, player.career_games)
        people.setdefault(person, line)
    if not any(person.rating or person.member_id for person in people):
        raise Unreadable(_("A rating list needs a column Name, and a column Rating or ID with values in it."))
    _refuse_contradictions(people)
    return list(people), list(dict.fromkeys(text for table in tables for text in table.ignored))


def _with_list_headings(table: Spreadsheet) -> Spreadsheet:
    """Keep the columns that a rating list has, and add those whose headings mean something only in such a list."""
    headings = {column: found for column, found in table.headings.items() if found.meaning in _USED}
    texts = [" ".join(re.findall(r"\w+|[№#]", folded(text))) for text in table.header.cells]
    for meaning, pattern in (("career", _GAMES), ("member", _MEMBER_NUMBER), ("member", _ANY_NUMBER)):
        for column, text in enumerate(texts):
            is_free = column not in headings and all(found.meaning != meaning for found in headings.values())
            if is_free and pattern.fullmatch(text) and not (pattern is _ANY_NUMBER and _counts_rows(table, column)):
                headings[column] = Heading(meaning)
    return replace(table, headings=headings)


def _counts_rows(table: Spreadsheet, column: int) -> bool:
    """Whether a column such as "No." holds ranks or row numbers. Those are hardly higher than the number of rows."""
    numbers = [int(found[1]) for row in table.rows if (found := re.match(r"\D?(\d{1,9})", row.written(column)))]
    return not numbers or (max(numbers) - min(numbers) < len(table.rows) + 2 and min(numbers) <= len(table.rows))


def _refuse_contradictions(lines: dict[RatedPerson, int]) -> None:
    """Refuse two rows with one number, and namesakes who have no numbers and no clubs to tell them apart."""
    first_lines: dict[object, int] = {}
    faults = []
    for person, line in lines.items():
        key = folded(person.member_id) if person.member_id else (name_key(person.name), person.club)
        if (first := first_lines.setdefault(key, line)) == line:
            continue
        if person.member_id:
            message = _("The number {number} is on line {line} too.", number=person.member_id, line=first)
        else:
            twice = _("{name} is listed twice, here and on line {line}. To tell namesakes apart, add a club.")
            message = twice.format(name=person.name, line=first)
        faults.append(Illegal(message).on_line(line))
    if faults:
        raise Damaged(faults)
