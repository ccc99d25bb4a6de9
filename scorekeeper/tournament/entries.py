"""A tournament as it is stored: one typed record for each thing that a director does.

A log is a set of steps, so two laptops' logs merge by union. A step is all the entries of one command. Steps are
played in the order of their names, which is the same on every laptop.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.game.entries import Logged, Natural, Points
from scorekeeper.rules.ruleset import RuleSet

Round = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
PlayerNumber = Annotated[int, Meta(ge=0, lt=2**53)]
"""A player's identity in a tournament. It is never given to somebody else."""
Seated = Annotated[tuple[PlayerNumber, ...], Meta(min_length=2, max_length=4)]
TieBreak = Literal["wins", "spread", "points", "head-to-head", "opponents-wins", "place-points"]
RatingMethod = Literal["naspa", "german"]
System = Literal[
    "swiss", "contenders", "round-robin", "king-of-the-hill", "groups-of-four", "knock-out", "random", "manual"
]
BoardNumber = Annotated[int, Meta(ge=1, le=limits.BOARDS)]
BestOf = Annotated[int, Meta(ge=1, le=limits.BEST_OF)]
TableNumber = Annotated[int, Meta(ge=1, le=9999)]
ByeKind = Literal["bye", "forfeit", "half", "absent"]
FeatKind = Literal["high-game", "high-play", "full-racks", "upset"]
PrizeKind = Literal["place", "class", "team", "by-hand"] | FeatKind

FIRST_STEP = "0"
"""The step that a tournament begins with. It is the same wherever the same file is imported."""


def is_cup(system: System | None) -> bool:
    """Whether a system is a bracket from the first round on, which needs no number of rounds."""
    return system == "knock-out"


class ListedPrize(Struct, frozen=True, omit_defaults=True):
    """One prize of the director's list. It is an amount in whole `cents`, an `item` such as a book, or both."""

    kind: PrizeKind
    place: Annotated[int, Meta(ge=1)] | None = None
    cents: Annotated[int, Meta(ge=0, lt=10**13)] | None = None
    item: str = ""
    title: str = ""
    """The name of a prize that is given by hand."""
    division: str | None = None
    prize_class: str | None = None
    rating_from: Natural | None = None
    rating_below: Natural | None = None
    """The lowest rating that is too high for the class. With neither limit, the roster says who is in the class."""


class PrizeList(Struct, frozen=True, omit_defaults=True):
    """The director's prizes. The `currency` is as the list wrote it, and empty if it named none."""

    prizes: Annotated[tuple[ListedPrize, ...], Meta(min_length=1)]
    currency: str = ""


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
    cap_includes_penalties: bool = False
    """Whether a round's penalties are added before its spread is capped."""
    byes_tie: bool = False
    """Whether a bye is half a win, whatever its spread."""
    zero_byes: Literal["half", "absent"] | None = None
    """What a bye without spread counts as, if not as a win."""
    byes_score: bool = False
    """Whether the spread of a bye or forfeit also counts as points."""
    division_order: tuple[str, ...] = ()
    """The order of the divisions, if it is not alphabetical."""
    division_rounds: dict[str, Round] = {}
    """The rounds of divisions that have a plan of their own. The event is as long as the longest."""
    system: System | None = None
    """The system that pairs a round when the director names none."""
    division_systems: dict[str, System] = {}
    division_prizes: dict[str, Annotated[int, Meta(ge=1)]] = {}
    first_tables: dict[str, TableNumber] = {}
    """The first table of each division that numbers its own tables. Another division may use the same numbers."""
    location: str | None = None
    """The venue, for the protocol and the diplomas."""
    round_dates: dict[Round, str] = {}
    """The days of the rounds that were given one."""
    team_best: Annotated[int, Meta(ge=1)] | None = None
    """The number of a team's best players who count for it. With None, all count."""
    class_limits: tuple[Natural, ...] = ()
    """The lowest rating of each class but the last, highest first, for players who have no class of their own."""
    rating_method: RatingMethod | None = None
    """The method of the rating estimates. With None, it is the rule set's."""
    extra: dict[str, str] = {}
    """What another program knew about the event, to be handed back to it."""
    clubs_apart: Round | None = None
    """The last round in which players of one club are kept from meeting, where that can be done."""
    best_of: BestOf | None = None
    """The most games of a match in a cup or a play-off. With None, it is one game."""
    third_place: bool = False
    """Whether the losers of the semifinals play for third place."""
    team_matches: bool = False
    """Whether teams play teams, board against board."""
    boards: BoardNumber | None = None
    """The number of boards in a team match. With None, it follows from the sizes of the teams."""
    prize_list: PrizeList | None = None


