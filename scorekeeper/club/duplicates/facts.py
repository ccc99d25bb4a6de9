"""What is known about a game, in one form for a record, a typed result, a row of a file and a tournament's table."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from msgspec import Struct

from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import name_key
from scorekeeper.store.summaries import Summary
from scorekeeper.tournament.meetings import EventResults, TableResult
from scorekeeper.tournament.members import Identities

Origin = Literal["table", "record", "row", "typed"]
"""How a game reached the file. A row and a typed result have scores, and no turns."""


class AtTable(NamedTuple):
    """The table of a tournament's game. `number` is the tournament's."""

    number: int
    tournament: EventResults
    table: TableResult


class GameFacts(Struct, eq=False, gc=False):
    """The facts by which games are compared. A game that is being entered has neither a `game` nor a table yet."""

    origin: Origin
    names: Sequence[str]
    members: Sequence[str]
    """A key for each name, which is equal for all known names of one member."""
    scores: Sequence[int] | None
    """The official scores. An open game has none."""
    day: date | None
    round: int | None = None
    plays: Sequence[str] = ()
    game: Summary | None = None
    at_table: AtTable | None = None
    is_imported: bool = False
    files: Sequence[str] = ()
    """The name and the id of the file that a record was read from. They are known only during an import."""
    result: tuple[tuple[str, int], ...] = ()
    """The members with their scores, in an order that does not depend on who started."""

    def __post_init__(self) -> None:
        self.result = tuple(sorted(zip(self.members, self.scores or ())))

    @property
    def players(self) -> frozenset[str]:
        """The members, in no order."""
        return frozenset(self.members)

    @property
    def key(self) -> str:
        """The name by which answers know a stored game on every laptop. It is empty if the game is not stored."""
        if self.at_table:
            return self.at_table.tournament.key_of(self.at_table.table)
        return self.game.family if self.game else ""

    @property
    def reference(self) -> str:
        """What a user calls a stored game: its number, or the tournament's, the round's and the table's."""
        if at := self.at_table:
            return f"{at.number}/{at.table.round}/{at.table.number}"
        return str(self.game.number) if self.game else ""

    @property
    def in_words(self) -> str:
        """A stored game's place, its result and its day."""
        if self.at_table:
            where = f"{self.at_table.tournament.name}, {_('Round {round}', round=self.round)}"
        else:
            where = _("Game {number}", number=self.reference)
        scores = scoreline(self.names, self.scores or [None] * len(self.names))
        return f"{where}: {scores}" + (f" ({self.day})" if self.day else "")

    def scores_in_order_of(self, other: "GameFacts") -> tuple[int, ...]:
        """Return the scores in the turn order of another game of the same members."""
        by_name, by_member = dict(zip(self.names, self.scores or ())), dict(self.result)
        return tuple(by_name.get(name, by_member[member]) for name, member in zip(other.names, other.members))


def day_played(game: Summary) -> str | None:
    """Return a game's day in ISO form, if it is known. A time on an imported game is only that of its import."""
    if game.started is None or (game.imported and "T" in game.started):
        return None
    return game.started[:10]


class FactFinder:
    """A maker of games' facts, which knows the club's decisions on which names are one member's."""

    def __init__(self, identities: Identities) -> None:
        self._identities = identities
        self._members: dict[str, str] = {}

    def member(self, name: str) -> str:
        """Return the key of the member who has this name."""
        if name not in self._members:
            self._members[name] = name_key(self._identities.name(name)) or name
        return self._members[name]

    def of_result(
        self, origin: Origin, names: Sequence[str], scores: Sequence[int], day: str | None, round_: int | None = None
    ) -> GameFacts:
        """Return the facts of a row or a typed result that is not stored."""
        return GameFacts(origin, names, list(map(self.member, names)), scores, _day(day), round_)

    def of_game(self, game: Summary, files: Sequence[str] = ()) -> GameFacts:
        """Return the facts of a game that is at no table."""
        names = [score.name for score in game.scores]
        return GameFacts(
            origin="record" if game.turns else "row" if game.imported else "typed",
            names=names,
            members=list(map(self.member, names)),
            scores=[score.official for score in game.scores] if game.finished else None,
            day=_day(day_played(game)),
            plays=game.plays.split(),
            game=game,
            is_imported=game.imported,
            files=files,
        )

    def of_table(self, at: AtTable) -> GameFacts:
        """Return the facts of a tournament's game."""
        table, names = at.table, at.tournament.names_at(at.table)
        day = _day(at.tournament.rounds[table.round].date)
        members = list(map(self.member, names))
        return GameFacts("table", names, members, table.scores, day, table.round, table.plays.split(), at_table=at)


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
