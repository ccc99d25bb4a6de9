"""`recount`. The example is the game of examples/german-8.txt: Anna 397 and Björn 509, with 4 in leftovers."""

from pathlib import Path

import pytest

from tests.real_words import real_game, rows_of, save_board, save_sheet

EXAMPLES = Path(__file__).parents[2] / "examples"
BOARD, ANNA, BJOERN = (EXAMPLES / "recount" / name for name in ("board.txt", "anna.csv", "bjoern.csv"))
GERMAN = ("--rules", "german-8")
SCORES = [26, 80, 27, 72, 26, 0, 37, 26, 21, 21, 34, 117, 39, 19, 34, 34, 27, 45, 63, 27, 34, 51, 25, 12, 4, 5]


def scores_alone(changed=None, more=()):
    rows = [[("Anna", "Björn")[turn % 2], (changed or {}).get(turn + 1, score)] for turn, score in enumerate(SCORES)]
    return save_sheet("scores.csv", [*(row for row in rows if row[1] is not None), *more], ("Player", "Score"))


def found(game):
    return [(finding["kind"], finding["turn"]) for finding in game["findings"]]


def totals(game, which="computed"):
    return [player[which] for player in game["players"]]


def test_two_sheets_and_the_board(club):
    game = club.json("recount", *GERMAN, ANNA, BJOERN, "--board", BOARD, code=1)
    assert found(game) == [("spelling", 8), ("score", 10), ("score", 13), ("skipped", 24)]
    assert game["findings"][2]["message"] == (
        "Björn wrote 36 for the word HUBEN, which scores 39. The cross-word UL (3) was probably missed."
        " Anna's sheet has it right."
    )
    assert [turn["computed"] for turn in game["turns"]] == [*SCORES, 4, -4]
    assert game["ruling"][:7:3] == [
        "Anna's sheet: Anna 397, Björn 494.",
        "Björn's sheet: Anna 394, Björn 506.",
        "Recounted: Anna 393, Björn 513.",
    ]
    assert not club.path.exists()


def test_two_sheets_settle_it_without_the_board_too(club):
    game = club.json("recount", *GERMAN, BJOERN, ANNA, code=1)
    assert [turn for kind, turn in found(game) if kind == "score"] == [10, 13] and totals(game) == [393, 513]


def test_scores_alone_with_the_board(club):
    game = club.json("recount", *GERMAN, scores_alone(), "--board", BOARD)
    assert (found(game), totals(game), game["turns"][1]["words"]) == ([], [393, 513], ["VERWALTEN"])
    assert game["ruling"][-2:] == ["Björn wins by 120 points.", "Every turn was checked."]
    game = club.json("recount", *GERMAN, scores_alone({2: 30}), "--board", BOARD, code=1)
    assert found(game) == [("score", 2)] and "bonus" in game["findings"][0]["message"]


def test_a_turn_that_the_only_sheet_skips_is_found_on_the_board(club):
    game = club.json("recount", *GERMAN, scores_alone({12: None}), "--board", BOARD, code=1)
    assert (found(game), totals(game), game["findings"][0]["certain"]) == ([("score", 12)], [393, 513], False)


def test_the_wrong_box_of_tiles_accuses_nobody_for_certain(club):
    game = club.json("recount", "--rules", "german-8-modern", ANNA, BJOERN, "--board", BOARD, code=1)
    assert not any(finding["certain"] for finding in game["findings"] if finding["kind"] == "score")
    assert any("other rules or other tiles" in sentence for sentence in game["ruling"])


def test_tiles_that_no_turn_laid_are_said(club):
    game = club.json("recount", *GERMAN, scores_alone({25: None, 26: None}), "--board", BOARD, code=None)
    assert ("placement", None) in found(game) and "Some tiles on the board belong to no turn." in game["ruling"]


@pytest.mark.parametrize(("written", "wrong"), [(-4, []), (-3, [("score", 28)])])
def test_written_leftovers_are_checked_and_counted_once(club, written, wrong):
    sheet = scores_alone(more=[["Björn", 4], ["Anna", written]])
    game = club.json("recount", *GERMAN, sheet, "--board", BOARD, code=len(wrong))
    assert (found(game), totals(game)) == (wrong, [393, 513])


