from scorekeeper.rules.loading import preset
from tests.playing import played, refusal, scores, small_box

# Sixteen tiles for the racks and two for the bag.
SMALL = small_box("german-8", "E" * 14 + "QXKK")


def test_a_rack_of_eight_and_50_for_all_of_them():
    assert played("german-8").rack_sizes == [8, 8]
    assert scores("german-8", "H8 REISENDE") == [(8 + 1) * 2 * 3 + 50]


def test_seven_tiles_earn_nothing():
    assert scores("german-8", "H8 REISEND") == [(7 + 1) * 2]


def test_one_line_a_turn():
    assert "one unbroken line" in refusal("german-8", "H8 REISEN", "8H RAD, 10H IN")


def test_a_double_letter_inside_a_triple_word_counts_six_times():
    # Q lies on L8, and the word ends on O8.
    assert scores("german-8", "H8 EI", "8H EEEEQEEE")[1] == 7 * 3 + 10 * 6


def test_two_triple_words_count_nine_times():
    # The S on A5 is old. The S of the new word on A4 is doubled.
    assert scores("german-8", "H4 REISE", "5A SANDIESE", "A1 REISSERN")[2] == (8 + 1) * 9


def test_any_number_may_be_exchanged_up_to_what_the_bag_holds():
    assert scores("german-8", "exchange AEINRSTU") == [0]
    assert scores(SMALL, "exchange QX") == [0]
    assert "holds 2" in refusal(SMALL, "exchange QXK")


def test_the_tiles_put_back_are_public(club):
    assert "public" in refusal("german-8", "exchange 2")
    assert "exchange QV" in club.record("german-8", "tauschen qv").out


def test_the_game_ends_when_the_bag_is_empty_and_a_player_is_out():
    state = played(SMALL, "H8 EE", "8D EEEEEEEEE")
    assert (state.bag, state.stopped) == (0, "went-out")


def test_a_player_who_went_out_gains_what_the_others_lose():
    rules = small_box("german-8", "E" * 21 + "QXK")
    state = played(rules, "H8 EEEEEEEE", "left P2 EEEEEEEQ", "end", players=3)
    assert state.totals == [9 * 6 + 50 + 17 + 17, -(7 + 10), -(6 + 8 + 3)]


def test_the_director_may_end_it_after_a_round_without_a_tile():
    state = played(SMALL, "H8 EE", "pass", "pass", "left P1 EEEEEEQX", "end")
    assert (state.ended, state.totals) == ("idle", [4 - (6 + 10 + 8), -(6 + 3 + 3)])


def test_but_not_before_the_bag_is_empty_or_the_round_is_full():
    assert "bag" in refusal(SMALL, "pass", "pass", "end")
    assert "last round" in refusal(SMALL, "H8 EE", "pass", "end")


def test_it_never_ends_so_by_itself():
    state = played(SMALL, "H8 EE", *["pass"] * 9, "H8 EEE")
    assert not state.stopped and state.totals == [7, 0]


def test_the_two_boxes_differ_in_the_t(club):
    assert (scores("german-8", "H8 TEE"), scores("german-8-modern", "H8 TEE")) == ([8], [6])
    assert preset("german-8-modern").rack == 8
    listed = club("rules", "list").out
    assert "119, T worth 2" in listed and "102, T worth 1" in listed


def test_a_game_starts_by_naming_its_tile_set(club):
    assert "119" in club.record("german-8").err


def test_rows_are_lettered():
    assert list(played("german-8", "H8 EI").board) == [808, 809]
    assert list(played("german-8", "8H EI").board) == [808, 908]


def test_umlauts_are_tiles_and_sharp_s_is_two():
    assert scores("german-8", "H8 ÖL") == [(8 + 2) * 2]
    assert list(played("german-8", "H8 OEL").board.values()) == ["O", "E", "L"]
    for spelling in ("FUß", "fuß", "Fuß", "FUẞ"):
        assert list(played("german-8", f"H8 {spelling}").board.values()) == ["F", "U", "S", "S"]
