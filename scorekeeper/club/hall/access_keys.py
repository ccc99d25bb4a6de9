"""Who may do what on the hall's pages: each door has one key, which nobody can guess."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from scorekeeper.club.club_file import ClubFile
from scorekeeper.store import access_keys
from scorekeeper.store.logs import as_json
from scorekeeper.tournament.state import Table


class DirectorDoor(Struct, frozen=True, tag="director"):
    """To the director's page."""


class JudgeDoor(Struct, frozen=True, tag="judge"):
    """To the word judge."""


class ClubDoor(Struct, frozen=True, tag="club"):
    """To the page where casual games are started."""


class TableDoor(Struct, frozen=True, tag="table"):
    """To the game of just these players in one round. If they are seated otherwise, it leads nowhere."""

    tournament: int
    round: int
    players: tuple[int, ...]


class GameDoor(Struct, frozen=True, tag="game"):
    """To one casual game."""

    game: int


Door = DirectorDoor | JudgeDoor | ClubDoor | TableDoor | GameDoor
_DOOR = msgspec.json.Decoder(Door)


def door_to(tournament: int, table: Table) -> TableDoor:
    """The door to a table of the tournament of this number."""
    return TableDoor(tournament, table.round, tuple(sorted(table.players)))


class Keys:
    """A key is made when it is first asked for, and lasts until it is replaced."""

    def __init__(self, club: ClubFile) -> None:
        self._db = club.db

    def to_each(self, doors: Sequence[Door]) -> list[str]:
        """The key to each of these doors."""
        return access_keys.keys_for(self._db, list(map(as_json, doors)))

    def opened_by(self, key: str) -> Door | None:
        """None for a key that opens nothing."""
        found = access_keys.door_of(self._db, key) if key.isascii() else None
        return None if found is None else _DOOR.decode(found)

    def move(self, door: Door, new_door: Door) -> None:
        """Let a key open another page from now on, unless that page has a key already."""
        access_keys.move_key(self._db, as_json(door), as_json(new_door))

    def replace(self, door: Door | None = None) -> None:
        """The present key to one door, or with None to every door, opens nothing from now on."""
        access_keys.withdraw_keys(self._db, None if door is None else as_json(door))
