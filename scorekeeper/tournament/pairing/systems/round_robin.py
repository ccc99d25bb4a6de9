"""A round robin: everybody meets everybody once before any two players meet again."""

from scorekeeper.language import N_
from scorekeeper.tournament.pairing.cycles import Cycle, CyclePlanner
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import remarks_on_repeats
from scorekeeper.tournament.pairing.protocol import Draw, Outlook, PairingSystem
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.pairing.systems.by_lot import pair_by_lot
from scorekeeper.tournament.state import Event


class RoundRobin(PairingSystem):
    """Pairs by a plan for the whole cycle."""

    name = "round-robin"
    title = N_("round robin")
    needs_results = False
    pairs_teams = True

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the cycle's next round. Where no cycle can be planned, the round is drawn by lot, without repeats."""
        if to_pair.table_size > 2 or not to_pair.order:
            return pair_by_lot(to_pair, by_plan=not to_pair.field.affiliations)
        cycle = Cycle(to_pair.event, to_pair.division)
        planned = CyclePlanner(to_pair.event, cycle, to_pair.field, to_pair.round, to_pair.fixed).pair(to_pair.chance)
        if planned is None:
            return pair_by_lot(to_pair)
        fixed = to_pair.with_fixed_tables([])
        remarks = remarks_on_repeats(to_pair, fixed, were_avoided=False)
        if planned.resting:
            remarks.append(Remark("resting", planned.resting))
        if planned.last_round > to_pair.rounds:
            details = {"planned": to_pair.rounds, "needed": planned.last_round}
            remarks.append(Remark("next-cycle-too-long" if cycle.completed else "cycle-too-long", details=details))
        return Draw([*fixed, *planned.games, *((player,) for player in planned.byes)], remarks, planned.resting)

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """Tables of two are planned for the whole cycle. Larger tables are as good as drawn by lot."""
        return Outlook("by-lot", planned=event.settings.table_size == 2)
