"""Each use of a photo, with the real reader on made-up pictures."""

from pathlib import Path

import pytest

pytest.importorskip("cv2")
pytest.importorskip("PIL")

from scorekeeper.rules.loading import preset
from tests.camera import position
from tests.cli.test_words_without_squares import at_the_prompt, game
from tests.real_words import final_board, real_game, rows_of, save_sheet
from tests.vision.pictures import photo_of

WORDS = ("8H QUILT", "L8 TAXES")


def saved(rules, tiles):
    Path("board.jpg").write_bytes(photo_of(preset(rules), tiles))
    return "board.jpg"


def test_a_scan_is_saved_and_starts_a_game(club):
    seen = club.json("scan", saved("english", position("english", *WORDS)), "--save", "board.txt")
    assert seen["rows"][7] == ".......QUILT..."
    club("record", "--rules", "english", "A", "B", "--board", "board.txt", typed="8H QUILTS\n")
    assert club.totals() == [10 + 1 + 1 + 1 + 1 + 1, 0]


@pytest.mark.parametrize(
    ("rules", "before", "play", "totals"),
    [("english", "8H QUILT", ["L8 TAXES"], [30, 24]), ("slovodel", "З6 ДОМ", ["6З ДАР", "К6 РОК"], [5, 14])],
)
def test_a_photo_becomes_a_turn(rules, before, play, totals):
    recording = game(rules, before)
    at_the_prompt(recording, "photo " + saved(rules, position(rules, before, *play)), "")
    assert recording.totals == totals


def test_a_recount_finds_a_miscount_and_nothing_else(club):
    turns = real_game("german-8", 0, 12)
    rows = rows_of(turns)
    rows[0][2] += 3
    photo = saved("german-8", final_board(turns))
    game = club.json("recount", "--rules", "german-8", save_sheet("s.csv", rows), "--board", photo, code=1)
    assert [finding["turn"] for finding in game["findings"] if finding["kind"] == "score"] == [1]
    assert [turn["computed"] for turn in game["turns"][: len(turns)]] == [turn.score for turn in turns]


def test_a_file_that_is_no_picture_is_named(club):
    Path("notes.jpg").write_text("QUILT", encoding="utf-8")
    assert club("scan", "notes.jpg", code=2).err.startswith("notes.jpg: ")
