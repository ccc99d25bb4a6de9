"""Which number each table gets. A division keeps its part of the hall, whichever round the others are in."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from scorekeeper.tournament.due_rounds import present
from scorekeeper.tournament.pairing.large_tables.swaps import table_sizes
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.state import Event


class Numbering:
    """The table numbers of one round, which are given out division by division."""

    def __init__(self, event: Event, round_: int) -> None:
        self._event = event
        self._first_tables = event.settings.first_tables
        self._taken = [(table.division, table.number) for table in event.in_round(round_)]
        self._in_use = [(table.division, table.number) for table in event.tables if table.is_out]

    def number(self, division: str, games: Sequence[Sequence[int]]) -> tuple[list[int], list[Remark]]:
        """Return a number for each game, and a remark on each player who cannot have their fixed table."""
        taken = {number for other, number in self._taken if other == division or self._share(division, other)}
        fixed: dict[int, int] = {}
        remarks = []
        for index, game in enumerate(games):
            for player in game:
                wanted = self._event.players[player].fixed_table
                if wanted is None or fixed.get(index) == wanted:
                    continue
                if index in fixed or wanted in taken:
                    remarks.append(Remark("fixed-table-taken", [player], {"table": wanted}))
                else:
                    fixed[index] = wanted
                    taken.add(wanted)
        taken |= self._kept_for_others(division)
        free = (number for number in count(self._first_table(division)) if number not in taken)
        numbers = [fixed.get(index) or next(free) for index in range(len(games))]
        self._taken += [(division, number) for number in numbers]
        return numbers, remarks

    def _share(self, division: str, other: str) -> bool:
        return division not in self._first_tables and other not in self._first_tables

    def _kept_for_others(self, division: str) -> set[int]:
        """Return the numbers that other divisions need: their fixed tables, tables in play, and own ranges."""
        players = [self._event.players[number] for number in self._event.active]
        others = [player for player in players if player.division not in (division, *self._first_tables)]
        kept = {player.fixed_table for player in others if player.fixed_table}
        if division not in self._first_tables:
            kept.update(number for other, number in self._in_use if other != division)
            for other, first in self._first_tables.items():
                kept.update(range(first, first + self._tables_needed(other)))
        return kept

    def _first_table(self, division: str) -> int:
        if division in self._first_tables:
            return self._first_tables[division]
        divisions = self._event.divisions
        before = [other for other in divisions[: divisions.index(division)] if other not in self._first_tables]
        return 1 + sum(map(self._tables_needed, before))

    def _tables_needed(self, division: str) -> int:
        """Count the tables of a division at its largest, so that the next one stays in place when somebody leaves."""
        event, size = self._event, self._event.settings.table_size
        by_round = Counter(round_ for round_, player in event.seats if event.players[player].division == division)
        players = max([len(present(event, division)), *by_round.values()])
        return players // 2 if size == 2 or players < 2 else len(table_sizes(players, size))
