"""Results that tables have sent in, and that wait for the director."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from scorekeeper.club.amending import amending, current_event, enter
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.club.results import UnlikelyScore, games_off_the_table, question_scores
from scorekeeper.errors import Illegal
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.store import sent_slips
from scorekeeper.store.sent_slips import SentSlip, Settlement
from scorekeeper.tournament.entries import Result
from scorekeeper.tournament.hall import Event, Table
from scorekeeper.tournament.results import slips_by_player, superseded


class Waiting(Struct, frozen=True):
    """The result that a table sent last. `doubts` say why it needs a look before it is accepted."""

    number: int
    round: int
    table: int
    division: str
    scores: dict[str, int]
    at: str
    doubts: list[str]

    @property
    def text(self) -> str:
        """Its table and its scores."""
        scores = scoreline(list(self.scores), list(self.scores.values()))
        return _("Round {round}, table {table}: {scores}", round=self.round, table=self.table, scores=scores)


class Inbox:
    """A sent result is known by its own number, so that nobody accepts another than the one that they saw."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def waiting(self) -> list[Waiting]:
        """By round and table. Raises ScorekeeperError if there is no tournament."""
        return self.waiting_in(current_event(self._club))

    def waiting_in(self, event: Event) -> list[Waiting]:
        """As `waiting`, for whoever has the tournament at hand."""
        return [_waiting(event, table, slips) for table, slips in self._by_table(event)]

    def accept(self, number: int) -> list[Notice]:
        """Enter a sent result as its table's slip, whatever its doubts. Raises Illegal if it does not wait."""
        with amending(self._club) as event:
            waiting = self._settle(event, number, "accepted")
            return self._club.results.enter(waiting.scores, waiting.round, confirmed=True)

    def accept_all(self, seen: Sequence[int] | None = None) -> list[Notice]:
        """Accept, as one step, those that raise no doubt, or only those that were `seen`. Notices name the others."""
        club = self._club
        with amending(club) as event:
            sent = [
                (table, slips) for table, slips in self._by_table(event) if seen is None or slips[-1].number in seen
            ]
            accepted, entries, notices, left_waiting = [], [], [], []
            for table, slips in sent:
                waiting = _waiting(event, table, slips)
                if waiting.doubts:
                    said = [_("Still waiting: {result}.", result=waiting.text), *waiting.doubts]
                    left_waiting.append(Notice("finding", " ".join(said)))
                else:
                    self._mark(slips, "accepted")
                    accepted.append(table)
                    entries.append(Result(table.round, table.playing, tuple(waiting.scores.values())))
                    notices.append(Notice("stored", waiting.text))
            if entries:
                enter(club, event, entries)
                notices += [notice for table in accepted for notice in games_off_the_table(club, table, is_news=True)]
        return notices + left_waiting

    def reject(self, number: int) -> list[Notice]:
        """Turn a sent result down. The table can send another. Raises Illegal if it does not wait."""
        with amending(self._club) as event:
            waiting = self._settle(event, number, "rejected")
        return [Notice("stored", _("Rejected: {result}.", result=waiting.text))]

    def _settle(self, event: Event, number: int, settlement: Settlement) -> Waiting:
        for table, slips in self._by_table(event):
            if slips[-1].number == number:
                self._mark(slips, settlement)
                return _waiting(event, table, slips)
        raise Illegal(_("Result {number} is not waiting. It was settled, or its table sent another.", number=number))

    def _mark(self, slips: Sequence[SentSlip], settlement: Settlement) -> None:
        """The decision is about the last of a table's results, which has taken the place of the others."""
        for slip in slips:
            sent_slips.settle(self._club.db, slip.number, settlement if slip is slips[-1] else "rejected")

    def _by_table(self, event: Event) -> Iterator[tuple[Table, list[SentSlip]]]:
        """Each table whose last sent result has never been its result, with all that it has sent."""
        sent: dict[tuple[int, frozenset[int]], list[SentSlip]] = defaultdict(list)
        for slip in sent_slips.unsettled_slips(self._club.db, self._club.tournament or 0):
            sent[slip.round, frozenset(slip.scores)].append(slip)
        entered = slips_by_player(event) if sent else {}
        for round_ in sorted({round_ for round_, _players in sent}):
            for table in event.in_round(round_):
                if not (slips := sent.get((round_, frozenset(table.playing)))):
                    continue
                scores, earlier = slips[-1].scores, entered.get((round_, table.playing[0]), [])
                if scores != table.scores and not superseded(table, scores, earlier):
                    yield table, slips


def _waiting(event: Event, table: Table, slips: Sequence[SentSlip]) -> Waiting:
    latest = slips[-1]
    scores = {event.players[player].name: latest.scores[player] for player in table.playing}
    doubts = list(dict.fromkeys(_doubts(event, table, slips)))
    return Waiting(latest.number, table.round, table.number, table.division, scores, latest.at, doubts)


def _doubts(event: Event, table: Table, slips: Sequence[SentSlip]) -> Iterator[str]:
    def in_words(scores: Mapping[int, int]) -> str:
        return scoreline(event.names(table.playing), [scores.get(player) for player in table.playing])

    *earlier, latest = slips
    for slip in earlier:
        if slip.scores != latest.scores:
            yield _("The table also sent {scores}.", scores=in_words(slip.scores))
    if table.slip:
        yield _("The table has the result {scores} already.", scores=in_words(table.slip))
    elif table.recorded and table.recorded.finished:
        yield _("The recorded game gives {scores}.", scores=in_words(table.recorded.official))
    try:
        question_scores(event.tournament.rules, list(latest.scores.values()))
    except UnlikelyScore as unlikely:
        yield unlikely.message
