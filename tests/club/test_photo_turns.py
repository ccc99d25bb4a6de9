"""A photo after a turn. Square 808 is H8 on an English board, and 809 is I8."""

from random import Random

import pytest

from scorekeeper import new_game
from scorekeeper.cli.hints import with_hint
from scorekeeper.formats.typed.entries import Request
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.rules.loading import preset
from tests.camera import position
from tests.dealer import deal

CAT = position("english", "8G CAT")


def game(rules, *lines, lexicon=None):
    recording = new_game(rules, "Anna", "Ben", lexicon=lexicon)
    for line in lines:
        recording.enter(line)
    return recording


def said(seen):
    return " ".join(with_hint(notice.message, notice.remedy) for notice in seen.notices)


def test_the_new_tiles_are_a_line_and_nothing_is_stored(camera):
    recording = game("english", "8G CAT")
    seen = recording.photographed(camera.photo(CAT | position("english", "J8 SO")))
    assert (seen.lines, seen.doubtful, seen.notices) == (["J8 SO"], frozenset(), [])
    # CATS 3+1+1+1, and SO 1+1.
    assert recording.preview(seen.lines[0]).computed == 8 and len(recording.state.turns) == 1


def test_a_single_tile_is_named_by_its_longer_word(camera):
    recording = game("english", "8G CAT", "I8 TO")
    assert recording.photographed(camera.photo(recording.board | {810: "S"})).lines == ["8G CATS"]


def test_the_record_settles_a_doubtful_old_square(camera):
    photo = camera.photo(CAT | {810: "S"}, {807: {"G": 0.7, "C": 0.3}, 808: {"": 0.9}})
    seen = game("english", "8G CAT").photographed(photo)
    assert (seen.lines, seen.doubtful, seen.notices) == (["8G CATS"], frozenset(), [])


def test_legality_fills_a_gap_and_leaves_out_a_stray(camera):
    unclear = {909: {"": 0.7, "I": 0.3}, 707: {"A": 0.6, "": 0.4}, 101: {"E": 0.9, "F": 0.1}}
    seen = game("english", "8G CAT").photographed(camera.photo(CAT | position("english", "I8 TIPS"), unclear))
    assert seen.lines == ["I8 TIPS"] and seen.doubtful == {909, 707, 101}
    assert "left out of the play: A1 E, G7 A" in said(seen)


def test_a_tile_that_only_legality_asks_for_is_called_a_guess(camera):
    seen = game("english").photographed(camera.photo(position("english", "8G QUIZ"), {809: {"": 0.99}}))
    assert seen.lines[0] == "8G QUIZ" and "guesses: I8 I" in said(seen)


def test_a_name_in_place_of_bytes_opens_no_file(camera):
    with pytest.raises(TypeError):
        game("english").photographed(camera.file(CAT))


def test_the_list_tips_a_doubtful_letter_and_the_other_reading_is_still_offered(camera):
    photo = camera.photo(CAT, {809: {"J": 0.7, "T": 0.3}})
    assert game("english").photographed(photo).lines == ["8G CAT", "8G CAJ"]


def test_the_list_brings_in_no_letter_and_drops_no_tile_against_the_photo(camera):
    photo = camera.photo(CAT, {810: {"X": 0.6, "J": 0.4}})
    assert game("english").photographed(photo).lines == ["8G CATX", "8G CATJ"]


def test_the_set_settles_a_letter_that_has_run_out(camera):
    photo = camera.photo(position("english", "8G QAT", "G8 QI"), {907: {"Q": 0.8, "I": 0.2}})
    assert game("naspa", "8G QAT").photographed(photo).lines == ["G8 QI"]


def test_a_blank_has_a_line_for_each_letter_that_makes_a_word(camera):
    recording = game("english")
    lines = recording.photographed(camera.photo(position("english", "8G QUiZ"))).lines
    assert lines == ["8G QUI?Z"] and recording.preview(lines[0]).computed == (10 + 1 + 0 + 10) * 2


def test_under_tournament_rules_the_list_makes_no_difference(camera):
    for photo in (camera.photo(position("english", "8G QUiZ")), camera.photo(CAT, {809: {"J": 0.7, "T": 0.3}})):
        assert game("naspa", lexicon="en").photographed(photo) == game("naspa").photographed(photo)
    lines = game("naspa", lexicon="en").photographed(camera.photo(position("english", "8G QUiZ"))).lines
    assert len(lines) == 26 and lines == sorted(lines) and not camera.lists_consulted


def test_several_words_are_one_turn_where_the_rules_allow(camera):
    recording = game("slovodel", "З6 ДОМ")
    [line] = recording.photographed(camera.photo(position("slovodel", "З6 ДОМ", "6З ДАР", "К6 РОК"))).lines
    recording.enter(line)
    assert recording.totals == [5, 14]


def test_a_further_word_may_be_hidden_beside_any_tile(camera):
    photo = camera.photo(position("slovodel", "З6 ДОМ", "6З ДАР"), {708: {"": 0.6}, 101: {"": 0.6}})
    assert game("slovodel", "З6 ДОМ").photographed(photo).doubtful == {708}


def test_a_word_that_looks_mistyped_is_not_asked_about(camera):
    recording = game("german")
    [line] = recording.photographed(camera.photo(position("german", "H6 SAEULE"))).lines
    assert "".join(recording.enter(line).turns[0].laid.values()) == "SAEULE"