def test_leftovers_that_cannot_be_worked_out_are_said_or_named(club):
    sheet = save_sheet("s.csv", [["Anna", "QUILT", 48], ["Ben", "QUILTS", 15]])
    assert "leftover tiles are not known" in club("recount", sheet).out
    assert totals(club.json("recount", sheet, "--left", "anna", "ZX", "--left", "Ben", "E")) == [30, 14]


def test_several_words_in_a_turn_need_the_words(club):
    turns = real_game("slovodel", 0, 8)
    board = save_board("board.txt", "slovodel", turns)
    answer = club("recount", "--rules", "slovodel", save_sheet("s.csv", rows_of(turns, ())), "--board", board, code=2)
    assert "words are needed" in answer.err
    for words_of in (["Anna"], ["Anna", "Ben"]):
        sheet = save_sheet("s.csv", rows_of(turns, words_of))
        game = club.json("recount", "--rules", "slovodel", sheet, "--board", board)
        assert [turn["computed"] for turn in game["turns"]] == [turn.score for turn in turns]


def test_sheets_that_each_have_one_side_or_begin_with_their_own_player(club):
    anna, ben = save_sheet("a.csv", [["Anna", "QUILT", 48]]), save_sheet("b.csv", [["Ben", "QUILTS", 15]])
    for sheets in ([anna, ben], [ben, anna]):
        assert [turn["computed"] for turn in club.json("recount", *sheets)["turns"]] == [48, 15]


def test_it_is_stored_once_and_replays_to_the_same_findings(club):
    arguments = ("recount", *GERMAN, ANNA, BJOERN, "--board", BOARD, "--store")
    game = club.json(*arguments, code=1)
    assert game["number"] == club.json(*arguments, code=1)["number"] == 1 == len(club.json("games"))
    stored = club.json("show", 1)
    assert stored["findings"] == game["findings"] and totals(stored, "official") == [393, 513]


def test_a_probable_correction_does_not_become_official(club):
    answer = club("recount", save_sheet("s.csv", [["Anna", "CAT", 10], ["Ben", "CATS", 47]]), "--store", code=1)
    assert "not certain" in answer.out and "WINNER CHANGES" not in answer.out and "accept 1" in answer.err
    assert club.totals(which="official") == [10, 47]


def test_it_becomes_the_record_of_a_table_or_nothing_is_stored(club):
    club.open_event("Anna", "Björn", rules="german-8")
    club("pair")
    club("recount", scores_alone(), "--board", BOARD, "--table", 2, code=2)
    assert club.json("games") == []
    club("recount", scores_alone(), "--board", BOARD, "--table", 1)
    assert club.records() == {"Björn": (1, 120), "Anna": (0, -120)}


def test_a_recorded_game_is_checked_against_the_sheets(club):
    club("import", EXAMPLES / "german-8.txt")
    assert found(club.json("recount", "--game", 1, "--board", BOARD)) == []
    game = club.json("recount", "--game", 1, ANNA, BJOERN, "--board", BOARD, "--store", code=1)
    assert [turn for kind, turn in found(game) if kind == "score"] == [10, 13]
    assert totals(game) == [393, 513] and len(club.json("games")) == 1


def test_the_board_overrules_a_record(club):
    club.record("english", "8H QUILT", "8H QUILTS", "end anyway late")
    Path("board.txt").write_text("\n" * 7 + "...QUILTS", encoding="utf-8")
    sheet = save_sheet("s.csv", [["Anna", "", 48], ["Ben", "", 15]])
    game = club.json("recount", "--game", 1, sheet, "--board", "board.txt", "--store", code=1)
    assert {kind for kind, _turn in found(game)} == {"record"} and game["number"] == 2
    assert club.records() == {"Anna": (1, 33), "Ben": (0, -33)}