class Away(Struct, frozen=True):
    """A withdrawn player gets this spread in each round that their division plays, from round `since`."""

    since: Natural
    spread: Points


class Player(Struct, frozen=True, omit_defaults=True):
    """`extra` holds what another program knew about the player, to be handed back to it."""

    name: str
    division: str = "A"
    rating: Annotated[int, Meta(ge=1, le=9999)] | None = None
    club: str | None = None
    career_games: Natural | None = None
    extra: tuple[tuple[str, str], ...] = ()
    written_rating: str | None = None
    """The rating as another program wrote it, if that says more than the whole number, as `1500+80` does."""
    away: Away | None = None
    team: str | None = None
    prize_class: str | None = None
    fixed_table: Annotated[int, Meta(ge=1, le=9999)] | None = None
    member_id: str | None = None
    """The player's number in a club or an association."""
    estimated_rating: int | None = None
    """The estimate of ours that was filled in as the player's rating, if one was."""
    board: BoardNumber | None = None
    """The player's place in their team's order of boards, if the director has given one."""

    @property
    def rating_is_estimate(self) -> bool:
        """Whether the rating is still our own estimate, which no federation may take for an official one."""
        return self.rating is not None and self.rating == self.estimated_rating


class InStep(Logged, frozen=True, kw_only=True):
    """Anything in a tournament's log, with the name of its step."""

    step: str = FIRST_STEP


class Overwriting(InStep, frozen=True, kw_only=True):
    """An entry that may take the place of an earlier one.

    `seen` is what its writer saw there. If the replay finds something else, another laptop has been there too.
    """

    seen: str | None = None


class Configure(InStep, frozen=True):
    """The settings from now on. Only those that differ from what the writer saw, `was`, are changed."""

    settings: Settings
    was: Settings | None = None


class Join(InStep, frozen=True):
    """A player enters, to be paired from round `since`."""

    number: PlayerNumber
    player: Player
    since: Natural = 1


class Amend(InStep, frozen=True):
    """A player's new name or details. Only those that differ from what the writer saw, `was`, are changed."""

    number: PlayerNumber
    player: Player
    was: Player | None = None


class Remove(InStep, frozen=True):
    """Somebody who never played is taken off the roster."""

    number: PlayerNumber


class Withdraw(InStep, frozen=True):
    """A player is paired no more."""

    number: PlayerNumber


class Rejoin(InStep, frozen=True):
    """A player is paired again, from round `since`."""

    number: PlayerNumber
    since: Natural


class CheckIn(InStep, frozen=True):
    """A player has come. One who was left out is paired from round `since`. With `cancelled` the mark is removed."""

    number: PlayerNumber
    since: Natural = 1
    cancelled: bool = False


class LeaveOut(InStep, frozen=True):
    """A player has not come, and is not paired. This gives way to a check-in or a table from another laptop."""

    number: PlayerNumber


class Disqualify(InStep, frozen=True):
    """A player is paired no more, and has no rank and no prize. With `cancelled` they have only withdrawn."""

    number: PlayerNumber
    reason: str = ""
    cancelled: bool = False


class Apart(InStep, frozen=True):
    """Two players are kept from meeting, up to and including `until_round`. With `cancelled` they no longer are."""

    players: tuple[PlayerNumber, PlayerNumber]
    until_round: Round | None = None
    cancelled: bool = False


class Pair(InStep, frozen=True):
    """One table of a round, in turn order unless the starter is not known."""

    round: Round
    table: Natural
    players: Seated
    starter_known: bool = True
    stage: str | None = None
    """What a table of results called the round, such as "final"."""
    final: bool = False
    """Whether its result decides the places of its players, whatever went before."""
    board: BoardNumber | None = None
    """The table's board in a team match."""


