"""Random pairing: the lot decides who meets whom, and nobody meets twice while that can be avoided."""

from scorekeeper.language import N_
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import checked_draw
from scorekeeper.tournament.pairing.large_tables.rounds import large_tables
from scorekeeper.tournament.pairing.protocol import Draw, Outlook, PairingSystem
from scorekeeper.tournament.state import Event


class ByLot(PairingSystem):
    """Pairs without regard to results or ratings."""

    name = "random"
    title = N_("random")
    needs_results = False
    pairs_teams = True

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the players in an order that is drawn for this round."""
        return pair_by_lot(to_pair)

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """Anybody may meet anybody."""
        return Outlook("by-lot")


def pair_by_lot(to_pair: RoundToPair, *, by_plan: bool = False) -> Draw:
    """A round drawn by lot. With `by_plan`, tables of three and four follow a plan for the whole event."""
    free = set(to_pair.order)
    order = [player for player in to_pair.event.players if player in free]
    if len(order) < 2:
        return checked_draw(to_pair, [order] if order else [], were_avoided=True)
    to_pair.chance.shuffle(order)
    if to_pair.table_size > 2:
        return checked_draw(to_pair, large_tables(to_pair, order, by_record=False, by_plan=by_plan), were_avoided=True)
    looks_ahead = to_pair.round < to_pair.rounds
    pairs = matching.match(order, to_pair.field, matching.neighbours, stakes={}, looks_ahead=looks_ahead)
    return checked_draw(to_pair, matching.as_tables(pairs), were_avoided=True)
