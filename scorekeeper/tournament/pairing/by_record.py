"""Tables of two between players with similar records, as Swiss and king of the hill both make them."""

from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import remarks_on_repeats
from scorekeeper.tournament.pairing.lot import with_first_bye_by_lot
from scorekeeper.tournament.pairing.protocol import Draw
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.pairing.stakes import Stakes, clinched


def pair_by_record(to_pair: RoundToPair, prefer: matching.Preference, stakes: Stakes, *, avoid_repeats: bool) -> Draw:
    """The tables that `prefer` likes best. A leader whose prize is certain meets somebody who can win none."""
    order, leaders = to_pair.order, clinched(to_pair)
    if to_pair.round == 1:
        order = with_first_bye_by_lot(to_pair.event, order)
    pairs = matching.match(
        order,
        to_pair.field,
        prefer,
        avoid_repeats=avoid_repeats,
        clinched=set(leaders),
        out_of_prizes={player for player in order if leaders and to_pair.reaches[player].best > to_pair.prizes},
        stakes=stakes,
        looks_ahead=to_pair.round < to_pair.rounds,
    )
    tables = to_pair.with_fixed_tables(matching.as_tables(pairs))
    remarks = [Remark("cannot-be-caught", [player]) for player in leaders if player in order]
    return Draw(tables, remarks + remarks_on_repeats(to_pair, tables, were_avoided=avoid_repeats, stakes=stakes))
