"""Tables of two, by a matching of least cost among the players.

Costs are worked out between indexes into the order of the players: `high` is the one nearer its top, and `low` the
other. The bye has the index after the last player's.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from heapq import nsmallest
from itertools import groupby, product
from operator import itemgetter

import rustworkx

from scorekeeper.tournament.pairing.field import Field

BYE = -1

# Each cost outweighs any sum of the ones after it.
APART = 10**35
MATES_LAST = 5 * 10**33
IDLE_OPPONENT = 10**32
REPEAT = 10**29
CONTENDERS_BYE = 10**26
SECOND_BYE = 10**23
TEAM_MATES = 10**20
GIBSON = 10**18
THIRD_START = 10**15
WINS = 10**7
_CEILING = 10**36

# The bye goes to the lowest in rank of those with fewest wins. No number of steps up outweighs half a win.
_BYE_STEP = WINS // 1000
_MOST_BYE_STEPS = 900
_BOTH_DUE_THE_SAME = 4

_LARGE_FIELD = 600
_SHORTLIST = 40

Pairs = list[tuple[int, int]]
Preference = Callable[[int, int], int]
"""The cost of pairing `high` with `low`."""
_Costs = dict[tuple[int, int], int]


def swiss(order: Sequence[int], field: Field) -> Preference:
    """The preference of Swiss: equal records meet, and the top half of each group meets the bottom half."""
    half_wins = [round(2 * field.wins[player]) for player in order]
    group_sizes = Counter(half_wins)
    extra_starts = _extra_starts(order, field)
    bye, fewest = len(order), min(half_wins)

    def cost(high: int, low: int) -> int:
        distance = low - high
        if low == bye:
            return WINS * (half_wins[high] - fewest + 1) ** 2 + _BYE_STEP * min(distance, _MOST_BYE_STEPS)
        gap = half_wins[high] - half_wins[low]
        best_distance = 0 if gap else group_sizes[half_wins[high]] // 2
        total = WINS * gap * gap + abs(distance - best_distance)
        if extra_starts[high] * extra_starts[low] > 0:
            total += _BOTH_DUE_THE_SAME
        return total

    return cost


def neighbours(high: int, low: int) -> int:
    """The preference for first against second, third against fourth, and so on."""
    return (low - high) ** 2


def match(
    order: Sequence[int],
    field: Field,
    prefer: Preference,
    *,
    avoid_repeats: bool = True,
    clinched: Collection[int] = (),
    out_of_prizes: Collection[int] = (),
    contenders: Collection[int] = (),
    stakes: Mapping[int, int],
    looks_ahead: bool = True,
    mates_last: bool = False,
) -> Pairs:
    """The pairs of players that cost least in all. An odd player out is paired with BYE.

    `stakes` say how much each player still has to play for. The bye goes to one with least, even a second time.
    A repeat is taken before one of the `contenders` gets the bye, or meets one who has `clinched` a place.
    With `mates_last`, any of that is taken before team-mates meet.
    With `looks_ahead`, pairs that would force a repeat in the next round are avoided.
    """
    costs = _costs(order, field, prefer, avoid_repeats, clinched, out_of_prizes)
    if len(order) % 2:
        least = min(stakes.get(player, 0) for player in order)
        for index, player in enumerate(order):
            costs[index, len(order)] += CONTENDERS_BYE * (stakes.get(player, 0) - least)
    players = [*order, BYE]
    idle = [index for index, player in enumerate(players) if player in clinched or player == BYE]
    racing = [index for index, player in enumerate(order) if player in contenders]
    for one, other in product(idle, racing):
        if (pair := (min(one, other), max(one, other))) in costs:
            costs[pair] += IDLE_OPPONENT
    for high, low in costs if mates_last and field.affiliations else ():
        costs[high, low] += MATES_LAST * field.are_mates(players[high], players[low])
    pairs = _cheapest_on_shortlist(costs, len(order)) or cheapest(costs)
    if avoid_repeats and looks_ahead and _opponents_are_running_out(order, field):
        # Team-mates meet now only if nothing else avoids a repeat later.
        penalties = [GIBSON // 2, SECOND_BYE // 10] if field.affiliations else [GIBSON // 2]
        pairs = _leaving_a_fresh_round(costs, pairs, penalties)
    return [(players[high], players[low]) for high, low in pairs]


def as_tables(pairs: Pairs) -> list[tuple[int, ...]]:
    """The pairs as tables. The player who is paired with the bye is at a table of one."""
    return [tuple(player for player in pair if player != BYE) for pair in pairs]


def _extra_starts(order: Sequence[int], field: Field) -> list[int]:
    """Return each player's firsts less seconds. The product for two is positive if both or neither should start."""
    return [round(2 * field.starts[player]) for player in order]


