"""What a club decides for its whole file, as entries of a log: its rating list, and the order of its ladder.

The latest entry of each kind holds, unless it was taken back. So two laptops' logs merge by union.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from scorekeeper.game.entries import Natural
from scorekeeper.tournament.entries import InStep, TakeBack
from scorekeeper.tournament.members import Name

RankedBy = Literal["wins", "share", "average", "rating", "events"]


class RatedPerson(Struct, frozen=True, array_like=True, gc=False):
    """One row of a federation's rating list."""

    name: Name
    rating: Annotated[int, Meta(ge=1, le=9999)] | None
    member_id: str | None
    club: str | None
    career_games: Natural | None


class RatingList(InStep, frozen=True):
    """A federation's list, which replaces the one before it. `source` is the name of its file."""

    source: str
    people: tuple[RatedPerson, ...]


class LadderOrder(Struct, frozen=True, omit_defaults=True):
    """How the ladder is ranked, and which games count for it."""

    by: RankedBy = "wins"
    least_games: Natural = 0
    """The number of games that a player needs for a rank."""
    best: Annotated[int, Meta(ge=1)] | None = None
    """The number of each player's best events that count. With None, all count."""
    rules: str | None = None
    """The name of the only rule set whose games count. With None, all count."""


class OrderLadder(InStep, frozen=True):
    """The club's ladder has this order from now on."""

    order: LadderOrder


ClubEntry = RatingList | OrderLadder | TakeBack
