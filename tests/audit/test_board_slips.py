"""Slips in a board file, and sheets whose left columns are the second player's.

QUILT from H8 is (10+1+1+1+2)×2 = 30. TAXES down from its T is 1+1+8+1+1, doubled on L12: 24.
"""

from pathlib import Path

import pytest

from tests.real_words import save_sheet

SIDES = ("Ben", "Score", "Total", "Anna", "Score", "Total")


def board(across="QUILT", down="AXES"):
    rows = [""] * 7 + ["." * 7 + across] + ["." * 11 + letter for letter in down]
    Path("board.txt").write_text("\n".join(rows), encoding="utf-8")
    return "--board", "board.txt"


def sheet(second="TAXES", score=24):
    return save_sheet("s.csv", [["Anna", "QUILT", 30], ["Ben", second, score]])


def messages(game):
    return " ".join(finding["message"] for finding in game["findings"])


def scores(game):
    return [turn["computed"] for turn in game["turns"]]


def test_a_word_that_only_the_board_file_has_accuses_nobody_for_certain(club):
    game = club.json("recount", sheet(""), *board(down="AXEZ"), code=1)
    assert not any(finding["certain"] for finding in game["findings"])
    assert "TAXEZ is in the board file" in messages(game) and "L12 S" in messages(game)
    assert "WINNER CHANGES" not in " ".join(game["ruling"]) and "Every turn was checked." not in game["ruling"]


def test_where_no_letter_explains_it_the_whole_word_is_to_be_looked_at(club):
    game = club.json("recount", sheet("", 41), *board(down="AXEZ"), code=1)
    assert "from L8 to L12" in messages(game) and not any(finding["certain"] for finding in game["findings"])


def test_a_miscount_of_a_listed_word_stays_certain(club):
    [finding] = club.json("recount", sheet(score=12), *board(), code=1)["findings"]
    assert finding["certain"] and finding["kind"] == "score"


@pytest.mark.parametrize(("down", "square"), [("AXE", "L12"), ("AKES", "L10"), ("AXEZ", "L12")])
def test_a_listed_word_that_gives_its_score_overrules_the_board_file(club, down, square):
    game = club.json("recount", sheet(), *board(down=down))
    assert scores(game) == [30, 24]
    assert messages(game).startswith(f"The board file is probably mistyped at {square}, so TAXES")


def test_a_listed_word_that_does_not_give_its_score_does_not(club):
    game = club.json("recount", sheet(score=18), *board(down="AKES"))
    assert scores(game) == [30, 18] and messages(game) == "TAXES is probably TAKES."


def test_a_winner_who_needs_the_board_file_to_be_wrong_does_not_hold(club):
    ruling = " ".join(club.json("recount", sheet(), *board(down="AXEZ"))["ruling"])
    assert "Anna wins by 6 points. That is not certain" in ruling and "That holds" not in ruling


@pytest.mark.parametrize("has_board", [True, False])
def test_the_player_in_the_left_columns_may_have_played_second(club, has_board):
    own = save_sheet("ben.csv", [["TAXES", 24, 24, "QUILT", 30, 30]], SIDES)
    game = club.json("recount", own, *(board() if has_board else ()))
    assert (scores(game), game["findings"]) == ([30, 24], [])


def test_sheets_with_their_columns_in_either_order_are_joined(club):
    ben = save_sheet("ben.csv", [["TAXES", 24, 24, "", 30, 30], ["-", 0, 24, "-", 0, 30]], SIDES)
    anna = save_sheet("anna.csv", [["QUILT", 30, 30, "", 24, 24], ["-", 0, 30, "-", 0, 24]], SIDES[3:] + SIDES[:3])
    for sheets in ([anna, ben], [ben, anna]):
        game = club.json("recount", *sheets, *board())
        assert (scores(game), game["findings"]) == ([30, 24, 0, 0], [])


def test_a_row_that_lacks_an_empty_cell_does_not_make_a_total_a_score(club):
    own = save_sheet("ben.csv", [["TAXES", 24, 24, "QUILT", 30, 30], ["-", 0, 24, 0, 30]], SIDES)
    assert scores(club.json("recount", own, *board())) == [30, 24, 0, 0]
