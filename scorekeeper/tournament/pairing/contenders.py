"""Pairing by simulation: those who can still win a prize meet those whom they must catch, and the rest play Swiss."""

from collections.abc import Collection, Mapping, MutableMapping, Sequence
from functools import cached_property

from scorekeeper.language import _
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.matching import BYE, Pairs
from scorekeeper.tournament.pairing.race import Race
from scorekeeper.tournament.pairing.trials import Trials

_OPPONENTS_TRIED = 4
_TABLES_TRIED = 8
"""Tables further down are chosen by their costs alone."""
_ONLOOKERS = 2
"""So many below the last contender take part in the trials, as opponents."""

# The worth of a seating is the sum of the contenders' chances of the highest open place if they win every game.
_LOWER_PRIZE = 0.05
_REPEAT = 0.015
_THIRD_START = 0.15
_TEAM_MATES = 0.01
_STEP_IN_RANK = 0.003


class Contenders:
    """One round. `order` is the players to pair, best first, and `fixed` the director's tables."""

    def __init__(
        self,
        remainder: Remainder,
        field: Field,
        order: list[int],
        fixed: Sequence[Sequence[int]],
        round_: int,
        seed: int,
    ) -> None:
        self._remainder, self._field, self._order, self._fixed = remainder, field, order, fixed
        self._round, self._seed = round_, seed
        self._is_last_round = round_ >= remainder.event.rounds_of(remainder.division)
        self._position = {player: index for index, player in enumerate(order)}
        self._whole_field = Trials(remainder, round_, seed)
        self.race = self._race_at(self._by_rank(order))
        """As it would be with the players seated by rank, and once the round is paired, as it is at its tables."""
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
        return Race(self._remainder, self._whole_field.chances([*self._fixed, *games]), self._order, self._round)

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

    def reason(self, high: int, low: int, proved: Collection[int]) -> str | None:
        """Why two meet, or None if no prize has to do with it. `proved` are those whose place is certain."""
        reason = self._reason(high, low, proved)
        if reason and (rival := self._rival_kept_apart(high, low)) is not None:
            one, other = self._remainder.event.names([high, rival])
            apart = _("{one} and {other} are kept apart, or have different fixed tables.", one=one, other=other)
            return f"{reason} {apart}"
        return reason

    def _rival_kept_apart(self, high: int, low: int) -> int | None:
        """The next in rank, if they play for the same place and only the director's word keeps them from meeting."""
        aims, following = self.race.aims, self._order[self._position[high] + 1]
        is_a_rival = following != low and high in aims and aims.get(following) == aims[high]
        return following if is_a_rival and following in self._field.apart[high] else None

    def _reason(self, high: int, low: int, proved: Collection[int]) -> str | None:
        race, (one, other) = self.race, self._remainder.event.names([high, low])
        if high in race.safe:
            return self._reason_for_the_safe(high, low, is_proved=high in proved)
        if high in race.aims and low in race.aims:
            if race.aims[high] != race.aims[low]:
                reason = _("{one} plays for place {place}, and {other} for place {lower}.")
            elif self._came_before_a_rival(high, low):
                reason = _(
                    "{other} has won every game since round {round}, and so gets to play {one} for place {place}."
                )
            elif high == self._holder(race.aims[high]):
                reason = _("{other} can still catch {one} for place {place}, and gets the chance to do it.")
            else:
                reason = _("{one} and {other} can both still reach place {place}, so each plays a rival.")
            return reason.format(one=one, other=other, place=race.aims[high], lower=race.aims[low], round=race.began)
        if high in race.aims or low in race.aims:
            contender, opponent = (high, low) if high in race.aims else (low, high)
            one, other = self._remainder.event.names([contender, opponent])
            reason = _("{one} plays for place {place}, and meets {other} because no rival fits.")
            return reason.format(one=one, other=other, place=race.aims[contender])
        if high in race.class_aims and race.class_aims[high] == race.class_aims.get(low):
            reason = _("{one} and {other} both play for the prize of class {name}.")
            return reason.format(one=one, other=other, name=race.class_aims[high])
        return None

    def _reason_for_the_safe(self, player: int, opponent: int, *, is_proved: bool) -> str:
        one, other = self._remainder.event.names([player, opponent])
        place = self.race.safe[player]
        if is_proved:
            standing = _("{name} is sure of place {place}", name=one, place=place)
        else:
            standing = _("{name} is very likely to end in place {place}", name=one, place=place)
        if opponent in self.race.contenders:
            return _(
                "{standing}, and meets {other} because nobody outside the race fits.", standing=standing, other=other
            )
        return _("{standing}, and meets {other}, who is not in the race.", standing=standing, other=other)

    def _came_before_a_rival(self, high: int, low: int) -> bool:
        """Whether an unbeaten run got `low` this opponent, ahead of a better-placed contender."""
        if (high, low) not in self.chosen:
            return False
        seated_above = {player for table in self.chosen[: self.chosen.index((high, low))] for player in table}
        between = self._order[self._position[high] + 1 : self._position[low]]
        passed = [rival for rival in between if rival in self.race.aims and rival not in seated_above]
        return any(self.race.claims[rival] < self.race.claims[low] for rival in passed)

    def _holder(self, place: int) -> int:
        return self._remainder.players[place - 1]

    def _place_tables(self) -> Pairs:
        """From the top down, each contender gets the opponent with whom the seating is worth most."""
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
        """Of a seating in which the contenders after this table sit by rank."""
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
        """With the top of the standings and their opponents alone, which is many times as quick.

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
        """In the last round, the rivals of each class meet by rank. Only its best two may meet again."""
        tables: Pairs = []
        for name in dict.fromkeys(self.race.class_aims.values()) if self._is_last_round else ():
            by_rank = self._by_rank([player for player, own in self.race.class_aims.items() if own == name])
            tables += by_rank[:1] + [(high, low) for high, low in by_rank[1:] if low not in self._field.met[high]]
        return tables

    def _by_rank(self, players: Sequence[int]) -> Pairs:
        """Each with the next who is not kept apart from them."""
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
        """Meetings of those kept apart, contenders with the bye or with somebody safe, and repeats."""
        idle = {BYE, *self.race.safe}
        return (
            sum(low in self._field.apart[high] for high, low in tables),
            sum(bool(idle.intersection(table) and self._racing.intersection(table)) for table in tables),
            sum(low in self._field.met[high] for high, low in tables),
        )
