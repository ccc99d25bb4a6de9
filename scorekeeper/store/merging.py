"""Taking in games and tournaments from elsewhere, so that nothing is added twice and nothing is lost.

What counts afterwards depends only on what has been merged, and never on the order of the merges.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal
from uuid import uuid4

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.record import Game
from scorekeeper.game.versions import still_to_add
from scorekeeper.store import games, tournament_cache, tournaments
from scorekeeper.store.sqlite_file import SqliteFile
from scorekeeper.store.summaries import Summary, known_marks
from scorekeeper.tournament.entries import Tournament

Arrival = tuple[Game, Summary]
"""A game from elsewhere, with the summary of its replay."""


class Merged(Struct, frozen=True):
    """What became of a game or a tournament, and its number here."""

    how: Literal["added", "known", "extended"]
    number: int


def in_runs(db: SqliteFile, arrivals: Sequence[Arrival]) -> Iterator[tuple[bool, list[int]]]:
    """Group the indexes of the arrivals in runs, each with whether its games are strangers.

    A stranger has nothing in common with a stored game or an earlier arrival, so a run of them can be added at once.
    """
    taken = known_marks(db, [mark for _game, summary in arrivals for mark in summary.marks])
    strange = []
    for game, summary in arrivals:
        strange.append(taken.isdisjoint(summary.marks) and games.number_of(db, game.id) is None)
        taken.update(summary.marks)
    for are_strangers, run in groupby(range(len(arrivals)), key=strange.__getitem__):
        yield are_strangers, list(run)


def merge_game(db: SqliteFile, game: Game) -> Merged:
    """Join a record to the stored one that it agrees with. One that contradicts them all is kept beside them."""
    with db.writing():
        stored = {number: games.load_game(db, number) for number in games.versions(db, game)}
        if not stored:
            return Merged("added", games.add_record(db, game))
        family = next(iter(stored.values())).family
        additions = {number: still_to_add(ours, game) for number, ours in stored.items()}
        agreeing = {number: entries for number, entries in additions.items() if entries is not None}
        if agreeing:
            number = min(agreeing, key=lambda number: len(agreeing[number]))
            if agreeing[number]:
                games.extend_game(db, number, stored[number], *agreeing[number])
        else:
            own_id = str(uuid4()) if games.number_of(db, game.id) else game.id
            number = games.add_record(db, replace(game, id=own_id, version_of=family, decisions=()))
        decided = games.add_decisions(db, number, game.decisions)
        if not agreeing:
            return Merged("added", number)
        return Merged("extended" if agreeing[number] or decided else "known", number)


def add_tournament(db: SqliteFile, tournament: Tournament) -> int:
    """Store a new tournament, and give its number. Raises Illegal if its log does not begin with its settings."""
    with db.writing():
        # The earlier ones are cached now, so that no later command has to replay many of them at once.
        tournament_cache.fill(db)
        return tournaments.add_tournament(db, tournament)


def merge_tournament(db: SqliteFile, tournament: Tournament) -> Merged:
    """The union of its steps and those of the stored tournament with its id."""
    with db.writing():
        if (number := tournaments.number_of(db, tournament.id)) is None:
            return Merged("added", add_tournament(db, tournament))
        ours = tournaments.load_tournament(db, number)
        known = {entry.step for entry in ours.log}
        if missing := [entry for entry in tournament.log if entry.step not in known]:
            tournaments.add_steps(db, number, ours, missing)
        return Merged("extended" if missing else "known", number)