def _costs(
    order: Sequence[int],
    field: Field,
    prefer: Preference,
    avoid_repeats: bool,
    clinched: Collection[int],
    out_of_prizes: Collection[int],
) -> _Costs:
    extra_starts = _extra_starts(order, field)
    bye = len(order)
    costs: _Costs = {}
    for high, player in enumerate(order):
        met, apart, has_team = field.met[player], field.apart[player], player in field.affiliations
        for low in range(high + 1, len(order)):
            opponent = order[low]
            if player not in clinched or opponent in clinched:
                cost = prefer(high, low)
            elif opponent in out_of_prizes:
                cost = 0
            else:
                # With nobody out of the prizes, the lowest in rank has least to lose.
                cost = GIBSON + WINS * (len(order) - low)
            if avoid_repeats and opponent in met:
                cost += REPEAT * met[opponent] ** 2
            if opponent in apart:
                cost += APART
            if avoid_repeats and has_team and field.are_mates(player, opponent):
                cost += TEAM_MATES
            are_due_the_same = extra_starts[high] * extra_starts[low] > 0
            if avoid_repeats and are_due_the_same and field.would_unbalance_starts(player, opponent):
                cost += THIRD_START
            costs[high, low] = cost
        if len(order) % 2:
            costs[high, bye] = SECOND_BYE * field.byes[player] ** 2 + prefer(high, bye)
    return costs


def cheapest(costs: _Costs) -> Pairs:
    """The cheapest of the largest sets of pairs that can be made from the pairs that have a cost."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(high, low, _CEILING - cost) for (high, low), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)


def _cheapest_on_shortlist(costs: _Costs, players: int) -> Pairs | None:
    """A large field is matched among neighbours and each player's best opponents, since all 2,000 can take 40 s.

    None for a small field, and if the shortlist leaves somebody out or breaks a rule.
    """
    if players <= _LARGE_FIELD:
        return None
    shortlist = {(high, low): cost for (high, low), cost in costs.items() if low - high <= _SHORTLIST}
    for _high, own_pairs in groupby(costs, key=itemgetter(0)):
        for pair in nsmallest(_SHORTLIST, own_pairs, key=costs.__getitem__):
            shortlist[pair] = costs[pair]
    pairs = cheapest(shortlist)
    leaves_somebody_out = 2 * len(pairs) < players
    breaks_a_rule = any(costs[pair] >= THIRD_START for pair in pairs)
    return None if leaves_somebody_out or breaks_a_rule else pairs


def _opponents_are_running_out(order: Sequence[int], field: Field) -> bool:
    """Whether somebody has met about half of the others. Before that, a round without a repeat always exists."""
    most_met = max(len(field.met[player]) for player in order)
    return len(order) <= 2 * (most_met + 2)


def _leaving_a_fresh_round(costs: _Costs, best: Pairs, penalties: Sequence[int]) -> Pairs:
    """The best pairs that force no repeat in the next round. In a small field, the cheapest pairs can force one."""
    if _leaves_a_fresh_round(costs, best):
        return best
    # Break up one of its pairs at a time, from the bottom of the order.
    for penalty, pair in product(penalties, best[::-1]):
        alternative = cheapest(costs | {pair: costs[pair] + penalty})
        if _leaves_a_fresh_round(costs, alternative):
            return alternative
    return best


def _leaves_a_fresh_round(costs: _Costs, pairs: Pairs) -> bool:
    """Whether these pairs do without a repeat, and a whole round after them without a repeat or a second bye."""
    if any(costs[pair] >= REPEAT for pair in pairs):
        return False
    # What is at stake will have changed by then.
    fresh = [pair for pair, cost in costs.items() if cost < REPEAT and cost % CONTENDERS_BYE < SECOND_BYE]
    still_fresh = {pair: 0 for pair in fresh if pair not in pairs}
    return len(cheapest(still_fresh)) == len(pairs)
