"""Taking in games and tournaments from elsewhere, so that nothing is added twice and nothing is lost."""

from collections.abc import Mapping, Sequence
from typing import Literal
from uuid import uuid4

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.entries import Entry, Logged, Prefer
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.store import games, tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.summaries import Summary, summarise
from scorekeeper.tournament.entries import Tournament


class Merged(Struct, frozen=True):
    """`rival` is the number of the version that this one conflicts with."""

    how: Literal["added", "known", "extended"]
    number: int
    rival: int | None = None


def merge_game(db: Database, game: Game, summary: Summary) -> Merged:
    """A version that conflicts with the stored one is kept beside it, and does not count until it is preferred."""
    with db.writing():
        numbers = games.versions(db, game)
        versions = {number: games.load_game(db, number) for number in numbers}
        alike = {
            n: ours.log for n, ours in versions.items() if (ours.players, ours.rules) == (game.players, game.rules)
        }
        if merged := _continued(alike, _moves(game.log)):
            if merged.how == "extended":
                stored = versions[merged.number]
                games.extend_game(db, merged.number, stored, *_moves(game.log)[len(stored.log) :])
            return merged
        # Another game that was recorded at the same table is a rival too.
        rival = next(iter(numbers or games.at_same_table(db, game)), None)
        if rival:
            first = games.load_game(db, rival)
            game_id = str(uuid4()) if games.number_of(db, game.id) else game.id
            game = replace(game, id=game_id, version_of=first.version_of or first.id)
            if replay(game).counts and any(replay(other).counts for other in (first, *versions.values())):
                game = game.plus(Prefer(False))
            summary = summarise(game, replay(game))
        return Merged("added", games.add_games(db, [(game, summary)])[0], rival)


def merge_tournament(db: Database, tournament: Tournament) -> Merged:
    with db.writing():
        versions = {number: tournaments.load_tournament(db, number) for number in tournaments.versions(db, tournament)}
        if merged := _continued({number: ours.log for number, ours in versions.items()}, tournament.log):
            if merged.how == "extended":
                stored = versions[merged.number]
                tournaments.extend_tournament(db, stored, tournament.log[len(stored.log) :])
            return merged
        if rival := tournaments.number_of(db, tournament.id):
            tournament = replace(tournament, id=str(uuid4()), version_of=tournament.version_of or tournament.id)
        return Merged("added", tournaments.add_tournament(db, tournament), rival)


def _moves(log: Sequence[Entry]) -> Sequence[Entry]:
    """Without a closing choice between versions, which is each director's own."""
    while log and isinstance(log[-1], Prefer):
        log = log[:-1]
    return log


def _continued(ours: Mapping[int, Sequence[Logged]], theirs: Sequence[Logged]) -> Merged | None:
    """The stored log that holds all of theirs, or else the longest that theirs runs on from."""
    agreeing = [number for number, log in ours.items() if all(map(_same, log, theirs))]
    if not agreeing:
        return None
    number = max(agreeing, key=lambda number: len(ours[number]))
    return Merged("known" if len(ours[number]) >= len(theirs) else "extended", number)


def _same(one: Logged, other: Logged) -> bool:
    return one == other or replace(one, at=None) == replace(other, at=None)
