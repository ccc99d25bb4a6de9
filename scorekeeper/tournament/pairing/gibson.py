"""The race for the prizes. A player who cannot be caught must not decide it (Gibsonization), and nor must a bye."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from scorekeeper.tournament.standings import Standing


def gibsonize(standings: Sequence[Standing], games_left: Mapping[int, int], prizes: int) -> tuple[list[int], list[int]]:
    """The leaders whose places are certain, and the players who can no longer reach a prize.

    Only wins are counted, because any spread can be made up in one game.
    """
    most_wins = {standing.player: standing.wins + games_left[standing.player] for standing in standings}
    clinched = []
    for place, leader in enumerate(standings[:prizes], 1):
        chasers = standings[place:]
        if not chasers or any(most_wins[chaser.player] >= leader.wins for chaser in chasers):
            break
        clinched.append(leader.player)
    wins_for_a_prize = standings[:prizes][-1].wins
    out_of_prizes = [player for player, wins in most_wins.items() if wins < wins_for_a_prize]
    return clinched, out_of_prizes


def stakes(standings: Sequence[Standing], games_left: Mapping[int, int], prizes: int) -> dict[int, int]:
    """How many of the prizes each player can still reach: all for one who can come first, and 0 for one who is out."""
    ascending = sorted(standing.wins for standing in standings)
    found = {}
    for standing in standings:
        out_of_reach = len(ascending) - bisect_right(ascending, standing.wins + games_left[standing.player])
        found[standing.player] = max(0, min(prizes, len(standings)) - out_of_reach)
    return found
