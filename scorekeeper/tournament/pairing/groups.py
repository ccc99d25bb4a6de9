"""The opening for a large field: three rounds in groups of four, each with a player from each quarter of the seeding.

No round waits for the results of the one before.
"""

from collections.abc import Sequence

from scorekeeper.tournament.pairing.circle import circle
from scorekeeper.tournament.pairing.matching import BYE, THIRD_START, WINS, Preference
from scorekeeper.tournament.state import Event

ROUNDS = 3
_OUTSIDE_THE_GROUP = 3 * THIRD_START
"""A group is broken up to avoid a repeat or for those who are kept apart, but not to even out the starts."""


def rounds_done(event: Event, division: str, round_: int) -> int:
    """How many rounds a division has been paired in before this one."""
    return sum(other < round_ for other in event.table_numbers.get(division, ()))


def preference(event: Event, division: str, round_: int, order: Sequence[int]) -> Preference:
    """The preference for this round's games of the groups. Those whose opponent is gone meet each other."""
    games: set[frozenset[int]] = set()
    for group in seeded_groups(_seeding(event, division, round_, order)):
        games.update(map(frozenset, circle(group, rounds_done(event, division, round_))))
    players = [*order, BYE]

    def cost(high: int, low: int) -> int:
        return 0 if frozenset((players[high], players[low])) in games else _OUTSIDE_THE_GROUP + WINS * (low - high)

    return cost


def seeded_groups(seeding: Sequence[int]) -> list[list[int]]:
    """Dealt out to and fro, so that they are equally strong. An odd field has BYE last, and two over make a six."""
    players = [*seeding, BYE] if len(seeding) % 2 else list(seeding)
    count = max(1, len(players) // 4)
    groups: list[list[int]] = [[] for _group in range(count)]
    for index, player in enumerate(players[: 4 * count]):
        quarter, position = divmod(index, count)
        groups[count - 1 - position if quarter % 2 else position].append(player)
    groups[-1] += players[4 * count :]
    # Two players have only each other, in every round.
    return [group for group in groups if len(group) > 2]


def _seeding(event: Event, division: str, round_: int, order: Sequence[int]) -> list[int]:
    """By rating, those who were there for the division's first round. The groups outlast a change of the roster."""
    first = min([round_, *event.table_numbers.get(division, ())])
    seated = {player for table in event.in_round(first, division) for player in table.players}
    seated.update(bye.number for bye in event.byes_in(first, division))
    if first == round_:
        seated.update(order)
    players = [player for player in event.players if player in seated]
    return sorted(players, key=lambda player: -(event.players[player].rating or 0))
