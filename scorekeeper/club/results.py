"""The results desk: slips, byes, forfeits and penalties."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.club.amending import amend, amending, current_event, enter, refuse_if_closed
from scorekeeper.club.club import Club
from scorekeeper.club.days import day_of
from scorekeeper.club.deciding import slip_beside_record
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Illegal, Question, Remedy
from scorekeeper.formats.typed.slips import TypedSlip, read_slip
from scorekeeper.game.decisions import Void
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import tidy
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import games
from scorekeeper.tournament import results
from scorekeeper.tournament.entries import ByeKind, Entry, Penalty, Result
from scorekeeper.tournament.hall import Event, Table

_CORRECTED_WITHIN = timedelta(days=1)


class UnlikelyScore(Question):
    """A score that looks like a typing mistake. If it is right, enter it again as `confirmed`."""

    def __init__(self, score: int, *, impossible: bool) -> None:
        self.score, self.impossible = score, impossible
        far, odd = _("{score} is too far from any real score."), _("{score} is an unlikely score.")
        super().__init__((far if impossible else odd).format(score=score), Remedy("confirm"))

    @property
    def notice(self) -> Notice:
        """What to say when the score has been stored without asking."""
        message = _("{score} is an unlikely score. If it is wrong, enter the result again.", score=self.score)
        return Notice("unlikely-score", message)


class OldResult(Question):
    """A slip for players whose table got its result days ago. Name the `round`, or enter a casual game."""

    def __init__(self, message: str, round_: int) -> None:
        self.round = round_
        super().__init__(message, Remedy("round-or-casual", round_))


class TablesOut(Struct, frozen=True):
    """The tables of a round that have no result yet."""

    round: int
    tables: list[int]


def question_scores(rules: RuleSet, scores: Sequence[int]) -> None:
    """Raises UnlikelyScore for the first score that looks wrong."""
    if impossible := results.impossible(rules, scores):
        raise UnlikelyScore(impossible[0], impossible=True)
    if implausible := results.implausible(rules, scores):
        raise UnlikelyScore(implausible[0], impossible=False)


class Results:
    """A call about a round that is not named is about the one being played."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def enter(
        self, slip: str | Mapping[str, int], round_: int | None = None, *, confirmed: bool = False
    ) -> list[Notice]:
        """Store a signed result, or correct one: scores by name, or text such as "Anna 412 Ben 377" or "3 412 377".

        Raises Illegal if the players are not paired, and UnlikelyScore unless `confirmed`. With no round named,
        it raises WhichRound if a table's number is open twice, and OldResult for a result of another day.
        """
        typed = _typed(slip)
        if len(typed.scores) < 2:
            raise Illegal(_("A game needs two to four players."))
        with amending(self._club) as event:
            refuse_if_closed(self._club, event)
            table, players = _table_of_slip(event, typed, round_)
            if len(typed.scores) != len(players):
                raise Illegal(_("A result needs one score for each player."))
            if not confirmed:
                question_scores(event.tournament.rules, typed.scores)
            scores = dict(zip(players, typed.scores))
            if round_ is None and table.scores not in (None, scores):
                _question_old_result(self._club, event, table)
            enter(self._club, event, [Result(table.round, tuple(players), tuple(typed.scores))])
            off_the_table = _games_off_the_table(self._club, table, is_news=table.scores != scores)
            return [*_on_slip(event, table, scores), *off_the_table]

    def casual(
        self,
        slip: str | Mapping[str, int],
        day: date | None = None,
        *,
        confirmed: bool = False,
        new: bool = False,
        corrects: bool = False,
    ) -> list[Notice]:
        """Store a result for the ladder, played today unless `day` is given. A whole word of a known name is enough.

        Raises UnlikelyScore unless `confirmed`, and PerhapsKnown unless the game and its names are said to be `new`.
        One that `corrects` a game of these players on that day takes its place, and raises Illegal if there is none.
        """
        from scorekeeper.club.casual import enter_casual

        day = day or date.today()
        return enter_casual(self._club, _typed(slip), day, confirmed=confirmed, new=new, corrects=corrects)

    def tables_out(self, round_: int | None = None) -> TablesOut:
        """Raises Illegal if the round has not been paired."""
        event = current_event(self._club)
        round_ = results.paired_round(event, round_ or event.current_round)
        return TablesOut(round_, [table.number for table in event.in_round(round_) if table.is_out])

    def bye(
        self, name: str, round_: int | None = None, *, kind: ByeKind = "bye", spread: int | None = None
    ) -> list[Notice]:
        """Give a bye in the round named, or in the next to be paired. Raises Illegal if the player has a table."""

        def unplayed(event: Event) -> list[Entry]:
            return results.unplayed(event, event.find(name), round_ or event.last_paired + 1, kind, spread)

        return amend(self._club, unplayed)

    def forfeit(self, name: str, round_: int | None = None) -> list[Notice]:
        """Record that a player did not play. Raises Illegal if they have no open game and no round is named."""
        return amend(self._club, lambda event: results.forfeit(event, event.find(name), round_))

    def penalty(self, name: str, spread: int, reason: str = "", round_: int | None = None) -> list[Notice]:
        """Change a player's spread. Raises Illegal if the round has not been paired."""

        def penalised(event: Event) -> list[Entry]:
            in_round = results.paired_round(event, round_ or event.current_round)
            return [Penalty(in_round, event.find(name), spread, tidy(reason))]

        return amend(self._club, penalised)


