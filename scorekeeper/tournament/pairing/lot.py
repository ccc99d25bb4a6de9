"""The lot that decides among equal players. It is fixed for one tournament, and differs in the next.

It comes from the name and the day that the tournament was started with. So it is the same on every laptop, and no
later entry changes it: not an undo, a new name or a new date.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from hashlib import sha256
from random import Random

from scorekeeper.names import folded
from scorekeeper.tournament.entries import Configure
from scorekeeper.tournament.state import Event


def lot(event: Event, about: object) -> str:
    """The tournament's lot for one matter, such as one player. Lots are compared as text."""
    first = next(entry.settings for entry in event.tournament.log if isinstance(entry, Configure))
    return _digest(folded(first.name), first.date, about)


def _digest(name: str, day: str | None, about: object) -> str:
    return sha256(f"{name} {day} {about}".encode()).hexdigest()


def chance_for(event: Event, division: str, round_: int, seed: int) -> Random:
    """The source of all random choices in the pairing of one division's round."""
    return Random(f"{lot(event, 'rounds')}{seed} {round_} {division}")


def equals_by_lot(event: Event, players: Sequence[int], merit: Callable[[int], Hashable] | None = None) -> list[int]:
    """The players in the same order, except that equals change places with each other by lot.

    Players are equal if they have the same rating, or none, and the same `merit`. Players who all fit at one table
    need no draw, and keep their order.
    """
    if len(players) <= event.settings.table_size:
        return list(players)
    keys = [(event.players[player].rating, merit and merit(player)) for player in players]
    equals = defaultdict(list)
    for key, player in zip(keys, players):
        equals[key].append(player)
    drawn = {key: iter(sorted(own, key=lambda player: lot(event, player))) for key, own in equals.items()}
    return [next(drawn[key]) for key in keys]


def with_first_bye_by_lot(event: Event, order: Sequence[int]) -> list[int]:
    """Return the order for a first round. Unless somebody has a real rating, the lot decides who is last and sits out.

    By our own estimates, the same player would sit out at each of a club's evenings.
    """
    players = [event.players[player] for player in order]
    if len(order) % 2 == 0 or any(player.rating and not player.rating_is_estimate for player in players):
        return list(order)
    drawn = max(order, key=lambda player: lot(event, player))
    return [*(player for player in order if player != drawn), drawn]
