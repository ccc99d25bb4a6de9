"""Tournaments in the file, and which of them is current."""

from collections.abc import Sequence
from uuid import uuid4

import msgspec
from msgspec.structs import replace

from scorekeeper.errors import Remedy, ScorekeeperError, StoreError
from scorekeeper.language import _
from scorekeeper.store import logs
from scorekeeper.store.database import Database
from scorekeeper.store.games import summaries
from scorekeeper.tournament.entries import Entry, Tournament
from scorekeeper.tournament.event import Event, Recorded, play_through

_LOG = msgspec.json.Decoder(tuple[Entry, ...])


def add_tournament(db: Database, tournament: Tournament) -> int:
    with db.writing() as connection:
        row = tournament.id or str(uuid4()), logs.rule_set_id(db, tournament.rules), tournament.version_of
        sql = "INSERT INTO tournaments (id, rule_set, version_of) VALUES (?, ?, ?)"
        number = connection.execute(sql, row).lastrowid or 0
        _append(db, number, replace(tournament, log=()), tournament.log)
    return number


def extend_tournament(db: Database, tournament: Tournament, entries: Sequence[Entry]) -> None:
    """`tournament` is what the writer has seen."""
    with db.writing():
        _append(db, number_of(db, tournament.id) or 0, tournament, entries)


def _append(db: Database, number: int, tournament: Tournament, entries: Sequence[Entry]) -> None:
    # Playing the log through refuses whatever does not fit it.
    settings = play_through(tournament.plus(*entries)).settings
    with db.writing() as connection:
        logs.append(db, "tournament", number, len(tournament.log), logs.stamped(entries))
        connection.execute(
            "REPLACE INTO tournament_summaries VALUES (?, ?, ?)", [number, settings.name, settings.lexicon]
        )


def load_tournament(db: Database, number: int) -> Tournament:
    sql = "SELECT t.id, version_of, json FROM tournaments t JOIN rule_sets r ON r.id = rule_set WHERE number = ?"
    for tournament_id, version_of, rules in db.rows(sql, [number]):
        try:
            log = _LOG.decode(logs.log_json(db, "tournament", number))
            return Tournament(logs.rule_set(rules), log, tournament_id, version_of)
        except msgspec.DecodeError as error:
            raise StoreError(_("{file} is damaged. Go back to your latest backup.", file=db.path)) from error
    raise ScorekeeperError(_("There is no tournament yet."), Remedy("start-tournament"))


def load_event(db: Database, number: int) -> Event:
    tournament = load_tournament(db, number)
    games = [
        Recorded(
            game.number,
            game.round or 0,
            game.finished,
            {score.player or 0: score.official for score in game.scores},
            {score.player or 0: score.computed for score in game.scores},
        )
        for game in summaries(db, tournament.id)
        if game.counts
    ]
    return play_through(tournament, games)


def number_of(db: Database, tournament_id: str) -> int | None:
    number: int | None = db.value("SELECT number FROM tournaments WHERE id = ?", [tournament_id])
    return number


def versions(db: Database, tournament: Tournament) -> list[int]:
    sql = "SELECT number FROM tournaments WHERE id IN (?1, ?2) OR version_of = ?2 ORDER BY number"
    return [row[0] for row in db.rows(sql, [tournament.id, tournament.version_of or tournament.id])]


def make_current(db: Database, number: int) -> None:
    with db.writing() as connection:
        connection.execute("INSERT INTO tournament_choices (tournament) VALUES (?)", [number])
