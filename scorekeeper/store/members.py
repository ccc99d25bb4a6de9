"""What the file holds about people: the decisions on their names, and who has played a casual game."""

from collections.abc import Iterable

import msgspec

from scorekeeper.store import logs
from scorekeeper.store.sqlite_file import SqliteFile, now
from scorekeeper.tournament.members import Identities, Identity


def identities(db: SqliteFile) -> Identities:
    """Return the decisions on which names are one member's. Raises StoreError if one is damaged."""
    try:
        texts = db.values("SELECT json FROM member_decisions")
        return Identities([msgspec.json.decode(text, type=Identity) for text in texts])
    except (msgspec.DecodeError, TypeError) as error:
        raise db.damaged() from error


def decide(db: SqliteFile, name: str, other: str, *, same: bool) -> Identity:
    """Store that two names are one person's, or two people's."""
    with db.writing():
        step = logs.next_step(db.value("SELECT max(step) FROM member_decisions"))
        [decision] = add_decisions(db, [logs.storable(Identity(name, other, same, step, now()), Identity)])
    return decision


def add_decisions(db: SqliteFile, decisions: Iterable[Identity]) -> list[Identity]:
    """Store the decisions that the file lacks, and return them."""
    with db.writing() as writer:
        known = set(db.values("SELECT step FROM member_decisions"))
        new = {decision.step: decision for decision in decisions if decision.step not in known}
        writer.table("member_decisions").insert_all({"step": step, "json": logs.as_json(new[step])} for step in new)
    return list(new.values())


def casual_names(db: SqliteFile) -> list[str]:
    """Return the name of everybody who has a game outside the tournaments, in the order of their first game."""
    return db.values(
        "SELECT name FROM game_summaries JOIN game_scores USING (game) "
        "WHERE tournament IS NULL AND NOT void GROUP BY name ORDER BY min(game), name"
    )
