"""The opening for a large field: three rounds in groups of four, each with a player from each quarter of the seeding.

No round waits for the results of the one before.
"""

from collections.abc import Sequence

from scorekeeper.errors import Illegal
from scorekeeper.language import N_, _
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.circle import circle
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import checked_draw
from scorekeeper.tournament.pairing.lot import equals_by_lot
from scorekeeper.tournament.pairing.matching import BYE, THIRD_START, WINS, Preference
from scorekeeper.tournament.pairing.protocol import Choice, Draw, Outlook, PairingSystem
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.pairing.systems.contenders import swiss_or_contenders
from scorekeeper.tournament.state import Event

_ROUNDS = 3
_OUTSIDE_THE_GROUP = 3 * THIRD_START
"""A group is broken up to avoid a repeat or for those who are kept apart, but not to even out the starts."""


class GroupsOfFour(PairingSystem):
    """Pairs a round robin inside each group, and then hands over to Swiss."""

    name = "groups-of-four"
    title = N_("groups of four")
    needs_results = False

    def for_round(self, event: Event, division: str, round_: int) -> Choice:
        """The rounds after the third are Swiss, and then contenders. Raises Illegal at tables of three and four."""
        if event.settings.table_size > 2:
            raise Illegal(_("Groups of four play at tables of two."))
        if _rounds_done(event, division, round_) < _ROUNDS:
            return Choice(self)
        return _after_the_groups(event, division, round_)

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the next games of each group."""
        order = to_pair.order
        prefer = _preference(to_pair.event, to_pair.division, to_pair.round, order)
        pairs = matching.match(order, to_pair.field, prefer, stakes={}, looks_ahead=False) if order else []
        return checked_draw(to_pair, matching.as_tables(pairs), were_avoided=False)

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """The groups' own rounds are planned. The later rounds go as the system that follows makes them."""
        later = _after_the_groups(event, division, round_).system.outlook(event, division, round_)
        return Outlook(later.seating, planned=event.settings.table_size == 2)


def _after_the_groups(event: Event, division: str, round_: int) -> Choice:
    return swiss_or_contenders(event, division, round_, Remark("groups-are-over"))


def _rounds_done(event: Event, division: str, round_: int) -> int:
    """How many rounds a division has been paired in before this one."""
    return sum(other < round_ for other in event.table_numbers.get(division, ()))


def _preference(event: Event, division: str, round_: int, order: Sequence[int]) -> Preference:
    """The preference for this round's games of the groups. Those whose opponent is gone meet each other."""
    games: set[frozenset[int]] = set()
    for group in _seeded_groups(_seeding(event, division, round_, order)):
        games.update(map(frozenset, circle(group, _rounds_done(event, division, round_))))
    players = [*order, BYE]

    def cost(high: int, low: int) -> int:
        return 0 if frozenset((players[high], players[low])) in games else _OUTSIDE_THE_GROUP + WINS * (low - high)

    return cost


def _seeded_groups(seeding: Sequence[int]) -> list[list[int]]:
    """Deal the players into equally strong groups. An odd field has BYE last, and two left over make a group of six."""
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
    """The players of the division's first round, by rating. So the groups outlast a change of the roster."""
    first = min([round_, *event.table_numbers.get(division, ())])
    seated = {player for table in event.in_round(first, division) for player in table.players}
    seated.update(bye.number for bye in event.byes_in(first, division))
    if first == round_:
        seated.update(order)
    players = equals_by_lot(event, [player for player in event.players if player in seated])
    return sorted(players, key=lambda player: -(event.players[player].rating or 0))
