"""Tables of three and four by a plan for the whole event, where pairing round by round would run into repeats.

The plan is not stored. It is laid over the division's first round, however that was seated.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations

from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.large_tables.designs import Design, design
from scorekeeper.tournament.state import Event

_SMALLEST_TABLE = 3
_MOST_TABLES = 40


def is_needed(players: int, size: int, rounds: int) -> bool:
    """Whether each player is to meet more than half of the others. Short of that, swaps find rounds without repeats."""
    return 2 * rounds * (size - 1) > players - 1


def fresh_rounds(event: Event, division: str, order: Sequence[int], field: Field) -> Design:
    """The plan's rounds that seat all these players with no repeat, and part those who are kept apart.

    There are none before the first round, and none once the event has left the plan. Tables are listed as in `order`.
    """
    first = event.in_round(min(event.table_numbers.get(division, ()), default=0), division)
    if not 1 < len(first) <= _MOST_TABLES:
        return []
    plan = design(len(first), max(len(table.players) for table in first))
    seats = _seats([table.players for table in first], plan, field)
    index_of = {player: index for index, player in enumerate(order)}
    if not index_of.keys() <= seats.keys():
        return []
    players = {seats[player]: player for player in order}
    fresh = []
    for round_ in plan[1:]:
        tables = [[players[seat] for seat in table if seat in players] for table in round_]
        tables = [sorted(table, key=index_of.__getitem__) for table in tables if table]
        if all(_is_fresh(table, field) for table in tables):
            fresh.append(sorted(tables, key=lambda table: index_of[table[0]]))
    return fresh


def _is_fresh(table: Sequence[int], field: Field) -> bool:
    clashes = (field.met[one][other] or other in field.apart[one] for one, other in combinations(table, 2))
    return len(table) >= _SMALLEST_TABLE and not any(clashes)


def _seats(first: Sequence[Sequence[int]], plan: Design, field: Field) -> dict[int, int]:
    """Return each player's seat in the plan, so that team-mates meet in as few of its rounds as can be found."""
    seats: dict[int, int] = {}
    for players, table in zip(first, plan[0]):
        seats.update(zip(sorted(players, key=lambda player: (field.affiliations.get(player, ""), player)), table))
    team_mates = [pair for pair in combinations(seats, 2) if field.are_mates(*pair)]
    if not team_mates:
        return seats
    meet_in = {
        frozenset(pair): index
        for index, round_ in enumerate(plan)
        for pair in chain.from_iterable(combinations(table, 2) for table in round_)
    }

    def merit() -> tuple[int, int]:
        rounds = Counter(meet_in.get(frozenset((seats[one], seats[other]))) for one, other in team_mates)
        return rounds.pop(None, 0), sum(count**2 for count in rounds.values())

    best, has_improved = merit(), True
    while has_improved:
        has_improved = False
        for one, other in chain.from_iterable(combinations(sorted(players), 2) for players in first):
            seats[one], seats[other] = seats[other], seats[one]
            if (reached := merit()) > best:
                best, has_improved = reached, True
            else:
                seats[one], seats[other] = seats[other], seats[one]
    return seats
