"""What the logs of games and tournaments share: appending, rule sets and ids."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeVar
from uuid import NAMESPACE_URL, uuid5

import msgspec
from msgspec.structs import replace

from scorekeeper.errors import Behind
from scorekeeper.game.entries import Logged
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.database import Database, now

L = TypeVar("L", bound=Logged)
Owner = Literal["game", "tournament"]


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def stamped(entries: Sequence[L]) -> tuple[L, ...]:
    """Entries that are stored together share their time."""
    moment = now()
    return tuple(entry if entry.at else replace(entry, at=moment) for entry in entries)


def append(db: Database, owner: Owner, number: int, known: int, entries: Sequence[Logged]) -> None:
    """Add to a log of which the writer has seen `known` entries."""
    with db.writing() as connection:
        if db.value(f"SELECT coalesce(max(place) + 1, 0) FROM {owner}_entries WHERE {owner} = ?", [number]) != known:
            raise Behind(_("Somebody else has added to this record in the meantime, so your entry was not stored."))
        rows = [(number, index, as_json(entry)) for index, entry in enumerate(entries, known)]
        connection.executemany(f"INSERT INTO {owner}_entries VALUES (?, ?, ?)", rows)


def log_json(db: Database, owner: Owner, number: int) -> str:
    rows = db.rows(f"SELECT json FROM {owner}_entries WHERE {owner} = ? ORDER BY place", [number])
    return f"[{','.join([row[0] for row in rows])}]"


def rule_set_id(db: Database, rules: RuleSet) -> int:
    with db.writing() as connection:
        connection.execute("INSERT OR IGNORE INTO rule_sets (json) VALUES (?)", [text := as_json(rules)])
        return int(db.value("SELECT id FROM rule_sets WHERE json = ?", [text]))


@lru_cache(maxsize=64)
def rule_set(text: str) -> RuleSet:
    return msgspec.json.decode(text, type=RuleSet)


def id_from(*content: object) -> str:
    """The same for the same content, so that a file without ids of its own is not imported twice."""
    return str(uuid5(NAMESPACE_URL, as_json(content)))
