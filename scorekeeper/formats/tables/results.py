"""A table of results, such as the workbook's own Results sheet after somebody has filled it in."""

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.tables.reading import Row, Table
from scorekeeper.language import _
from scorekeeper.names import folded

_BYE = ("bye", "freilos", "spielfrei", "пропуск", "свободен")


class Slip(Struct, frozen=True):
    """A bye has one name and no scores. `tournament` is None without such a column, and empty for a casual game."""

    line: int
    names: list[str]
    scores: list[int] | None
    round: int | None = None
    game: int | None = None
    tournament: str | None = None
    date: str = ""


def read_results(table: Table) -> list[Slip]:
    seats = list(
        zip(table.columns("name") + table.columns("opponent"), table.columns("score") + table.columns("against"))
    )

    def slip(row: Row) -> Slip:
        round_, game = row.number(table.column("round")), row.number(table.column("game"))
        if round_ is not None and not 0 < round_ <= limits.ROUNDS:
            raise Unreadable(_("There is no round {round}.", round=round_))
        bye = any(folded(row.text(name)) in _BYE for name, _score in seats)
        filled = [
            seat for seat in seats if (row.text(seat[0]) or row.text(seat[1])) and folded(row.text(seat[0])) not in _BYE
        ]
        names = [row.name(name) for name, _score in filled]
        scores = [] if bye else [score for _name, column in filled if (score := row.number(column)) is not None]
        if not (len(names) == 1 if bye else 2 <= len(names) <= 4):
            raise Unreadable(_("A game needs two to four players."))
        if 0 < len(scores) < len(names):
            raise Unreadable(_("A result needs one score for each player."))
        tournament = row.text(table.column("tournament")) if table.columns("tournament") else None
        return Slip(row.line, names, scores or None, round_, game, tournament, row.text(table.column("date")))

    return table.each(slip)
