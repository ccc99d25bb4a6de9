"""Stored games and tournaments, put together as the commands need them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache

from msgspec.structs import replace

from scorekeeper.audit.findings import Audited, audited
from scorekeeper.cli.app import App
from scorekeeper.formats.reports.lists import Season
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
from scorekeeper.tournament.versions import counting

AtTables = dict[int, tuple[Event, Table]]
"""By game number."""


def current_event(app: App) -> Event:
    return tournaments.load_event(app.db, app.tournament or 0)


def enter(app: App, event: Event, entries: Sequence[Entry]) -> None:
    tournaments.extend_tournament(app.db, event.tournament, entries)


@contextmanager
def amending(app: App) -> Iterator[Event]:
    """The tournament, held still so that two directors cannot work from the same state."""
    with app.db.writing() if app.tournament else nullcontext():
        yield current_event(app)


def amend(app: App, decide: Callable[[Event], Sequence[Entry]]) -> str:
    """Store the entries that `decide` makes of the tournament as it stands, and give them in words."""
    with amending(app) as event:
        entries = decide(event)
        enter(app, event, entries)
    return "\n".join(list(in_words(event.tournament.plus(*entries)))[-len(entries) :])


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
            signed = table.slip and table.recorded and table.recorded.official | table.slip
            slip = [signed[player] for player in game.seating.players] if signed else None
            game = replace(game, players=tuple(event.names(game.seating.players)))
        yield audited(game, lexicon(game.word_list) if game.word_list else None, slip, number)


def season(app: App, *, whole_file: bool = False, after_round: int | None = None) -> Season:
    """The tournament, or the ladder if there is none."""
    if app.tournament and not whole_file:
        event = current_event(app)
        meetings = [m for m in meetings_of(event) if after_round is None or (m.round or 0) <= after_round]
        feats = _feats(games.summaries(app.db, event.tournament.id), meetings, games_at_tables([event]))
        return Season(
            event.settings.name, event, standings(event, after_round), new_ratings(event, after_round), meetings, feats
        )
    every = every_event(app.db)
    meetings = [meeting for event in counting(every) for meeting in meetings_of(event)]
    summaries = games.summaries(app.db)
    at_tables = games_at_tables(every)
    for game in summaries:
        if game.counts and game.number not in at_tables:
            scores = [score.official for score in game.scores] if game.finished else None
            meetings.append(Meeting([score.name for score in game.scores], scores, game.number, game.started))
    rows = ladder(dict(zip(meeting.names, meeting.scores)) for meeting in meetings if meeting.scores)
    return Season(_("Club ladder"), None, rows, {}, meetings, _feats(summaries, meetings, at_tables))


def _feats(summaries: Sequence[games.Summary], meetings: Sequence[Meeting], at_tables: AtTables) -> list[Feats]:
    counted = {meeting.game for meeting in meetings}
    return [
        Feats(name, score.best_word, score.best_points, score.full_racks)
        for game in summaries
        if game.number in counted
        for (name, _official), score in zip(names_and_scores(game, at_tables), game.scores)
    ]


def every_event(db: Database) -> list[Event]:
    return [tournaments.load_event(db, number) for number in index.tournament_names(db)]


def games_at_tables(events: Iterable[Event]) -> AtTables:
    return {table.recorded.game: (event, table) for event in events for table in event.tables if table.recorded}


def names_and_scores(game: games.Summary, at_tables: AtTables) -> list[tuple[str, int]]:
    """A tournament knows the players' present names, and the slip that they signed."""
    if game.number not in at_tables:
        return [(score.name, score.official) for score in game.scores]
    event, table = at_tables[game.number]
    players = [score.player or 0 for score in game.scores]
    official = [(table.slip or {}).get(player, score.official) for player, score in zip(players, game.scores)]
    return list(zip(event.names(players), official))
