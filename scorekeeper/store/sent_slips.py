"""Results that players have sent in. One counts only once the director has entered it in the tournament's log."""

from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec import Struct

from scorekeeper.game.entries import Entry
from scorekeeper.store.logs import as_json
from scorekeeper.store.sqlite_file import SqliteFile, now

Settlement = Literal["accepted", "rejected", "replaced"]


class Correction(Struct, frozen=True):
    """Entries that a table wants to add to its finished `game`, whose log had this length.

    `finishes` says whether the game is finished again after them.
    """

    game: int
    log_length: int
    entries: tuple[Entry, ...]
    finishes: bool


class SentSlip(Struct, frozen=True):
    """A sent result, with `scores` by player number. It is not `settled` until the director has decided.

    If it has a `correction`, the scores are those that the table's game would have with it.
    """

    number: int
    round: int
    scores: dict[int, int]
    at: str
    settled: Settlement | None
    correction: Correction | None = None


def add_sent_slip(
    db: SqliteFile, tournament: int, round_: int, scores: Mapping[int, int], correction: Correction | None = None
) -> None:
    """Keep a result for the director to see."""
    with db.writing() as writer:
        row = {"tournament": tournament, "round": round_, "scores": as_json(scores), "at": now()}
        writer.table("sent_slips").insert(row | {"correction": as_json(correction) if correction else None})


def unsettled_slips(db: SqliteFile, tournament: int) -> list[SentSlip]:
    """Return the results that the director has not decided on, with the oldest first."""
    return _slips(db, "tournament = :tournament AND settled IS NULL", {"tournament": tournament})


def slips_of_player(db: SqliteFile, tournament: int, round_: int, player: int) -> list[SentSlip]:
    """Return all results that were sent for a player's game in a round, with the oldest first."""
    chosen = "tournament = :tournament AND round = :round AND json_extract(scores, :player) NOT NULL"
    return _slips(db, chosen, {"tournament": tournament, "round": round_, "player": f'$."{player}"'})


def _slips(db: SqliteFile, chosen: str, parameters: Mapping[str, object]) -> list[SentSlip]:
    rows = db.rows(f"SELECT * FROM sent_slips WHERE {chosen} ORDER BY number", parameters)
    try:
        return [
            SentSlip(
                row["number"],
                row["round"],
                msgspec.json.decode(row["scores"], type=dict[int, int]),
                row["at"],
                row["settled"],
                msgspec.json.decode(row["correction"], type=Correction) if row["correction"] else None,
            )
            for row in rows
        ]
    except msgspec.DecodeError as error:
        raise db.damaged() from error


def move(db: SqliteFile, number: int, tournament: int, scores: Mapping[int, int]) -> None:
    """Give a result to another version of its tournament, with the players' numbers of that version."""
    with db.writing() as writer:
        writer.table("sent_slips").update(number, {"tournament": tournament, "scores": as_json(scores)})


def settle(db: SqliteFile, number: int, settlement: Settlement) -> None:
    """Store what became of a sent result."""
    with db.writing() as writer:
        writer.table("sent_slips").update(number, {"settled": settlement})
