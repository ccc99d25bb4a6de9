"""Storing a spreadsheet of results. Any row at fault stops them all."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.club.amending import enter
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.club.results import UnlikelyScore
from scorekeeper.errors import Damaged, Illegal, Remedy, Unreadable, located
from scorekeeper.formats.spreadsheets.results import Slip
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import Game, seat_players
from scorekeeper.game.replay import replay
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import games, logs, tournaments
from scorekeeper.tournament import results
from scorekeeper.tournament.applying import apply
from scorekeeper.tournament.entries import Entry
from scorekeeper.tournament.hall import Event, Table


def store_results(slips: Sequence[Slip], rules: RuleSet, club: Club) -> Iterator[Notice]:
    """Raises Damaged, with every row at fault."""
    desk, faults = _Results(club, rules), []
    for slip in sorted(slips, key=lambda slip: slip.round or 0):
        try:
            desk.take(slip)
        except (Illegal, Unreadable) as error:
            faults.append(error.on_line(slip.line))
    if faults:
        raise Damaged(faults)
    for event, entries in desk.events.values():
        enter(club, event, entries)
    yield from desk.said
    yield Notice("stored", _("Rows read: {rows}. New or changed: {changed}.", rows=len(slips), changed=desk.changed))


class _Results:
    def __init__(self, club: Club, rules: RuleSet) -> None:
        self.club, self.rules, self.current = club, rules, club.tournament
        known = tournaments.tournament_names(club.db)
        self.numbers = {folded(known[number]): number for number in [*known, *filter(None, [self.current])]}
        self.events: dict[int, tuple[Event, list[Entry]]] = {}
        self.seen: Counter[object] = Counter()
        self.said: list[Notice] = []
        self.changed = 0

    def take(self, slip: Slip) -> None:
        if wrong := results.impossible(self.rules, slip.scores or ()):
            raise Illegal(_("{score} is too far from any real score.", score=wrong[0]))
        if number := self._tournament(slip):
            if number not in self.events:
                self.events[number] = tournaments.load_event(self.club.db, number), []
            self._at_table(slip, *self.events[number])
        elif slip.scores:
            self._casual(slip, seat_players(slip.names), slip.scores)

    def _tournament(self, slip: Slip) -> int | None:
        if not slip.tournament:
            return None if slip.game and slip.round is None else self.current
        if (number := self.numbers.get(folded(slip.tournament))) or self.club.named_tournament or not self.current:
            return number or self.current
        raise Illegal(_("There is no tournament {name}.", name=slip.tournament), Remedy("name-tournament"))

    def _at_table(self, slip: Slip, event: Event, log: list[Entry]) -> None:
        players = results.named_players(event, slip.names)
        round_ = slip.round or results.table_of(event, players).round
        entries = results.from_paper(event, players, slip.scores, round_)
        self.seen[key := (event.tournament.id, round_, frozenset(players))] += 1
        if entries and self.seen[key] > 1:
            raise Illegal(_("An earlier row has another result for this table."))
        seat = event.seats.get((round_, players[0]))
        table = seat if isinstance(seat, Table) else None
        if entries and table and slip.scores and results.superseded(event, table, dict(zip(players, slip.scores))):
            self._out_of_date(slip)
        elif entries:
            old = table and table.scores and scoreline(event.names(table.scores), list(table.scores.values()))
            for entry in entries:
                apply(event, entry)
            log += entries
            self._stored(_("Round {round}", round=round_), slip, event.names(players), old or None)

    def _casual(self, slip: Slip, names: tuple[str, ...], scores: Sequence[int]) -> None:
        """A signed result for a stored game, or else a game that has nothing but its result."""
        db, by_name = self.club.db, dict(zip(map(folded, names), scores))
        game = games.load_game(db, slip.game) if slip.game and slip.game in games.game_numbers(db) else None
        if game and slip.game and set(map(folded, game.players)) == by_name.keys():
            self._sign(slip, slip.game, game, tuple(by_name[folded(name)] for name in game.players))
        elif game and slip.date and (game.started or "").startswith(slip.date):
            raise Illegal(_("Game {number} is between {players}.", number=slip.game, players=", ".join(game.players)))
        else:
            self.seen[content := (slip.date, slip.round, *sorted(by_name.items()))] += 1
            game_id = logs.id_from(content, self.seen[content])
            if not games.number_of(db, game_id):
                game = Game(self.rules, names, (Signed(tuple(scores)),), game_id, slip.date, source="")
                self._stored(_("Game {number}", number=games.add_record(db, game)), slip, names, None)

    def _sign(self, slip: Slip, number: int, game: Game, scores: tuple[int, ...]) -> None:
        state = replay(game)
        if state.finished and tuple(state.official) == scores:
            return
        earlier = [entry.scores for entry in game.log if isinstance(entry, Signed)]
        if earlier and scores in [*earlier, tuple(state.totals), tuple(state.announced)]:
            self._out_of_date(slip)
            return
        games.extend_game(self.club.db, number, game, Signed(scores))
        old = scoreline(game.players, state.official) if state.finished else None
        self._stored(_("Game {number}", number=number), slip, slip.names, old)

    def _out_of_date(self, slip: Slip) -> None:
        """A sheet that was exported before a correction must not undo it."""
        self.said.append(
            Notice(
                "not-used",
                located(_("This result has been corrected since, and the correction stands."), line=slip.line),
            )
        )

    def _stored(self, where: str, slip: Slip, names: Sequence[str], old: str | None) -> None:
        self.changed += 1
        self.said.append(Notice("stored", f"{where}: {scoreline(names, slip.scores or [None] * len(names))}"))
        if old:
            self.said.append(Notice("replaced", _("This replaces {scores}.", scores=old)))
        for score in results.implausible(self.rules, slip.scores or ())[:1]:
            self.said.append(UnlikelyScore(score, impossible=False).notice)
