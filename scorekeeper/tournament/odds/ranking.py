"""The standings of many finishes at once. A property test holds them equal to those of `tournament.standings`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scorekeeper.tournament.entries import TieBreak
from scorekeeper.tournament.odds.finishes import Finishes
from scorekeeper.tournament.odds.games_left import record_of

Merits = NDArray[np.int64]
"""One number for each player in each finish. The greater ranks higher, and equal ones share a rank."""


def merits(finishes: Finishes) -> Merits:
    """The merit of each player in each finish, by the event's tie-breaks and by its finals if it has any."""
    found = np.zeros((finishes.count, finishes.players), np.int64)
    for tie_break in finishes.start.order:
        for figure in _figures(finishes, tie_break, found):
            found = _then_by(found, figure)
    return _after_finals(finishes, found) if finishes.start.remainder.finals else found


def place_counts(found: Merits, places: int) -> NDArray[np.float64]:
    """How often each player ends in each of the first places. Those who share a rank share its places."""
    count, players = found.shape
    top = found.max(axis=1, keepdims=True) if places == 1 else np.sort(found, axis=1)[:, ::-1][:, :places]
    finish, player = np.divmod(np.flatnonzero(found >= top[:, -1:]), players)
    merit = found[finish, player]
    counts = np.zeros((players, places))
    for place in range(places):
        holds = merit == top[finish, place]
        sharing = np.bincount(finish[holds], minlength=count)
        counts[:, place] = np.bincount(player[holds], 1 / sharing[finish[holds]], players)
    return counts


def _figures(finishes: Finishes, tie_break: TieBreak, so_far: Merits) -> Iterator[NDArray[np.integer]]:
    figures = finishes.figures
    if tie_break == "wins":
        yield figures["wins"]
        yield -figures["losses"]
    elif tie_break in ("head-to-head", "opponents-wins"):
        total = np.zeros_like(figures["wins"])
        for opponents, results, weights in [*finishes.start.meetings, *finishes.meetings]:
            if tie_break == "head-to-head":
                total += results * (finishes.of_opponents(so_far, opponents) == so_far)
            else:
                total += weights * finishes.of_opponents(figures["wins"], opponents)
        yield total
    else:
        yield figures[tie_break.replace("-", "_")]


def _then_by(found: Merits, figure: NDArray[np.integer]) -> Merits:
    """New merits, in which a figure decides among the players who were level."""
    lowest = int(figure.min())
    span = int(figure.max()) - lowest + 1
    if (int(found.max()) + 1) * span >= 2**62:
        found = _compact(found)
    return found * span + (figure - lowest)


def _compact(found: Merits) -> Merits:
    """Merits with the same order, in small numbers."""
    return np.unique(found, return_inverse=True)[1].reshape(found.shape).astype(np.int64)


def _after_finals(finishes: Finishes, before: Merits) -> Merits:
    remainder = finishes.start.remainder
    before = _compact(before)
    by_number = np.argsort(np.argsort([-player for player in remainder.players]))
    seeds = before * finishes.players + by_number
    round_, seed, wins, forfeits, spread = np.zeros((5, *before.shape), np.int64)
    for final in remainder.finals:
        rounds, seated = final.rounds, list(remainder.indexes(final.players))
        simulated = [gains for number, gains in finishes.finals.items() if number in rounds]
        for player in seated:
            played = [outcome for outcome in remainder.outcomes[player] if outcome.round in rounds]
            record = record_of(played)
            round_[:, player] = final.last_round
            seed[:, player] = seeds[:, seated].max(axis=1)
            wins[:, player] = record.wins + sum(gains["wins"][:, player] for gains in simulated)
            forfeits[:, player] = sum(outcome.kind == "forfeit" for outcome in played)
            spread[:, player] = record.spread + sum(gains["spread"][:, player] for gains in simulated)
    found: Merits = round_
    for figure in (seed, wins, -forfeits, spread, before):
        found = _then_by(found, figure)
    return found