class PlayOff(InStep, frozen=True):
    """A division plays a bracket from `round` on. The `seeds` are best first."""

    round: Round
    seeds: Annotated[tuple[PlayerNumber, ...], Meta(min_length=2)]
    best_of: BestOf = 1
    third_place: bool = False

    @property
    def terms(self) -> tuple[object, ...]:
        """The values that two entries for the same play-off share, wherever and whenever they were made."""
        return self.round, self.seeds, self.best_of, self.third_place


class Substitute(InStep, frozen=True):
    """One player takes another's place in a stage of a bracket. If both are in that stage, they change places."""

    round: Round
    stage: Natural
    leaving: PlayerNumber
    coming: PlayerNumber


class Bye(Overwriting, frozen=True):
    """A round without a table. No `spread` means the tournament's. One that `waits` counts once its round is over."""

    round: Round
    number: PlayerNumber
    counts_as: ByeKind = "bye"
    spread: Points | None = None
    by_pairing: bool = False
    waits: bool = False


class CancelBye(InStep, frozen=True):
    """A player's round without a table is taken back."""

    round: Round
    number: PlayerNumber


class NewTable(Struct, frozen=True, omit_defaults=True):
    """A table after a change of seats, in turn order unless the starter is not known."""

    number: Natural
    players: Seated
    starter_known: bool = True
    final: bool = False


class Seat(InStep, frozen=True):
    """`players` leave their seats in a round, for these tables and byes. It is done wholly or not at all."""

    round: Round
    players: tuple[PlayerNumber, ...]
    tables: Annotated[tuple[NewTable, ...], Meta(min_length=1)]
    byes: tuple[tuple[PlayerNumber, ByeKind], ...] = ()


class Unpair(Overwriting, frozen=True):
    """A round's tables are cleared, with the byes that came with them. A forfeit stays, without its table."""

    round: Round
    keeps_forfeits: bool = True
    division: str | None = None
    """The only division to clear. With None, all are cleared."""


class Result(Overwriting, frozen=True):
    """A signed slip. A later one for the same table corrects it."""

    round: Round
    players: Seated
    scores: tuple[Points, ...]


class Forfeit(Overwriting, frozen=True):
    """A player who was paired does not play."""

    round: Round
    number: PlayerNumber
    unless_played: bool = False
    """Whether it gives way to a slip or a finished record of the game, because its writer knew of neither."""


class Clear(Overwriting, frozen=True):
    """A table's slip and forfeits are taken back, so that its result is to come again."""

    round: Round
    players: Seated


class Penalty(Overwriting, frozen=True):
    """The director gives spread to a player, or takes it away."""

    round: Round
    number: PlayerNumber
    spread: Points
    reason: str = ""


class HighWord(Overwriting, frozen=True):
    """A player's best play of a round, as the slip gives it. An empty `word` takes the play back."""

    round: Round
    number: PlayerNumber
    word: str = ""
    points: Natural = 0


class Award(Overwriting, frozen=True):
    """The director gives a prize that no figure decides. Several `players` share it, and none takes it back."""

    title: str
    players: tuple[PlayerNumber, ...]
    division: str | None = None
    """The division whose prize it is. With None, it is a prize of the whole tournament."""


class Close(InStep, frozen=True):
    """The tournament is over and takes no more entries, or with `closed` false it does again."""

    closed: bool = True


class Choose(InStep, frozen=True):
    """This version of the tournament counts on the ladder from now on, in place of its other versions."""


class TakeBack(InStep, frozen=True):
    """An earlier step is undone. Undoing such a step in turn is a redo."""

    target: str


RosterEntry = Join | Amend | Remove | Withdraw | Rejoin | CheckIn | LeaveOut | Disqualify | Apart
RoundEntry = (
    PlayOff | Substitute | Pair | Seat | Bye | CancelBye | Unpair | Result | Forfeit | Clear | Penalty | HighWord
)
Entry = Configure | RosterEntry | RoundEntry | Award | Close | Choose | TakeBack


class Tournament(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A rule set and a log, which starts with the settings. `version_of` is the id of the event's first version."""

    rules: RuleSet
    log: Annotated[tuple[Entry, ...], Meta(min_length=1)]
    id: str = ""
    version_of: str | None = None

    @property
    def family(self) -> str:
        """The id that all versions of one event share."""
        return self.version_of or self.id

    def plus(self, *entries: Entry) -> "Tournament":
        """The tournament with these entries at the end of its log."""
        return replace(self, log=(*self.log, *entries))
