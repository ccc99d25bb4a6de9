"""Games that life interrupted, through the pipe, the standings and the exports."""

from pathlib import Path

import pytest
from openpyxl import load_workbook

from scorekeeper.cli.recorder.answers import entry_help
from scorekeeper.language import speaking
from tests.conftest import Club
from tests.playing import played

THREE = ("Anna", "Ben", "Cleo")
GAME = ["setup 8G CAT", "total Anna 90", "Ben: 6", "9H .OGS 10", "leave Anna", "fix 2 H7 BAD", "30", "end anyway late"]


def test_an_interrupted_game_reaches_every_export(club):
    club.record("english", *GAME, players=THREE)
    shown = club.json("show", 1)
    assert (club.totals(), shown["departed"]) == ([90, 36, 10], ["Anna"])
    assert (shown["outcome"]["winner"], shown["bag_certain"]) == ("Ben", False)
    assert {name: wins for name, (wins, _spread) in club.records().items()} == {"Anna": 0, "Ben": 1, "Cleo": 0.5}

    for name in ("all.json", "game.html", "game.xlsx"):
        club("export", name, "--game", 1)
    other = Club("other.db")
    other("import", "all.json")
    assert other.json("show", 1)["turns"] == shown["turns"] and other.records() == club.records()
    assert "left the game" in Path("game.html").read_text(encoding="utf-8")
    assert any("counts as written" in row for row in load_workbook("game.xlsx")["Moves"].values)
    club("verify")

    Path("typed.txt").write_text("\n".join(["rules english", "players Anna, Ben, Cleo", *GAME]), encoding="utf-8")
    assert club.json("audit", "typed.txt")[0]["turns"] == shown["turns"]


@pytest.mark.parametrize(
    "lines",
    [["24"], ["total Anna 5"], ["leave Ben"], ["8G CATS", "G7 ACE", "J8 SO", "challenge ACE invalid"]],
)
def test_gcg_refuses_what_it_cannot_hold(club, lines):
    club.record("english", *lines)
    assert "GCG cannot hold" in club("export", "game.gcg", "--game", 1, code=2).err


def test_a_leader_who_leaves_loses_in_a_tournament(club):
    club.open_event("Anna", "Ben", rounds=1)
    first, second = club.json("pair")["tables"][0]["players"]
    club("record", "--table", 1, typed=f"8G CAT\nleave {first}\nend\n")
    assert club.records() == {first: (0, 10), second: (1, -10)}
    assert "forfeit" in club("export", "open.tou", code=2).err


def test_a_game_starts_from_a_board_file(club):
    Path("board.txt").write_text(("." * 15 + "\n") * 7 + "......CaT......\n", encoding="utf-8")
    club("record", "--rules", "english", "--board", "board.txt", "Anna", "Ben", typed="Ben: 8G CATS\n")
    assert club.totals() == [0, 3 + 0 + 1 + 1]
    Path("board.txt").write_text(("." * 15 + "\n") * 7 + "......C?T......\n", encoding="utf-8")
    assert "H8" in club("record", "--rules", "english", "--board", "board.txt", "Anna", "Ben", code=2).err
    assert len(club.json("games")) == 1


def test_a_pipe_says_what_was_skipped_and_looks_words_up(club):
    said = club.record("english", "lookup cat", "Ben: 8G CAT", code=2)
    assert "CAT is in the word list" in said.out and "Anna: pass" in said.err


@pytest.mark.parametrize("language", ["en", "ru", "de"])
@pytest.mark.parametrize("rules", ["slovodel", "german-8", "erudit", "naspa"])
def test_help_fits_one_screen(language, rules):
    with speaking(language):
        lines = list(entry_help(played(rules)))
    assert len(lines) <= 22 and max(map(len, lines)) < 80
