"""The pairing of a final: one more round, for the best players of a division alone."""

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import N_, _
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.large_tables import swaps
from scorekeeper.tournament.pairing.protocol import Draw, Outlook, PairingSystem
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.qualifying import can_qualify
from scorekeeper.tournament.state import Event

_ONE_TABLE = 4


class BestInAFinal(PairingSystem):
    """Seats the best `finalists` of the players who are present."""

    name = None
    title = N_("final")
    needs_results = True

    def __init__(self, finalists: int) -> None:
        self._finalists = finalists

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat up to four finalists at one table, and more by rank, with the best together.

        Raises Illegal if the division has too few players, if one would be left without an opponent, or if more than
        two would share a board under tournament rules.
        """
        # The finalists are the first on the list that the players have seen, so the lot does not move them.
        order = [row.player for row in to_pair.standings if can_qualify(to_pair.event, row, to_pair.round)]
        count = self._finalists
        if not 2 <= count <= len(order):
            raise Illegal(_("A final needs at least two players, and at most {count} can play.", count=len(order)))
        tables = [to_pair.field.in_turn_order(table, 0) for table in self._tables(to_pair, order[:count])]
        ranks, last = {row.player: row.rank for row in to_pair.ranking}, order[count - 1]
        remarks = []
        if level := [player for player in order[count:] if ranks[player] == ranks[last]]:
            remarks.append(Remark("level-with-finalist", [last, *level]))
        if to_pair.round < to_pair.rounds:
            remarks.append(Remark("final-saves-rounds", details={"count": to_pair.rounds}))
        return Draw(tables, remarks)

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """Neighbours in rank will meet."""
        return Outlook("by-rank")

    @staticmethod
    def _tables(to_pair: RoundToPair, finalists: list[int]) -> list[list[int]]:
        only_two_at_a_board = to_pair.table_size == 2 and to_pair.event.tournament.rules.words.tournament
        if only_two_at_a_board and 2 < len(finalists) <= _ONE_TABLE:
            message = _("Under tournament rules only two players share a board, so {count} cannot play one final.")
            raise Illegal(message.format(count=len(finalists)), Remedy("final-of-two"))
        if len(finalists) <= _ONE_TABLE:
            return [finalists]
        if to_pair.table_size > 2:
            return swaps.in_order(finalists, to_pair.table_size)
        if len(finalists) % 2:
            raise Illegal(_("At tables of two, a final of more than four needs an even number of players."))
        return [finalists[index : index + 2] for index in range(0, len(finalists), 2)]
