"""The columns with which our own Results table holds more than games: byes, forfeits, penalties, finals and seeds."""

from typing import Literal, get_args

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet
from scorekeeper.language import LANGUAGES, N_, _, speaking
from scorekeeper.names import folded
from scorekeeper.tournament.entries import ByeKind
from scorekeeper.tournament.outcomes import UNPLAYED

RulingKind = ByeKind | Literal["penalty", "withdrawn", "disqualified", "seed", "substitute"]

_ALL_KINDS: tuple[RulingKind, ...] = (*get_args(ByeKind), "penalty", "withdrawn", "disqualified", "seed", "substitute")

KINDS = UNPLAYED | {
    "withdrawn": N_("withdrawn"),
    "disqualified": N_("disqualified"),
    "seed": N_("seed"),
    "substitute": N_("substitute"),
}
"""The word in the column Kind for each kind of row, not yet translated."""
FINAL = N_("final")
"""The word in the column Stage for a table of a final, not yet translated."""


class Ruling(Struct, frozen=True):
    """What a row that is no game says about its first player. A penalty or a disqualification has a `reason`."""

    kind: RulingKind
    spread: int | None = None
    reason: str = ""
    number: int = 0
    """A seed, or the stage of the bracket in which a substitute comes in. Both are counted from 1."""
    best_of: int = 1
    third_place: bool = False
    """Whether the play-off of a seed has a match for third place."""

    @property
    def is_of_a_bracket(self) -> bool:
        """Whether the row is about a play-off's seeds, and not about a round."""
        return self.kind in ("seed", "substitute")

    def fits(self, players: int) -> bool:
        """Whether a row of this kind can name so many players."""
        return players == 2 if self.kind == "substitute" else players == 1 or (players > 1 and self.kind == "forfeit")


class RulingColumns:
    """Reads the columns Stage, Kind, Spread and Note. In a table that is not ours, it finds none of them."""

    def __init__(self, spreadsheet: Spreadsheet) -> None:
        columns = {folded(text): column for column, text in enumerate(spreadsheet.header.cells)}
        self._stage = self._kind = self._spread = self._note = None
        self._seed = self._best_of = self._third_place = None
        self._kinds: dict[str, RulingKind] = {}
        self._finals: set[str] = set()
        for language in LANGUAGES:
            with speaking(language):
                self._kinds |= {folded(_(KINDS[kind])): kind for kind in _ALL_KINDS}
                self._finals.add(folded(_(FINAL)))
                if all(folded(text) in columns for text in (_("Tournament"), _("Round"), _("Table"))):
                    found = (columns.get(folded(text)) for text in (_("Stage"), _("Kind"), _("Spread"), _("Note")))
                    self._stage, self._kind, self._spread, self._note = found
                    found = (columns.get(folded(text)) for text in (_("Seed"), _("Match length"), _("Third place")))
                    self._seed, self._best_of, self._third_place = found

    def is_final(self, row: Row) -> bool:
        """Whether a row is a table of a final."""
        return folded(row.text(self._stage)) in self._finals

    def ruling(self, row: Row) -> Ruling | None:
        """Read a row that is no game. Gives None for a game. Raises Unreadable if its Kind is not known."""
        if not (word := row.text(self._kind)):
            return None
        if (kind := self._kinds.get(folded(word))) is None:
            message = _("'{text}' is no kind of row. Leave the cell empty for a game, or write one of: {kinds}.")
            raise Unreadable(message.format(text=word[:30], kinds=", ".join(map(_, KINDS.values()))))
        if kind == "seed" or kind == "substitute":
            number, best_of = row.number(self._seed if kind == "seed" else self._stage), row.number(self._best_of) or 1
            if not 1 <= best_of <= limits.BEST_OF:
                raise Unreadable(_("A match has from 1 to {count} games.", count=limits.BEST_OF))
            return Ruling(
                kind, number=max(number or 1, 1), best_of=best_of, third_place=bool(row.text(self._third_place))
            )
        spread = row.number(self._spread)
        if kind == "penalty" and spread is None:
            raise Unreadable(_("The points are missing."))
        return Ruling(kind, spread, row.text(self._note))
