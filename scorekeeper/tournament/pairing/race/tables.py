"""Pairing by simulation: those who can still win a prize meet those whom they must catch, and the rest play Swiss."""

from collections.abc import Mapping, MutableMapping, Sequence
from functools import cached_property

from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.matching import BYE, Pairs
from scorekeeper.tournament.pairing.race.aims import Race
from scorekeeper.tournament.pairing.race.trials import Trials

_OPPONENTS_TRIED = 4
_TABLES_TRIED = 8
"""Only so many tables from the top are simulated. The others are chosen by their costs alone."""
_ONLOOKERS = 2
"""The number of players below the last contender who take part in the trials, as opponents."""

# The worth of a seating is the sum of the contenders' chances of the highest open place if they win every game.
_LOWER_PRIZE = 0.05
_REPEAT = 0.015
_THIRD_START = 0.15
_TEAM_MATES = 0.01
_STEP_IN_RANK = 0.003


class RaceTables:
    """The search for one round's tables. `first_round` is the round in which the race for the prizes begins."""

    def __init__(self, to_pair: RoundToPair, first_round: int) -> None:
        remainder, order, round_, seed = to_pair.remainder, to_pair.order, to_pair.round, to_pair.options.seed
        self._remainder, self._field, self._order, self._fixed = remainder, to_pair.field, order, to_pair.fixed
        self._round, self._seed, self._began = round_, seed, min(round_, first_round)
        self._is_last_round = round_ >= remainder.event.rounds_of(remainder.division)
        self._position = {player: index for index, player in enumerate(order)}
        self._whole_field = Trials(remainder, round_, seed)
        self.race = self._race_at(self._by_rank(order))
        """The race if the players sat by rank. Once the round is paired, it is the race at the real tables."""
        self._racing = set(self.race.contenders)
        self.chosen: Pairs = []
        """The tables that were made for the race, once the round is paired."""

    def pair(self, stakes: MutableMapping[int, int]) -> Pairs:
        """The tables, best first. `stakes` decide the bye among those who are not contenders.

        The tables themselves can give the player with the bye a chance. Then it is tried again with them in the race.
        """
        wanted = [*self._place_tables(), *self._class_tables()]
        while True:
            tables = self._with_the_rest(wanted, stakes)
            race = self._race_at(tables)
            overlooked = {high for high, low in tables if low == BYE and high in race.contenders} - self._racing
            if not overlooked:
                self.race = race
                return tables
            self._racing |= overlooked
            stakes.update(dict.fromkeys(overlooked, self._remainder.prizes + 1))

    def _race_at(self, tables: Pairs) -> Race:
        games = [table for table in tables if BYE not in table]
        return Race(self._remainder, self._whole_field.chances([*self._fixed, *games]), self._order, self._began)

    def _with_the_rest(self, wanted: Pairs, stakes: Mapping[int, int]) -> Pairs:
        best: tuple[tuple[int, int, int], int, Pairs] | None = None
        # In a small field the tables of the race can force a fault on the rest. Then the lowest are given up.
        for kept in range(len(wanted), -1, -1):
            seated = {player for table in wanted[:kept] for player in table}
            rest = self._swiss([player for player in self._order if player not in seated], stakes)
            faults = self._faults(rest)
            is_top_table_given_up = kept == 0 and bool(wanted)
            if best is None or (faults[:2] < best[0][:2] if is_top_table_given_up else faults < best[0]):
                best = (faults, kept, rest)
            if not any(faults):
                break
        assert best is not None
        self.chosen = wanted[: best[1]]
        return sorted([*self.chosen, *best[2]], key=lambda table: self._position[table[0]])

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
        allowed = [low for low in waiting if low not in self._field.apart[high]]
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
            + _THIRD_START * field.would_unbalance_starts(high, low)
            + _TEAM_MATES * field.are_team_mates(high, low)
        )

    @cached_property
    def _trials(self) -> Trials:
        """The trials with only the top of the standings and their opponents, which is many times as quick.

        Opponents' wins then count only the games among these, which is near enough for comparing seatings.
        """
        whole = self._remainder
        if whole.finals:
            return Trials(whole, self._round, self._seed)
        count = max(whole.prizes, max(whole.indexes(self.race.aims)) + 1 + _ONLOOKERS)
        top = set(range(count + count % 2))
        known_tables = [*map(whole.indexes, self._fixed), *(table for ahead in whole.rounds for table in ahead.tables)]
        taking_part = top.union(*(table for table in known_tables if top.intersection(table)))
        ranking = [row for index, row in enumerate(whole.ranking) if index in taking_part]
        return Trials(Remainder(whole.event, ranking), self._round, self._seed)

    def _class_tables(self) -> Pairs:
        """The last round's tables between the rivals of each class, by rank. Only a class's best two may meet again."""
        tables: Pairs = []
        for name in dict.fromkeys(self.race.class_aims.values()) if self._is_last_round else ():
            by_rank = self._by_rank([player for player, own in self.race.class_aims.items() if own == name])
            tables += by_rank[:1] + [(high, low) for high, low in by_rank[1:] if low not in self._field.met[high]]
        return tables

    def _by_rank(self, players: Sequence[int]) -> Pairs:
        """Pair each player with the next one who is not kept apart from them."""
        tables, waiting = [], list(players)
        while waiting:
            high = waiting.pop(0)
            if (low := next((low for low in waiting if low not in self._field.apart[high]), None)) is not None:
                tables.append((high, low))
                waiting.remove(low)
        return tables

    def _swiss(self, order: list[int], stakes: Mapping[int, int]) -> Pairs:
        if not order:
            return []
        return matching.match(
            order,
            self._field,
            matching.swiss(order, self._field),
            clinched=self.race.safe,
            out_of_prizes=set(order) - self._racing,
            contenders=self._racing,
            stakes=stakes,
            looks_ahead=not self._is_last_round,
        )

    def _faults(self, tables: Pairs) -> tuple[int, int, int]:
        """Count the meetings of players kept apart, the contenders without a real opponent, and the repeats."""
        idle = {BYE, *self.race.safe}
        return (
            sum(low in self._field.apart[high] for high, low in tables),
            sum(bool(idle.intersection(table) and self._racing.intersection(table)) for table in tables),
            sum(low in self._field.met[high] for high, low in tables),
        )
