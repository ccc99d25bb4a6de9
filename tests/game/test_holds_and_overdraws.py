import pytest
from openpyxl import load_workbook

from scorekeeper import Ambiguous, new_game
from scorekeeper.game.replay import replay
from scorekeeper.game.versions import still_to_add
from scorekeeper.rules.loading import preset
from tests.playing import played, refusal, scores, small_box, typed


@pytest.mark.parametrize("hold", ["hold", "холд", "Halt", "hold P2", "hold by P2", "P2: hold"])
def test_a_held_play_can_still_be_challenged(hold):
    state = played("wespa", "8G CAT", hold, "challenge invalid", "8G DOG")
    assert state.totals == [0, (2 + 1 + 2) * 2]
    assert state.turns[0].notes == ("P2 held this play.",)


def test_only_an_opponents_play_is_held():
    assert "only if it is a play" in refusal("wespa", "8G CAT", "pass", "hold")
    assert "only if it is a play" in refusal("wespa", "hold")
    assert "their own play" in refusal("wespa", "8G CAT", "P1: hold")
    assert played("wespa", "24", "hold").turns[0].notes == ("P2 held this play.",)


@pytest.mark.parametrize("line", ["8G HOLD", "8G hold 16", "play HOLD 8G"])
def test_the_word_hold_can_be_played(line):
    assert scores("wespa", line) == [(4 + 1 + 1 + 2) * 2]


def test_a_keyword_with_a_score_is_a_word():
    # The letters add up to 1+4+1+1+2+1+1+4, and the V lies on a double letter.
    assert scores("english", "8G DRAW", "8E ERDRAW", "OVERDRAW 19")[-1] == 15 + 4
    assert "overdraw NAME 2" in refusal("naspa", "8G CAT", "overdraw 2")
    assert "overdraw NAME 2" in refusal("naspa", "8G CAT", "overdraw P1 0")


def test_a_hold_blocks_no_correction_and_goes_with_its_turn():
    assert scores("wespa", "8G CAT", "hold", "fix 1 pass") == [0]
    assert not played("wespa", "8G CAT", "8G CATS", "hold", "delete 2").turns[0].notes


def test_a_hold_from_another_laptop_stays_with_its_play():
    ours, theirs = typed("wespa", "8G CAT", "8G CATS"), typed("wespa", "8G CAT", "hold")
    merged = replay(ours.plus(*still_to_add(ours, theirs)))
    assert [turn.notes for turn in merged.turns] == [("P2 held this play.",), ()]


def test_an_overdraw_shows_only_the_procedure_that_the_rules_have():
    said = {}
    for rules in ("naspa", "wespa", "german-8"):
        game = new_game(rules, "Ann", "Bob")
        said[rules] = " ".join(game.enter("zuviel Ann 2").effects)
        assert (game.totals, game.to_move) == ([0, 0], "Ann")
    assert "Bob picks 4 tiles of Ann at random, turns them over, and chooses 2" in said["naspa"]
    assert "Stop the clock" in said["wespa"] and "no procedure" in said["wespa"]
    assert "clock" not in said["german-8"] and "no procedure" in said["german-8"]


def test_holds_and_overdraws_reach_every_export(club, tmp_path):
    sheet = club.record("wespa", "8G CAT", "hold", "overdraw Anna 1", "8G CATS", "sheet").out.split("CATS", 1)[1]
    notes = ["Ben held this play.", "Anna drew 1 tile too many."]
    for name in ("g.gcg", "g.xlsx", "g.json"):
        club("export", name, "--game", 1)
    cells = " ".join(str(cell) for page in load_workbook("g.xlsx") for row in page.values for cell in row)
    for text in (sheet, club("show", 1).out, (tmp_path / "g.gcg").read_text(encoding="utf-8"), cells):
        assert all(note in text for note in notes), text
    assert "Hold on CAT." in club("show", 1, "--history").out
    club.path = tmp_path / "other.db"
    club("import", "g.json")
    assert club.json("show", 1)["turns"][0]["notes"] == notes


@pytest.mark.parametrize(
    ("rules", "time", "over", "points"),
    [("naspa", "25:30", "0:30", -10), ("german-tournament", "31:05", "1:05", -20), ("wespa", "24:10", "0:00", 0)],
)
def test_the_whole_time_on_the_clock_is_questioned(rules, time, over, points):
    with pytest.raises(Ambiguous) as asked:
        typed(rules, f"overtime P1 {time}")
    whole_time, overtime = (choice.line for choice in asked.value.choices)
    assert whole_time == f"overtime P1 +{over}"
    assert scores(rules, whole_time) == [points]
    assert played(rules, overtime).stopped == "time"


def test_only_tournament_presets_know_their_minutes():
    assert [preset(name).clock.minutes for name in ("naspa", "german-tournament", "slovodel")] == [25, 30, None]


def test_the_recorder_is_told_when_the_game_may_end():
    game = new_game(small_box("german-8", "AEINRSTU" * 2 + "ES"), "Anna", "Ben")
    kinds = [[notice.kind for notice in game.enter(line).notices] for line in ("H8 ES", "pass", "pass", "pass")]
    assert kinds == [[], [], ["may-end"], []]
    assert "Turns until a stall: 5." in refusal("naspa", "pass", "end")
