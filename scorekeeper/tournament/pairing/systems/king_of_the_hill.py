"""King of the hill: first meets second, third meets fourth, and so on, even if they have met before."""

from scorekeeper.language import N_
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.by_record import pair_by_record
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import checked_draw
from scorekeeper.tournament.pairing.large_tables import swaps
from scorekeeper.tournament.pairing.large_tables.rounds import large_tables
from scorekeeper.tournament.pairing.protocol import Draw, Outlook, PairingSystem
from scorekeeper.tournament.pairing.stakes import is_near_the_end, stakes_of
from scorekeeper.tournament.state import Event


class KingOfTheHill(PairingSystem):
    """Pairs neighbours in the standings."""

    name = "king-of-the-hill"
    title = N_("king of the hill")
    needs_results = True
    pairs_teams = True

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the players in the order of rank. Repeats are avoided only if the director asks for that."""
        order, no_repeats = to_pair.order, to_pair.options.no_repeats
        if len(order) < 2:
            return checked_draw(to_pair, [order] if order else [], were_avoided=no_repeats)
        if to_pair.table_size > 2 and no_repeats:
            return checked_draw(to_pair, large_tables(to_pair, order, by_record=True), were_avoided=True)
        if to_pair.table_size > 2:
            tables = swaps.in_order_but_apart(order, to_pair.table_size, to_pair.field)
            return checked_draw(to_pair, tables, were_avoided=False)
        stakes = stakes_of(to_pair, in_every_round=True)
        for player in order[:2]:
            # Among those with equal chances, the title game comes first.
            if is_near_the_end(to_pair) and stakes.get(player):
                stakes[player] += 1
        return pair_by_record(to_pair, matching.neighbours, stakes, avoid_repeats=no_repeats)

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """Neighbours in rank will meet."""
        return Outlook("by-rank")
