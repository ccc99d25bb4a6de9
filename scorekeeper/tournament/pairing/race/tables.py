"""Pairing by simulation: those who can still win a prize meet those whom they must catch, and the rest play Swiss."""

from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.matching import BYE, Pairs
from scorekeeper.tournament.pairing.race.aims import Race
from scorekeeper.tournament.pairing.race.trials import Trials

_OPPONENTS_TRIED = 4
_TABLES_TRIED = 8
"""The number of top tables that are simulated. The others are chosen by their costs alone."""
_ONLOOKERS = 2
"""The number of players below the last contender who take part in the trials, as opponents."""

# The worth of a seating is the sum of the contenders' chances of the highest open place if they win every game.
_LOWER_PRIZE = 0.05
_REPEAT = 0.015
_THIRD_MEETING = 0.3
_THIRD_START = 0.15
_STEP_IN_RANK = 0.003


class _Faults(NamedTuple):
    """The number of tables that have each fault, the worst kind first. A repeat for a prize is no fault."""

    not_kept_apart: int
    mates: int
    idle_opponents: int
    """A contender has the bye, or meets somebody who is safe."""
    third_meetings: int
    repeats: int

    @property
    def serious(self) -> tuple[int, int, int]:
        """The faults for which even the top table is given up."""
        return self.not_kept_apart, self.mates, self.idle_opponents


