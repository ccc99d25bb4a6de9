"""What was answered to each request from a page, so that a request that is sent twice counts once."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import TypeVar

import msgspec

from scorekeeper.store.sqlite_file import SqliteFile, now

T = TypeVar("T")

_KEPT_FOR = timedelta(days=30)


def once(db: SqliteFile, request: str | None, work: Callable[[], T], kind: type[T]) -> T:
    """Do the work in one transaction and give its answer, or give the answer that this request had before.

    Work that raises leaves no receipt. With no `request` it is simply done.
    """
    with db.writing() as writer:
        if request is None:
            return work()
        if earlier := db.value("SELECT answer FROM receipts WHERE request = :request", {"request": request}):
            return msgspec.json.decode(earlier, type=kind)
        answer = work()
        writer.table("receipts").insert(
            {"request": request, "at": now(), "answer": msgspec.json.encode(answer).decode()}
        )
        return answer


def forget_old_receipts(db: SqliteFile) -> None:
    """Delete the receipts that are so old that no phone still waits for their answers."""
    with db.writing() as writer:
        writer.table("receipts").delete_where("at < :day", {"day": str(date.today() - _KEPT_FOR)})
