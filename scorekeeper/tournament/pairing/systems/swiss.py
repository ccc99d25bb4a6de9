"""Swiss: players with equal wins meet, and nobody meets twice while that can be avoided."""

from scorekeeper.language import N_
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.by_record import pair_by_record
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import checked_draw
from scorekeeper.tournament.pairing.large_tables.rounds import large_tables
from scorekeeper.tournament.pairing.protocol import Draw, Outlook, PairingSystem
from scorekeeper.tournament.pairing.stakes import stakes_of
from scorekeeper.tournament.state import Event


class Swiss(PairingSystem):
    """Pairs by the standings, without repeats."""

    name = "swiss"
    title = N_("Swiss")
    needs_results = True
    pairs_teams = True

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the top half of each group of equal wins against its bottom half."""
        order = to_pair.order
        if len(order) < 2:
            return checked_draw(to_pair, [order] if order else [], were_avoided=True)
        if to_pair.table_size > 2:
            return checked_draw(to_pair, large_tables(to_pair, order, by_record=True), were_avoided=True)
        return pair_by_record(to_pair, matching.swiss(order, to_pair.field), stakes_of(to_pair), avoid_repeats=True)

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """Players who are near in wins will meet."""
        return Outlook("by-wins")
