"""The recounted winner, compared with the winner on each of two sheets."""

from pathlib import Path

import pytest

from tests.real_words import save_sheet

EXAMPLES = Path(__file__).parents[2] / "examples"
RECOUNT = ("recount", "--rules", "german-8", "anna.csv", "björn.csv", "--board", EXAMPLES / "recount" / "board.txt")


def sheet(name, slips, miscounts=None):
    """Save the example game, which stands 397 to 509 before the leftovers. `slips` are wrong additions by turn."""
    lines = (EXAMPLES / "german-8.txt").read_text(encoding="utf-8").splitlines()
    turns = [line.split() for line in lines if line and not line.startswith(("#", "rules", "players", "ende"))]
    rows, totals = [], {"Anna": 0, "Björn": 0}
    for number, turn in enumerate(turns, 1):
        player = "Anna" if number % 2 else "Björn"
        word, score = ("-", 0) if turn[0] == "exchange" else (turn[1], int(turn[2]) + (miscounts or {}).get(number, 0))
        totals[player] += score + slips.get(number, 0)
        rows.append([player, word, score, totals[player]])
    save_sheet(name, rows, ("Player", "Word", "Score", "Total"))


def test_the_winner_of_both_sheets_does_not_change(club):
    sheet("anna.csv", {13: 100})
    sheet("björn.csv", {14: -30})
    game = club.json(*RECOUNT, "--store", code=1)
    assert {"Anna's sheet: Anna 497, Björn 509.", "Björn's sheet: Anna 397, Björn 479."} <= set(game["ruling"])
    assert "Björn wins by 120 points." in game["ruling"]
    assert (game["winner_changes"], game["winner_may_change"]) == (False, False)
    assert "The winner does not change." in club("audit", code=1).out


def test_written_totals_that_count_have_the_winner_of_the_sheets(club):
    # More than three wrong scores are only probably wrong, so the written totals count.
    miscounts = {1: 1, 3: 1, 5: 1, 7: 1}
    sheet("anna.csv", {13: 100}, miscounts)
    sheet("björn.csv", {14: -30}, miscounts)
    game = club.json(*RECOUNT, "--store", code=1)
    assert [player["official"] for player in game["players"]] == [397 + 4 - 4, 479 + 4]
    assert game["outcome"]["winner"] == "Björn" and not game["winner_may_change"]


@pytest.mark.parametrize(("annas", "bjoerns", "wrong"), [({13: 200}, {}, "Anna"), ({}, {13: 200}, "Björn")])
def test_sheets_with_different_winners_are_named(club, annas, bjoerns, wrong):
    sheet("anna.csv", annas)
    sheet("björn.csv", bjoerns)
    game = club.json(*RECOUNT, code=1)
    ruling = " ".join(game["ruling"])
    assert "The sheets disagree on the winner." in ruling and f"{wrong}'s sheet shows that Anna wins." in ruling
    assert f"Compared with {wrong}'s sheet, THE WINNER CHANGES." in ruling and game["winner_changes"]


def test_the_winner_changes_against_both_sheets(club):
    sheet("anna.csv", {13: 200})
    sheet("björn.csv", {14: -200})
    assert "Björn wins by 120 points. THE WINNER CHANGES." in club.json(*RECOUNT, code=1)["ruling"]


@pytest.mark.parametrize(
    ("language", "phrases"),
    [("de", ["Die Fehler darin ändern"]), ("ru", ["ошибки в записи меняют", "Протокол игрока Anna содержит ошибку"])],
)
def test_the_mistakes_belong_to_the_sheet_and_not_to_a_player(club, language, phrases):
    sheet("anna.csv", {13: 200})
    sheet("björn.csv", {})
    said = club("--lang", language, *RECOUNT, code=1).out
    assert all(phrase in said for phrase in phrases) and "Anna: Anna:" not in said
