"""JSON that loses nothing: how games and tournaments travel between laptops."""

import mmap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec
from msgspec import Raw, Struct

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.files import read_text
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


class _Outline(Struct):
    """An archive whose records are still bytes of the file."""

    format: object = None
    version: int = 0
    tournaments: list[Raw] = []
    games: list[Raw] = []


def write_archive(out: BinaryIO, games: Iterable[Game], tournaments: Iterable[Tournament]) -> None:
    """A line for each, so that ten thousand games need not be in memory at once."""
    out.write(b'{"format": "scorekeeper", "version": %d' % VERSION)
    for key, records in ((b"tournaments", tournaments), (b"games", games)):
        out.write(b',\n"%s": [' % key)
        for index, record in enumerate(records):
            out.write((b",\n" if index else b"\n") + msgspec.json.encode(record))
        out.write(b"]")
    out.write(b"}\n")


class OpenArchive:
    """An archive of any size, whose games are read one at a time. Whatever is read of it can raise Unreadable."""

    def __init__(self, data: bytes | mmap.mmap) -> None:
        with _reading():
            self._outline = msgspec.json.decode(data, type=_Outline)
        if self._outline.format != "scorekeeper":
            raise Unreadable(_("This JSON was not exported by scorekeeper."))
        if self._outline.version > VERSION:
            raise Unreadable(_("It was written by a newer scorekeeper. Upgrade this one to read it."))
        self.game_count = len(self._outline.games)
        self.tournaments = [_tournament(record) for record in self._outline.tournaments]

    def games(self) -> Iterator[Game]:
        """In the order of the file. They are read afresh each time."""
        return map(_game, self._outline.games)


def open_archive(path: Path) -> OpenArchive:
    """Raises Unreadable if the file is no archive, or a damaged one."""
    if not path.is_file() or path.stat().st_size <= limits.FILE_BYTES:
        return OpenArchive(read_text(path).encode())
    # Whatever was exported must come back, so a large archive stays on disk and has no limit.
    with path.open("rb") as file:
        return OpenArchive(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise Unreadable(_("This JSON is damaged ({reason}).", reason=error)) from error


def _tournament(record: Raw) -> Tournament:
    with _reading():
        tournament = msgspec.json.decode(record, type=Tournament)
        _check_times(tournament.id, [entry.at for entry in tournament.log])
        for entry in tournament.log:
            if isinstance(entry, Configure) and entry.settings.date:
                date.fromisoformat(entry.settings.date)
    return tournament


def _game(record: Raw) -> Game:
    with _reading():
        if len(record) > limits.FILE_BYTES:
            raise ValueError("size")
        fields = msgspec.json.decode(record, type=dict[str, Raw])
        rules = _rule_set(bytes(fields.pop("rules", b"null")))
        log = msgspec.json.decode(fields.pop("log", b"[]"), type=tuple[entries.Entry, ...])
        header = {key: msgspec.json.decode(value) for key, value in fields.items()}
        game = msgspec.convert(header | {"rules": rules, "log": log}, Game)
        _check_times(game.id, [game.started, *{entry.at for entry in game.log}])
        seats = len(seat_players(game.players))
        if game.seating and not len(game.seating.players) == len(set(game.seating.players)) == seats:
            raise ValueError("seating")
        for entry in game.log:
            if not belongs_to(game, entry):
                raise ValueError(msgspec.json.encode(entry).decode()[:200])
    return game


@lru_cache(maxsize=64)
def _rule_set(record: bytes) -> RuleSet:
    """Games that share one rule set also share all that is worked out from it."""
    return msgspec.json.decode(record, type=RuleSet)


def _check_times(record_id: str, times: Sequence[str | None]) -> None:
    if not record_id:
        raise ValueError("id")
    for time in filter(None, times):
        datetime.fromisoformat(time)


def belongs_to(game: Game, entry: entries.Entry) -> bool:
    """What the types cannot say: whether an entry's squares, tiles and seat are those of this game."""
    if isinstance(entry, entries.Fix | entries.Insert):
        return belongs_to(game, entry.entry)
    squares, letters = game.rules.board.kinds, game.rules.tiles
    if (getattr(entry, "player", None) or 0) >= len(game.players):
        return False
    if isinstance(entry, entries.Play):
        on_the_board = entry.tiles.keys() <= squares.keys()
        return on_the_board and all(tile.removesuffix(BLANK) in letters for tile in entry.tiles.values())
    if isinstance(entry, entries.Swap):
        return entry.square in squares
    return all(tile in letters or tile == BLANK for tile in getattr(entry, "tiles", None) or ())
