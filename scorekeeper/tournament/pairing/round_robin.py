"""The circle method, in which everyone meets everyone once in each cycle."""

from collections.abc import Sequence

from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.matching import BYE, Pairs


def cycle_length(players: int) -> int:
    return players - 1 + players % 2


def circle(players: Sequence[int], field: Field, round_: int) -> Pairs | None:
    """The round's pairs, starter first. None if the roster has changed so that the circle would repeat a game."""
    length = cycle_length(len(players))
    cycle, turn = divmod(round_ - 1, length)
    seats = [*players, BYE][: length + 1]
    pairs = [(seats[turn], seats[length])[:: -1 if turn % 2 else 1]]
    for away in range(1, len(seats) // 2):
        pairs.append((seats[(turn + away) % length], seats[(turn - away) % length])[:: -1 if away % 2 else 1])
    for first, second in pairs:
        if (field.byes[max(first, second)] if BYE in (first, second) else field.met[first][second]) != cycle:
            return None
    return [(second, first) if cycle % 2 else (first, second) for first, second in pairs]
