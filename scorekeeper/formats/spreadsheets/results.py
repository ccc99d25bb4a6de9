"""A table of results, such as the workbook's own Results sheet after somebody has filled it in."""

import re
from contextlib import suppress
from datetime import datetime

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet
from scorekeeper.language import _
from scorekeeper.names import folded

_BYE = ("bye", "freilos", "spielfrei", "пропуск", "свободен")


class Slip(Struct, frozen=True):
    """A bye has one name and no scores. `game` is a stored game's number, and `date` is in ISO form."""

    line: int
    names: list[str]
    scores: list[int] | None
    round: int | None = None
    game: int | None = None
    tournament: str = ""
    date: str | None = None


def read_results(spreadsheet: Spreadsheet) -> list[Slip]:
    """A slip for each row. Raises Damaged, with every row at fault."""
    seats = list(
        zip(
            spreadsheet.columns("name") + spreadsheet.columns("opponent"),
            spreadsheet.columns("score") + spreadsheet.columns("against"),
        )
    )

    # In anybody else's table, "Game" counts the rows and names no stored game.
    exported = bool(spreadsheet.columns("winner") and spreadsheet.columns("date"))

    def slip(row: Row) -> Slip:
        round_, game = (
            row.number(spreadsheet.column("round")),
            row.number(spreadsheet.column("game")) if exported else None,
        )
        if round_ is not None and not 0 < round_ <= limits.ROUNDS:
            raise Unreadable(_("There is no round {round}.", round=round_))
        filled = [seat for seat in seats if row.text(seat[0]) or row.text(seat[1])]
        # Somebody may really be called Bye, and then has a score.
        nobody = [seat for seat in filled if folded(row.text(seat[0])) in _BYE and not row.number(seat[1])]
        bye, filled = bool(nobody), [seat for seat in filled if seat not in nobody]
        names = [row.name(name) for name, _score in filled]
        scores = [] if bye else [score for _name, column in filled if (score := row.number(column)) is not None]
        if not (len(names) == 1 if bye else 2 <= len(names) <= 4):
            raise Unreadable(_("A game needs two to four players."))
        if 0 < len(scores) < len(names):
            raise Unreadable(_("A result needs one score for each player."))
        tournament, day = row.text(spreadsheet.column("tournament")), _day(row.text(spreadsheet.column("date")))
        return Slip(row.line, names, scores or None, round_, game, tournament, day)

    return spreadsheet.each(slip)


def _day(text: str) -> str | None:
    """None unless it can be read in just one way. 01/02/2026 cannot, and no result depends on its date."""
    days = set()
    for spelling in ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%Y"):
        with suppress(ValueError):
            days.add(datetime.strptime(re.split("[ T]", text)[0], spelling).date().isoformat())
    return days.pop() if len(days) == 1 else None
