"""What a cell of the Round column says: a number, or the name of a round that follows the numbered ones."""

import re

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.spreadsheet import Row
from scorekeeper.language import _
from scorekeeper.names import folded

# In the order of play, each with its place in that order and its spellings less spaces and hyphens.
_STAGES = {
    "playoff": (0, "playoffs?|stechen|плейофф|стыковые(матчи)?"),
    "last 16": (1, "roundof16|last16|1/8(finals?|finale|финала)?|achtelfinale?"),
    "quarterfinal": (2, "quarters?(finals?)?|qf|1/4(finals?|finale|финала)?|viertelfinale?|четвертьфиналы?"),
    "semifinal": (3, "semis?(finals?|finale)?|sf|1/2(finals?|finale|финала)?|halbfinale?|полуфиналы?"),
    "third place": (
        4,
        "(third|3rd)place(playoff|game|match)?|bronze(final)?|(spielum)?platz(3|drei)|kleinesfinale"
        "|(матч|игра)?за(3е?|третье)место",
    ),
    "final": (4, "(grand)?finals?|finale|endspiel|финал"),
}
_ROUND = "(?:round|rd|r|runde|тур|раунд)"
_NUMBERED = re.compile(f"{_ROUND}([0-9]{{1,5}})|([0-9]{{1,5}})(?:st|nd|rd|th|й)?{_ROUND}")
_PART = f"(?:{_ROUND}|game|spiel|partie|игра|партия)?(?P<part>[0-9]{{1,2}})?"


class Stage(Struct, frozen=True, order=True):
    """A round that has a name, such as Final 2. Those with the same `order` may be played at the same time."""

    order: int
    part: int
    name: str

    @property
    def label(self) -> str:
        """The round's name in one spelling, whatever the file's spelling was."""
        return f"{self.name} {self.part}" if self.part else self.name


def read_round(row: Row, column: int | None) -> int | Stage | None:
    """Read the round in a cell, or None if the cell is empty. Raises Unreadable if it names no round."""
    round_ = _named_round(row.text(column))
    round_ = row.number(column) if round_ is None else round_
    if isinstance(round_, int) and not 0 < round_ <= limits.ROUNDS:
        raise Unreadable(_("There is no round {round}.", round=round_))
    return round_


def round_in_title(title: str) -> int | Stage | None:
    """Give the round that a title such as "Round 2" or "Final" names. A bare number names none."""
    round_ = _named_round(title)
    return None if isinstance(round_, int) and not 0 < round_ <= limits.ROUNDS else round_


def _named_round(text: str) -> int | Stage | None:
    text = re.sub(r"[\s.,:#№()-]", "", folded(text))
    if not text or text.isdecimal():
        return None
    for name, (order, spellings) in _STAGES.items():
        if found := re.fullmatch(f"(?:{spellings}){_PART}", text):
            return Stage(order, int(found["part"] or 0), name)
    numbered = _NUMBERED.fullmatch(text)
    return int(numbered[1] or numbered[2]) if numbered else None
