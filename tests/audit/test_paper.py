"""Score sheets as people write them. Scores are worked out by hand, or by the reference scorer."""

import csv
from pathlib import Path

import pytest

from tests.real_words import real_game, rows_of, save_sheet

EXAMPLE = Path(__file__).parents[2] / "examples" / "score-sheet.csv"
# 8D QUILT is (20+1+1+1+1)×2, and QUILTS 15.
OPENING = [["Anna", "QUILT", 48], ["Ben", "QUILTS", 15]]


def audit(club, rows, rules="english", code=0, header=("Player", "Word", "Score")):
    [game] = club.json("audit", "--rules", rules, save_sheet("sheet.csv", rows, header), code=code)
    return game


def found(game, *kinds):
    return [(finding["kind"], finding["line"]) for finding in game["findings"] if not kinds or finding["kind"] in kinds]


def right_sheet():
    rows = list(csv.reader(EXAMPLE.read_text(encoding="utf-8").splitlines()))[1:]
    rows[9][2] = "21"
    return rows


def totals(game, which="computed"):
    return [player[which] for player in game["players"]]


@pytest.mark.parametrize(
    ("index", "written", "meant"),
    [
        (7, "PADUKS", "PADOUKS"),
        (6, "SAEUE", "SÄUE"),
        (15, "SCHOENER", "SCHÖNER"),
        (1, "VERWLATEN", "VERWALTEN"),
        (19, "BL0ND", "BLOND"),
        (12, "HUBBEN", "HUBEN"),
    ],
)
def test_a_misspelt_word_is_read_as_it_was_meant_and_accuses_nobody(club, index, written, meant):
    rows = right_sheet()
    rows[index][1] = written
    game = audit(club, rows, "german-8")
    [finding] = [finding for finding in game["findings"] if finding["kind"] == "spelling"]
    assert (finding["line"], finding["message"]) == (index + 2, f"{written} is probably {meant}.")
    assert not finding["certain"] and not game["winner_may_change"]
    assert totals(game) == [397, 509]


def test_latin_letters_in_a_russian_word(club):
    # ДОМИК from З8: 2+1+2+1+2, and К on a double letter.
    for word in ("ДOMИK", "ДОМNК"):
        game = audit(club, [["Anna", word, 10], ["Ben", "-", 0]], "slovodel")
        assert (game["turns"][0]["words"], game["turns"][0]["computed"]) == (["ДОМИК"], 10)


def test_an_unlisted_word_that_fits_stays_as_written(club):
    game = audit(club, [["Anna", "QUILB", 52], ["Ben", "-", 0]])
    assert (game["turns"][0]["words"], found(game)) == (["QUILB"], [])


def test_a_missing_word_is_found_where_a_later_play_gives_it_away(club):
    rows = right_sheet()
    rows[0][1] = ""
    game = audit(club, rows, "german-8")
    assert (game["turns"][0]["words"], game["turns"][0]["certain"]) == (["ZEHRST"], False)
    assert found(game, "score", "placement") == [("placement", 2)]


def test_a_missing_word_that_nothing_gives_away_cannot_be_checked(club):
    game = audit(club, [*OPENING, ["Anna", "", 20]])
    assert (game["turns"][2]["computed"], totals(game), found(game)) == (None, [68, 15], [("placement", 4)])
    assert "cannot be checked" in game["findings"][0]["message"]


def test_a_sheet_with_only_its_owners_words_is_not_guessed_at(club):
    rows = [[name, word * (name == "Anna"), score] for name, word, score in right_sheet()]
    game = audit(club, rows, "german-8")
    assert {finding["kind"] for finding in game["findings"]} == {"placement"}
    assert totals(game) == [397, 509]


def test_running_totals_alone_give_the_scores(club):
    rows = [["Anna", "QUILT", 48], ["Ben", "QUILTS", 15], ["Anna", "x", ""], ["Ben", "-", 15], ["Anna", "+5", 53]]
    game = audit(club, rows, header=("Player", "Word", "Total"))
    assert [turn["announced"] for turn in game["turns"]] == [48, 15, None, 0, 5]
    assert (totals(game), found(game)) == ([53, 15], [])


def test_running_totals_side_by_side(club):
    game = audit(club, [["QUILT", 48, "QUILTS", 16]], header=("Anna", "Total", "Ben", "Total"), code=1)
    assert (totals(game), found(game)) == ([48, 15], [("score", 2)])


def test_scores_alone_need_the_board(club):
    assert "--board" in audit(club, [["Anna", 48], ["Ben", 15]], header=("Player", "Score"), code=2)["error"]


