"""How a simulated game comes out: each player scores a normal amount, more for a higher rating."""

from functools import cache
from math import sqrt
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

from scorekeeper.tournament.odds.games_left import Remainder

Figures = NDArray[np.int32]
"""Figures with one row for each simulated finish, and one column for each player."""

USUAL_DEVIATION = 100
"""The usual standard deviation of the margin between equal players."""
USUAL_SCORE = 380
DEVIATIONS_A_RATING_POINT = 0.00187
"""This factor gives the chance of a win that the rating estimates expect, to within one in a hundred."""
_USUAL_GAMES = 20
"""The usual figures count as so many games beside the event's own."""
_BITS = 12


class Model:
    """The scores to expect in a division. With `even`, ratings are ignored."""

    def __init__(self, remainder: Remainder, *, even: bool = False) -> None:
        ratings = [remainder.event.players[player].rating for player in remainder.players]
        mean = fmean([rating for rating in ratings if rating] or [0])
        edges = [DEVIATIONS_A_RATING_POINT * (rating - mean) if rating and not even else 0 for rating in ratings]
        self.deviation, usual_score = _fitted(remainder, edges)
        """The standard deviation of a margin around the margin that the ratings expect."""
        expected = [usual_score + self.deviation * edge for edge in edges]
        self._expected = np.rint(expected).astype(np.int32)
        self._luck = np.rint(_quantiles() * self.deviation / sqrt(2)).astype(np.int32)

    def scores(self, finishes: int, chance: np.random.PCG64) -> Figures:
        """Everybody's score in one round."""
        return self._luck.take(lots(finishes, len(self._expected), chance)) + self._expected

    def margins(self, one: NDArray[np.intp], other: NDArray[np.intp], games: int, chance: np.random.PCG64) -> Figures:
        """The margins of so many games between two players. Each finish has its own two, and one row."""
        luck = self._luck.take(lots(len(one), games, chance)) - self._luck.take(lots(len(one), games, chance))
        found: Figures = luck + (self._expected[one] - self._expected[other])[:, None]
        return found


def lots(finishes: int, players: int, chance: np.random.PCG64) -> NDArray[np.uint16]:
    """Draw random numbers below 4,096. Raw bits are quick to draw, and the same in every version of numpy."""
    count = finishes * players
    bits = chance.random_raw(count // 4 + 1).view(np.uint16)
    drawn: NDArray[np.uint16] = bits[:count] >> np.uint16(16 - _BITS)
    return drawn.reshape(finishes, players)


@cache
def _quantiles() -> NDArray[np.float64]:
    normal = NormalDist()
    return np.array([normal.inv_cdf((step + 0.5) / 2**_BITS) for step in range(2**_BITS)])


def _fitted(remainder: Remainder, edges: list[float]) -> tuple[float, float]:
    """The deviation and the usual score. They follow the event's own games, since rule sets and fields differ."""
    squares, expected_squares, scores = [], [], []
    for edge, own in zip(edges, remainder.outcomes):
        for game in (outcome for outcome in own if outcome.against):
            scores.append(game.points)
            opponent, score = game.against[0]
            if opponent in remainder.index_of:
                squares.append((game.points - score) ** 2)
                expected_squares.append(1 + (edge - edges[remainder.index_of[opponent]]) ** 2)
    # Each game is there once for each of its players.
    usual = 2 * _USUAL_GAMES
    variance = (usual * USUAL_DEVIATION**2 + sum(squares)) / (usual + sum(expected_squares))
    return sqrt(variance), (usual * USUAL_SCORE + sum(scores)) / (usual + len(scores))
