from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.loading import preset
from tests.dealer import deal
from tests.playing import played, refusal, scores


def test_later_turns_keep_their_tiles_and_are_scored_again():
    assert scores("english", "8G BAT", "8G BATS", "fix 1 8G FAT") == [12, 7]


def test_a_correction_that_strands_a_later_turn_names_it():
    assert "turn 3" in refusal("english", "8G CAT", "pass", "J7 AS", "fix 1 H8 AT")
    assert "turn 3" in refusal("english", "8G CAT", "pass", "8G CATS", "delete 1")


def test_later_turns_go_to_whoevers_turn_they_now_are():
    assert played("english", "8G CAT", "8G CATS", "insert 2 pass").totals == [16, 0]
    assert played("english", "8G CAT", "pass", "8G CATS", "delete 2").totals == [10, 6]


def test_corrections_can_be_corrected_and_undone():
    start = ("8G CAT", "8G CATS", "insert 2 pass", "fix 2 G8 COW")
    assert scores("english", *start) == [10, 3 + 2 + 4, 6]
    assert scores("english", *start, "undo") == [10, 0, 6]
    assert scores("english", *start, "undo", "undo", "undo") == [10]
    assert "nothing to undo" in refusal("english", "pass", "undo", "undo")


def test_a_verdict_does_not_survive_a_change_of_the_words():
    assert "did not make CTA" in refusal("wespa", "8G CTA", "challenge invalid", "fix 1 8G CAT")
    assert scores("wespa", "8G CAT", "challenge invalid", "fix 2 challenge valid") == [10, 5]


def test_a_line_that_follows_from_another_cannot_be_deleted_by_itself():
    assert "follows from turn 3" in refusal("naspa", "8G CAT", "challenge valid by P3", "pass", "delete 4", players=3)


def test_undo_reopens_a_finished_game():
    assert not played("slovodel", "end", "undo").finished


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_inserting_a_pass_and_deleting_it_changes_nothing(seed, turn):
    lines = deal(preset("english"), seed).lines[:12]
    before, after = played("english", *lines), played("english", *lines, f"insert {turn} pass", f"delete {turn}")
    assert (after.totals, after.board, after.bag) == (before.totals, before.board, before.bag)


def test_a_turns_rack_swaps_notes_and_challenges_go_with_it():
    start = ("8G CAT", "rack SQ", "8G CATS", "note second", "challenge valid")
    assert [(turn.rack, turn.notes) for turn in played("wespa", *start, "insert 2 pass").turns[1:3]] == [
        (None, ()),
        (("S", "Q"), ("second",)),
    ]
    assert [(turn.kind, turn.notes) for turn in played("wespa", *start, "delete 2").turns] == [("play", ())]
    for correction in ("delete 2", "fix 2 pass", "fix 2 7З ОСА"):
        assert played("erudit", "З6 ДОМ*", "swap З8", "8З МА*К", correction).board[808] == "М?"


def test_an_inserted_turn_can_be_deleted_and_another_inserted_before_the_first():
    lines = ("8G CAT", "8G CATS", "insert 1 pass", "insert 3 pass", "delete 1", "insert 1 exchange 2")
    assert [turn.kind for turn in played("english", *lines).turns] == ["exchange", "play", "pass", "play"]
