"""JSON that loses nothing: how games and tournaments travel between laptops."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import BinaryIO, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Unreadable
from scorekeeper.game import entries
from scorekeeper.game.record import Game, seat_players
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import Configure, Tournament

VERSION = 1


class Archive(Struct, forbid_unknown_fields=True):
    """Games and tournaments, each with its rules and its whole log."""

    format: Literal["scorekeeper"]
    version: int
    tournaments: list[Tournament]
    games: list[Game]


class _Label(Struct):
    format: object = None
    version: int = 0


def write_archive(out: BinaryIO, games: Iterable[Game], tournaments: Iterable[Tournament]) -> None:
    """A line for each, so that ten thousand games need not be in memory at once."""
    out.write(b'{"format": "scorekeeper", "version": %d' % VERSION)
    for key, records in ((b"tournaments", tournaments), (b"games", games)):
        out.write(b',\n"%s": [' % key)
        for index, record in enumerate(records):
            out.write((b",\n" if index else b"\n") + msgspec.json.encode(record))
        out.write(b"]")
    out.write(b"}\n")


def read_archive(text: str) -> Archive:
    try:
        label = msgspec.json.decode(text, type=_Label)
        if label.format != "scorekeeper":
            raise Unreadable(_("This JSON was not exported by scorekeeper."))
        if label.version > VERSION:
            raise Unreadable(_("It was written by a newer scorekeeper. Upgrade this one to read it."))
        archive = msgspec.json.decode(text, type=Archive)
        for tournament in archive.tournaments:
            _check_times(tournament.id, [entry.at for entry in tournament.log])
            for entry in tournament.log:
                if isinstance(entry, Configure) and entry.settings.date:
                    date.fromisoformat(entry.settings.date)
        # Games that share one rule set also share all that is worked out from it.
        shared: dict[bytes, RuleSet] = {}
        archive.games = [
            replace(g, rules=shared.setdefault(msgspec.json.encode(g.rules), g.rules)) for g in archive.games
        ]
        for game in archive.games:
            _check(game)
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise Unreadable(_("This JSON is damaged ({reason}).", reason=error)) from error
    return archive


def _check_times(record_id: str, times: Sequence[str | None]) -> None:
    if not record_id:
        raise ValueError("id")
    for time in filter(None, times):
        datetime.fromisoformat(time)


def _check(game: Game) -> None:
    """What the types cannot say: that squares, tiles and seats belong to this game."""
    _check_times(game.id, [game.started, *(entry.at for entry in game.log)])
    rules, seats = game.rules, len(seat_players(game.players))
    if game.seating and not len(game.seating.players) == len(set(game.seating.players)) == seats:
        raise ValueError("seating")
    for entry in _with_inner(game.log):
        tiles = getattr(entry, "tiles", None) or ()
        if isinstance(entry, entries.Play):
            fits = all(
                s in rules.board.kinds and tile.removesuffix(BLANK) in rules.tiles for s, tile in entry.tiles.items()
            )
        else:
            fits = all(tile in rules.tiles or tile == BLANK for tile in tiles)
        if isinstance(entry, entries.Swap):
            fits = entry.square in rules.board.kinds
        if not fits or (getattr(entry, "player", 0) or 0) >= seats:
            raise ValueError(msgspec.json.encode(entry).decode()[:200])


def _with_inner(log: Iterable[entries.Entry]) -> Iterator[entries.Entry]:
    for entry in log:
        yield entry.entry if isinstance(entry, entries.Fix | entries.Insert) else entry
