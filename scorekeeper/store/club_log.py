"""The log of what a club has decided for its whole file."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from scorekeeper.store import logs
from scorekeeper.store.sqlite_file import SqliteFile, now
from scorekeeper.tournament.club_entries import ClubEntry, LadderOrder, OrderLadder, RatingList
from scorekeeper.tournament.entries import TakeBack

E = TypeVar("E", RatingList, OrderLadder)


def latest(db: SqliteFile, kind: type[E]) -> E | None:
    """Return the entry of this kind that holds, if there is one. Raises StoreError if it is damaged."""
    sql = (
        "SELECT json FROM club_entries WHERE kind = :kind AND step NOT IN "
        "(SELECT json_extract(json, '$.target') FROM club_entries WHERE kind = :take_back) ORDER BY step DESC LIMIT 1"
    )
    text = db.value(sql, {"kind": _tag(kind), "take_back": _tag(TakeBack)})
    return _decoded(db, text, kind) if text else None


def ladder_order(db: SqliteFile) -> LadderOrder:
    """Return the order that the club has chosen for its ladder, or else the usual one."""
    return chosen.order if (chosen := latest(db, OrderLadder)) else LadderOrder()


def entries(db: SqliteFile) -> list[ClubEntry]:
    """Return the whole log, the oldest entry first. Raises StoreError if it is damaged."""
    return [_decoded(db, text, ClubEntry) for text in db.values("SELECT json FROM club_entries ORDER BY step")]


def append(db: SqliteFile, entry: ClubEntry) -> None:
    """Store an entry as a new step. Raises Unreadable if one of its values is out of range."""
    entry = logs.storable(entry, ClubEntry)
    with db.writing():
        step = logs.next_step(db.value("SELECT max(step) FROM club_entries"))
        add_entries(db, [replace(entry, step=step, at=now())])


def add_entries(db: SqliteFile, arriving: Iterable[ClubEntry]) -> None:
    """Store entries as they are. Those that the file has already are skipped."""
    with db.writing() as writer:
        rows = ({"step": each.step, "kind": _tag(type(each)), "json": logs.as_json(each)} for each in arriving)
        writer.table("club_entries").insert_all(rows, ignore=True)


def _tag(kind: type[ClubEntry]) -> str:
    return str(kind.__struct_config__.tag)


def _decoded(db: SqliteFile, text: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise db.damaged() from error
