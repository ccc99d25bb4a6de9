"""Stored games and tournaments, put together as the commands need them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache

from msgspec.structs import replace

from scorekeeper.audit.findings import Audited, audited
from scorekeeper.cli.app import App
from scorekeeper.formats.reports.tables import Season
from scorekeeper.game.record import Game
from scorekeeper.language import _
from scorekeeper.store import games, index, tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.word_lists import find_lexicon
from scorekeeper.tournament.entries import Entry
from scorekeeper.tournament.event import Event, Table
from scorekeeper.tournament.history import in_words
from scorekeeper.tournament.meetings import Meeting, meetings_of
from scorekeeper.tournament.prizes import Feats
from scorekeeper.tournament.ratings import new_ratings
from scorekeeper.tournament.standings import ladder, standings


def current_event(app: App) -> Event:
    return tournaments.load_event(app.db, app.tournament or 0)


def enter(app: App, event: Event, entries: Sequence[Entry]) -> None:
    tournaments.extend_tournament(app.db, event.tournament, entries)


def entered(event: Event, entries: Sequence[Entry]) -> str:
    """New entries in words."""
    return "\n".join(list(in_words(event.tournament.plus(*entries)))[-len(entries) :])


@contextmanager
def amending(app: App) -> Iterator[Event]:
    """The tournament, held still so that two directors cannot work from the same state."""
    with app.db.writing() if app.tournament else nullcontext():
        yield current_event(app)


def event_of(db: Database, game: Game) -> Event | None:
    number = tournaments.number_of(db, game.seating.tournament) if game.seating else None
    return tournaments.load_event(db, number) if number else None


def table_of_game(event: Event | None, game: Game, number: int) -> Table | None:
    seat = event.seats.get((game.seating.round, game.seating.players[0])) if event and game.seating else None
    return seat if isinstance(seat, Table) and seat.recorded and seat.recorded.game == number else None


def audited_games(db: Database, numbers: Iterable[int]) -> Iterator[Audited]:
    """Each with its word list, and in a tournament with its slip and the players' present names."""
    lexicon = cache(lambda used: find_lexicon(db, used.name, used.hash))
    events: dict[str | None, Event | None] = {}
    for number in numbers:
        game, slip = games.load_game(db, number), None
        if (key := game.seating.tournament if game.seating else None) not in events:
            events[key] = event_of(db, game)
        if (event := events[key]) and game.seating and (table := table_of_game(event, game, number)):
            slip = table.slip and [table.slip[player] for player in game.seating.players]
            game = replace(game, players=tuple(event.names(game.seating.players)))
        yield audited(game, lexicon(game.word_list) if game.word_list else None, slip or None, number)


def season(app: App, *, whole_file: bool = False, after_round: int | None = None) -> Season:
    """The tournament, or the ladder if there is none."""
    if app.tournament and not whole_file:
        event = current_event(app)
        meetings = [m for m in meetings_of(event) if after_round is None or (m.round or 0) <= after_round]
        feats = _feats(games.summaries(app.db, event.tournament.id), meetings, {event.tournament.id: event})
        return Season(
            event.settings.name, event, standings(event, after_round), new_ratings(event, after_round), meetings, feats
        )
    every = [tournaments.load_event(app.db, number) for number in index.tournament_names(app.db)]
    events = {event.tournament.id: event for event in every if not event.tournament.version_of}
    meetings = [meeting for event in events.values() for meeting in meetings_of(event)]
    summaries = games.summaries(app.db)
    at_tables = {(e.tournament.id, t.round, frozenset(t.players)) for e in events.values() for t in e.tables}
    seated = {meeting.game for meeting in meetings}
    for game in summaries:
        seating = game.tournament and (game.tournament, game.round, frozenset(score.player for score in game.scores))
        if game.counts and game.number not in seated and seating not in at_tables:
            scores = [score.official for score in game.scores] if game.finished else None
            meetings.append(Meeting([score.name for score in game.scores], scores, game.number, game.started))
    rows = ladder(dict(zip(meeting.names, meeting.scores)) for meeting in meetings if meeting.scores)
    return Season(_("Club ladder"), None, rows, {}, meetings, _feats(summaries, meetings, events))


def _feats(summaries: Sequence[games.Summary], meetings: Sequence[Meeting], events: dict[str, Event]) -> list[Feats]:
    counted = {meeting.game for meeting in meetings}

    def name(game: games.Summary, score: games.Score) -> str:
        event = events.get(game.tournament or "")
        known = event is not None and score.player is not None and score.player < len(event.players)
        return event.names([score.player or 0])[0] if event and known else score.name

    return [
        Feats(name(game, score), score.best_word, score.best_points, score.full_racks)
        for game in summaries
        if game.number in counted
        for score in game.scores
    ]


def slips(db: Database) -> dict[int, dict[int, int]]:
    """The signed scores of the games that were recorded at tables, by game and player."""
    events = (tournaments.load_event(db, number) for number in index.tournament_names(db))
    own = (table for event in events if not event.tournament.version_of for table in event.tables)
    return {table.recorded.game: table.slip for table in own if table.recorded and table.slip}
