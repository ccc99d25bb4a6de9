"""Results that tables have sent in, and that wait for the director."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.beside_tables import on_new_slips
from scorekeeper.club.finalists import finalist_notices
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import UnlikelyScore, question_scores
from scorekeeper.club.results import Results
from scorekeeper.club.tournament_log import amending, current_event, enter
from scorekeeper.errors import Illegal
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import sent_slips
from scorekeeper.store.sent_slips import SentSlip, Settlement
from scorekeeper.tournament.entries import Result
from scorekeeper.tournament.results import slips_by_player, superseded
from scorekeeper.tournament.state import Event, Table

_LEAST_WINNING_SCORE = 20


class Waiting(Struct, frozen=True):
    """The result that a table sent last. `doubts` say why it needs a look before it is accepted.

    It has no `table` if its players have been parted since.
    """

    number: int
    round: int
    table: int | None
    scores: dict[str, int]
    at: str
    doubts: list[str]

    @property
    def text(self) -> str:
        """The result's table and scores, in words."""
        scores = scoreline(list(self.scores), list(self.scores.values()))
        return _("Round {round}, table {table}: {scores}", round=self.round, table=self.table or "?", scores=scores)


class _Sent(Struct, frozen=True):
    """All that the same players have sent in a round and is not settled, the oldest first."""

    slips: list[SentSlip]
    table: Table | None


def question_sent_scores(rules: RuleSet, scores: Sequence[int]) -> None:
    """Raise UnlikelyScore as for a slip, and also for the tiny scores of somebody who only tries the page out."""
    question_scores(rules, scores)
    if max(scores) < _LEAST_WINNING_SCORE:
        raise UnlikelyScore(max(scores), impossible=False)


class Inbox:
    """A sent result is known by its own number, so that nobody accepts another than the one that they saw."""

    def __init__(self, club: ClubFile) -> None:
        self._club = club

    @property
    def has_unsettled(self) -> bool:
        """False if nothing can be waiting, which is told without loading the tournament."""
        return bool(sent_slips.unsettled_slips(self._club.db, self._club.tournament or 0))

    def waiting(self) -> list[Waiting]:
        """Return the waiting results by round and table. Raises ScorekeeperError if there is no tournament."""
        return self.waiting_in(current_event(self._club))

    def waiting_in(self, event: Event) -> list[Waiting]:
        """Return the waiting results of a tournament that the caller has loaded already."""
        waiting = [_waiting(event, sent) for sent in self._sent(event)]
        return sorted(waiting, key=lambda result: (result.round, result.table or 0))

    def accept(self, number: int) -> list[Notice]:
        """Make a sent result its table's slip, whatever its doubts. Raises Illegal if it has none, or is settled."""
        with amending(self._club) as event:
            waiting = self._settle(event, number, "accepted")
            return Results(self._club).enter(waiting.scores, waiting.round, confirmed=True)

    def accept_all(self, seen: Sequence[int] | None = None) -> list[Notice]:
        """Accept, as one step, those that raise no doubt, or only those that were `seen`. Notices name the others."""
        with amending(self._club) as event:
            clear, left_waiting = [], []
            for sent in self._sent(event):
                waiting = _waiting(event, sent)
                if seen is not None and waiting.number not in seen:
                    continue
                if sent.table and not waiting.doubts:
                    self._mark(sent, "accepted")
                    clear.append((sent.table, waiting))
                else:
                    said = [_("Still waiting: {result}.", result=waiting.text), *waiting.doubts]
                    left_waiting.append(Notice("finding", " ".join(said)))
            return [*self._enter(event, clear), *left_waiting, *finalist_notices(self._club, event)]

    def _enter(self, event: Event, results: Sequence[tuple[Table, Waiting]]) -> Iterator[Notice]:
        """Entering a hundred slips one by one would hold the file for a minute."""
        if entries := [Result(table.round, table.playing, tuple(each.scores.values())) for table, each in results]:
            enter(self._club, event, entries)
        yield from (Notice("stored", waiting.text) for _table, waiting in results)
        yield from on_new_slips(self._club, event, [table for table, _waiting in results])

    def reject(self, number: int) -> list[Notice]:
        """Turn a sent result down. The table can send another. Raises Illegal if it does not wait."""
        with amending(self._club) as event:
            waiting = self._settle(event, number, "rejected")
        return [Notice("stored", _("Rejected: {result}.", result=waiting.text))]

    def _settle(self, event: Event, number: int, settlement: Settlement) -> Waiting:
        for sent in self._sent(event):
            if sent.slips[-1].number == number:
                self._mark(sent, settlement)
                return _waiting(event, sent)
        raise Illegal(_("Result {number} is not waiting. It was settled, or its table sent another.", number=number))

    def _mark(self, sent: _Sent, settlement: Settlement) -> None:
        """The decision is about the last of a table's results, which has taken the place of the others."""
        for slip in sent.slips:
            sent_slips.settle(self._club.db, slip.number, settlement if slip is sent.slips[-1] else "rejected")

    def _sent(self, event: Event) -> Iterator[_Sent]:
        """Yield what each table has sent, unless its last result is, or once was, the table's slip."""
        by_players: dict[tuple[int, frozenset[int]], list[SentSlip]] = defaultdict(list)
        for slip in sent_slips.unsettled_slips(self._club.db, self._club.tournament or 0):
            if slip.scores.keys() <= event.players.keys():
                by_players[slip.round, frozenset(slip.scores)].append(slip)
        entered = slips_by_player(event) if by_players else {}
        for (round_, players), slips in by_players.items():
            seat, scores = event.seats.get((round_, min(players))), slips[-1].scores
            if not (isinstance(seat, Table) and set(seat.playing) == players):
                yield _Sent(slips, None)
            elif scores != seat.scores and not superseded(seat, scores, entered.get((round_, min(players)), [])):
                yield _Sent(slips, seat)


def _waiting(event: Event, sent: _Sent) -> Waiting:
    latest, table = sent.slips[-1], sent.table
    players = table.playing if table else tuple(latest.scores)
    scores = {event.players[player].name: latest.scores[player] for player in players}
    doubts = list(dict.fromkeys(_doubts(event, sent, players)))
    return Waiting(latest.number, latest.round, table.number if table else None, scores, latest.at, doubts)


def _doubts(event: Event, sent: _Sent, players: Sequence[int]) -> Iterator[str]:
    def in_words(scores: Mapping[int, int]) -> str:
        return scoreline(event.names(players), [scores.get(player) for player in players])

    table, (*earlier, latest) = sent.table, sent.slips
    for slip in earlier:
        if slip.scores != latest.scores:
            yield _("The table also sent {scores}.", scores=in_words(slip.scores))
    if table is None:
        yield _("These players are no longer paired. If they did play, seat them together again. If not, reject it.")
    elif table.slip:
        yield _("The table has the result {scores} already.", scores=in_words(table.slip))
    elif table.recorded and table.recorded.finished:
        yield _("The recorded game gives {scores}.", scores=in_words(table.recorded.official))
    try:
        question_sent_scores(event.tournament.rules, list(latest.scores.values()))
    except UnlikelyScore as unlikely:
        yield unlikely.message
