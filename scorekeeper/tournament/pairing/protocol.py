"""What every pairing system does. Code outside `pairing.systems` knows a system only through this protocol."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from scorekeeper.tournament.entries import Entry, System
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.state import Event

Seating = Literal["by-rank", "by-wins", "by-lot"]
"""A quick imitation of a system, for simulations: neighbours in rank meet, or players near in wins, or anybody."""
Reasons = Mapping[frozenset[int], Sequence[Remark]]
"""What is at stake at each table on which a prize depends, by its players."""


class Draw(Struct, frozen=True):
    """The round that a system has made. Each of the `tables` is in turn order, and a table of one is a bye."""

    tables: Sequence[tuple[int, ...]]
    remarks: Sequence[Remark] = ()
    resting: Sequence[int] = ()
    """The players who sit the round out without a win."""
    reasons: Reasons = {}
    boards: Mapping[tuple[int, ...], int] = {}
    """The board of each table, in team matches."""
    before: Sequence[Entry] = ()
    """The entries that the log needs before the tables, such as the start of a play-off."""
    after: Sequence[Entry] = ()
    """The entries that need the tables, such as a forfeit at one of them."""


class Outlook(NamedTuple):
    """How a system will pair a later round. Tables that are `planned` do not depend on any result."""

    seating: Seating
    planned: bool = False


class Choice(NamedTuple):
    """The system that pairs a round, and what the director should be told about that choice."""

    system: "PairingSystem"
    remarks: Sequence[Remark] = ()


class PairingSystem(Protocol):
    """A way to seat one round of one division."""

    name: System | None
    """What the director calls the system. It is None for a system that only comes with a stage."""
    title: str
    """The system's name in a sentence, not yet translated."""
    needs_results: bool
    """Whether a round has to wait for the results of the earlier rounds."""
    seats_everybody: bool = True
    """Whether every player who is present gets a table or a bye."""
    pairs_teams: bool = False
    """Whether the system can pair teams, as if each were one player."""

    def for_round(self, event: Event, division: str, round_: int) -> Choice:
        """The system that pairs this round when this one is asked for. Raises Illegal if it does not fit the event."""
        return Choice(self)

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the round's free players beside its fixed tables. Raises Illegal if that cannot be done."""

    def reasons(self, to_pair: RoundToPair, games: Sequence[Sequence[int]]) -> Reasons:
        """What is at stake if the round has these games. Most systems do not look at the prizes, and give nothing."""
        return {}

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """How a round that is not paired yet will go, in an event that has this system."""
