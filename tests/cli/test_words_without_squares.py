"""Words and scores alone, at the prompt and through a pipe."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from scorekeeper import new_game
from scorekeeper.cli.recorder.preview import Preview
from scorekeeper.cli.recorder.prompt import Prompt
from scorekeeper.club.recording.misplaced_plays import relocations
from scorekeeper.errors import Illegal
from scorekeeper.formats.typed.questions import Ambiguous, WhichPlace
from scorekeeper.game.entries import Pass, Play
from scorekeeper.rules.loading import preset
from scorekeeper.rules.ruleset import Tile
from tests.cli.test_prompt import keys
from tests.picking_places import called, presses
from tests.real_words import NAMES, real_game

DOWN, UP = "\x1b[B", "\x1b[A"


def game(rules, *lines):
    recording = new_game(rules, *NAMES)
    for line in lines:
        recording.enter(line)
    return recording


def at_the_prompt(recording, *lines):
    prompt = Prompt(recording)
    with keys(*lines):
        prompt.run()
    return prompt


def squares(recording):
    board = recording.state.rules.board
    return [board.name(turn.words[0].squares.start, turn.words[0].squares.step) for turn in recording.state.turns]


def test_the_likeliest_place_is_drawn_with_its_cross_words_and_stores_nothing():
    prompt = Prompt(game("english", "8G CAT"))
    assert " C  A  T [S]" in prompt.above("8G cats", 24)
    # Under AT, with its O on the double letter at I9.
    assert prompt.below("son 9").startswith("9H  SON 4 + AS 2 + TO 3 = 9")
    assert prompt.above("son 9", 24).count("[") == 3
    assert len(prompt.recording.state.turns) == 1


def test_enter_takes_the_place_that_is_shown_and_the_arrows_go_to_the_next():
    for typed, square in (("cat 10", "8F"), (f"cat 10{DOWN}", "8G"), (f"cat{DOWN}{DOWN}{UP} 10", "8G")):
        recording = game("english")
        at_the_prompt(recording, typed)
        assert squares(recording) == [square]


def test_a_good_place_with_a_miscount_ranks_above_nonsense_that_gives_the_score():
    recording = game("german-8", "8D ZEHRST", "E7 VERWALTEN")
    with pytest.raises(WhichPlace) as asked:
        recording.enter("doline 28")
    first, *others = asked.value.choices
    assert first.line == "15A DOLINE 28" and "27, not 28" in first.warning
    assert any("IVERWALTEN" in choice.warning for choice in others)


def test_a_pipe_takes_the_one_place_that_gives_the_score_and_makes_words():
    assert squares(game("german-8", "8D ZEHRST", "E7 VERWALTEN", "doline 27"))[-1] == "15A"


def test_a_tournament_preview_is_the_same_whatever_the_list():
    with_list, without = new_game("naspa", *NAMES, lexicon="en"), new_game("naspa", *NAMES)
    places = []
    for recording in (with_list, without):
        recording.enter("8G CAT")
        with pytest.raises(WhichPlace) as asked:
            recording.enter("dog")
        places.append(asked.value.choices)
    assert places[0] == places[1] and not any(choice.warning for choice in places[0])


@pytest.mark.parametrize(
    "line", ["6З ДАР К6 РОК 14", "дар 6З рок К6 14", "6З дар 9 К6 рок 5", "6З дар рок 14", "З6 вниз дар, К6 рок 14"]
)
def test_several_words_need_no_comma(line):
    assert game("slovodel", "З6 ДОМ", line).totals == [5, 14]


def test_a_blank_is_never_assumed_without_asking():
    # With a blank for its C, CAT scores (0 + 1 + 1) × 2.
    for answer, total in (("1", 4), ("2", 10)):
        recording = game("english")
        at_the_prompt(recording, "cat 4", answer)
        assert recording.totals == [total, 0]


def test_an_earlier_play_is_moved_if_a_later_one_fits_only_then():
    # CAT scores 10 from F, G or H. Only from H does BOAT end on its T and cross the triple letter at J6.
    recording = game("english", "8F CAT 10")
    assert [relocation.fix for relocation in relocations(recording, "J5 BOAT 8")] == ["fix 1 8H CAT 10"]
    at_the_prompt(recording, "J5 BOAT 8", "1")
    assert squares(recording) == ["8H", "J5"] and recording.totals == [10, 3 + 1 * 3 + 1 + 1]


def test_nothing_is_moved_for_a_play_that_fits_or_against_the_recorder():
    recording = game("english", "8F CAT 10")
    assert relocations(recording, "H5 BOAT 6") == relocations(recording, "pass") == []
    at_the_prompt(recording, "J5 BOAT 8", "2")
    assert squares(recording) == ["8F"]


def test_text_typed_at_a_question_waits_in_the_next_line():
    recording = game("english")
    at_the_prompt(recording, "8H Qi", "H8 QAT", "1", "")
    assert squares(recording) == ["8H", "H8"]


def test_a_short_answer_about_leftovers_is_asked_again():
    recording = game("english", "8G CAT", *["pass"] * 4)
    at_the_prompt(recording, "end", "AAAAA", "AA", "EEEEEEE")
    assert recording.state.finished and recording.totals == [10 - 7, -7]


def test_a_lost_tile_can_be_declared_at_the_question():
    recording = game("english", "8G CAT", *["pass"] * 4)
    at_the_prompt(recording, "end", "end anyway lost", "AAAAAA", "EEEEEEE")
    assert recording.state.finished and recording.totals == [10 - 6, -7]


@pytest.mark.parametrize(("rules", "seed"), [("slovodel", 0), ("slovodel", 1), ("german-8", 0), ("english", 0)])
def test_every_play_of_a_game_is_reached_by_keys_alone_and_most_by_none(rules, seed):
    recording, pressed = game(rules), []
    for turn in real_game(rules, seed, 16):
        if turn.words:
            pressed.append(presses(Preview(recording), called(turn), turn))
        recording.enter(Play(turn.tiles) if turn.words else Pass())
    assert None not in pressed and pressed.count([]) >= 0.7 * len(pressed)


def test_a_skipped_player_is_offered_a_pass():
    recording = game("english", "8G CAT")
    at_the_prompt(recording, "Anna: 8G CATS", "1")
    assert [(turn.kind, turn.player) for turn in recording.state.turns] == [("play", 0), ("pass", 1), ("play", 0)]


def test_a_word_is_looked_up_at_the_prompt():
    prompt = at_the_prompt(game("english"), "lookup xzx")
    assert "XZX is not in the word list" in prompt.above("", 24)


def test_a_word_that_is_filled_in_places_the_plays_after_it():
    recording = game("german-8", "8D ZEHRST 26", "80", "doline 27")
    # E1 scores the same, and comes first.
    at_the_prompt(recording, f"fix 2 verwalten 80{DOWN}")
    assert squares(recording) == ["8D", "E7", "15A"] and recording.totals == [26 + 27, 80]


def test_a_typed_file_without_squares_is_read_as_a_sheet_is(club):
    # Only BOAT's score shows that CAT began on the centre.
    lines = ["rules english", "players A, B", "cat 10", "boat 8", "dog 99", "undo", "pass", "B: cats 6"]
    Path("game.txt").write_text("\n".join(lines), encoding="utf-8")
    club("import", "game.txt")
    assert club.totals() == [10, 8 + 6]


@pytest.mark.parametrize("rules", ["slovodel", "german-8"])
def test_a_whole_game_in_a_typed_file_needs_no_square(club, rules):
    turns = real_game(rules, 0, 16)
    Path("game.txt").write_text("\n".join([f"rules {rules}", "players A, B", *map(called, turns)]), encoding="utf-8")
    club("import", "game.txt")
    assert club.totals() == [sum(turn.score for turn in turns[seat::2]) for seat in (0, 1)]


def test_a_word_that_is_filled_in_or_moved_keeps_its_announced_score():
    recording = game("german-8", "8D ZEHRST 26", "80", "fix 2 E7 VERWALTEN", "15A DOLINE 28")
    at_the_prompt(recording, "fix 3 doline")
    assert [turn.announced for turn in recording.state.turns] == [26, 80, 28] and squares(recording)[2] == "15A"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("anzweifel", "challenge"),
        ("anzweifelm", "challenge"),
        ("Ben maus 7", "Ben: maus 7"),
        ("ben leave", "ben: leave"),
    ],
)
def test_an_inflected_keyword_or_a_name_without_its_colon_is_not_played(line, meant):
    with pytest.raises(Ambiguous) as asked:
        game("german-8", "H7 HAUS", line)
    assert asked.value.choices[0].line == meant


def test_a_score_may_be_called_with_its_unit():
    assert game("slovodel", "З6 ДОМ 5 очков").state.turns[0].announced == 5


def test_leftovers_after_a_late_start_must_add_up():
    rules = replace(preset("english"), tiles={"A": Tile(count=16, value=1)}, blanks=0, total_tiles=None)
    recording = game(rules, "setup 8E AAAAAA", "left Anna -", "left Ben AAAAAAA")
    with pytest.raises(Illegal, match=r"not on the board: 10\. Leftovers entered: 7"):
        recording.enter("end")


def test_keeping_the_board_comes_first_for_a_play_that_may_be_a_miscount():
    recording = game("slovodel")
    at_the_prompt(recording, "дом 5", "дар рок 18", "1")
    assert squares(recording) == ["З6", "6З"] and recording.state.turns[1].announced == 18


def test_moving_the_earlier_word_is_the_next_choice():
    recording = game("slovodel")
    at_the_prompt(recording, "дом 5", "дар рок 18", "2")
    assert squares(recording)[0] == "З7" and recording.totals == [5, 18]


def test_keeping_the_board_comes_first_for_a_play_with_its_square_too():
    # HO and TH score 9 each, with the H on a double letter. One square further on, CAT would also give TO.
    for answer, first, score in (("1", "8G", 9 + 9), ("2", "8H", 9 + 9 + 2)):
        recording = game("english", "8G CAT 10")
        at_the_prompt(recording, "9I HO 20", answer)
        assert squares(recording) == [first, "9I"] and recording.totals == [10, score]
