"""A roster: names, and perhaps ratings, clubs and divisions."""

from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.headings import Heading, heading
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet
from scorekeeper.language import _
from scorekeeper.tournament.entries import Player

_UNRATED = ("unrated", "unr", "new", "n/a", "neu", "нет")


def read_roster(spreadsheet: Spreadsheet, division: str = "A") -> list[tuple[int, Player]]:
    """Each player with their line."""
    # Beside Vorname, "Name" is the surname. Beside Фамилия, "Имя" is the first name.
    first, name, last = map(spreadsheet.column, ("first", "name", "last"))
    parts = [first, last] if None not in (first, last) else [first, name, last]

    division = next(filter(None, map(_banner, reversed(spreadsheet.above))), division)

    def player(row: Row) -> tuple[int, Player] | None:
        nonlocal division
        if banner := _banner(row):
            division = banner
            return None
        rated = row.text(spreadsheet.column("rating")).lower() not in _UNRATED
        rating, career = (
            row.number(spreadsheet.column("rating")) if rated else None,
            row.number(spreadsheet.column("career")),
        )
        if not 0 <= (rating or 0) <= 9999:
            raise Unreadable(_("'{text}' is not a rating.", text=rating))
        return row.line, Player(
            row.name(*parts),
            row.text(spreadsheet.column("division")) or division,
            rating or None,
            row.text(spreadsheet.column("club")) or None,
            career and abs(career),
        )

    return spreadsheet.each(player)


def _banner(row: Row) -> str | None:
    """The division that a row such as "Division B" starts."""
    word, _space, label = " ".join(filter(None, row.cells)).partition(" ")
    return label if sum(map(bool, row.cells)) == 1 and heading(word) == Heading("division") else None
