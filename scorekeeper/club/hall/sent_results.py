"""The results that tables have sent in, and what a call that depends on results does about those that still wait."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.beside_tables import on_new_slips
from scorekeeper.club.finalists import finalist_notices
from scorekeeper.club.hall.late_corrections import why_outdated
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import UnlikelyScore, question_scores
from scorekeeper.club.tournament_log import amending, current_event, enter
from scorekeeper.errors import Choice, Question, Remedy
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _, ngettext
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import sent_slips
from scorekeeper.store.sent_slips import SentSlip, Settlement
from scorekeeper.tournament.entries import Result
from scorekeeper.tournament.results import slips_by_player, superseded
from scorekeeper.tournament.state import Event, Table

WaitingAnswer = Literal["accept", "ignore"]

_MOST_NAMED = 3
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


class Sent(Struct, frozen=True):
    """The unsettled results that the same players have sent in a round, with the oldest first."""

    slips: list[SentSlip]
    table: Table | None


def question_sent_scores(rules: RuleSet, scores: Sequence[int]) -> None:
    """Raise UnlikelyScore as for a slip, and also for the tiny scores of somebody who only tries the page out."""
    question_scores(rules, scores)
    if max(scores) < _LEAST_WINNING_SCORE:
        raise UnlikelyScore(max(scores), impossible=False)


class ResultsWaiting(Question):
    """Sent `results` wait, and would change what a call does. Make it again with `waiting` as "accept" or "ignore".

    They can be accepted in this way only if none of them raises a doubt.
    """

    def __init__(self, results: Sequence[Waiting], *, can_accept: bool = True) -> None:
        self.results = results
        count = ngettext(
            "{count} result from a phone is waiting.", "{count} results from phones are waiting.", len(results)
        )
        doubtful = [result for result in results if result.doubts]
        in_order = [*doubtful, *(result for result in results if not result.doubts)]
        named = [" ".join([f"{result.text}.", *result.doubts]) for result in in_order[:_MOST_NAMED]]
        choices = [Choice(_("Go on without what is waiting"), {"waiting": "ignore"})]
        if can_accept and not doubtful:
            choices.insert(0, Choice(_("First accept what is waiting"), {"waiting": "accept"}))
        remedy = Remedy("accept-waiting" if choices[1:] else "look-at-waiting")
        super().__init__(" ".join([count, *named, *["…"] * (len(results) > _MOST_NAMED)]), remedy, choices=choices)


def sent_by_tables(club: ClubFile, event: Event) -> Iterator[Sent]:
    """Yield what each table has sent, if its last result still waits."""
    by_players: dict[tuple[int, frozenset[int]], list[SentSlip]] = defaultdict(list)
    for slip in sent_slips.unsettled_slips(club.db, club.tournament or 0):
        if slip.scores.keys() <= event.players.keys():
            by_players[slip.round, frozenset(slip.scores)].append(slip)
    entered = slips_by_player(event) if by_players else {}
    for (round_, players), slips in by_players.items():
        seat = event.seats.get((round_, min(players)))
        if not (isinstance(seat, Table) and set(seat.playing) <= players <= set(seat.players)):
            yield Sent(slips, None)
        elif still_waits(slips[-1], seat, entered.get((round_, min(players)), [])):
            yield Sent(slips, seat)


def still_waits(slip: SentSlip, table: Table, entered: Sequence[Result]) -> bool:
    """Return whether a table's last sent result needs a decision. `entered` are the slips that the table has had.

    It needs none if the same scores are, or once were, the table's result.
    """
    if slip.settled:
        return False
    return bool(slip.correction) or (slip.scores != table.scores and not superseded(table, slip.scores, entered))


def waiting_results(
    club: ClubFile, event: Event, *, players: Iterable[int] | None = None, rounds: Container[int] | None = None
) -> list[Waiting]:
    """Return the waiting results by round and table: all of them, or those of some players or some rounds."""
    wanted = set(event.players if players is None else players)
    found = [
        as_waiting(club, event, sent)
        for sent in sent_by_tables(club, event)
        if not wanted.isdisjoint(sent.slips[-1].scores) and (rounds is None or sent.slips[-1].round in rounds)
    ]
    return sorted(found, key=lambda result: (result.round, result.table or 0))


def settle(club: ClubFile, sent: Sent, settlement: Settlement) -> None:
    """Store the decision on the last of a table's results, which has taken the place of its earlier ones."""
    for slip in sent.slips:
        sent_slips.settle(club.db, slip.number, settlement if slip is sent.slips[-1] else "rejected")


