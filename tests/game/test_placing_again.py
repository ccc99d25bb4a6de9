import pytest

from scorekeeper import Ambiguous, Illegal, new_game
from scorekeeper.formats.typed.questions import WhichPlace
from scorekeeper.game.replay import replay
from scorekeeper.game.versions import still_to_add
from scorekeeper.game.wording import what_differs
from scorekeeper.rules.loading import preset
from tests.playing import played, refusal, scores, small_box, typed

# CAT scores (3+1+1)×2 wherever it covers the centre. It lay at 8G, and is recorded at 8H.
# From its C, COW has the O on a double letter: 3+1×2+4. From its T, TIN has the I on one: 1+1×2+1.
MISPLACED = ("8H CAT 10", "H8 COW 9", "J8 TIN 4")


def recorded(*lines, rules="english"):
    game = new_game(rules, "Ann", "Bob")
    answers = [game.enter(line) for line in lines]
    return game, answers[-1]


def test_a_forgotten_bonus_does_not_send_the_play_elsewhere():
    game, _answer = recorded("H4 DEKORE", "5D SEERECHT", "8A NAZORÄER", "L1 SANNST", rules="german-8")
    with pytest.raises(WhichPlace) as asked:
        game.enter("weidegang 36")
    first = asked.value.choices[0]
    assert first.line == "B2 WEIDEGANG 36"
    assert "scores 86, not 36. The bonus of 50 was probably forgotten." in first.warning


def test_a_later_word_gives_up_a_tile_to_a_correction_and_gets_it_back():
    # TO has its O on a double letter. PIN has its I on a triple letter, and made TOP for 5.
    game, answer = recorded("8G CAT", "I8 TO", "10I PIN", "fix 2 I8 TOP")
    assert game.totals == [10 + (3 + 3 + 1), 1 + 2 + 3]
    assert "Scored again: 3: 12 → 7" in answer.effects
    game.enter("fix 2 I8 TO")
    assert game.totals == [10 + 7 + 5, 1 + 2] and len(game.board) == 7


def test_a_missed_turn_is_inserted_under_a_later_word():
    assert scores("english", "8G CAT", "8G CATSUP", "insert 2 8G CATS") == [10, 6, 3 + 1 + 1 + 1 + 1 + 3 * 2]


def test_a_correction_that_would_change_a_later_tile_is_refused():
    assert "turn 3" in refusal("english", "8G CAT", "I8 TO", "10I PIN", "fix 2 I8 TON")


def test_repeated_miscounts_point_at_the_earlier_play():
    assert not [notice for notice in recorded(*MISPLACED[:2])[1].notices if notice.remedy]
    [suspicion] = [notice for notice in recorded(*MISPLACED)[1].notices if notice.remedy]
    assert "turn 1 has 8G CAT, and not 8H CAT" in suspicion.message
    assert suspicion.remedy.words == ("replace from 1",)


@pytest.mark.parametrize("line", ["replace from 1", "переставить с 1", "umlegen ab 1"])
def test_replace_shows_its_result_and_is_undone_at_once(line):
    game, _answer = recorded(*MISPLACED)
    before = game.board
    with pytest.raises(Ambiguous) as asked:
        game.enter(line)
    assert "1. 8H CAT → 8G CAT; 2. H8 COW → G8 COW; 3. J8 TIN → I8 TIN" in asked.value.question
    assert game.board == before
    game.enter(asked.value.choices[0].line)
    assert (game.totals, game.findings, len(game.game.log)) == ([14, 9], [], 4)
    with pytest.raises(Illegal, match="No other placing"):
        game.enter(line)
    game.enter("undo")
    assert game.board == before


def test_a_blank_on_the_wrong_tile_is_found():
    # The blank is an A of SALSA, and is marked on the L. Both give 4×2. LOW then scores 1+1+4.
    lines = ("8F SAL?SA 8", "H8 LOW 6", "H7 SLOW 7")
    game, answer = recorded(*lines)
    assert [notice.remedy.number for notice in answer.notices if notice.remedy] == [1]
    with pytest.raises(Ambiguous, match="which tile is the blank in turn 1") as asked:
        game.enter("replace from 1 yes")
    words = ["S?ALSA", "SA?LSA", "SALS?A", "SALSA?"]
    assert [choice.line for choice in asked.value.choices] == [f"fix 1 8F {word} 8" for word in words]
    game.enter(asked.value.choices[1].line)
    assert game.board[808] == "L" and game.totals == [15, 6]


def test_the_word_that_moves_is_named_in_a_turn_of_several():
    rules = preset("slovodel")
    old, new = (played(rules, "З6 ДОМ", f"6З ДАР, {other}").turns[1] for other in ("8З МАК", "К6 РОК"))
    assert what_differs(rules, old, new) == ("8З МАК", "К6 РОК")


def test_a_play_that_was_challenged_off_moves_too():
    state = played("wespa", "8H CAT 10", "8H CATZ 15", "challenge invalid", *MISPLACED[1:], "replace from 1 yes")
    assert state.totals == [10 + 9, 4] and state.turns[1].laid == {810: "Z"}


def test_replace_needs_every_word_and_a_turn():
    assert "tiles of turn 2 are not known" in refusal("english", "8G CAT", "24", "replace from 1")
    assert "no turn 7" in refusal("english", "8G CAT", "replace from 7")
    assert "replace from 3" in refusal("english", "8G CAT", "replace from")


def test_replace_survives_a_merge_and_an_export(club, tmp_path):
    ours = typed("english", MISPLACED[0], "note from here", *MISPLACED[1:])
    theirs = typed("english", *MISPLACED, "replace from 1 yes")
    assert replay(ours.plus(*still_to_add(ours, theirs))).totals == [14, 9]

    assert "replace from 1 yes" in club.record("english", *MISPLACED, "replace from 1", code=2).err
    club("record", "--game", 1, typed="replace from 1 yes\n")
    club("export", "g.json")
    club.path = tmp_path / "other.db"
    club("import", "g.json")
    assert club.totals() == [14, 9]
    assert club("show", 1, "--history").out.count("Changed:") == 3


def test_leftovers_that_end_asked_for_are_undone_with_it():
    game = new_game(small_box("english", "AEIOUST" * 2 + "QZ"), "Ann", "Bob")
    for _turn in range(4):
        game.enter("pass")
    game.enter("end", before=["left Ann AEIOUSQ", "left Bob AEIOUST"])
    game.enter("undo")
    assert not game.state.leftovers and game.state.stopped
    game.enter("undo")
    assert len(game.state.turns) == 3


def test_leftovers_that_were_typed_are_named_after_an_undo():
    lines = ["pass"] * 4 + ["left Ann AEIOUSQ", "left Bob AEIOUST", "end", "undo"]
    assert "The leftovers of Ann stay entered: AEIOUSQ." in " ".join(recorded(*lines)[1].effects)
