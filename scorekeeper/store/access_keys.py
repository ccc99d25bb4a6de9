"""The keys to the hall's pages. They stay in this file, and no export holds them."""

import secrets
from collections.abc import Sequence

from scorekeeper.store.logs import as_json
from scorekeeper.store.sqlite_file import SqliteFile

_RANDOM_BYTES = 16


def keys_for(db: SqliteFile, doors: Sequence[str]) -> list[str]:
    """The key to each door. A door that has none gets one."""
    known = _known(db, doors)
    if missing := [door for door in doors if door not in known]:
        with db.writing() as writer:
            rows = [{"door": door, "key": secrets.token_urlsafe(_RANDOM_BYTES)} for door in missing]
            writer.table("keys").insert_all(rows, ignore=True)
            known = _known(db, doors)
    return [known[door] for door in doors]


def _known(db: SqliteFile, doors: Sequence[str]) -> dict[str, str]:
    sql = "SELECT door, key FROM keys WHERE door IN (SELECT value FROM json_each(:doors))"
    return {row["door"]: row["key"] for row in db.rows(sql, {"doors": as_json(doors)})}


def door_of(db: SqliteFile, key: str) -> str | None:
    """Return what a key gives access to, or None if the key is not known."""
    door: str | None = db.value("SELECT door FROM keys WHERE key = :key", {"key": key})
    return door


def move_key(db: SqliteFile, door: str, new_door: str) -> None:
    """Let a key open another page from now on, unless that page has a key already."""
    with db.writing() as writer:
        writer.execute("UPDATE OR IGNORE keys SET door = :new WHERE door = :old", {"old": door, "new": new_door})


def withdraw_keys(db: SqliteFile, door: str | None = None) -> None:
    """The key to one door, or with None every key, opens nothing from now on."""
    with db.writing() as writer:
        writer.table("keys").delete_where(":door IS NULL OR door = :door", {"door": door})
