"""A tournament as it is stored: one typed record for each thing that a director does.

Players are known by number, counted from 0 in the order in which they joined.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.game.entries import Logged, Natural, Points, Undo
from scorekeeper.rules.ruleset import RuleSet

Round = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
TieBreak = Literal["wins", "spread", "points", "head-to-head", "opponents-wins"]
ByeKind = Literal["bye", "forfeit", "half", "absent"]


class Settings(Struct, frozen=True, omit_defaults=True):
    """The last of `spread_caps` holds for all later rounds. No `bye_spread` means the rule set's."""

    name: str
    rounds: Round
    date: str | None = None
    table_size: Annotated[int, Meta(ge=2, le=4)] = 2
    tie_breaks: tuple[TieBreak, ...] = ("wins", "spread")
    spread_caps: tuple[Natural, ...] = ()
    division_caps: dict[str, tuple[Natural, ...]] = {}
    bye_spread: Points | None = None
    prizes: Annotated[int, Meta(ge=1)] = 3
    lexicon: str | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    """`extra` holds what another program knew about the player, to be handed back to it."""

    name: str
    division: str = "A"
    rating: Annotated[int, Meta(ge=1, le=9999)] | None = None
    club: str | None = None
    career_games: Natural | None = None
    extra: tuple[tuple[str, str], ...] = ()


class Configure(Logged, frozen=True):
    """The settings from now on."""

    settings: Settings


class Join(Logged, frozen=True):
    """A player enters, to be paired from round `since`."""

    player: Player
    since: Natural = 1


class Amend(Logged, frozen=True):
    """A player's new name or details."""

    number: Natural
    player: Player


class Withdraw(Logged, frozen=True):
    """A player is paired no more."""

    number: Natural


class Rejoin(Logged, frozen=True):
    """A player is paired again, from round `since`."""

    number: Natural
    since: Natural


class Pair(Logged, frozen=True):
    """One table of a round, in turn order unless the starter is not known."""

    round: Round
    table: Natural
    players: Annotated[tuple[Natural, ...], Meta(min_length=2, max_length=4)]
    starter_known: bool = True


class Bye(Logged, frozen=True):
    """A round without a table. No `spread` means the tournament's. One that `waits` counts once its round is over."""

    round: Round
    number: Natural
    counts_as: ByeKind = "bye"
    spread: Points | None = None
    by_pairing: bool = False
    waits: bool = False


class Unpair(Logged, frozen=True):
    """Clears a round's tables, and the byes that came with them."""

    round: Round


class Result(Logged, frozen=True):
    """A signed slip. A later one for the same table corrects it."""

    round: Round
    players: Annotated[tuple[Natural, ...], Meta(min_length=2, max_length=4)]
    scores: tuple[Points, ...]


class Forfeit(Logged, frozen=True):
    """A player who was paired does not play."""

    round: Round
    number: Natural


class Penalty(Logged, frozen=True):
    """Spread given or taken by the director."""

    round: Round
    number: Natural
    spread: Points
    reason: str = ""


Entry = Configure | Join | Amend | Withdraw | Rejoin | Pair | Bye | Unpair | Result | Forfeit | Penalty | Undo


class Tournament(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A rule set and a log, which starts with the settings."""

    rules: RuleSet
    log: Annotated[tuple[Entry, ...], Meta(min_length=1)]
    id: str = ""
    version_of: str | None = None

    def plus(self, *entries: Entry) -> "Tournament":
        return replace(self, log=(*self.log, *entries))
