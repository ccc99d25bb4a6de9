"""The circle method, in which everyone meets everyone once in each cycle."""

from collections.abc import Sequence

from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.matching import BYE, Pairs


def cycle_length(players: int) -> int:
    """The rounds that it takes for everyone to meet. An odd field needs one more, for each player's bye."""
    return players if players % 2 else players - 1


def circle(players: Sequence[int], field: Field, round_: int) -> Pairs | None:
    """The round's pairs, starter first. None if the roster has changed so that the circle would repeat a game."""
    cycles_done, rounds_into_cycle = divmod(round_ - 1, cycle_length(len(players)))
    pairs = _in_first_cycle(players, rounds_into_cycle)
    if any(_times_paired(field, *pair) != cycles_done for pair in pairs):
        return None
    # Whoever went second in one cycle starts in the next.
    return [_swapped_if_odd(pair, cycles_done) for pair in pairs]


def _in_first_cycle(players: Sequence[int], rounds_done: int) -> Pairs:
    """One player, or the bye, stays in the centre and meets each of those in the ring in turn.

    The others meet whoever is as far from that game on the other side of the ring.
    """
    *ring, centre = [*players, BYE] if len(players) % 2 else players
    pairs = [_swapped_if_odd((ring[rounds_done], centre), rounds_done)]
    for distance in range(1, len(ring) // 2 + 1):
        ahead = ring[(rounds_done + distance) % len(ring)]
        behind = ring[(rounds_done - distance) % len(ring)]
        pairs.append(_swapped_if_odd((ahead, behind), distance))
    return pairs


def _swapped_if_odd(pair: tuple[int, int], number: int) -> tuple[int, int]:
    """This is what makes the starts alternate."""
    first, second = pair
    return (second, first) if number % 2 else (first, second)


def _times_paired(field: Field, first: int, second: int) -> int:
    if first == BYE:
        return field.byes[second]
    if second == BYE:
        return field.byes[first]
    return field.met[first][second]
