"""What the file holds about people: the decisions on their names, and a cache of who came to each tournament."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256

import msgspec

from scorekeeper.store import logs, tournaments
from scorekeeper.store.sqlite_file import SqliteFile, now
from scorekeeper.tournament.attendances import Attended, attended
from scorekeeper.tournament.members import Identities, Identity

_ATTENDED = msgspec.json.Decoder(Attended)


def identities(db: SqliteFile) -> Identities:
    """Raises StoreError if a decision is damaged."""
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
    """Store those that are not here yet, and give them."""
    with db.writing() as writer:
        known = set(db.values("SELECT step FROM member_decisions"))
        new = {decision.step: decision for decision in decisions if decision.step not in known}
        writer.table("member_decisions").insert_all({"step": step, "json": logs.as_json(new[step])} for step in new)
    return list(new.values())


def casual_names(db: SqliteFile) -> list[str]:
    """Those of everybody who has a game outside the tournaments, in the order of their first."""
    return db.values(
        "SELECT name FROM game_summaries JOIN game_scores USING (game) "
        "WHERE tournament IS NULL AND NOT void GROUP BY name ORDER BY min(game), name"
    )


def attendances(db: SqliteFile, *, without: int | None = None) -> list[Attended]:
    """Of every tournament, or all but one. Those that have changed since they were cached are played through."""
    with db.reading():
        stamps = _stamps(db)
        rows = db.rows("SELECT tournament, stamp, json FROM tournament_attendances")
    found = {}
    for row in rows:
        if stamps.get(row["tournament"]) == row["stamp"]:
            with suppress(msgspec.DecodeError):
                found[row["tournament"]] = _ATTENDED.decode(row["json"])
    wanted = [number for number in stamps if number != without]
    return [found.get(number) or attended(tournaments.load_event(db, number)) for number in wanted]


def cache_attendances(db: SqliteFile, *, without: int | None = None) -> None:
    """Bring the cache up to date, for every tournament or all but one."""
    with db.writing() as writer:
        cached = {
            row["tournament"]: row["stamp"] for row in db.rows("SELECT tournament, stamp FROM tournament_attendances")
        }
        for number, stamp in _stamps(db).items():
            if number != without and cached.get(number) != stamp:
                people = logs.as_json(attended(tournaments.load_event(db, number)))
                row = {"tournament": number, "stamp": stamp, "json": people}
                writer.table("tournament_attendances").insert(row, replace=True)


def _stamps(db: SqliteFile) -> dict[int, str]:
    """For each tournament, text that changes with its log and with the results of its recorded games."""
    rows = db.rows(
        "SELECT number, (SELECT max(position) FROM tournament_entries WHERE tournament = number) AS last, "
        "(SELECT group_concat(printf('%d %d %d %d %d %s %d %d', "
        "  game, round, turns, finished, void, claim, player, official)) "
        " FROM game_summaries JOIN game_scores USING (game) WHERE tournament = tournaments.id) AS games "
        "FROM tournaments ORDER BY number"
    )
    return {row["number"]: sha256(f"{row['last']} {row['games']}".encode()).hexdigest()[:16] for row in rows}
