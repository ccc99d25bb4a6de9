"""Tables of three and four, by swapping players until no swap lessens the repeated meetings."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from random import Random

from scorekeeper.tournament.pairing.field import Field

_REPEAT = 1_000_000
_NEARBY_TABLES = 12
_SHAKES = 300


def table_sizes(players: int, size: int) -> list[int]:
    """Threes and fours, as many of `size` as can be. Only two or five players need a table of two."""
    if players in (1, 2, 5):
        return {1: [1], 2: [2], 5: [3, 2]}[players]
    if size == 4:
        threes = -players % 4
        return [4] * ((players - 3 * threes) // 4) + [3] * threes
    fours = players % 3
    return [3] * ((players - 4 * fours) // 3) + [4] * fours


def in_order(order: Sequence[int], size: int) -> list[list[int]]:
    sizes = table_sizes(len(order), size)
    return [list(order[end - count : end]) for count, end in zip(sizes, accumulate(sizes))]


def seat(order: Sequence[int], size: int, field: Field, chance: Random, *, by_record: bool) -> list[list[int]]:
    seating = _Seating(in_order(order, size), size, field, by_record)
    seating.settle(range(len(seating.tables)))
    best, least = [list(table) for table in seating.tables], sum(seating.costs)
    # Swaps alone get stuck, so shake a table that has a repeat and settle again.
    for _shake in range(_SHAKES if len(best) > 1 else 0):
        repeating = [index for index, cost in enumerate(seating.costs) if cost >= _REPEAT]
        if not repeating:
            break
        one = chance.choice(repeating)
        other = chance.choice(seating.nearby(one))
        seating.swap(one, chance.randrange(len(best[one])), other, chance.randrange(len(best[other])))
        seating.settle([other, one], hold=True)
        if sum(seating.costs) < least:
            best, least = [list(table) for table in seating.tables], sum(seating.costs)
    rank = {player: index for index, player in enumerate(order)}
    return sorted((sorted(table, key=rank.__getitem__) for table in best), key=lambda table: rank[table[0]])


class _Seating:
    def __init__(self, tables: list[list[int]], size: int, field: Field, by_record: bool) -> None:
        self.tables, self.size, self.field, self.by_record = tables, size, field, by_record
        self._known: dict[frozenset[int], int] = {}
        self.costs = [self.cost(table) for table in tables]

    def cost(self, table: Sequence[int]) -> int:
        if (key := frozenset(table)) not in self._known:
            field, pairs = self.field, list(combinations(table, 2))
            meetings = [field.met[one][other] for one, other in pairs]
            cost = _REPEAT * sum(count * (count + 1) // 2 for count in meetings)
            if self.by_record:
                cost += round(10 * sum((field.wins[one] - field.wins[other]) ** 2 for one, other in pairs))
            if len(table) != self.size:
                cost += 5 * sum(field.sizes[player, len(table)] for player in table)
            self._known[key] = cost
        return self._known[key]

    def nearby(self, index: int) -> list[int]:
        indexes = range(max(0, index - _NEARBY_TABLES), min(len(self.tables), index + _NEARBY_TABLES + 1))
        return [other for other in indexes if other != index]

    def swap(self, one: int, seat: int, other: int, other_seat: int) -> None:
        first, second = self.tables[one], self.tables[other]
        first[seat], second[other_seat] = second[other_seat], first[seat]
        self.costs[one], self.costs[other] = self.cost(first), self.cost(second)

    def settle(self, indexes: Iterable[int], *, hold: bool = False) -> None:
        """With `hold`, the two tables may not simply swap back."""
        waiting = list(indexes)
        held = set(waiting) if hold else set()
        while waiting:
            one = waiting.pop()
            for other in self.nearby(one):
                if {one, other} != held and self.costs[one] + self.costs[other] and self._improve(one, other):
                    waiting += [other, one]
                    held = set()
                    break

    def _improve(self, one: int, other: int) -> bool:
        before = self.costs[one] + self.costs[other]
        for seat in range(len(self.tables[one])):
            for other_seat in range(len(self.tables[other])):
                self.swap(one, seat, other, other_seat)
                if self.costs[one] + self.costs[other] < before:
                    return True
                self.swap(one, seat, other, other_seat)
        return False
