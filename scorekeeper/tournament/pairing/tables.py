"""Tables of three and four, by swapping players until no swap lessens the repeats."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from random import Random

from scorekeeper.tournament.pairing.field import Field

# What a table costs: two who meet again, a gap in wins, and each earlier game at a table of the same odd size.
_REPEAT = 1_000_000
_GAP_IN_WINS = 10
_ODD_SIZE_AGAIN = 5

_NEARBY_TABLES = 12
_SHAKES = 300


def table_sizes(players: int, size: int) -> list[int]:
    """Threes and fours, as many of `size` as can be. Only two or five players need a table of two."""
    if players in (1, 2):
        return [players]
    if players == 5:
        return [3, 2]
    if size == 4:
        threes = -players % 4
        return [4] * ((players - 3 * threes) // 4) + [3] * threes
    fours = players % 3
    return [3] * ((players - 4 * fours) // 3) + [4] * fours


def in_order(order: Sequence[int], size: int) -> list[list[int]]:
    """Tables filled from the top of the order, whoever has met before."""
    waiting = iter(order)
    return [list(islice(waiting, count)) for count in table_sizes(len(order), size)]


def with_fewest_repeats(
    order: Sequence[int], size: int, field: Field, chance: Random, *, by_record: bool
) -> list[list[int]]:
    """Tables with as few repeats as the search finds, listed as in `order`. `by_record` keeps equal wins together."""
    search = _Search(in_order(order, size), size, field, by_record)
    search.settle(range(len(search.tables)))
    best, least_cost = search.snapshot()
    # Swaps alone get stuck, so shake a table that has a repeat and settle again.
    for _shake in range(_SHAKES):
        repeating = [index for index, cost in enumerate(search.costs) if cost >= _REPEAT]
        if not repeating or len(search.tables) == 1:
            break
        search.shake(chance.choice(repeating), chance)
        if sum(search.costs) < least_cost:
            best, least_cost = search.snapshot()
    index_of = {player: index for index, player in enumerate(order)}
    for table in best:
        table.sort(key=lambda player: index_of[player])
    return sorted(best, key=lambda table: index_of[table[0]])


class _Search:
    """Tables that are being improved, each with its cost. `one` and `other` are indexes of tables throughout."""

    def __init__(self, tables: list[list[int]], size: int, field: Field, by_record: bool) -> None:
        self.tables = tables
        self._size, self._field, self._by_record = size, field, by_record
        self._known_costs: dict[frozenset[int], int] = {}
        self.costs = [self._cost(table) for table in tables]

    def snapshot(self) -> tuple[list[list[int]], int]:
        """A copy of the tables as they are now, and what they cost in all."""
        return [list(table) for table in self.tables], sum(self.costs)

    def shake(self, one: int, chance: Random) -> None:
        """Swap any player of this table with any nearby, whatever it costs, and settle from there."""
        other = chance.choice(self._nearby(one))
        seat = chance.randrange(len(self.tables[one]))
        other_seat = chance.randrange(len(self.tables[other]))
        self._swap(one, seat, other, other_seat)
        self.settle([other, one], kept_apart={one, other})

    def settle(self, indexes: Iterable[int], kept_apart: set[int] | None = None) -> None:
        """Swap until none of these tables, nor any that a swap touched, can be improved.

        The first swap is not between the two that are `kept_apart`, which would only undo a shake.
        """
        waiting = list(indexes)
        while waiting:
            one = waiting.pop()
            for other in self._nearby(one):
                if {one, other} != kept_apart and self._improve(one, other):
                    waiting += [other, one]
                    kept_apart = None
                    break

    def _improve(self, one: int, other: int) -> bool:
        """Make the first swap between two tables that lowers their cost, and say whether there was one."""
        before = self.costs[one] + self.costs[other]
        if before == 0:
            return False
        for seat in range(len(self.tables[one])):
            for other_seat in range(len(self.tables[other])):
                self._swap(one, seat, other, other_seat)
                if self.costs[one] + self.costs[other] < before:
                    return True
                self._swap(one, seat, other, other_seat)
        return False

    def _nearby(self, one: int) -> list[int]:
        start = max(0, one - _NEARBY_TABLES)
        end = min(len(self.tables), one + _NEARBY_TABLES + 1)
        return [other for other in range(start, end) if other != one]

    def _swap(self, one: int, seat: int, other: int, other_seat: int) -> None:
        first, second = self.tables[one], self.tables[other]
        first[seat], second[other_seat] = second[other_seat], first[seat]
        self.costs[one], self.costs[other] = self._cost(first), self._cost(second)

    def _cost(self, table: Sequence[int]) -> int:
        players = frozenset(table)
        if players not in self._known_costs:
            self._known_costs[players] = self._work_out_cost(table)
        return self._known_costs[players]

    def _work_out_cost(self, table: Sequence[int]) -> int:
        field, pairs = self._field, list(combinations(table, 2))
        cost = 0
        for player, opponent in pairs:
            # A third game between two players costs more than a second between two others.
            games = field.met[player][opponent]
            cost += _REPEAT * (games * (games + 1) // 2)
        if self._by_record:
            gaps = [field.wins[player] - field.wins[opponent] for player, opponent in pairs]
            cost += round(_GAP_IN_WINS * sum(gap**2 for gap in gaps))
        if len(table) != self._size:
            cost += _ODD_SIZE_AGAIN * sum(field.sizes[player, len(table)] for player in table)
        return cost
