"""Trying every seating of a small field, where swaps can miss the few that are without fault."""

from collections.abc import Callable, Sequence

_LARGEST_FIELD = 32
_MOST_STEPS = 100_000


class ExhaustiveSearch:
    """A search for tables of these `sizes` at which no two players `clash`. It fills the tables from `order`.

    `tables` is None if it found none, and `is_impossible` then says whether it tried everything before it gave up.
    """

    def __init__(self, order: Sequence[int], sizes: Sequence[int], clash: Callable[[int, int], bool]) -> None:
        self.tables: list[list[int]] | None = None
        self.is_impossible = False
        if len(order) > _LARGEST_FIELD:
            return
        self._steps = 0
        # Sets of players are bits, by their index in the order.
        self._fitting = [sum(1 << index for index, other in enumerate(order) if not clash(one, other)) for one in order]
        self._dead_ends: set[tuple[int, tuple[int, ...]]] = set()
        found = self._seat((1 << len(order)) - 1, tuple(sizes))
        if found is None:
            self.is_impossible = self._steps <= _MOST_STEPS
        else:
            self.tables = [[order[index] for index in table] for table in found]

    def _seat(self, waiting: int, sizes: tuple[int, ...]) -> list[list[int]] | None:
        if not waiting:
            return []
        if (waiting, sizes) in self._dead_ends:
            return None
        first = _lowest(waiting)
        others = waiting ^ (1 << first)
        for size in dict.fromkeys(sizes):
            index = sizes.index(size)
            later = sizes[:index] + sizes[index + 1 :]
            if found := self._fill([first], size, others & self._fitting[first], others, later):
                return found
        self._dead_ends.add((waiting, sizes))
        return None

    def _fill(
        self, table: list[int], size: int, candidates: int, waiting: int, later: tuple[int, ...]
    ) -> list[list[int]] | None:
        self._steps += 1
        if len(table) == size:
            rest = self._seat(waiting, later)
            return None if rest is None else [table, *rest]
        while candidates and self._steps <= _MOST_STEPS:
            player = _lowest(candidates)
            candidates ^= 1 << player
            still_fitting = candidates & self._fitting[player]
            if found := self._fill([*table, player], size, still_fitting, waiting ^ (1 << player), later):
                return found
        return None


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
