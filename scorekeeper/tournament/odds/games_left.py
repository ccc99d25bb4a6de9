"""What is settled in a division, and which games are still to come.

Players are known here by their index in `Remainder.players`. Records are whole numbers of twelfths, so that the halves
and thirds of larger tables add up exactly.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.names import folded
from scorekeeper.tournament import due_rounds
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.eligibility import has_left_early
from scorekeeper.tournament.outcomes import Outcome, outcomes_in_the_end, unplayed
from scorekeeper.tournament.payout import contests_in
from scorekeeper.tournament.prize_sharing import Contest
from scorekeeper.tournament.stages import finals
from scorekeeper.tournament.standings import Standing, place_points
from scorekeeper.tournament.state import Event, Table

UNIT = 12


class Record(NamedTuple):
    """The figures that add up from round to round. All but `points` are in twelfths."""

    wins: int = 0
    losses: int = 0
    place_points: int = 0
    spread: int = 0
    points: int = 0

    def plus(self, other: "Record") -> "Record":
        """The sum of this record and another."""
        return Record(*(own + added for own, added in zip(self, other)))


def record_of(outcomes: Sequence[Outcome]) -> Record:
    """The record that these outcomes add up to."""
    return Record(
        round(UNIT * sum(outcome.wins for outcome in outcomes)),
        round(UNIT * sum(outcome.losses for outcome in outcomes)),
        round(UNIT * sum(map(place_points, outcomes))),
        round(UNIT * sum(outcome.spread for outcome in outcomes)),
        sum(outcome.points for outcome in outcomes),
    )


class RoundAhead(Struct, frozen=True):
    """A round that is not over: the `tables` that are out, and those who are `free` to be paired in it."""

    number: int
    tables: list[tuple[int, ...]]
    free: list[int]
    cap: int | None
    bye: Record
    penalties: dict[int, int]
    """The penalties that count within the cap, by player. Their worth depends on a game that is still to come."""

    @property
    def players(self) -> list[int]:
        """The players who have a game or a bye to come in the round."""
        return [*(player for table in self.tables for player in table), *self.free]


class Remainder:
    """The rest of one division's event. `ranking` is its standings, or the top of them if the others cannot matter."""

    def __init__(self, event: Event, ranking: Sequence[Standing]) -> None:
        self.event, self.ranking = event, ranking
        self.division = event.players[ranking[0].player].division
        self.players = [row.player for row in ranking]
        self.index_of = {player: index for index, player in enumerate(self.players)}
        self.prizes = min(event.prize_places(self.division), len(ranking))
        self.tables = [table for table in event.tables if table.division == self.division]
        self.finals = finals(self.tables)
        self.bracket = event.bracket(self.division)
        to_pair = self._rounds_to_pair()
        out = [table for table in self.tables if table.is_out and not event.closed]
        numbers = sorted({*to_pair, *(table.round for table in out)})
        self.rounds = [self._round(number, out, is_to_pair=number in to_pair) for number in numbers]
        self.outcomes = self._settled_outcomes(to_pair)
        """The players' outcomes, with the byes and forfeits that are known ahead."""
        to_play = {player for ahead in self.rounds for player in ahead.players}
        self.eligible = [
            index
            for index, row in enumerate(ranking)
            if (row.games or index in to_play) and not has_left_early(event, row.player)
        ]
        """The players who can win a place or a class prize, best first. Prize places are counted among them."""

    @cached_property
    def contests(self) -> list[Contest]:
        """The listed prizes for places and classes, each with the indexes of the eligible players who compete."""
        found = contests_in(self.event, self.division, [self.players[index] for index in self.eligible])
        return [replace(contest, members=set(self.indexes(contest.members))) for contest in found]

    def classes(self) -> dict[str, list[int]]:
        """The eligible players of each class, under the spelling of the best-placed."""
        names: dict[str, str] = {}
        members = defaultdict(list)
        for index in self.eligible:
            if name := class_of(self.event, self.players[index]):
                members[names.setdefault(folded(name), name)].append(index)
        return dict(sorted(members.items()))

    def indexes(self, players: Iterable[int]) -> tuple[int, ...]:
        """The indexes of these players. A player who is not in the ranking is left out."""
        return tuple(self.index_of[player] for player in players if player in self.index_of)

    def _rounds_to_pair(self) -> list[int]:
        first = due_rounds.due_rounds(self.event, self.division).get(self.division)
        if first is None or self.event.closed:
            return []
        return list(range(first, self.event.rounds_of(self.division) + 1))

    def _is_still_in(self, player: int) -> bool:
        """Whether a player has games to come, as all have unless there is a play-off."""
        if self.bracket is None:
            return True
        lowest, highest = self.bracket.levels.get(player, (0, 0))
        return lowest < highest

    def _round(self, number: int, out: Sequence[Table], *, is_to_pair: bool) -> RoundAhead:
        event = self.event
        tables = [self.indexes(table.playing) for table in out if table.round == number]
        free = [
            index
            for index, player in enumerate(self.players)
            if is_to_pair and due_rounds.is_free(event, player, number) and self._is_still_in(player)
        ]
        cap = event.spread_cap(self.division, number)
        bye = record_of([unplayed(event, number, self.players[0], "bye")])
        ahead = RoundAhead(number, [table for table in tables if len(table) > 1], free, cap, bye, {})
        if cap is None or not event.settings.cap_includes_penalties:
            return ahead
        given: Counter[int] = Counter()
        for penalty in event.penalties:
            if penalty.round == number:
                given[penalty.number] += penalty.spread
        waiting = {index: given[self.players[index]] for index in ahead.players if self.players[index] in given}
        return replace(ahead, penalties=waiting)

    def _settled_outcomes(self, to_pair: Sequence[int]) -> list[list[Outcome]]:
        last = max([self.event.rounds_begun_in(self.division), *(ahead.number for ahead in self.rounds)])
        waiting = {(ahead.number, index) for ahead in self.rounds for index in ahead.penalties}
        own: list[list[Outcome]] = [[] for _player in self.players]
        for outcome in outcomes_in_the_end(self.event.of_divisions([self.division]), to_pair):
            index = self.index_of.get(outcome.player)
            if index is not None and outcome.round <= last and (outcome.round, index) not in waiting:
                own[index].append(outcome)
        return own
