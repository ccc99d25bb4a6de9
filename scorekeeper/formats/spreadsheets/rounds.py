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
        """The same however it was spelt."""
        return f"{self.name} {self.part}" if self.part else self.name


def read_round(row: Row, column: int | None) -> int | Stage | None:
    """None for an empty cell. Raises Unreadable."""
    text = re.sub(r"[\s.,#№()-]", "", folded(row.text(column)))
    if not text.isdecimal():
        for name, (order, spellings) in _STAGES.items():
            if found := re.fullmatch(f"(?:{spellings}){_PART}", text):
                return Stage(order, int(found["part"] or 0), name)
    numbered = _NUMBERED.fullmatch(text)
    number = int(numbered[1] or numbered[2]) if numbered else row.number(column)
    if number is not None and not 0 < number <= limits.ROUNDS:
        raise Unreadable(_("There is no round {round}.", round=number))
    return number
