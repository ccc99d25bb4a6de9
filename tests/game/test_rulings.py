import pytest

from scorekeeper.words.lexicon import bundled
from tests.playing import played, refusal, scores, small_box

# CAT scores 10, and TO below it makes three words for 8.
TWO_PLAYS = ("8G CAT", "9H TO")


@pytest.mark.parametrize(
    ("rules", "totals", "to_move"), [("english", [10, 8], 0), ("naspa", [10, 8], 1), ("wespa", [10, 8 + 2 * 5], 0)]
)
def test_a_failed_challenge_costs_what_the_preset_says(rules, totals, to_move):
    state = played(rules, *TWO_PLAYS, "challenge TO AT valid")
    assert (state.totals, state.to_move) == (totals, to_move)


def test_in_a_german_tournament_the_challenger_pays_for_each_word():
    assert played("german-tournament", "H8 EI", "I8 RN", "challenge valid").totals[0] == 4 - 3 * 10


def test_a_challenge_names_only_words_of_the_last_play():
    assert "did not make CAT" in refusal("wespa", *TWO_PLAYS, "challenge CAT valid")
    assert "last turn" in refusal("wespa", "8G CAT", "pass", "challenge valid")


def test_a_withdrawn_play_gives_back_its_tiles_and_premiums():
    state = played("wespa", "8H QZ", "challenge invalid", "8H QI")
    assert [(t.player, t.kind, t.computed) for t in state.turns] == [
        (0, "play", 40),
        (0, "withdrawn", -40),
        (1, "play", 22),
    ]
    assert state.bag == 86 - 2


def test_the_list_gives_the_verdict_and_the_record_keeps_it():
    assert scores("english", "8G CTA", "challenge", lexicon=bundled("en")) == [10, -10]
    assert scores("english", "8G CTA", "allow CTA", "challenge", lexicon=bundled("en")) == [10, 0]
    assert "challenge CTA valid" in refusal("naspa", "8G CTA", "challenge")


def test_a_later_player_who_challenges_loses_their_own_turn():
    state = played("naspa", "8G CAT", "challenge valid by P3", "8G CATS", players=4)
    assert (state.turns[-1].player, state.turns[-1].kind, state.to_move) == (2, "lost-turn", 3)


def test_a_challenged_last_play_reopens_the_ending_with_four_players():
    rules = small_box("wespa", "A" * 28)
    state = played(rules, "8H AAAAAAA", "left P2 AAAAAAA", "challenge invalid", players=4)
    assert (state.stopped, state.to_move, state.rack_sizes, state.leftovers) == (None, 1, [7] * 4, {})


def test_going_out_in_a_tournament_earns_twice_the_tiles():
    assert played(small_box("naspa", "A" * 13 + "Q"), "8H AAAAAAA", "challenge valid", "end").totals == [66 + 2 * 16, 0]


def test_six_scoreless_turns_of_any_kind_stop_the_game():
    five = ["8G CAT", "challenge valid", "exchange 2", "8G CATX", "challenge invalid", "pass", "pass"]
    assert not played("naspa", *five).stopped
    assert played("naspa", *five, "pass", "left P1 AAAAAAQ", "left P2 EEEEEEE", "end").totals == [10 - 16, -7]


def test_four_passes_stop_a_german_tournament_game_and_an_exchange_restarts_the_count():
    assert played("german-tournament", *["pass"] * 4).stopped
    assert not played("german-tournament", "pass", "exchange 1", "pass", "pass", "pass").stopped


def test_a_tournament_exchange_needs_seven_in_the_bag():
    assert scores(small_box("naspa", "A" * 21), "exchange 1") == [0]
    assert "needs 7" in refusal(small_box("naspa", "A" * 20), "exchange 1")


@pytest.mark.parametrize(
    ("clock", "points"), [("0:00", 0), ("0:01", -10), ("1:00", -10), ("1:01", -20), ("10:00", -100)]
)
def test_overtime_costs_ten_for_each_started_minute(clock, points):
    state = played("naspa", f"overtime P2 {clock}")
    assert state.totals == [0, points] and not state.stopped


def test_overtime_is_charged_once_and_only_where_there_is_a_clock():
    assert "fix 1" in refusal("naspa", "overtime P1 1:00", "overtime P1 2:00")
    assert "no overtime" in refusal("english", "overtime P1 1:00")


@pytest.mark.parametrize(("rules", "clock"), [("naspa", "10:01"), ("wespa", "10:01"), ("german-tournament", "5:01")])
def test_a_loss_on_time_costs_100_counts_no_tiles_and_loses_by_at_least_one(rules, clock):
    far_ahead = played(rules, "adjust P1 +300 start", f"overtime P1 {clock}", "left P2 Q", "end")
    assert (far_ahead.totals, far_ahead.ended) == ([200, 201], "time")
    assert played(rules, f"overtime P1 {clock}", "end").totals == [-100, 0]


def test_an_adjustment_is_its_own_line_and_takes_no_turn():
    state = played("english", "8G CAT", "adjust P1 -10 overdrew twice")
    assert (state.totals, state.to_move, state.turns[-1].entry.reason) == ([0, 0], 1, "overdrew twice")


def test_in_erudit_a_premium_counts_in_every_new_word_and_seven_tiles_earn_15():
    assert scores("erudit", "З6 ДОМ", "6З ДАР, К6 РАКЕТА")[1] == (2 + 1 + 6) + (6 + 1 + 2 + 1 + 6 + 1) + 15


def test_in_erudit_no_word_is_played_twice():
    assert "ДОМ has been played" in refusal("erudit", "З6 ДОМ", "6З ДОМ")
    assert len(scores("erudit", "З6 ДОМ", "challenge invalid", "З6 ДОМ")) == 3


def test_in_erudit_a_swapped_blank_must_be_played_at_once():
    start = ("З6 ДОМ*", "swap З8")
    # The real М counts from now on, and the blank is А.
    assert scores("erudit", *start, "8З МА*К") == [3, 2 + 0 + 2]
    for line in ("pass", "8З МАК", "end"):
        assert "must be played" in refusal("erudit", *start, line)
    assert "no blank" in refusal("erudit", "З6 ДОМ", "swap З8")
    assert played("erudit", *start, "8З МА*К", "challenge invalid").board[808] == "М?"


def test_a_loss_on_time_is_by_one_whatever_happens_to_the_totals_afterwards():
    lost = ("adjust P1 +300 start", "8G CTA", "overtime P1 11:00")
    assert played("naspa", *lost, "challenge invalid", "end").totals == [200, 201]
    assert played("naspa", *lost, "end", "adjust P1 +50 appeal").totals == [260, 261]
