"""The chances of a class prize under a prize list, where each player takes only the largest prize that they reach."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.ranking import Merits
from scorekeeper.tournament.payout import ranks_of
from scorekeeper.tournament.prize_sharing import Contest, preference, share_out

_EVERY = 10
"""Sharing out the prizes is slow, so it is done for one finish in so many."""


class Sample:
    """Keeps a part of the simulated finishes."""

    def __init__(self) -> None:
        self.parts: list[Merits] = []

    def add(self, found: Merits) -> None:
        """Keep some of these finishes. Each call takes other rows, since calls may share their earlier rounds."""
        self.parts.append(found[len(self.parts) % _EVERY :: _EVERY].copy())


def class_prize_chances(remainder: Remainder, sample: Sample, seed: int) -> list[float]:
    """Return each player's chance of taking a class prize, by index. With no game left it is 0 or 1."""
    if not remainder.rounds:
        ranks = ranks_of(remainder.ranking[index] for index in remainder.eligible)
        shares, _left = share_out([remainder.indexes(level) for level in ranks], remainder.contests)
        winners = {share.player for share in shares if share.prizes[0].kind == "class"}
        return [float(index in winners) for index in range(len(remainder.players))]
    found = np.concatenate(sample.parts)
    # A lot orders the players who are level, which gives each their share of the chance.
    lots = np.random.default_rng(seed % 2**64).random(found.shape)
    counts = class_prize_counts(np.lexsort((lots, -found)), remainder.contests)
    return [float(count / len(found)) for count in counts]


def class_prize_counts(orders: NDArray[np.intp], contests: Sequence[Contest]) -> NDArray[np.intp]:
    """Count how often each player takes a class prize. Each row of `orders` has the players of a finish, best first."""
    finishes, players = orders.shape
    keys = [[preference(contest.prizes[place:]) for place in range(len(contest.prizes))] for contest in contests]
    ascending = sorted({key for own in keys for key in own})
    # A contest is worth 0 once its prizes are gone.
    worth = np.zeros((len(contests), 1 + max(map(len, keys))), np.int32)
    is_member = np.zeros((players, len(contests)), bool)
    for index, contest in enumerate(contests):
        worth[index, : len(keys[index])] = [1 + ascending.index(key) for key in keys[index]]
        is_member[list(contest.members), index] = True
    is_class = np.array([contest.prizes[0].kind == "class" for contest in contests])
    taken = np.zeros((finishes, len(contests)), np.intp)
    next_worth = np.tile(worth[:, 0], (finishes, 1))
    counts = np.zeros(players, np.intp)
    for player in orders.T:
        offers = next_worth * is_member[player]
        finish = np.flatnonzero(offers.any(axis=1))
        chosen = offers[finish].argmax(axis=1)
        taken[finish, chosen] += 1
        next_worth[finish, chosen] = worth[chosen, taken[finish, chosen]]
        counts += np.bincount(player[finish[is_class[chosen]]], minlength=players)
        if not next_worth.any():
            break
    return counts


def class_rivals(remainder: Remainder, places: Mapping[int, int]) -> dict[str, tuple[list[int], int]]:
    """Return the players who compete for each class's prizes, and the number of those prizes.

    `places` has the worst place that each player is taken to end in. A player whose place pays more than the class
    is left out, since the class's prizes pass down from them.
    """
    if not remainder.contests:
        return {name: (members, 1) for name, members in remainder.classes().items()}
    first = remainder.contests[0].prizes
    paid_places = [preference(first[place:]) for place in range(len(first)) if first[0].kind == "place"]
    rivals = {}
    for contest in remainder.contests:
        if name := contest.prizes[0].prize_class:
            best = max(preference([prize]) for prize in contest.prizes)
            larger = next((place for place, key in enumerate(paid_places) if key < best), len(paid_places))
            if members := [member for member in sorted(contest.members) if places[member] > larger]:
                rivals[name] = members, min(len(contest.prizes), len(members))
    return rivals
