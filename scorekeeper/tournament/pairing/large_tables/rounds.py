"""One round at tables of three and four: from a plan for the whole event where that is needed, or else by swaps."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.large_tables import plans, swaps

_QUICK_WITHOUT_A_PLAN = 16
"""The most players for whom a crowded round that is off the plan is paired in less than seconds."""


def large_tables(
    to_pair: RoundToPair, order: list[int], *, by_record: bool, by_plan: bool = False
) -> Sequence[Sequence[int]]:
    """Tables with the fewest repeats that can be found. `by_plan` follows a plan even in a large field."""
    size, field = to_pair.table_size, to_pair.field
    if by_plan or plans.is_needed(len(order), size, to_pair.rounds):
        planned = plans.fresh_rounds(to_pair.event, to_pair.division, order, field)
        cost = partial(swaps.table_cost, size=size, field=field, by_record=by_record)
        if planned:
            best = min(planned, key=lambda round_: sum(map(cost, round_)))
            return _better_than_planned(to_pair, best, order, by_record=by_record) or best
    return swaps.with_fewest_repeats(order, size, field, to_pair.chance, by_record=by_record)


def _better_than_planned(
    to_pair: RoundToPair, planned: Sequence[Sequence[int]], order: list[int], *, by_record: bool
) -> list[list[int]] | None:
    """Tables that part the plan's team-mates, if it is sure that leaving the plan brings no repeat later."""
    size, field, rounds_after = to_pair.table_size, to_pair.field, to_pair.rounds - to_pair.round
    pairs = (pair for table in planned for pair in combinations(table, 2))
    may_leave = rounds_after == 0 or (rounds_after == 1 and len(order) <= _QUICK_WITHOUT_A_PLAN)
    if not may_leave or not any(field.are_mates(*pair) for pair in pairs):
        return None
    found = swaps.without_fault(order, size, field, by_record=by_record)
    if found and rounds_after and not swaps.leaves_a_fresh_round(found, order, size, field):
        return None
    return found