@pytest.mark.parametrize("unclear", [{}, {810: {"": 0.8, "S": 0.2}}, {303: {"E": 0.6, "": 0.4}}])
def test_no_new_tiles(camera, unclear):
    seen = game("english", "8G CAT").photographed(camera.photo(CAT, unclear))
    assert not seen.lines and [notice.kind for notice in seen.notices] == ["known"] and seen.doubtful == set(unclear)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["I8 TIP", "10I PEN"], "more than one turn"),
        (["I8 TIPTOEIN", "8G CATS"], "more than one turn"),
        (["2B DOG"], "D on B2 is not joined"),
        (["I8 TZZ"], "one too many"),
        (["I8 Tabc"], "one too many"),
    ],
)
def test_tiles_that_are_no_play(camera, words, reason):
    seen = game("english", "8G CAT").photographed(camera.photo(CAT | position("english", *words)))
    assert not seen.lines and reason in said(seen) and "New on the photo" in said(seen)


def test_a_second_turn_is_not_dropped_because_its_letters_are_doubtful(camera):
    unclear = {1010: {"E": 0.6, "F": 0.4}, 1011: {"N": 0.6, "H": 0.4}}
    seen = game("english", "8G CAT").photographed(camera.photo(CAT | position("english", "I8 TIP"), unclear))
    assert not seen.lines and "more than one turn" in said(seen)


def test_a_wrong_letter_in_the_record_is_named_beside_the_play(camera):
    seen = game("english", "8G COT").photographed(camera.photo(CAT | {810: "S"}))
    assert seen.lines == ["8G COTS"]
    assert said(seen) == "The record has H8 O, but the photo shows H8 A. Turns to check: 1."


def test_a_blank_that_the_record_lacks_is_a_disagreement(camera):
    assert "shows H8 ?" in said(game("english", "8G CAT").photographed(camera.photo(position("english", "8G CaT"))))
    assert said(game("english", "8G CaT").photographed(camera.photo(position("english", "8G CaT")))).endswith("tiles.")


def test_a_misplaced_word_is_not_taken_for_a_new_tile(camera):
    seen = game("english", "8G AA").photographed(camera.photo(position("english", "8H AA")))
    assert not seen.lines and "The record has G8 A, but the photo shows G8 -" in said(seen)


def test_a_record_with_across_for_down_is_the_same_game(camera):
    seen = game("english", "8G CAT").photographed(camera.photo(position("english", "H7 CAT", "10H SO")))
    assert seen.lines == ["J8 SO"] and "across for down" in said(seen)


def test_a_swapped_blank_is_entered_first(camera):
    recording = game("erudit", "З7 ДоМ")
    photo = camera.photo(position("erudit", "З7 ДОМ", "9З МаК"))
    assert not recording.photographed(photo).lines and "swap З8" in said(recording.photographed(photo))
    recording.enter("swap З8")
    assert "9З МА?К" in recording.photographed(photo).lines


def test_a_missing_word_is_not_given_to_the_next_player(camera):
    seen = game("english", "8G CAT", "8").photographed(camera.photo(CAT | position("english", "J8 SO")))
    assert not seen.lines and said(seen).endswith("fix 2 J8 SO")


def test_a_finished_game_takes_no_play(camera):
    seen = game("english", "8G CAT", "end anyway late").photographed(camera.photo(CAT | {810: "S"}))
    assert not seen.lines and "finished" in said(seen)


@pytest.mark.parametrize("rules", ["english", "german-8", "slovodel", "erudit", "spanish", "catalan"])
def test_every_turn_of_a_dealt_game_is_offered_through_doubt(camera, rules):
    chance, letters = Random(rules), list(preset(rules).tiles)
    truth, recording = (new_game(rules, "P1", "P2") for _ in range(2))
    dealt = deal(preset(rules), seed=3)
    for line, score in zip(dealt.lines, dealt.scores):
        laid = truth.enter(f"play {line}").turns[0].laid
        empty = sorted(preset(rules).board.kinds.keys() - truth.board.keys())
        unclear = {square: {"": 0.9, chance.choice(letters): 0.1} for square in chance.sample(empty, 5)}
        for square in chance.sample(sorted(laid), 1) + chance.sample(sorted(truth.board), 2):
            tile = "?" if "?" in truth.board[square] else truth.board[square]
            unclear[square] = {chance.choice([*letters, ""]): 0.6, tile: 0.4}
        offered = [recording.preview(line) for line in recording.photographed(camera.photo(truth.board, unclear)).lines]
        as_seen = [{at: "?" if "?" in tile else tile for at, tile in turn.laid.items()} for turn in offered]
        wanted = {at: "?" if "?" in tile else tile for at, tile in laid.items()}
        assert offered[as_seen.index(wanted)].computed == score
        recording.enter(f"play {line}")


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("photo a.jpg", Request("photo", "a.jpg")),
        ('Фото "C:\\My  Photos\\Spiel #2.JPG" ', Request("photo", '"C:\\My  Photos\\Spiel #2.JPG"')),
        ("foto Bild 12.jpeg", Request("photo", "Bild 12.jpeg")),
        ("Ben: photo Zu\u0308ge.png", Request("photo", "Zu\u0308ge.png", 1)),
    ],
)
def test_a_typed_line_only_names_the_file(line, asked):
    assert game("english").enter(line) == asked


def test_photo_is_a_word_too():
    # With its P on the double letter: (3×2+4+1+1+1)×2.
    assert game("english", "8D PHOTO").totals == game("english", "play photo 8D").totals == [26, 0]
    with pytest.raises(Ambiguous) as asked:
        game("english", "photo 26")
    assert asked.value.choices[0].line == "8D PHOTO 26"
    # ФОТО 10+1+2+1, and ОСА 1+2×2+1.
    assert game("slovodel", "фото З6 оса 9З").totals == [14 + 6, 0]
