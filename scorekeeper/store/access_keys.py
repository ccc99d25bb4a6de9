"""The keys to the hall's pages, each for one scope. They stay in this file, and no export holds them."""

import secrets
from collections.abc import Sequence

from scorekeeper.store.logs import as_json
from scorekeeper.store.sqlite_file import SqliteFile

_RANDOM_BYTES = 16


def keys_for(db: SqliteFile, scopes: Sequence[str]) -> list[str]:
    """Return the key for each scope. A scope that has no key gets one."""
    known = _known(db, scopes)
    if missing := [scope for scope in scopes if scope not in known]:
        with db.writing() as writer:
            rows = [{"scope": scope, "key": secrets.token_urlsafe(_RANDOM_BYTES)} for scope in missing]
            writer.table("keys").insert_all(rows, ignore=True)
            known = _known(db, scopes)
    return [known[scope] for scope in scopes]


def _known(db: SqliteFile, scopes: Sequence[str]) -> dict[str, str]:
    sql = "SELECT scope, key FROM keys WHERE scope IN (SELECT value FROM json_each(:scopes))"
    return {row["scope"]: row["key"] for row in db.rows(sql, {"scopes": as_json(scopes)})}


def scope_of(db: SqliteFile, key: str) -> str | None:
    """Return what a key gives access to, or None if the key is not known."""
    scope: str | None = db.value("SELECT scope FROM keys WHERE key = :key", {"key": key})
    return scope


def move_key(db: SqliteFile, scope: str, new_scope: str) -> None:
    """Let a key open another page from now on, unless that page has a key already."""
    with db.writing() as writer:
        sql = "UPDATE OR IGNORE keys SET scope = :new WHERE scope = :old"
        if writer.execute(sql, {"old": scope, "new": new_scope}).rowcount:
            writer.table("moved_keys").upsert({"scope": new_scope, "first_scope": first_scope(db, scope)}, pk="scope")


def first_scope(db: SqliteFile, scope: str) -> str:
    """Return the scope that a key had before it was moved to this one. Without a move, that is the same scope."""
    first: str | None = db.value("SELECT first_scope FROM moved_keys WHERE scope = :scope", {"scope": scope})
    return first or scope


def withdraw_keys(db: SqliteFile, scope: str | None = None) -> None:
    """Delete the key of one scope, or with None every key."""
    with db.writing() as writer:
        writer.table("keys").delete_where(":scope IS NULL OR scope = :scope", {"scope": scope})
