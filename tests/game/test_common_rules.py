import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Illegal
from scorekeeper.game.record import seat_players
from scorekeeper.rules.loading import preset, preset_names
from tests.dealer import deal
from tests.playing import played, refusal, scores, small_box


@pytest.mark.parametrize("names", [["A"], list("ABCDE"), ["Anna", "anna"]])
def test_two_to_four_different_players(names):
    with pytest.raises(Illegal):
        seat_players(names)


def test_the_first_word_covers_the_centre():
    assert "H8" in refusal("english", "8A CAT")
    assert "two tiles" in refusal("english", "8H A")


def test_a_later_word_uses_or_touches_a_tile():
    assert "D on A1" in refusal("english", "8G CAT", "1A DOG")


def test_a_fault_names_its_square():
    assert "H8 holds A, not O" in refusal("english", "8G CAT", "H7 DOG")
    assert "H9 is empty" in refusal("english", "8G CAT", "H8 ..T")
    assert "off the board" in refusal("english", "8G CAT", "8N DOG")
    assert "8G CATS" in refusal("english", "8G CAT", "8J S")
    assert "no new tile" in refusal("english", "8G CAT", "8G CAT")


def test_every_run_with_a_new_tile_scores_once_with_its_old_tiles():
    # TO with O on a double letter, and the cross-words AT and TO.
    assert scores("english", "8G CAT", "9H TO") == [10, (1 + 2) + (1 + 1) + (1 + 2)]


def test_letter_premiums_come_first_and_a_used_premium_is_spent():
    assert scores("english", "8D QUILT", "8D QUILTS") == [(10 * 2 + 4) * 2, 15]


def test_a_blank_scores_nothing_for_good():
    assert scores("english", "8G cAT", "8G CATS") == [(0 + 2) * 2, 3]


def test_the_bonus_is_added_after_the_multipliers():
    assert scores("english", "8H RETAINS") == [(7 + 1) * 2 + 50]


def test_a_short_last_rack_earns_no_bonus():
    rules = small_box("english", "A" * 16)
    assert scores(rules, "8H AAA", "pass", "H5 AAAAAAA") == [6, 0, 7]


def test_the_bag_and_racks_follow_from_the_record():
    state = played("english", "8G CAT", "exchange 3", "pass", players=3)
    assert (state.bag, state.rack_sizes, state.totals) == (100 - 21 - 3, [7, 7, 7], [10, 0, 0])
    assert "holds 6 tiles" in refusal(small_box("english", "A" * 16), "8H AAA", "pass", "H8 AAAAAAAA")


def test_a_word_that_no_list_has_stays_and_scores():
    assert played("english", "8G XZX?").totals == [(8 + 10) * 2, 0]


def test_a_second_q_is_called_an_unmarked_blank():
    assert "unmarked blank" in refusal("english", "8H QI", "I7 QI")
    assert "one too many" in refusal("english", "8G C?A?T?")


def test_a_rack_fault_is_a_finding_and_never_blocks():
    assert [finding.kind for finding in played("english", "rack DOGSXYZ", "8G CAT").findings] == ["rack"]
    assert played("english", "rack at", "8G CAT").findings == []


def test_going_out_stops_turns_but_only_end_finishes():
    rules, out = small_box("english", "A" * 7 + "B" * 7), "8H AAAAAAA"
    assert not played(rules, out).finished
    assert "gone out" in refusal(rules, out, "pass")
    assert played(rules, out, "end").totals == [16 + 50 + 21, -21]
    assert "finished" in refusal(rules, out, "end", "pass")


def test_a_box_game_stalls_when_all_pass_twice():
    assert not played("english", *["pass"] * 5, players=3).stopped
    assert played("english", *["pass"] * 6, players=3).stopped == "stalled"
    assert not played("english", "pass", "exchange 1", "pass", "pass").stopped


def test_end_asks_for_leftovers_that_cannot_be_worked_out():
    stalled = ["pass"] * 4
    assert "left P1" in refusal("english", *stalled, "end")
    assert "left P2" in refusal("english", *stalled, "left P1 aeinrs?", "end")
    assert played("english", *stalled, "left P1 aeinrs?", "left P2 QZAAAAA", "end").totals == [-6, -25]


def test_leftovers_must_be_possible():
    assert "Too many of Q" in refusal("english", "left P1 QQ")
    assert "too many" in refusal("english", "left P1 AAAAAAAA")
    assert "holds 7" in refusal("english", *["pass"] * 4, "left P1 A", "left P2 E", "end")


def test_end_anyway_settles_a_lost_tile_or_a_closing_hall():
    rules = small_box("english", "A" * 8 + "B" * 7)
    lost = played(rules, "8H AAAAAAA", "left P1 -", "left P2 BBBBBBB", "end anyway lost tile")
    assert lost.totals == [66 + 21, -21]
    closed = played("english", "8G CAT", "end anyway hall closes")
    assert closed.totals == [10, 0] and "hall closes" in closed.findings[0].message
    assert "left P2" in refusal("english", "8G CAT", "left P1 Q", "end anyway hall closes")


@given(st.sampled_from(preset_names()), st.integers(0, 10**6), st.integers(2, 4))
def test_whole_games_score_as_the_reference_does(name, seed, players):
    rules = preset(name)
    dealt = deal(rules, seed, players)
    state = played(rules, *dealt.lines, players=players)
    assert [turn.computed for turn in state.turns if turn.kind == "play"] == dealt.scores
    assert (state.totals, state.ended, state.bag) == (dealt.totals, "went-out", 0)
