"""A recount from a photo.

QUILT from H8 is (10+1+1+1+2)×2 = 30. TAXES down from its T is 1+1+8+1+1, doubled on L12: 24. Square 1012 is its X.
"""

from random import Random

import pytest

from scorekeeper.rules.loading import preset
from tests.camera import position
from tests.real_words import final_board, real_game, rows_of, save_sheet

BOARD = position("english", "8H QUILT", "L8 TAXES")


def recount(club, photo, second="TAXES", score=24, code=0):
    sheet = save_sheet("s.csv", [["Anna", "QUILT", 30], ["Ben", second, score]])
    return club.json("recount", sheet, "--board", photo, code=code)


def scores(game):
    return [turn["computed"] for turn in game["turns"] if turn["kind"] == "play"]


def messages(game):
    return " ".join(finding["message"] for finding in game["findings"])


MISREADINGS = {
    "another listed word": {1012: {"K": 0.8, "X": 0.2}},
    "a letter that was not read at all": {1012: {"K": 0.8, "R": 0.2}},
    "a missed tile that cuts the word in two": {912: {"": 0.9}},
    "a missed last tile": {1212: {"": 0.7, "S": 0.3}},
    "a missed centre": {808: {"": 0.6, "Q": 0.3}},
    "a stray far away": {303: {"E": 0.7, "F": 0.3}},
    "a stray at the word's end": {1312: {"S": 0.7, "": 0.3}},
    "a stray beside the word": {1013: {"I": 0.7, "": 0.3}},
    "a letter taken for a blank": {1012: {"?": 0.7, "X": 0.3}},
}


@pytest.mark.parametrize("unclear", MISREADINGS.values(), ids=MISREADINGS)
def test_words_and_scores_settle_a_doubtful_square(club, camera, unclear):
    game = recount(club, camera.file(BOARD, unclear))
    assert (scores(game), game["findings"]) == ([30, 24], [])


@pytest.mark.parametrize("unclear", MISREADINGS.values(), ids=MISREADINGS)
def test_scores_alone_accuse_nobody_for_one(club, camera, unclear):
    game = recount(club, camera.file(BOARD, unclear), second="")
    assert scores(game) == [30, 24] and not any(finding["certain"] for finding in game["findings"])


def test_a_square_that_only_a_score_settles_against_the_photo_is_to_be_looked_at(club, camera):
    game = recount(club, camera.file(BOARD, {1012: {"K": 0.8, "X": 0.2}}), second="")
    assert messages(game) == "The photo may be misread at L10, and TAXES is counted. Look at the board there."
    assert "Turns in which the photo may be misread: 2." in game["ruling"]


@pytest.mark.parametrize("chances", [{"X": 0.6, "?": 0.4}, {"": 0.6, "?": 0.4}, {"": 0.9}])
def test_a_blank_that_was_taken_for_something_else(club, camera, chances):
    game = recount(club, camera.file(BOARD, {1012: chances}), score=(1 + 1 + 0 + 1 + 1) * 2)
    assert scores(game) == [30, 8] and "may be misread at L10, and TAxES is counted" in messages(game)


def test_the_chances_decide_between_words_of_one_score(club, camera):
    for chances, word in (({"S": 0.3, "D": 0.7}, "TAXED"), ({"S": 0.7, "D": 0.3}, "TAXES")):
        game = recount(club, camera.file(BOARD, {1212: chances}), second="", score=40, code=1)
        assert game["turns"][1]["words"] == [word]


@pytest.mark.parametrize(
    ("unclear", "certain"),
    [({}, True), ({303: {"E": 0.6, "": 0.4}}, True), ({1012: {"X": 0.9}}, False), ({1312: {"": 0.9}}, False)],
)
def test_a_miscount_is_only_probable_where_it_rests_on_a_doubtful_square(club, camera, unclear, certain):
    game = recount(club, camera.file(BOARD, unclear), score=12, code=1)
    assert [finding["certain"] for finding in game["findings"] if finding["kind"] == "score"] == [certain]
    assert scores(game) == [30, 24] and ("may be misread" in messages(game)) != certain


