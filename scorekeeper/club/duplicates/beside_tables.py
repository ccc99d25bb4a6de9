"""Casual games between players who are paired in the tournament, which may be their table's game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.comparison import Comparison, compare
from scorekeeper.club.duplicates.count_once import Doubt
from scorekeeper.club.duplicates.duplicates import notices_on_doubts
from scorekeeper.club.duplicates.facts import AtTable, GameFacts
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.store import duplicate_answers, games, members, tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.summaries import Summary
from scorekeeper.tournament.meetings import results_of
from scorekeeper.tournament.members import is_part_of, name_words
from scorekeeper.tournament.state import Event, Table


def casual_games_at(db: Database, event: Event, tables: Sequence[Table]) -> list[tuple[Table, Summary]]:
    """Return the casual games of the players of these tables, each with the table. A part of a name is enough."""
    by_players: dict[frozenset[int | None], list[Table]] = defaultdict(list)
    for table in tables:
        if table.recorded is None:
            by_players[frozenset(table.playing)].append(table)
    seated = {player for players in by_players for player in players}
    numbers = {name: _player(event, name) for name in (members.casual_names(db) if seated else ())}
    names = [name for name, number in numbers.items() if number in seated]
    found = []
    for game in games.casual_games_of(db, names) if names else ():
        players = [numbers[score.name] for score in game.scores if score.name in numbers]
        if game.counts and len(set(players)) == len(game.scores):
            found += [(table, game) for table in by_players.get(frozenset(players), ())]
    return found


def _player(event: Event, name: str) -> int | None:
    """The one player whom a name can mean. `Event.find` would be slow, because it looks for near names to suggest."""
    if (number := event.numbers.get(folded(name))) is not None:
        return number
    words = name_words(name)
    fitting = [number for number, player in event.players.items() if words & name_words(player.name)]
    fitting = [number for number in fitting if is_part_of(name, event.players[number].name)]
    return fitting[0] if len(fitting) == 1 else None


def recorded_off_their_tables(db: Database, event: Event, tables: Sequence[Table]) -> list[tuple[Table, int, Notice]]:
    """Return each game that paired players recorded without naming their table: the table, its number, a notice."""
    found = []
    for table, game in casual_games_at(db, event, tables):
        if game.turns and _is_since_the_pairing(db, game, table) and not _has_the_result_of(event, table, game):
            message = _(
                "Game {number} was recorded between the same players, but not at their table.", number=game.number
            )
            found.append((table, game.number, Notice("finding", message, Remedy("attach-game", game.number))))
    return found


def _has_the_result_of(event: Event, table: Table, game: Summary) -> bool:
    """Whether the ladder counts the game as this table's already."""
    scores = {event.players[player].name: score for player, score in (table.scores or {}).items()}
    return game.finished and scores == {score.name: score.official for score in game.scores}


def _is_since_the_pairing(db: Database, game: Summary, table: Table) -> bool:
    """Whether a game was stored after its players were paired, and is not dated before that."""
    if table.paired_at is None or (game.started or table.paired_at)[:10] < table.paired_at[:10]:
        return False
    log = games.load_game(db, game.number).log
    begun = log[0].at if log else game.started
    return begun is not None and datetime.fromisoformat(begun) >= datetime.fromisoformat(table.paired_at)


def on_new_slips(club: ClubFile, before: Event, tables: Sequence[Table]) -> Iterator[Notice]:
    """Compare the slips that these tables have just got with their players' casual games, and say what came of it.

    `before` is the tournament without the slips. A result that was typed as casual since the pairing, with just the
    slip's scores, is that table's game from now on.
    """
    db, tournament = club.db, club.tournament or 0
    if not casual_games_at(db, before, tables):
        return
    event = tournaments.load_event(db, tournament)
    tables = [seat for table in tables if isinstance(seat := event.seats[table.round, table.players[0]], Table)]
    off_their_tables = {game: notice for _table, game, notice in recorded_off_their_tables(db, event, tables)}
    yield from off_their_tables.values()
    finder, results = Ledger(db).facts, results_of(event)
    by_seat = {(table.round, table.players): table for table in results.tables}
    answered = {frozenset((answer.one, answer.other)) for answer in duplicate_answers.answers(db)}
    doubts, joined = [], set[object]()
    for table, game in casual_games_at(db, event, tables):
        slip = finder.of_table(AtTable(tournament, results, by_seat[table.round, table.playing]))
        casual = finder.of_game(game)
        comparison = compare(slip, casual)
        if game.number in off_their_tables or frozenset((slip.key, casual.key)) in answered:
            continue
        is_its_result = comparison is Comparison.REPEATED_RESULT and _is_since_the_pairing(db, game, table)
        if is_its_result and joined.isdisjoint((slip.key, casual.key)):
            joined |= {slip.key, casual.key}
            yield _counted_with(db, slip, casual)
        elif comparison.verdict == "perhaps":
            doubts.append(Doubt(slip, casual, comparison))
    yield from notices_on_doubts(doubts)


def _counted_with(db: Database, slip: GameFacts, casual: GameFacts) -> Notice:
    duplicate_answers.answer(db, [(slip.key, casual.key)], same=True)
    return Notice("replaced", _("Game {number} is the same game, and counts once.", number=casual.reference))
