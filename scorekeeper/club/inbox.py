"""The director's decisions on the results that tables have sent in."""

from collections.abc import Sequence

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.finalists import finalist_notices
from scorekeeper.club.hall import sent_results
from scorekeeper.club.hall.late_corrections import accept_correction
from scorekeeper.club.hall.sent_results import Sent, Waiting, WaitingAnswer
from scorekeeper.club.notices import Notice
from scorekeeper.club.results import Results
from scorekeeper.club.tournament_log import amending, current_event, refuse_if_closed
from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.store.sent_slips import Settlement
from scorekeeper.tournament.state import Event


class Inbox:
    """The results that wait. Each has its own number, so that nobody accepts another than the one that they saw."""

    def __init__(self, club: ClubFile) -> None:
        self._club = club

    def waiting(self) -> list[Waiting]:
        """Return the waiting results by round and table. Raises ScorekeeperError if there is no tournament."""
        return sent_results.waiting_results(self._club, current_event(self._club))

    def accept(self, number: int) -> list[Notice]:
        """Make a sent result its table's slip, whatever its doubts. A correction of a game is added to that game.

        Raises Illegal if the result has no table, if it does not wait, or if its game has changed since.
        """
        with amending(self._club) as event:
            sent, waiting = self._settle(event, number, "accepted")
            if sent.slips[-1].correction is None:
                return Results(self._club).enter(waiting.scores, waiting.round, confirmed=True)
            refuse_if_closed(self._club, event)
            accept_correction(self._club.db, sent.slips[-1], sent.table)
            return [Notice("stored", waiting.text), *finalist_notices(self._club, event)]

    def accept_all(self, seen: Sequence[int] | None = None) -> list[Notice]:
        """Accept, as one step, the results that raise no doubt: all, or those `seen`. Notices name the others."""
        return sent_results.accept_without_doubts(self._club, seen)

    def reject(self, number: int) -> list[Notice]:
        """Turn a sent result down. The table can send another. Raises Illegal if it does not wait."""
        with amending(self._club) as event:
            _sent, waiting = self._settle(event, number, "rejected")
        return [Notice("stored", _("Rejected: {result}.", result=waiting.text))]

    def before_reading(self, waiting: WaitingAnswer | None = None) -> list[Notice]:
        """Deal with the waiting results before standings or prizes are read, as `waiting` says.

        Raises ResultsWaiting if results wait and `waiting` is None.
        """
        return sent_results.deal_with_waiting(self._club, waiting)

    def _settle(self, event: Event, number: int, settlement: Settlement) -> tuple[Sent, Waiting]:
        for sent in sent_results.sent_by_tables(self._club, event):
            if sent.slips[-1].number == number:
                sent_results.settle(self._club, sent, settlement)
                return sent, sent_results.as_waiting(self._club, event, sent)
        raise Illegal(_("Result {number} is not waiting. It was settled, or its table sent another.", number=number))