@pytest.mark.parametrize(("seen", "second"), [("X?", "TAXES"), ("X?", ""), ("K", "")])
def test_a_misreading_that_looked_clear_accuses_nobody_for_certain(club, camera, seen, second):
    game = recount(club, camera.file(BOARD | {1012: seen}), second=second, code=1)
    assert [finding["certain"] for finding in game["findings"] if finding["kind"] == "score"] == [False]
    assert "L10" in messages(game) and "Look at the board" in messages(game)


def test_a_sheet_overrules_a_misreading_that_looked_clear(club, camera):
    game = recount(club, camera.file(BOARD | {1212: "Z"}))
    assert scores(game) == [30, 24] and messages(game).startswith("The photo is probably misread at L12, so TAXES")


def test_the_doubtful_squares_are_listed_as_they_were_counted(club, camera):
    photo = camera.file(BOARD, {1012: {"K": 0.8, "X": 0.2}, 303: {"E": 0.6, "": 0.4}, 101: {"": 0.6, "E": 0.4}})
    sheet = save_sheet("s.csv", [["Anna", "QUILT", 30], ["Ben", "TAXES", 24]])
    assert "Doubtful on the photo, and counted as: C3 -, L10 X." in club("recount", sheet, "--board", photo).out


def test_a_stored_recount_keeps_its_doubts(club, camera):
    sheet = save_sheet("s.csv", [["Anna", "QUILT", 30], ["Ben", "TAXES", 12]])
    club("recount", sheet, "--board", camera.file(BOARD, {1012: {"X": 0.9}}), "--store", code=1)
    assert "The photo may be misread at L10" in messages(club.json("show", 1))
    assert club.totals(which="official") == [30, 12]


def test_a_record_is_held_against_the_clear_squares(club, camera):
    club.record("english", "8H QUILT", "L8 TAXES")
    assert club.json("recount", "--game", 1, "--board", camera.file(BOARD, {1012: {"K": 0.9}}))["findings"] == []
    game = club.json("recount", "--game", 1, "--board", camera.file(BOARD | {1012: "K"}), code=1)
    assert [finding["certain"] for finding in game["findings"] if finding["kind"] == "record"] == [False]


def test_an_empty_board_is_refused(club, camera):
    sheet = save_sheet("s.csv", [["Anna", "QUILT", 30], ["Ben", "TAXES", 24]])
    assert "board.jpg: There is no word" in club("recount", sheet, "--board", camera.file({}), code=2).err


def badly_read(rules, board, chance, count):
    """Doubtful squares: tiles that are misread, missed or taken for blanks, and strays."""
    letters, unclear = list(rules.tiles), {}
    for square in chance.sample(sorted(board), count):
        tile = "?" if "?" in board[square] else board[square]
        wrong = chance.choice([*chance.sample(letters, 4), "", "?" if rules.blanks else ""])
        unclear[square] = {wrong: chance.choice([0.2, 0.6]), tile: 0.35}
    for square in chance.sample(sorted(rules.board.kinds.keys() - board.keys()), count // 2):
        unclear[square] = {chance.choice(letters): chance.choice([0.3, 0.6]), "": 0.4}
    return unclear


@pytest.mark.parametrize("rules", ["english", "german-8", "slovodel"])
def test_a_whole_game_with_a_tenth_of_its_tiles_in_doubt(club, camera, rules):
    turns = real_game(rules, 0, 16)
    board = final_board(turns)
    photo = camera.file(board, badly_read(preset(rules), board, Random(rules), len(board) // 10))
    game = club.json("recount", "--rules", rules, save_sheet("s.csv", rows_of(turns)), "--board", photo)
    assert scores(game) == [turn.score for turn in turns if turn.words]
