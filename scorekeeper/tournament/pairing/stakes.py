"""What each player still has to play for. It decides who gets the bye, and who is kept out of the race."""

from scorekeeper.tournament.pairing.division import RoundToPair

Stakes = dict[int, int]
"""How much each player has to play for, by player number. A player who is not in it has nothing at stake."""

_LAST_ROUNDS = 2
"""The number of last rounds in which the race for the prizes counts for more than a second bye."""


def is_near_the_end(to_pair: RoundToPair) -> bool:
    """Whether a round is one of the last, in which no player with a chance of a prize should get the bye."""
    return to_pair.rounds - to_pair.round < _LAST_ROUNDS


def stakes_of(to_pair: RoundToPair, *, in_every_round: bool = False) -> Stakes:
    """The players' stakes. They count only near the end, unless they are wanted `in_every_round` after the first."""
    if to_pair.round == 1 or not (in_every_round or is_near_the_end(to_pair)):
        return {}
    if to_pair.event.settings.tie_breaks[:1] == ("wins",):
        prizes = to_pair.remainder.prizes
        found = {player: max(0, prizes + 1 - reach.best) for player, reach in to_pair.reaches.items()}
    else:
        # Any lead in points can be made up, so those who hold the prizes now have most to play for.
        found = {player: 1 for player in _eligible(to_pair)[: to_pair.prizes] if is_near_the_end(to_pair)}
    return found | dict.fromkeys(clinched(to_pair), 0)


def clinched(to_pair: RoundToPair) -> list[int]:
    """The leaders whose prizes are certain. They must not decide the race of the others (Gibsonization)."""
    found = []
    for place, leader in enumerate(_eligible(to_pair)[:-1][: to_pair.prizes], 1):
        if to_pair.reaches[leader].worst > place:
            break
        found.append(leader)
    return found


def _eligible(to_pair: RoundToPair) -> list[int]:
    return [to_pair.remainder.players[index] for index in to_pair.remainder.eligible]
