"""Playing a bracket to its end many times."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scorekeeper.tournament.bracket import Bracket, Match
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.model import Model
from scorekeeper.tournament.odds.ranking import Merits
from scorekeeper.tournament.standings import ranks_before_the_play_off

_MOST_FIGURES = 3_000_000
"""The most games and places that all finishes together may have. A large field gets fewer finishes."""
_FEWEST_FINISHES = 5_000
_BATCH = 5_000

Players = NDArray[np.intp]
"""One player for each finish, by index."""


def finish_count(remainder: Remainder, bracket: Bracket, most: int) -> int:
    """The number of finishes that are simulated for a play-off, in whole batches."""
    figures = len(remainder.players) + len(bracket.open_places) * bracket.start.best_of
    return max(_FEWEST_FINISHES, min(most, _MOST_FIGURES // figures // _BATCH * _BATCH))


def batches(remainder: Remainder, bracket: Bracket, finishes: int, chance: np.random.PCG64) -> Iterator[Merits]:
    """The merits of all players in so many finishes, batch by batch."""
    if not remainder.rounds:
        yield -np.array([[row.rank for row in remainder.ranking]], np.int64)
        return
    simulation = _Simulation(remainder, bracket, chance)
    ranks = ranks_before_the_play_off(remainder.event, bracket)
    earlier = np.array([ranks[player] for player in remainder.players], np.int64)
    for _batch in range(finishes // _BATCH):
        yield simulation.levels()[:, :-1] * (int(earlier.max()) + 1) - earlier


class _Simulation:
    """Plays the undecided matches. The index after the last stands for a player who is in no standings."""

    def __init__(self, remainder: Remainder, bracket: Bracket, chance: np.random.PCG64) -> None:
        self._bracket, self._chance, self._model = bracket, chance, Model(remainder)
        self._index_of, self._nobody = remainder.index_of, len(remainder.players)
        players, retired = remainder.players, list(bracket.entrants.retired)
        self._seeds = np.array([*(bracket.seeds.get(player, 0) for player in players), 0])
        stays = [retired.index(player) if player in retired else len(retired) for player in players]
        self._stays = np.array([*stays, -1])
        """How long each player stays. Of two opponents, the one who withdrew first loses."""
        self._has_retired = self._stays < len(retired)
        reached = bracket.levels
        self._reached = np.array([*(reached[player].lowest if player in reached else -1 for player in players), -1])

    def levels(self) -> NDArray[np.int64]:
        """The level at which each player ends, in each finish of one batch."""
        levels, rows = np.tile(self._reached.astype(np.int64), (_BATCH, 1)), np.arange(_BATCH)
        winners: list[Players] = []
        losers: list[Players] = []
        for stage in self._bracket.stages:
            results = []
            for index, match in enumerate(stage):
                if match.winner is not None:
                    results.append((self._everywhere(match.winner), self._everywhere(match.loser)))
                    continue
                earlier = losers if match.for_third_place else winners[2 * index :]
                one, other = (
                    earlier[side] if player is None else self._everywhere(player)
                    for side, player in enumerate(match.sides)
                )
                one_wins = self._first_wins(match, one, other)
                winner, loser = np.where(one_wins, one, other), np.where(one_wins, other, one)
                levels[rows, loser], levels[rows, winner] = self._bracket.levels_after(match)
                results.append((winner, loser))
            winners, losers = [each for each, _loser in results], [each for _winner, each in results]
        return levels

    def _everywhere(self, player: int | None) -> Players:
        return np.full(_BATCH, self._nobody if player is None else self._index_of.get(player, self._nobody), np.intp)

    def _first_wins(self, match: Match, one: Players, other: Players) -> NDArray[np.bool_]:
        """Whether the first side wins. All games are played, since those after the decision change no winner."""
        last = self._nobody - 1
        margins = self._model.margins(
            one.clip(max=last), other.clip(max=last), self._bracket.games_left(match), self._chance
        )
        lead, spread = np.sign(margins).sum(axis=1), margins.sum(axis=1)
        if match.games:
            first, second = match.players
            lead += round(match.wins(first) - match.wins(second))
            spread += (match.spread(first) - match.spread(second)) // 2
        by_spread = np.where(spread == 0, self._seeds[one] < self._seeds[other], spread > 0)
        by_games = np.where(lead == 0, by_spread, lead > 0)
        is_walkover = self._has_retired[one] | self._has_retired[other]
        return np.where(is_walkover, self._stays[one] > self._stays[other], by_games)
