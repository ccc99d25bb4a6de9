"""Nothing that is cached may change what is exported, and `verify` rebuilds it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

CACHES = ["game_summaries", "game_scores", "game_marks", "tile_values", "tournament_summaries"]
CACHES += ["tournament_results"]
EXPORTS = [("all.json",), ("standings.csv",), ("results.csv", "--all"), ("moves.csv",), ("a.t",), ("page.html",)]


def run_sql(club, script):
    with closing(sqlite3.connect(club.path)) as connection:
        connection.executescript(script)


def cached(club):
    with closing(sqlite3.connect(club.path)) as connection:
        return [sorted(connection.execute(f"SELECT * FROM {table}"), key=str) for table in CACHES]


@pytest.fixture
def hall(club):
    club.record("slovodel", "value Д 4", "З8 ДОМ", "end")
    club.open_event("Ann", "Bob")
    club("pair", "--table", "Ann,Bob")
    club("record", "--table", 1, typed="8G CAT\nend anyway late\n")
    # A tournament's people are cached only when they are needed.
    club("verify")
    return club


def exported(club):
    for name, *options in EXPORTS:
        club("export", name, *options, "--tournament", "Open")
    return [Path(name).read_bytes() for name, *_options in EXPORTS]


@pytest.mark.parametrize(
    "damage",
    [
        *(f"DELETE FROM {table}" for table in CACHES),
        ";".join(f"DELETE FROM {table}" for table in CACHES),
        "UPDATE game_scores SET official = 999 WHERE seat = 1",
        "UPDATE game_summaries SET finished = 0, tournament = NULL",
    ],
)
def test_exports_come_from_the_logs_and_verify_rebuilds_the_cache(hall, damage):
    files, cache = exported(hall), cached(hall)
    run_sql(hall, damage)
    assert exported(hall) == files and cached(hall) != cache
    hall("verify")
    assert cached(hall) == cache and hall.json("verify") == {"games": 2, "tournaments": 1, "mended": 0}


def test_an_emptied_cache_hides_no_game(hall):
    run_sql(hall, "DELETE FROM game_scores; DELETE FROM game_summaries")
    assert hall.records() == {"Ann": (1, 10), "Bob": (0, -10)} and len(hall.json("games")) == 2


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM game_entries WHERE game = 1 AND position = 1",
        "UPDATE game_entries SET json = 'x' WHERE game = 2",
        "UPDATE game_entries SET json = replace(json, '808', '101')",
        "UPDATE games SET json = '[]'",
    ],
)
def test_verify_finds_a_damaged_log(hall, damage):
    run_sql(hall, f"DROP TRIGGER game_entries_no_update; DROP TRIGGER game_entries_no_delete; {damage}")
    assert "damaged" in hall("verify", code=2).err


def test_verify_creates_no_file(club):
    club("verify", code=2)
    assert not club.path.exists()