def accept_without_doubts(club: ClubFile, seen: Container[int] | None) -> list[Notice]:
    """Accept, as one step, the results that raise no doubt: all of them, or those whose numbers were `seen`."""
    with amending(club) as event:
        accepted, entries, notices, left_waiting = [], [], [], []
        for sent in sent_by_tables(club, event):
            waiting = as_waiting(club, event, sent)
            if seen is not None and waiting.number not in seen:
                continue
            if sent.table and not waiting.doubts:
                settle(club, sent, "accepted")
                accepted.append(sent.table)
                entries.append(Result(sent.table.round, sent.table.playing, tuple(waiting.scores.values())))
                notices.append(Notice("stored", waiting.text))
            else:
                said = [_("Still waiting: {result}.", result=waiting.text), *waiting.doubts]
                left_waiting.append(Notice("finding", " ".join(said)))
        if entries:
            enter(club, event, entries)
        return [*notices, *on_new_slips(club, event, accepted), *left_waiting, *finalist_notices(club, event)]


def deal_with_waiting(
    club: ClubFile,
    answer: WaitingAnswer | None,
    *,
    players: Callable[[Event], Iterable[int] | None] = lambda _event: None,
    rounds: Container[int] | None = None,
) -> list[Notice]:
    """Accept or ignore the waiting results that a call depends on, as `answer` says, or raise ResultsWaiting."""
    if not sent_slips.unsettled_slips(club.db, club.tournament or 0):
        return []
    event = current_event(club)
    waiting = waiting_results(club, event, players=players(event), rounds=rounds)
    if not waiting:
        return []
    if answer == "ignore" or event.closed:
        message = ngettext(
            "{count} result from a phone is left out.", "{count} results from phones are left out.", len(waiting)
        )
        return [Notice("provisional", message, Remedy("list-waiting"))]
    if answer is None or any(result.doubts for result in waiting):
        raise ResultsWaiting(waiting)
    return accept_without_doubts(club, {result.number for result in waiting})


def as_waiting(club: ClubFile, event: Event, sent: Sent) -> Waiting:
    """Return the last result that a table sent, with the doubts about it."""
    latest, table = sent.slips[-1], sent.table
    players = [player for player in table.players if player in latest.scores] if table else list(latest.scores)
    scores = {event.players[player].name: latest.scores[player] for player in players}
    doubts = list(dict.fromkeys(_doubts(club, event, sent, players)))
    return Waiting(latest.number, latest.round, table.number if table else None, scores, latest.at, doubts)


def _doubts(club: ClubFile, event: Event, sent: Sent, players: Sequence[int]) -> Iterator[str]:
    def in_words(scores: Mapping[int, int]) -> str:
        return scoreline(event.names(players), [scores.get(player) for player in players])

    table, (*earlier, latest) = sent.table, sent.slips
    if correction := latest.correction:
        if reason := why_outdated(club.db, correction, table):
            yield reason
        elif table:
            changed = _("The table has corrected its game after the round. The result so far is {scores}.")
            reopened = _(
                "The table has reopened its game after the round, and not ended it. The result so far is {scores}."
            )
            yield (changed if correction.finishes else reopened).format(scores=in_words(table.official))
        return
    for slip in earlier:
        if slip.scores != latest.scores:
            yield _("The table also sent {scores}.", scores=in_words(slip.scores))
    if table is None:
        yield _("These players are no longer paired. If they did play, seat them together again. If not, reject it.")
    elif forfeited := event.names(table.forfeited.intersection(players)):
        yield _("The table has a forfeit by {names} already.", names=", ".join(forfeited))
    elif table.slip:
        yield _("The table has the result {scores} already.", scores=in_words(table.slip))
    elif table.recorded and table.recorded.finished:
        yield _("The recorded game gives {scores}.", scores=in_words(table.recorded.official))
    elif table.recorded and any(table.recorded.official.values()) and table.recorded.official != latest.scores:
        yield _("The recorded game is not ended, and so far gives {scores}.", scores=in_words(table.recorded.official))
    try:
        question_sent_scores(event.tournament.rules, list(latest.scores.values()))
    except UnlikelyScore as unlikely:
        yield unlikely.message
