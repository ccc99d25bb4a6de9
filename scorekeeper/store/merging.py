"""Taking in games and tournaments from elsewhere, so that nothing is added twice and nothing is lost."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.record import Game
from scorekeeper.store import games, logs, tournaments
from scorekeeper.store.database import Database
from scorekeeper.tournament.entries import Tournament


class Merged(Struct, frozen=True):
    """`rival` is the number of the version that this one conflicts with."""

    how: Literal["added", "known", "extended"]
    number: int
    rival: int | None = None


def merge_game(db: Database, game: Game, digest: games.Digest) -> Merged:
    """A version that conflicts with the stored one is kept beside it, and does not count until it is preferred."""
    with db.writing():
        number = games.number_of(db, game.id)
        if number is None:
            rivals = games.other_versions(db, game) if game.seating and not game.version_of else []
            if rivals:
                # Another game was recorded at the same table.
                game, digest = (
                    replace(game, version_of=games.load_game(db, rivals[0]).id),
                    replace(digest, counts=False),
                )
            return Merged("added", games.add_game(db, game, digest)[0], next(iter(rivals), None))
        ours = games.load_game(db, number)
        place = logs.fork(ours.log, game.log)
        if place is None and (ours.players, ours.rules) == (game.players, game.rules):
            if len(game.log) <= len(ours.log):
                return Merged("known", number)
            games.extend_game(db, number, ours, *game.log[len(ours.log) :])
            return Merged("extended", number)
        parting = None if place is None else replace(game.log[place], at=None)
        rival = replace(game, id=logs.id_from(game.id, parting, game.players), version_of=game.version_of or game.id)
        merged = merge_game(db, rival, replace(digest, counts=False))
        return merged if merged.how == "known" else replace(merged, rival=number)


def merge_tournament(db: Database, tournament: Tournament) -> Merged:
    with db.writing():
        number = tournaments.number_of(db, tournament.id)
        if number is None:
            return Merged("added", tournaments.add_tournament(db, tournament))
        ours = tournaments.load_tournament(db, number)
        place = logs.fork(ours.log, tournament.log)
        if place is None and len(tournament.log) <= len(ours.log):
            return Merged("known", number)
        if place is None:
            tournaments.extend_tournament(db, ours, tournament.log[len(ours.log) :])
            return Merged("extended", number)
        rival_id = logs.id_from(tournament.id, replace(tournament.log[place], at=None))
        merged = merge_tournament(
            db, replace(tournament, id=rival_id, version_of=tournament.version_of or tournament.id)
        )
        return merged if merged.how == "known" else replace(merged, rival=number)
