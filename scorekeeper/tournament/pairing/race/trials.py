"""Trying a seating: how often would a player who wins every game from now on get each prize?

These simulations take all players to be equally strong, so that nobody's chance to catch up depends on a rating.
"""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scorekeeper.tournament.odds.finishes import Finishes, Start
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.model import Model
from scorekeeper.tournament.odds.ranking import merits

FINISHES = 4_000
"""The finishes simulated for each seating, with up to three rounds left. Each further round doubles them."""
_MOST_SCORES = 1_500_000
"""The most scores of one round in all finishes. This limits the time and memory that a large field takes."""


class Trials:
    """Simulations of the rest of the event after different seatings of one round, all with the same luck."""

    def __init__(self, remainder: Remainder, round_: int, seed: int) -> None:
        self.remainder, self._round = remainder, round_
        self._start, model = Start(remainder), Model(remainder, even=True)
        self._chance = np.random.PCG64([seed % 2**64, round_])
        wanted = FINISHES * 2 ** max(0, len(remainder.rounds) - 3)
        self._count = min(wanted, 4 * FINISHES, _MOST_SCORES // len(remainder.players))
        self._scores = [model.scores(self._count, self._chance) for _ahead in remainder.rounds]

    def chances(self, tables: Sequence[Sequence[int]]) -> "Chances":
        """The chances if the round has these tables of player numbers, and all later rounds are king of the hill."""
        finishes = Finishes(self._start, self._count)
        for ahead, scores in zip(self.remainder.rounds, self._scores):
            if ahead.number == self._round:
                games = [game for game in map(self.remainder.indexes, tables) if len(game) > 1]
                seated = {player for game in games for player in game}
                free = [player for player in ahead.free if player not in seated]
                ahead = replace(ahead, tables=[*ahead.tables, *games], free=free)
            finishes.play(ahead, finishes.seat(ahead, "by-rank", self._chance), scores)
        found, won_all = merits(finishes), finishes.figures["losses"] == self._start.figures["losses"]
        # A player who can win no prize takes no place from the others.
        not_eligible = sorted(set(range(finishes.players)).difference(self.remainder.eligible))
        found[:, not_eligible], won_all[:, not_eligible] = -1, False
        return Chances(found, won_all)


class Chances:
    """What becomes of players in the finishes in which they win every game."""

    def __init__(self, found: NDArray[np.int64], won_all: NDArray[np.bool_]) -> None:
        self._merits, self._won_all = found, won_all

    def of_places(self, places: int, among: Sequence[int] | None = None) -> NDArray[np.float64]:
        """Return each player's chance of first place, of second or better, and so on. `among` limits the players."""
        found = self._merits if among is None else self._merits.take(among, axis=1)
        won_all = self._won_all if among is None else self._won_all.take(among, axis=1)
        ordered = np.sort(found, axis=1)
        finish, player = np.divmod(np.flatnonzero(won_all), found.shape[1])
        merit = found[finish, player]
        reached = [
            np.bincount(player, merit >= ordered[finish, -place], found.shape[1]) for place in range(1, places + 1)
        ]
        chances: NDArray[np.float64] = np.array(reached) / np.bincount(player, minlength=found.shape[1]).clip(1)
        return chances.T
