"""A roster: names, and perhaps ratings, clubs, divisions, teams, classes, fixed tables and members' numbers."""

import re
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from scorekeeper import limits
from scorekeeper.errors import TableLine, Unreadable
from scorekeeper.formats.spreadsheets.headings import Heading, heading, is_bye, is_head_count
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet, read_each, read_number
from scorekeeper.language import _
from scorekeeper.names import folded, read_name
from scorekeeper.tournament.entries import Player

_UNRATED = ("unrated", "unr", "new", "n/a", "neu", "нет")
_PROVISIONAL = re.compile(r"[*(]?([0-9][0-9., ]*?) ?(?:[*?†)p]{1,3}|\(p\))?", re.IGNORECASE)


def read_roster(tables: Sequence[Spreadsheet]) -> list[tuple[int, Player]]:
    """Read each player with their line. The division is empty where the file names none.

    Somebody who is in two tables is one player, if the details agree. Raises Damaged, with every row at fault.
    """
    listed: list[tuple[int, Player]] = []
    last_seen: dict[str, tuple[int, int]] = {}
    for line, player in read_each(tables, _players):
        table = line.order if isinstance(line, TableLine) else 0
        index, earlier_table = last_seen.get(folded(player.name), (0, table))
        if earlier_table != table and (both := _combined(listed[index][1], player)):
            listed[index] = listed[index][0], both
        else:
            index = len(listed)
            listed.append((line, player))
        last_seen[folded(player.name)] = index, table
    return listed


def _combined(one: Player, other: Player) -> Player | None:
    """Give a player with the details of both, or None if they contradict each other."""
    details = {key: value for key, value in asdict(other).items() if value and key != "name"}
    return (
        None
        if any(getattr(one, key) not in (None, "", value) for key, value in details.items())
        else replace(one, **details)
    )


def _players(spreadsheet: Spreadsheet) -> list[tuple[int, Player]]:
    # Beside Vorname, "Name" is the surname. Beside Фамилия, "Имя" is the first name.
    first, name, last = map(spreadsheet.column, ("first", "name", "last"))
    parts = [first, last] if None not in (first, last) else [first, name, last]
    rating, club, own_division, career = map(spreadsheet.column, ("rating", "club", "division", "career"))
    team, prize_class, table, member = map(spreadsheet.column, ("team", "class", "table", "member"))
    # A school is the team. Beside a column of teams it is the club, since a school may send several teams.
    if team is None:
        team = spreadsheet.column("school")
    elif club is None:
        club = spreadsheet.column("school")

    # Without teams, a column Board may mean anything.
    board = None if team is None else spreadsheet.column("board")

    estimate = spreadsheet.column("estimate")

    titles = [*(row.lone_text for row in reversed(spreadsheet.above)), spreadsheet.worksheet]
    division = next(filter(None, map(division_in_title, titles)), "")

    def player(row: Row) -> tuple[int, Player] | None:
        nonlocal division
        if titled := division_in_title(row.lone_text):
            division = titled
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
            team=read_label(row.text(team)),
            prize_class=read_label(row.text(prize_class)),
            fixed_table=_table(row.number(table)),
            member_id=read_label(row.text(member)),
            estimated_rating=_rating(row.text(rating)) if row.text(estimate) == "*" else None,
            board=_board(row.text(board)),
        )

    return spreadsheet.each(player)


def _is_a_person(row: Row, name: str) -> bool:
    if name:
        return not (is_bye(name) or is_head_count(name))
    return any(row.cells) and not any(map(is_head_count, row.cells))


def read_label(text: str) -> str | None:
    """Read a team, a class or a member's number. A dash means none, and 17.0 is 17."""
    if text.strip("-–— ").lower() in ("", "n/a", "нет"):
        return None
    return read_name(re.sub(r"^([0-9]+)[.,]0$", r"\1", text))


def _board(text: str) -> int | None:
    """Read a player's board. A word such as Reserve puts the player after all boards."""
    if (label := read_label(text)) is None:
        return None
    digits = label.rstrip(".")
    return min(int(digits[:9]), limits.BOARDS) or None if digits.isdecimal() else limits.BOARDS


def _table(number: int | None) -> int | None:
    if not 0 <= (number or 0) <= 9999:
        raise Unreadable(_("There is no table {table}.", table=number))
    return number or None


def _rating(text: str) -> int | None:
    """Read a rating, also with the mark of a provisional one, as in 870* or (870)."""
    if text.lower() in _UNRATED:
        return None
    marked = _PROVISIONAL.fullmatch(text)
    rating = read_number(marked[1] if marked else text)
    if not 0 <= (rating or 0) <= 9999:
        raise Unreadable(_("'{text}' is not a rating.", text=rating))
    return rating or None


def division_in_title(title: str) -> str:
    """Give the division that a title such as "Division B" names, or nothing."""
    word, _space, label = title.partition(" ")
    return label if heading(word) == Heading("division") else ""
