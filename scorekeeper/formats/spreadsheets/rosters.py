"""A roster: names, and perhaps ratings, clubs, divisions, teams, classes, fixed tables and members' numbers."""

import re

from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.headings import Heading, heading, is_bye, is_head_count
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet, read_number
from scorekeeper.language import _
from scorekeeper.names import read_name
from scorekeeper.tournament.entries import Player

_UNRATED = ("unrated", "unr", "new", "n/a", "neu", "нет")
_PROVISIONAL = re.compile(r"[*(]?([0-9][0-9., ]*?) ?(?:[*?†)p]{1,3}|\(p\))?", re.IGNORECASE)


def read_roster(spreadsheet: Spreadsheet) -> list[tuple[int, Player]]:
    """Each player with their line. The division is empty where the file names none. Raises Damaged."""
    # Beside Vorname, "Name" is the surname. Beside Фамилия, "Имя" is the first name.
    first, name, last = map(spreadsheet.column, ("first", "name", "last"))
    parts = [first, last] if None not in (first, last) else [first, name, last]
    rating, club, own_division, career = map(spreadsheet.column, ("rating", "club", "division", "career"))
    team, prize_class, table, member = map(spreadsheet.column, ("team", "class", "table", "member"))

    division = next(filter(None, map(_banner, reversed(spreadsheet.above))), "")

    def player(row: Row) -> tuple[int, Player] | None:
        nonlocal division
        if banner := _banner(row):
            division = banner
            return None
        if not _is_a_person(row, " ".join(map(row.text, parts)).strip()):
            return None
        career_games = row.number(career)
        return row.line, Player(
            row.name(*parts),
            row.text(own_division) or division,
            _rating(row.text(rating)),
            row.text(club) or None,
            career_games and abs(career_games),
            team=_label(row.text(team)),
            prize_class=_label(row.text(prize_class)),
            fixed_table=_table(row.number(table)),
            member_id=_label(row.text(member)),
        )

    return spreadsheet.each(player)


def _is_a_person(row: Row, name: str) -> bool:
    if name:
        return not (is_bye(name) or is_head_count(name))
    return any(row.cells) and not any(map(is_head_count, row.cells))


def _label(text: str) -> str | None:
    """A dash stands for none, so that those who have one do not become a team. 17.0 is the number 17."""
    if text.strip("-–— ").lower() in ("", "n/a", "нет"):
        return None
    return read_name(re.sub(r"^([0-9]+)[.,]0$", r"\1", text))


def _table(number: int | None) -> int | None:
    if not 0 <= (number or 0) <= 9999:
        raise Unreadable(_("There is no table {table}.", table=number))
    return number or None


def _rating(text: str) -> int | None:
    """Rating lists mark a provisional one, as in 870* or (870)."""
    if text.lower() in _UNRATED:
        return None
    marked = _PROVISIONAL.fullmatch(text)
    rating = read_number(marked[1] if marked else text)
    if not 0 <= (rating or 0) <= 9999:
        raise Unreadable(_("'{text}' is not a rating.", text=rating))
    return rating or None


def _banner(row: Row) -> str | None:
    """The division that a row such as "Division B" starts."""
    word, _space, label = " ".join(filter(None, row.cells)).partition(" ")
    return label if sum(map(bool, row.cells)) == 1 and heading(word) == Heading("division") else None