def test_the_page_has_the_ruling_and_lines_to_sign(club):
    sheet = save_sheet("s.csv", [["<b>Anna", "QUILT", 48], ["Ben", "QUILTS", 15]])
    club("recount", sheet, "--export", "ruling.html")
    page = Path("ruling.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Anna wins by 33 points." in page and "Signature: Ben" in page and "<b>Anna" not in page


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "needs a score sheet"),
        ([ANNA, ANNA], "twice"),
        ([ANNA, BJOERN, ANNA], "one score sheet or two"),
        ([ANNA, "other.csv"], "different players"),
        ([ANNA, "--board", "none.txt"], "none.txt"),
        ([ANNA, "--export", "ruling.pdf"], ".html"),
        ([ANNA, "--game", 7], "7"),
    ],
)
def test_unusable_evidence_is_refused(club, arguments, said):
    save_sheet("other.csv", [["Anna", "HAUS", 10], ["Clara", "-", 0]])
    assert said in club("recount", *GERMAN, *arguments, code=2).err


def test_the_written_totals_are_quoted_without_leftovers_that_nobody_wrote(club):
    sheet = save_sheet("s.csv", [["Anna", "QUILT", 48], ["Ben", "QUILTS", 15]])
    assert club.json("recount", sheet, "--left", "Anna", "ZX", "--left", "Ben", "E")["ruling"][:5] == [
        "As written: Anna 48, Ben 15.",
        "Anna: 48, then -18 leftovers. That makes 30.",
        "Ben: 15, then -1 leftovers. That makes 14.",
        "Recounted: Anna 30, Ben 14.",
        "The recounted totals include the leftover tiles: Anna -18 (ZX), Ben -1 (E).",
    ]


@pytest.mark.parametrize(("rules", "is_offered"), [("english", False), ("wespa", True)])
def test_a_challenge_bonus_explains_a_sheet_only_under_rules_that_have_one(club, rules, is_offered):
    sheet = save_sheet("s.csv", [["Anna", "8H QUILT", 35], ["Ben", "8H QUILTS", 15]])
    assert ("challenge bonus" in club("recount", "--rules", rules, sheet, code=1).out) == is_offered


def test_a_challenge_bonus_still_explains_a_log_whose_rules_are_guessed(club):
    log = "#player1 Anna Anna\n#player2 Ben Ben\n>Anna: QUILTAE 8H QUILT +40 40\n"
    Path("game.gcg").write_text(log, encoding="utf-8")
    assert "challenge bonus of 10" in club("audit", "game.gcg", code=1).out


def test_sheets_with_the_columns_of_one_player(club):
    anna = save_sheet("a.csv", [["QUILT", 48, 48]], ("Anna", "Punkte", "Summe"))
    ben = save_sheet("b.csv", [["Word", "Score"], ["QUILTS", 15]], ("Ben", ""))
    game = club.json("recount", ben, anna)
    assert {player["name"]: player["computed"] for player in game["players"]} == {"Anna": 48, "Ben": 15}
    assert "Only Anna's turns" in club("recount", anna, code=2).err
    nameless = save_sheet("n.csv", [["QUILT", 48, 48]], ("Wort", "Punkte", "Summe"))
    assert "Write the name in a row above" in club("recount", nameless, ben, code=2).err


def test_a_winner_who_waits_only_for_the_leftovers_points_to_them(club):
    sheet = save_sheet("s.csv", [["Anna", "8H QUILT", 14], ["Ben", "8H QUILTS", 15]])
    assert "--left" in club("recount", sheet, code=1).err
    answer = club("recount", sheet, "--left", "Anna", "E", "--left", "Ben", "-", code=1)
    assert "THE WINNER CHANGES" in answer.out and "--left" not in answer.err


def test_a_digit_on_the_board_is_no_sign_of_other_rules(club):
    Path("board.txt").write_text("\n" * 7 + ".......QU0TE", encoding="utf-8")
    said = club("recount", *GERMAN, ANNA, "--board", "board.txt", code=2).err
    assert "'0' is not a letter" in said and "--rules" not in said
