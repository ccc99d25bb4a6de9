"""Manual pairing: the director names every table."""

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import N_, _
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import remarks_on_repeats
from scorekeeper.tournament.pairing.protocol import Draw, Outlook, PairingSystem
from scorekeeper.tournament.state import Event


class Manual(PairingSystem):
    """The system that takes the director's tables as they are."""

    name = "manual"
    title = N_("manual")
    needs_results = False
    pairs_teams = True

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Give the fixed tables, and a bye if one player is left over. Raises Illegal if more are left over."""
        if len(to_pair.order) > 1:
            names = ", ".join(to_pair.event.names(to_pair.order))
            raise Illegal(_("These players have no table: {names}.", names=names), Remedy("seat-players"))
        tables = to_pair.fixed + [(player,) for player in to_pair.order]
        return Draw(tables, remarks_on_repeats(to_pair, tables, were_avoided=False))

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """A director who pairs by hand is expected to pair much as Swiss does."""
        return Outlook("by-wins")