class RaceTables:
    """The search for one round's tables. `first_round` is the round in which the race for the prizes begins."""

    def __init__(self, to_pair: RoundToPair, first_round: int) -> None:
        remainder, order, round_, seed = to_pair.remainder, to_pair.order, to_pair.round, to_pair.options.seed
        self._remainder, self._field, self._order, self._fixed = remainder, to_pair.field, order, to_pair.fixed
        self._round, self._seed, self._began = round_, seed, min(round_, first_round)
        self._is_last_round = round_ >= remainder.event.rounds_of(remainder.division)
        self._position = {player: index for index, player in enumerate(order)}
        self._whole_field = Trials(remainder, round_, seed)
        self.race = self.race_at(self._by_rank(order))
        """The race if the players sat by rank. Once the round is paired, it is the race at the real tables."""
        self._racing = set(self.race.contenders)
        self.chosen: Pairs = []
        """The tables that were made for the race, once the round is paired."""

    def pair(self, stakes: MutableMapping[int, int]) -> Pairs:
        """The tables, best first. `stakes` decide the bye among those who are not contenders.

        The tables themselves can give the player with the bye a chance. Then it is tried again with them in the race.
        """
        wanted = [*self._without_third_meetings(self._place_tables()), *self._class_tables()]
        while True:
            tables = self._with_the_rest(wanted, stakes)
            race = self.race_at(tables)
            overlooked = {high for high, low in tables if low == BYE and high in race.contenders} - self._racing
            if not overlooked:
                self.race = race
                return tables
            self._racing |= overlooked
            stakes.update(dict.fromkeys(overlooked, self._remainder.prizes + 1))

    def race_at(self, tables: Pairs) -> Race:
        """The race as it is if the round has these tables."""
        games = [table for table in tables if BYE not in table]
        return Race(self._remainder, self._whole_field.chances([*self._fixed, *games]), self._order, self._began)

    def _with_the_rest(self, wanted: Pairs, stakes: Mapping[int, int]) -> Pairs:
        """The whole round. In a small field the race's tables can force a fault, and then the lowest are given up."""
        best: tuple[_Faults, Pairs, Pairs] | None = None
        for kept in range(len(wanted), -1, -1):
            seated = {player for table in wanted[:kept] for player in table}
            rest = self._swiss([player for player in self._order if player not in seated], stakes)
            faults = self._faults(wanted[:kept], rest)
            is_top_table_given_up = kept == 0 and bool(wanted)
            if best is None or (faults.serious < best[0].serious if is_top_table_given_up else faults < best[0]):
                best = (faults, wanted[:kept], rest)
            if not any(faults):
                break
        assert best is not None
        self.chosen = best[1]
        return sorted([*self.chosen, *best[2]], key=lambda table: self._position[table[0]])

    def _may_meet(self, one: int, other: int) -> bool:
        """Whether the race may bring two players together. Team-mates may meet only if most players are in the team."""
        if other in self._field.apart[one]:
            return False
        if not self._field.are_mates(one, other):
            return True
        return 2 * sum(self._field.are_mates(one, player) for player in self._order) > len(self._order) + 1

    def _have_met_twice(self, one: int, other: int) -> bool:
        return self._field.met[one][other] >= 2

    def _without_third_meetings(self, tables: Pairs) -> Pairs:
        """The contenders' tables, changed so that nobody meets a third time while a rival could take that seat."""
        tables = list(tables)
        for table in list(tables):
            if table in tables and self._have_met_twice(*table):
                tables = next(self._changes(tables, table), tables)
        return sorted(tables, key=lambda table: self._position[table[0]])

    def _changes(self, tables: Pairs, table: tuple[int, int]) -> Iterator[Pairs]:
        """The seatings in which a rival parts a table: first one who has no table yet, then one from the nearest."""
        aims, (high, low) = self.race.aims, table

        def is_rival(player: int) -> bool:
            is_for_the_top = aims[high] == aims[low] == min(aims.values())
            return (
                not is_for_the_top or aims[player] == aims[high] or self._field.wins[player] >= self._field.wins[high]
            )

        def fits(*pairs: tuple[int, int]) -> bool:
            return all(self._may_meet(*pair) and not self._have_met_twice(*pair) for pair in pairs)

        def in_order(one: int, other: int) -> tuple[int, int]:
            return (one, other) if self._position[one] < self._position[other] else (other, one)

        others = [other for other in tables if other != table]
        seated = {player for each in tables for player in each}
        for stays, rival in product(table, aims):
            if rival not in seated and is_rival(rival) and fits((stays, rival)):
                yield [*others, in_order(stays, rival)]
        # The game for the highest open place is not broken up for the sake of a lower one.
        may_change = [other for other in others if not aims[high] > aims[other[0]] == min(aims.values())]
        may_change.sort(key=lambda other: abs(self._position[other[0]] - self._position[high]))
        swaps = []
        for other in may_change:
            untouched = [each for each in others if each != other]
            for (rival, partner), (stays, leaves) in product((other, other[::-1]), (table, table[::-1])):
                if is_rival(rival) and fits((stays, rival)):
                    swaps.append(([*untouched, in_order(stays, rival)], in_order(leaves, partner)))
        yield from ([*changed, left_over] for changed, left_over in swaps if fits(left_over))
        # If the two who are left over cannot meet either, they join the Swiss tables.
        yield from (changed for changed, _left_over in swaps)

    def _place_tables(self) -> Pairs:
        """The contenders' tables. From the top down, each contender gets the opponent who makes the best seating."""
        tables: Pairs = []
        waiting = list(self.race.aims)
        while waiting:
            high = waiting.pop(0)
            opponents = self._opponents_to_try(high, waiting)
            if len(opponents) > 1:
                worths = [self._worth(tables, (high, low), waiting) for low in opponents]
                opponents = [opponents[worths.index(max(worths))]]
            for low in opponents:
                tables.append((high, low))
                waiting.remove(low)
        return tables

    def _opponents_to_try(self, high: int, waiting: Sequence[int]) -> list[int]:
        aims, met = self.race.aims, self._field.met[high]
        allowed = [low for low in waiting if self._may_meet(high, low)]
        rivals = [low for low in allowed if aims[low] <= aims[high]]
        if self._is_last_round:
            first = self._with_first_claim(rivals) if rivals else allowed[:1]
            if aims[high] == min(aims.values()):
                return first
            # Below the title, the balance of starts may count for more than the order of rank.
            balanced = [low for low in rivals or allowed if not self._field.would_unbalance_starts(high, low)]
            return list(dict.fromkeys([*first, *balanced[:1]]))
        if rivals and aims[high] == min(aims.values()):
            allowed = rivals
        nearest = allowed[:_OPPONENTS_TRIED]
        return list(dict.fromkeys([*nearest, *[low for low in allowed if low not in met][:1]]))

    def _with_first_claim(self, rivals: Sequence[int]) -> list[int]:
        """The last game goes to the nearest in rank, unless a rival with as many wins has a better claim."""
        nearest, wins, claims = rivals[0], self._field.wins, self.race.claims
        level = [rival for rival in rivals if wins[rival] == wins[nearest] and claims[rival] > claims[nearest]]
        return [nearest, *level[:1]]

    def _worth(self, tables: Pairs, table: tuple[int, int], waiting: Sequence[int]) -> float:
        """The worth of a seating that has this table, and in which the remaining contenders sit by rank."""
        after = self._by_rank([player for player in waiting if player not in table])
        # Later tables can still be changed, so their faults count for less.
        cost = self._cost(*table) + sum(self._cost(*later) for later in after[:2]) / 2
        if len(tables) >= _TABLES_TRIED:
            return -cost
        trials = self._trials
        chances = trials.chances([*self._fixed, *tables, table, *after]).of_places(trials.remainder.prizes)
        highest, worth = min(self.race.aims.values()), -cost
        for player in self.race.aims:
            by_place = chances[trials.remainder.index_of[player]]
            worth += self.race.claims[player] * by_place[highest - 1] + _LOWER_PRIZE * by_place[highest:].sum()
        return float(worth)

    def _cost(self, high: int, low: int) -> float:
        field = self._field
        cost = _REPEAT * field.met[high][low] + _STEP_IN_RANK * (self._position[low] - self._position[high])
        return (
            cost
            + _THIRD_MEETING * self._have_met_twice(high, low)
            + _THIRD_START * field.would_unbalance_starts(high, low)
        )

    @cached_property
    def _trials(self) -> Trials:
        """The trials with only the top of the standings and their opponents, which is many times as quick.

        Opponents' wins then count only the games among these, which is near enough for comparing seatings.
        """
        whole = self._remainder
        if whole.finals:
            return Trials(whole, self._round, self._seed)
        count = max(whole.eligible[: whole.prizes][-1] + 1, max(whole.indexes(self.race.aims)) + 1 + _ONLOOKERS)
        top = set(range(count + count % 2))
        known_tables = [*map(whole.indexes, self._fixed), *(table for ahead in whole.rounds for table in ahead.tables)]
        taking_part = top.union(*(table for table in known_tables if top.intersection(table)))
        ranking = [row for index, row in enumerate(whole.ranking) if index in taking_part]
        return Trials(Remainder(whole.event, ranking), self._round, self._seed)

    def _class_tables(self) -> Pairs:
        """The last round's tables between the rivals of each class, by rank. Only a class's best two may meet again."""
        tables: Pairs = []
        for name in dict.fromkeys(self.race.class_aims.values()) if self._is_last_round else ():
            rivals = [player for player, own in self.race.class_aims.items() if own == name]
            by_rank = self._by_rank(rivals)
            if by_rank and self._have_met_twice(*by_rank[0]):
                by_rank = self._by_rank(rivals, third_meetings=False) or by_rank
            tables += by_rank[:1] + [(high, low) for high, low in by_rank[1:] if low not in self._field.met[high]]
        return tables

    def _by_rank(self, players: Sequence[int], *, third_meetings: bool = True) -> Pairs:
        """Pair each player with the next one whom they may meet."""
        tables, waiting = [], list(players)
        while waiting:
            high = waiting.pop(0)
            fitting = (low for low in waiting if third_meetings or not self._have_met_twice(high, low))
            if (low := next((low for low in fitting if self._may_meet(high, low)), None)) is not None:
                tables.append((high, low))
                waiting.remove(low)
        return tables

    def _swiss(self, order: list[int], stakes: Mapping[int, int]) -> Pairs:
        """Swiss tables for the players outside the race's tables."""
        if not order:
            return []
        return matching.match(
            order,
            self._field,
            matching.swiss(order, self._field),
            clinched=self.race.safe,
            out_of_prizes=set(order) - self._racing,
            contenders=self._racing,
            mates_last=True,
            stakes=stakes,
            looks_ahead=not self._is_last_round,
        )

    def _faults(self, chosen: Pairs, rest: Pairs) -> _Faults:
        idle, field = {BYE, *self.race.safe}, self._field
        return _Faults(
            sum(low in field.apart[high] for high, low in rest),
            sum(field.are_mates(*table) for table in [*chosen, *rest]),
            sum(bool(idle.intersection(table) and self._racing.intersection(table)) for table in rest),
            sum(self._have_met_twice(*table) for table in rest),
            sum(low in field.met[high] for high, low in rest),
        )
