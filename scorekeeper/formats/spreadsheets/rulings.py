"""The columns with which our own Results table holds more than games: byes, forfeits, penalties and finals."""

from typing import Literal, get_args

from msgspec import Struct

from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet
from scorekeeper.language import LANGUAGES, N_, _, speaking
from scorekeeper.names import folded
from scorekeeper.tournament.entries import ByeKind
from scorekeeper.tournament.outcomes import UNPLAYED

RulingKind = ByeKind | Literal["penalty", "withdrawn", "disqualified"]

_ALL_KINDS: tuple[RulingKind, ...] = (*get_args(ByeKind), "penalty", "withdrawn", "disqualified")

KINDS = UNPLAYED | {"withdrawn": N_("withdrawn"), "disqualified": N_("disqualified")}
"""The word in the column Kind for each kind of row, not yet translated."""
FINAL = N_("final")
"""The word in the column Stage for a table of a final, not yet translated."""


class Ruling(Struct, frozen=True):
    """What a row that is no game says about its first player. A penalty or a disqualification has a `reason`."""

    kind: RulingKind
    spread: int | None = None
    reason: str = ""


class RulingColumns:
    """Reads the columns Stage, Kind, Spread and Note. In a table that is not ours, it finds none of them."""

    def __init__(self, spreadsheet: Spreadsheet) -> None:
        columns = {folded(text): column for column, text in enumerate(spreadsheet.header.cells)}
        self._stage = self._kind = self._spread = self._note = None
        self._kinds: dict[str, RulingKind] = {}
        self._finals: set[str] = set()
        for language in LANGUAGES:
            with speaking(language):
                self._kinds |= {folded(_(KINDS[kind])): kind for kind in _ALL_KINDS}
                self._finals.add(folded(_(FINAL)))
                if all(folded(text) in columns for text in (_("Tournament"), _("Round"), _("Table"))):
                    found = (columns.get(folded(text)) for text in (_("Stage"), _("Kind"), _("Spread"), _("Note")))
                    self._stage, self._kind, self._spread, self._note = found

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
        spread = row.number(self._spread)
        if kind == "penalty" and spread is None:
            raise Unreadable(_("The points are missing."))
        return Ruling(kind, spread, row.text(self._note))