def _typed(slip: str | Mapping[str, int]) -> TypedSlip:
    return read_slip(slip) if isinstance(slip, str) else TypedSlip(list(slip.values()), list(slip))


def _table_of_slip(event: Event, slip: TypedSlip, round_: int | None) -> tuple[Table, Sequence[int]]:
    """The table, and its players in the order of the slip's scores."""
    if slip.table is not None:
        table = results.numbered_table(event, slip.table, round_)
        return table, table.playing
    players = results.named_players(event, slip.names)
    return results.table_of(event, players, round_), players


def _on_slip(event: Event, table: Table, scores: Mapping[int, int]) -> Iterator[Notice]:
    """`table` is as it was before the slip."""

    def in_words(by_player: Mapping[int, int]) -> str:
        return scoreline(event.names(by_player), list(by_player.values()))

    where = {"round": table.round, "table": table.number}
    yield Notice("stored", _("Round {round}, table {table}: {scores}", scores=in_words(scores), **where))
    if table.slip:
        yield Notice("replaced", _("This replaces {scores}.", scores=in_words(table.slip)))
    yield from slip_beside_record(event, replace(table, slip=dict(scores)))


def _question_old_result(club: Club, event: Event, table: Table) -> None:
    """A tournament that nobody closed must not take a later club game for a correction."""
    entered_at = table.slip_entry.at if table.slip_entry else None
    if entered_at is None and table.recorded:
        entered_at = games.load_game(club.db, table.recorded.game).log[-1].at
    entered, scores = day_of(entered_at), table.scores or {}
    if entered and date.today() - entered > _CORRECTED_WITHIN:
        message = _("{name} has had the result {scores} since {date}.")
        old = scoreline(event.names(scores), list(scores.values()))
        raise OldResult(message.format(name=event.settings.name, scores=old, date=entered), table.round)


def _games_off_the_table(club: Club, table: Table, *, is_news: bool) -> Iterator[Notice]:
    """A casual game between the same players is probably this table's. A typed result with its scores surely is."""
    if table.recorded or not (table.paired_at and games.has_casual_games_since(club.db, table.paired_at[:10])):
        return
    from scorekeeper.club.doubles import doubles

    found = doubles(club, club.tournament)
    own = [each for each in found if each.table and _seats(each.table) == _seats(table)]
    same = next((each.game.number for each in own if each.has_its_scores and not each.game.turns), None)
    if same and is_news:
        games.decide(club.db, same, Void())
        message = _("Game {number} is the same game, and is set aside.", number=same)
        yield Notice("replaced", message, Remedy("prefer-game", same))
    else:
        yield from (each.notice for each in own)


def _seats(table: Table) -> object:
    return table.round, table.players, table.paired_at