@pytest.mark.parametrize("score", [0, ""])
@pytest.mark.parametrize("jotting", ["x", "ex 3", "ex QV", "xchg 4", "lost turn", "Tausch", "обм.", "пас", "-"])
def test_a_jotting_is_a_turn_without_a_play(club, jotting, score):
    game = audit(club, [OPENING[0], ["Ben", jotting, score], ["Anna", "QUILTS", 15]])
    kind = "pass" if jotting in ("x", "lost turn", "пас", "-") else "exchange"
    assert ([turn["kind"] for turn in game["turns"]], totals(game)) == (["play", kind, "play"], [63, 0])


@pytest.mark.parametrize(
    "rows",
    [
        [["Ben", "QUILTS", "15+5"]],
        [["Ben", "QUILTS", 15], ["Ben", "", "+5"]],
        [["Ben", "QUILTS", 15], ["Ben", "+5", ""]],
        [["Ben", "QUILTS", 15], ["Ben", "ch", 5]],
        [["Ben", "QUILTS", 15], ["Ben", "CH", 5]],
        [["Ben", "QUILTS", 15], ["Ben", "", 5]],
    ],
)
def test_a_bonus_for_a_challenge_is_kept_apart_from_the_play(club, rows):
    game = audit(club, [OPENING[0], *rows])
    assert ([turn["computed"] for turn in game["turns"]], found(game)) == ([48, 15, 5], [])


def test_a_sum_may_be_all_the_plays_own(club):
    game = audit(club, [OPENING[0], ["Ben", "QUILTS", "10+5"]])
    assert ([turn["computed"] for turn in game["turns"]], found(game)) == ([48, 15], [])


def test_a_blank_that_explains_a_score_is_said_aloud(club):
    # QUILTS is 15, or 14 if its S is a blank.
    game = audit(club, [OPENING[0], ["Ben", "QUILTS", 14]])
    assert found(game) == [("blank", 3)] and "I8 S" in game["findings"][0]["message"]


def test_an_unlisted_cross_word_that_explains_a_score_is_said_aloud(club):
    rows = [["Anna", "8D", "QUILT", 48], ["Ben", "I8", "ZOO", 13 + 24]]
    game = audit(club, rows, header=("Player", "Square", "Word", "Score"))
    assert found(game) == [("word", 3)] and "QUILTZ" in game["findings"][0]["message"]


def test_two_blanks_in_the_first_word(club):
    # (0+1+1+0)×2.
    game = audit(club, [["Anna", "QUIZ", 4], ["Ben", "-", 0]])
    assert game["turns"][0]["tiles"] == ["Q?", "U", "I", "Z?"] and found(game) == [("blank", 2)]


def test_the_winner_changes_flatly_only_on_certain_findings(club):
    rows = [["Anna", "8D", "QUILT", 13], ["Ben", "8D", "QUILTS", 15]]
    game = audit(club, rows, header=("Player", "Square", "Word", "Score"), code=1)
    assert game["winner_changes"] and game["findings"][0]["certain"]
    game = audit(club, [["Anna", "CAT", 10], ["Ben", "CATS", 47]], code=1)
    assert (game["winner_changes"], game["winner_may_change"]) == (False, True)
    assert "may change" in club("audit", "sheet.csv", code=1).out


def test_a_stored_sheet_replays_to_the_same_findings(club):
    rows = right_sheet()
    rows[7][1], rows[22][1], rows[9][2] = "PADUKS", "", "18"
    game = audit(club, rows, "german-8", code=1)
    assert {"spelling", "blank", "placement", "score"} <= {finding["kind"] for finding in game["findings"]}
    club("import", "--rules", "german-8", "sheet.csv")
    assert club.json("show", 1)["findings"] == game["findings"]
    for ending in ("xlsx", "html", "json"):
        club("export", f"all.{ending}")


@pytest.mark.parametrize("rules", ["english", "slovodel", "erudit"])
@pytest.mark.parametrize("seed", range(3))
def test_no_flaw_makes_a_right_score_certainly_wrong(club, rules, seed):
    rows = rows_of(real_game(rules, seed, 10))
    row = [row for row in rows if len(row[1]) > 3][seed]
    row[1] = ["", row[1][1:], row[1][1] + row[1][0] + row[1][2:]][seed]
    game = audit(club, rows, rules, code=None)
    assert len(game["turns"]) == 10 and not game["winner_changes"]
    assert [finding for finding in game["findings"] if finding["kind"] == "score" and finding["certain"]] == []
