"""Who may do what on the hall's pages.

A scope is what a key gives access to. Each has one key, which nobody can guess.
"""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from scorekeeper.club.club_file import ClubFile
from scorekeeper.store import access_keys
from scorekeeper.store.logs import as_json
from scorekeeper.tournament.state import Table


class DirectorScope(Struct, frozen=True, tag="director"):
    """Access to the director's page."""


class JudgeScope(Struct, frozen=True, tag="judge"):
    """Access to the word judge."""


class ClubScope(Struct, frozen=True, tag="club"):
    """Access to the page where casual games are started."""


class TableScope(Struct, frozen=True, tag="table"):
    """Access to the game of exactly these players in one round. It ends if their seats are changed."""

    tournament: int
    round: int
    players: tuple[int, ...]


class GameScope(Struct, frozen=True, tag="game"):
    """Access to one casual game."""

    game: int


Scope = DirectorScope | JudgeScope | ClubScope | TableScope | GameScope
_SCOPE = msgspec.json.Decoder(Scope)


def scope_of_table(tournament: int, table: Table) -> TableScope:
    """Return the scope of a table in the tournament of this number."""
    return TableScope(tournament, table.round, tuple(sorted(table.players)))


class Keys:
    """The access keys. A key is made when it is first asked for, and lasts until it is replaced."""

    def __init__(self, club: ClubFile) -> None:
        self._db = club.db

    def for_scopes(self, scopes: Sequence[Scope]) -> list[str]:
        """Return the key for each of these scopes."""
        return access_keys.keys_for(self._db, list(map(as_json, scopes)))

    def scope_of(self, key: str) -> Scope | None:
        """Return the scope of a key, or None if the key is not valid."""
        found = access_keys.scope_of(self._db, key) if key.isascii() else None
        return None if found is None else _SCOPE.decode(found)

    def move(self, scope: Scope, new_scope: Scope) -> None:
        """Let a key open another page from now on, unless that page has a key already."""
        access_keys.move_key(self._db, as_json(scope), as_json(new_scope))

    def first_scope(self, scope: Scope) -> Scope:
        """Return the scope that a key had before it was moved to this one. Without a move, that is the same scope."""
        return _SCOPE.decode(access_keys.first_scope(self._db, as_json(scope)))

    def replace(self, scope: Scope | None = None) -> None:
        """Withdraw the present key of one scope, or with None the keys of all scopes."""
        access_keys.withdraw_keys(self._db, None if scope is None else as_json(scope))
