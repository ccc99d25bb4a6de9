"""A blank that is marked on the wrong tile, or not at all, and the later entries that it blocks."""

from pathlib import Path

import pytest

from scorekeeper import Ambiguous, Illegal, new_game
from scorekeeper.cli.recorder.prompt import Prompt
from tests.playing import refusal

EXAMPLE = (Path(__file__).parents[2] / "examples" / "german-8.txt").read_text(encoding="utf-8")
TURNS = [line for line in EXAMPLE.splitlines() if line and not line.startswith(("#", "rules", "players"))]
# D and E are worth 1 and T is worth 2, and none lies on a premium square. The S was on the board already.
WRONG = [*TURNS[:16], "2E JÜDLEST? 27", *TURNS[17:]]


def recorded(lines, rules="german-8"):
    game = new_game(rules, "Anna", "Björn")
    answers = [game.enter(line) for line in lines]
    return game, answers[-1]


def refused(game, line):
    with pytest.raises(Illegal) as error:
        game.enter(line)
    return error.value


def test_a_miscount_names_the_tiles_on_which_the_blank_gives_the_score():
    [hint] = [notice for notice in recorded(WRONG[:17])[1].notices if notice.remedy]
    assert "D (G2), E (I2)." in hint.message
    assert "fix 17 2E JÜDLE?ST 27" in hint.remedy.words


def test_a_letter_too_many_names_the_turn_and_the_fix():
    game, _answer = recorded(WRONG[:23])
    error = refused(game, "G6 WARZE 12")
    assert "one too many" in error.message and "In turn 17 the blank may be marked on the wrong tile" in error.message
    assert error.remedy.words == ("fix 17 2E JÜDLE?ST 27",)
    for line in (*error.remedy.words, *WRONG[23:]):
        game.enter(line)
    assert game.totals == [393, 513] and not game.findings


def test_an_unused_blank_is_suspected_only_where_the_scores_allow_it():
    # QI scores (10+1)×2, or (0+1)×2 with a blank. The set has one Q.
    error = refused(recorded(["8H QI 2"], "english")[0], "I7 QI")
    assert "In turn 1 the Q may be a blank" in error.message and error.remedy.words == ("fix 1 8H Q?I 2",)
    assert refused(recorded(["8H QI 22"], "english")[0], "I7 QI").remedy is None


def test_replace_asks_which_of_the_equal_tiles_is_the_blank():
    game, _answer = recorded(WRONG[:23])
    for line in ("replace from 17", "replace from 17 yes"):
        with pytest.raises(Ambiguous, match="do not show which tile is the blank in turn 17") as asked:
            game.enter(line)
        lines = [choice.line for choice in asked.value.choices]
        assert lines == ["fix 17 2E JÜD?LEST 27", "fix 17 2E JÜDLE?ST 27"]


def test_replace_says_that_a_blank_is_not_known_when_other_plays_move_too():
    # SALSA lay at 8F with a blank that is not its L. From the L, LOW scores 1+1+4 and SLOW 7.
    # AX scores 1+8 down from the last A, and is recorded under the first.
    game, _answer = recorded(["8F SAL?SA 8", "H8 LOW 6", "H7 SLOW 7", "G8 AX 9"], "english")
    with pytest.raises(Ambiguous, match="do not show which tile is the blank in turn 1") as asked:
        game.enter("replace from 1")
    [notice] = [notice for notice in game.enter(asked.value.choices[0].line).notices if notice.remedy]
    assert "do not show which tile" in notice.message and "fix 1 8F SALS?A 8" in notice.remedy.words


def test_the_prompt_says_that_a_refused_turn_is_not_stored():
    prompt = Prompt(recorded(WRONG[:23])[0])
    prompt.take("warze 12")
    shown = " ".join(prompt.above("", 50).split())
    assert "This turn is NOT stored. It is still the turn of Björn." in shown
    assert "fix 17 2E JÜDLE?ST 27" in shown
    prompt.take("fix 99 G6 WARZE")
    assert "NOT stored" not in prompt.above("", 50)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["8H QI 22", "left P1 Q"], "All the tiles Q are on the board."),
        (["8G CAT 10", "left P1 CC"], "Only 1 tile C is left."),
        (["8G GO 6", "left P1 GGG"], "Only 2 tiles G are left."),
        (["8G C?A?T 2", "left P1 ?"], "All the blanks are on the board."),
        (["left P1 QQ"], "Too many of Q: the set has 1."),
    ],
)
def test_wrong_leftovers_say_how_many_tiles_are_left(lines, said):
    assert said in refusal("english", *lines)
