"""The user's answers to "Are these the same game?" in the file."""

from collections.abc import Iterable, Sequence

import msgspec

from scorekeeper.game.decisions import DuplicateAnswer
from scorekeeper.store import logs
from scorekeeper.store.sqlite_file import SqliteFile, now

_ANSWER = msgspec.json.Decoder(DuplicateAnswer)


def answers(db: SqliteFile) -> list[DuplicateAnswer]:
    """Return every answer, the oldest first. Raises StoreError if one is damaged."""
    try:
        return list(map(_ANSWER.decode, db.values("SELECT json FROM duplicate_answers ORDER BY step")))
    except (msgspec.DecodeError, TypeError) as error:
        raise db.damaged() from error


def answer(db: SqliteFile, pairs: Sequence[tuple[str, str]], *, same: bool) -> None:
    """Store that the two keys of each pair are one game, of which the first counts, or that they are two games."""
    if not pairs:
        return
    with db.writing():
        step, new = db.value("SELECT max(step) FROM duplicate_answers"), []
        for one, other in pairs:
            step = logs.next_step(step)
            new.append(DuplicateAnswer(one, other, same, step, now()))
        add_answers(db, new)


def add_answers(db: SqliteFile, arriving: Iterable[DuplicateAnswer]) -> None:
    """Store answers as they are. Those that the file has already are skipped."""
    with db.writing() as writer:
        rows = ({"step": each.step, "json": logs.as_json(each)} for each in arriving)
        writer.table("duplicate_answers").insert_all(rows, ignore=True)
