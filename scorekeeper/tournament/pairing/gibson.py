"""Gibsonization: a player who cannot be caught must not decide the other prizes."""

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
