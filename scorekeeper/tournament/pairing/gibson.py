"""Gibsonization: a player who cannot be caught must not decide the other prizes."""

from collections.abc import Mapping, Sequence

from scorekeeper.tournament.standings import Standing


def gibsonize(rows: Sequence[Standing], games_left: Mapping[int, int], prizes: int) -> tuple[list[int], list[int]]:
    """The leaders whose places are certain, and the players who can no longer reach a prize.

    Only wins are counted, because any spread can be made up in one game.
    """
    best = {row.player: row.wins + games_left[row.player] for row in rows}
    clinched = []
    for place, row in enumerate(rows[: min(prizes, len(rows) - 1)]):
        if any(best[other.player] >= row.wins for other in rows[place + 1 :]):
            break
        clinched.append(row.player)
    last_prize = rows[min(prizes, len(rows)) - 1].wins
    return clinched, [row.player for row in rows if best[row.player] < last_prize]
