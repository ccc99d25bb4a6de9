"""The circle method, in which everyone meets everyone once in each cycle, and starts alternate."""

from collections.abc import Sequence

from scorekeeper.tournament.pairing.matching import BYE, Pairs


def cycle_length(players: int) -> int:
    """The rounds that it takes for everyone to meet. An odd field needs one more, for each player's bye."""
    return players if players % 2 else players - 1


def circle(players: Sequence[int], rounds_done: int) -> Pairs:
    """The games of one round of a cycle, starter first.

    One player, or the bye, stays in the centre and meets each of those in the ring in turn. The others meet whoever
    is as far from that game on the other side of the ring.
    """
    *ring, centre = [*players, BYE] if len(players) % 2 else players
    pairs = [] if centre == BYE else [_swapped_if_odd((ring[rounds_done], centre), rounds_done)]
    for distance in range(1, len(ring) // 2 + 1):
        ahead = ring[(rounds_done + distance) % len(ring)]
        behind = ring[(rounds_done - distance) % len(ring)]
        pairs.append(_swapped_if_odd((ahead, behind), distance))
    return pairs


def _swapped_if_odd(pair: tuple[int, int], number: int) -> tuple[int, int]:
    """Swap the starter in every other game, which makes each player's starts alternate."""
    first, second = pair
    return (second, first) if number % 2 else (first, second)
