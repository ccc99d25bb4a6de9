from pathlib import Path

import pytest

from scorekeeper.audit.rebuilding import Called, rebuild
from scorekeeper.game.locating import Word
from scorekeeper.rules.loading import preset
from tests.dealer import deal
from tests.playing import played

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    """Its typed turns, and those turns as a score sheet has them: without squares or blanks."""
    lines = [
        line for line in (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()[4:] if line[:1] not in "#"
    ]
    turns = [line.split() for line in lines[:-1]]
    return lines, [(" ".join(t[1:-1:2]).replace("?", ""), t[-1]) if len(t) > 2 else ("-", "0") for t in turns]


def audit(club, rows, rules, code):
    Path("sheet.csv").write_text("\n".join(";".join(row) for row in rows), encoding="utf-8")
    [game] = club.json("audit", "--rules", rules, "sheet.csv", code=code)
    return game


def mirrored(board):
    return {square % 100 * 100 + square // 100: tile for square, tile in board.items()}


@pytest.mark.parametrize(("name", "players"), [("german-8", 2), ("slovodel", 3)])
def test_a_whole_score_sheet_is_rebuilt_and_its_one_miscount_found(club, name, players):
    lines, turns = example(name)
    rows = [("Player", "Word", "Score"), *((f"P{n % players}", *turn) for n, turn in enumerate(turns))]
    rows[4] = (*rows[4][:2], str(int(rows[4][2]) + 3))
    game = audit(club, rows, name, code=1)
    assert [(finding["kind"], finding["line"]) for finding in game["findings"] if finding["kind"] != "blank"] == [
        ("score", 5)
    ]
    truth = played(name, *lines, players=players).turns
    assert [turn["computed"] for turn in game["turns"]] == [turn.computed for turn in truth[: len(turns)]]
    assert sum(turn["certain"] for turn in game["turns"]) >= 0.7 * len(turns)


@pytest.mark.parametrize("seed", range(3))
def test_the_board_comes_back_or_its_mirror_image(seed):
    rules = preset("english")
    turns = played(rules, *deal(rules, seed).lines[:20]).turns
    good = {word.text for turn in turns for word in turn.words}
    plays = rebuild(rules, [Called([Word(list(turn.words[0].text))], turn.computed) for turn in turns], good)
    certain = [(play.tiles.keys(), turn.laid) for play, turn in zip(plays, turns) if play.certain]
    assert len(certain) >= 7
    assert any(all(squares == flip(laid).keys() for squares, laid in certain) for flip in (dict, mirrored))


@pytest.mark.parametrize(
    "heads",
    [
        [("Ann", "", "Bo", ""), ("Word", "Score", "Word", "Score")],
        [("Ann: Wort", "Punkte", "Bo: Wort", "Punkte")],
        [("Ann", "Очки", "Bo", "Очки")],
    ],
)
def test_players_side_by_side(club, heads):
    game = audit(
        club, [*heads, ("quilt", "48", "QUILTS", "15"), ("-", "", "", ""), ("Total", "48", "Total", "15")], "english", 0
    )
    assert [(player["name"], player["computed"]) for player in game["players"]] == [("Ann", 48), ("Bo", 15)]


def test_squares_and_totals_are_used_where_given(club):
    rows = [
        ("Player", "Square", "Word", "Score", "Total"),
        ("A", "H4", "QUILT", "48", "48"),
        ("B", "", "QUILTS", "15", "16"),
    ]
    game = audit(club, rows, "english", 1)
    assert [turn["square"] for turn in game["turns"]] == ["H4", "H4"]
    assert [(finding["kind"], finding["line"]) for finding in game["findings"]] == [("addition", 3)]


def test_a_finding_on_an_uncertain_play_is_only_probable(club):
    game = audit(club, [("Player", "Word", "Score"), ("A", "CAT", "11"), ("B", "-", "")], "english", 1)
    assert not game["turns"][0]["certain"] and game["findings"][0]["probable"]


def test_a_word_that_fits_nowhere_keeps_its_written_score(club):
    game = audit(club, [("Player", "Word", "Score"), ("A", "CAT", "10"), ("B", "MISUNDERSTOOD", "77")], "english", 0)
    assert (game["turns"][1]["computed"], game["players"][1]["official"], game["findings"][0]["kind"]) == (
        None,
        77,
        "placement",
    )


def test_a_misspelt_name_does_not_become_a_third_player(club):
    rows = [("Player", "Word", "Score"), ("Ana", "CAT", "10"), *[("Ben", "-", "0"), ("Anna", "-", "0")] * 5]
    assert "line 2: Ana" in audit(club, rows, "english", 2)["error"]


def test_total_can_be_played_and_a_play_can_be_taken_back_a_row_later(club):
    rows = [
        ("Ann", "Score", "Bo", "Score"),
        ("CAT", "10", "CATX", "13"),
        ("CATS", "6", "-", "-13"),
        ("TOTAL", "7", "", ""),
    ]
    game = audit(club, [*rows, ("Total", "23", "", "1")], "english", None)
    assert [turn["words"][:1] for turn in game["turns"] if turn["kind"] == "play"] == [["CAT"], ["CATS"], ["TOTAL"]]
