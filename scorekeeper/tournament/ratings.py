"""Rating estimates by NASPA's method or the German one. docs/reference/ratings.md states the steps."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import ceil, exp, floor

from scorekeeper.tournament.entries import RatingMethod
from scorekeeper.tournament.outcomes import Outcome, outcomes
from scorekeeper.tournament.state import Event

_SLOPE = 0.0031879
_BANDS = (1800, 2000)
_K_NOVICE, _K_USUAL, _NOVICE_GAMES = (30, 24, 15), (20, 16, 10), 50
_LOWEST = 500
_FIRST_RATING = 1500

_Comparison = tuple[int, float, float]
"""A game against one opponent: the opponent, the share of the game that they count for, and the result (0 to 1)."""
_Expectation = Callable[[float, float], float]
"""The share of a win that one rating is expected to take from another. The methods differ in nothing else."""


def new_ratings(event: Event, after_round: int | None = None) -> dict[int, int]:
    """Return the estimates by player number. A newcomer has one only if games link them to a rated player.

    If nobody who takes part has a rating, everybody who has played starts from the same one.
    """
    ratings = {number: player.rating for number, player in event.players.items() if player.rating}
    careers = {n: _NOVICE_GAMES if p.career_games is None else p.career_games for n, p in event.players.items()}
    careers |= {number: 0 for number in careers if number not in ratings}
    played = [outcome for outcome in outcomes(event, after_round) if outcome.kind == "game"]
    if ratings.keys() <= event.no_shows:
        ratings |= {outcome.player: _FIRST_RATING for outcome in played}
    expected = _EXPECTATIONS[rating_method(event)]
    for division in event.divisions:
        own = [outcome for outcome in played if event.players[outcome.player].division == division]
        start = 0
        # After a merge, more rounds may have been played than are planned.
        rounds = max(event.rounds_of(division), event.last_paired_in(division))
        for end in segment_ends(rounds):
            segment = [outcome for outcome in own if start < outcome.round <= end]
            ratings |= _after_segment(ratings, careers, segment, expected)
            start = end
    return ratings


def rating_method(event: Event) -> RatingMethod:
    """Return the method of the rating estimates: the tournament's own, or else its rule set's."""
    return event.settings.rating_method or event.tournament.rules.rating_method


def segment_ends(rounds: int) -> list[int]:
    """Return the last round of each of the one to three parts in which an event of this length is rated."""
    if rounds <= 16:
        return [rounds]
    if rounds <= 35:
        return [ceil(rounds / 2), rounds]
    return [(rounds - 1) // 3 + 1, (2 * rounds - 1) // 3 + 1, rounds]


def _on_a_curve(own: float, opponent: float) -> float:
    return 1 / (1 + exp(-_SLOPE * (own - opponent)))


def _on_a_line(own: float, opponent: float) -> float:
    return min(1, max(0, 0.5 + (own - opponent) / 1200))


_EXPECTATIONS: dict[RatingMethod, _Expectation] = {"naspa": _on_a_curve, "german": _on_a_line}


def _after_segment(
    old: Mapping[int, int], careers: Mapping[int, int], segment: Sequence[Outcome], expected: _Expectation
) -> dict[int, int]:
    comparisons: dict[int, list[_Comparison]] = defaultdict(list)
    for outcome in segment:
        share = 1 / len(outcome.against)
        comparisons[outcome.player] += [
            (other, share, outcome.won_against(other, score)) for other, score in outcome.against
        ]
    before = {**old, **_newcomers(old, comparisons, expected)}
    after = {player: float(before[player]) for player in comparisons if player in before}
    for player in after.keys() & old.keys():
        excess = sum(
            share * (result - expected(old[player], before[other])) for other, share, result in comparisons[player]
        )
        gain = _moved(old[player], excess, _K_NOVICE if careers[player] < _NOVICE_GAMES else _K_USUAL) - old[player]
        extra = max(0, gain - 5 * sum(share for _other, share, _result in comparisons[player]))
        after[player] += gain + extra
        for other, share, _result in comparisons[player]:
            if other in old:
                after[other] += share * extra / 20
    return {player: floor(rating + 0.5) for player, rating in after.items()}


def _moved(rating: float, excess: float, factors: Sequence[int]) -> float:
    """Return the rating after some excess wins. Each band's K applies up to the edge of that band."""
    while True:
        band = sum(rating >= edge for edge in _BANDS)
        edges = _BANDS[band:] if excess > 0 else [edge - 1 for edge in reversed(_BANDS[:band])]
        if not edges or abs(excess) * factors[band] <= abs(edges[0] - rating):
            return rating + excess * factors[band]
        excess -= (edges[0] - rating) / factors[band]
        rating = edges[0]


def _newcomers(
    old: Mapping[int, int], comparisons: Mapping[int, list[_Comparison]], expected: _Expectation
) -> dict[int, float]:
    """Return the first ratings of newcomers. Those who met depend on each other, so the calculation is repeated."""
    known: dict[int, float] = dict(old)
    unrated = [player for player in comparisons if player not in old]
    for _turn in range(30):
        before = dict(known)
        for player in unrated:
            if rated := [comparison for comparison in comparisons[player] if comparison[0] in known]:
                best = max((old[other] for other, *_rest in rated if other in old), default=None)
                best_opponent = best or max(known[other] for other, *_rest in rated)
                known[player] = _performance(rated, known, best_opponent, expected)
        if all(abs(known[player] - before.get(player, 0)) < 0.1 for player in unrated if player in known):
            break
    return {player: known[player] for player in unrated if player in known}


def _performance(
    comparisons: Sequence[_Comparison], ratings: Mapping[int, float], best_opponent: float, expected: _Expectation
) -> float:
    games = sum(share for _other, share, _result in comparisons)
    won_share = sum(share * result for _other, share, result in comparisons) / games
    target = games * (0.05 if won_share == 0 else 0.95 if won_share == 1 else won_share)
    low, high = float(_LOWEST), max(_LOWEST, best_opponent + 400 * won_share)
    while high - low > 0.01:
        middle = (low + high) / 2
        too_low = sum(share * expected(middle, ratings[other]) for other, share, _result in comparisons) < target
        low, high = (middle, high) if too_low else (low, middle)
    return low
