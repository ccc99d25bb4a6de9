"""Tables of two, by a matching of least cost among the players."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from heapq import nsmallest
from itertools import chain, groupby
from operator import itemgetter

import rustworkx

from scorekeeper.tournament.pairing.field import Field

BYE = -1

# Each cost outweighs any sum of the ones after it.
REPEAT = 10**24
SECOND_BYE = 10**21
GIBSON = 10**18
THIRD_START = 10**15
WINS = 10**7
_CEILING = 10**30

_LARGE_FIELD = 600
_SHORTLIST = 40

Pairs = list[tuple[int, int]]
Preference = Callable[[int, int], int]
"""The cost of seating two players together, given their places in the order. The bye's place is the last."""


def swiss(order: Sequence[int], field: Field) -> Preference:
    """Equal records meet, the top half of each group against the bottom half, so that starts can even out."""
    halves = [round(2 * field.wins[player]) for player in order]
    sizes = Counter(halves)
    due = [round(2 * field.starts[player]) for player in order]
    last, fewest = len(order), min(halves)

    def cost(high: int, low: int) -> int:
        if low == last:
            return WINS * (halves[high] - fewest + 1) ** 2 + WINS // 1000 * min(low - high, 900)
        gap = halves[high] - halves[low]
        distance = low - high if gap else abs(low - high - sizes[halves[high]] // 2)
        return WINS * gap * gap + distance + 4 * (due[high] * due[low] > 0)

    return cost


def neighbours(high: int, low: int) -> int:
    return (low - high) ** 2


def match(
    order: Sequence[int],
    field: Field,
    prefer: Preference,
    *,
    avoid_repeats: bool = True,
    clinched: Collection[int] = (),
    out_of_prizes: Collection[int] = (),
    last_round: bool = False,
) -> Pairs:
    """An odd player out is paired with BYE."""
    due = [round(2 * field.starts[player]) for player in order]
    costs: dict[tuple[int, int], int] = {}
    for high, player in enumerate(order):
        met = field.met[player] if avoid_repeats else {}
        for low in range(high + 1, len(order)):
            cost, other = prefer(high, low), order[low]
            if other in met:
                cost += REPEAT * met[other] ** 2
            if avoid_repeats and due[high] * due[low] >= 4:
                cost += THIRD_START
            if player in clinched and other not in clinched:
                # With nobody out of the prizes, the lowest in rank has least to lose.
                cost = cost - prefer(high, low) + (0 if other in out_of_prizes else GIBSON + WINS * (len(order) - low))
            costs[high, low] = cost
        if len(order) % 2:
            costs[high, len(order)] = SECOND_BYE * field.byes[player] ** 2 + prefer(high, len(order))
    seats = [*order, BYE]
    pairs = _cheapest(_shortlist(costs)) if len(order) > _LARGE_FIELD else []
    if 2 * len(pairs) < len(order) or any(costs[pair] >= THIRD_START for pair in pairs):
        pairs = _cheapest(costs)
    # While everybody has met fewer than half of the others, a fresh round always exists.
    if avoid_repeats and not last_round and len(order) <= 2 * max(len(field.met[player]) for player in order) + 4:
        pairs = _leaving_a_way(costs, pairs)
    return [(seats[high], seats[low]) for high, low in pairs]


def _shortlist(costs: dict[tuple[int, int], int]) -> dict[tuple[int, int], int]:
    """Each player's best opponents and neighbours in rank. The complete graph of 2,000 can take 40 s."""
    short = {pair: cost for pair, cost in costs.items() if pair[1] - pair[0] <= _SHORTLIST}
    for _high, own in groupby(costs, key=itemgetter(0)):
        short |= {pair: costs[pair] for pair in nsmallest(_SHORTLIST, own, key=costs.__getitem__)}
    return short


def _cheapest(costs: dict[tuple[int, int], int]) -> Pairs:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(high, low, _CEILING - cost) for (high, low), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)


def _leaving_a_way(costs: dict[tuple[int, int], int], pairs: Pairs) -> Pairs:
    """In a small field, the best round can force a repeat in the next. Prefer one that does not."""

    def leaves_a_way(round_: Pairs) -> bool:
        fresh = {pair: 0 for pair, cost in costs.items() if cost < SECOND_BYE}
        return fresh.keys() >= set(round_) and len(_cheapest({p: 0 for p in fresh if p not in round_})) == len(round_)

    others = (_cheapest(costs | {pair: costs[pair] + GIBSON // 2}) for pair in reversed(pairs))
    return next(filter(leaves_a_way, chain([pairs], others)), pairs)
