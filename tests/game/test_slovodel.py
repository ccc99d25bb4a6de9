from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.loading import preset, read_rules
from scorekeeper.words.lexicon import bundled
from tests.dealer import deal
from tests.playing import played, refusal, scores

RULES = preset("slovodel")


def test_120_tiles_and_a_rack_of_seven():
    assert played(RULES).bag == 120 - 14
    assert "holds 7" in refusal(RULES, "З5 ПАРАДОКС")


def test_all_seven_in_one_turn_earn_25_even_over_two_words():
    # ДОМ 5; then ДАР with Р on yellow, and РАКЕТА with Т on yellow.
    assert scores(RULES, "З6 ДОМ", "6З ДАР, К6 РАКЕТА") == [5, (2 + 1 + 6) + (2 + 1 + 2 + 1 + 6 + 1) + 25]


def test_green_doubles_a_letter_and_yellow_triples_it():
    assert scores(RULES, "З4 ЛАМПА", "6З МАК") == [2 * 2 + 1 + 2 + 2 + 1, 2 + 1 + 2 * 3]


def test_blue_doubles_a_word_and_red_triples_it():
    assert scores(RULES, "З4 ЛАМПА", "4Г СОКОЛ", "8З АРОМАТЕР")[1:] == [8 * 2, (1 + 2 + 1 + 2 + 2 + 2 + 1 + 2) * 3 + 25]


def test_the_centre_multiplies_nothing():
    assert scores(RULES, "З8 ДОМ") == [5]


def test_the_board_has_the_colours_of_the_box():
    def colour(name):
        return tuple(bytes.fromhex(RULES.board.colour(RULES.board.read(name)[0])[1:]))

    green, yellow, blue, red, brown = map(colour, ["З4", "Б6", "Б2", "А1", "З8"])
    assert max(green) == green[1] and max(blue) == blue[2] and red[0] > 2 * red[1]
    assert min(yellow[:2]) > 200 > 2 * yellow[2] and 200 > brown[0] > brown[1] > brown[2]


def test_rows_are_lettered_without_short_i():
    assert "".join(RULES.board.labels[0]) == "АБВГДЕЖЗИКЛМНОП"
    assert RULES.board.name(RULES.board.centre) == "З8"


def test_a_new_word_must_join_the_board():
    assert "Б2" in refusal(RULES, "З6 ДОМ", "6З ДАР, Б2 ЛЕС")


def test_letters_laid_earlier_in_the_turn_are_on_the_board():
    # РОК touches nothing old, only the Р of ДАР. Р is on yellow in both words, and counts in one.
    assert scores(RULES, "З6 ДОМ", "6З ДАР, К6 РОК")[1] == (2 + 1 + 2 * 3) + (2 + 1 + 2)


def test_a_first_turn_of_two_words_is_joined_to_the_centre():
    assert scores(RULES, "6З ДАР, З6 ДОМ") == [5 + 9]


def test_a_word_alongside_another_qualifies_through_its_cross_words():
    # АР with А on green, ОА and МР. The green counts once.
    assert scores(RULES, "З6 ДОМ", "И7 АР")[1] == (1 + 2) + (1 + 1) + (2 + 2) + 1


def test_a_shared_premium_goes_to_the_word_that_gives_more():
    start = "З4 ЛАМПА"
    assert scores(RULES, start, "4Г СОКОЛ, Г4 СУ")[1] == 8 * 2 + 5
    assert scores(RULES, start, "4Г СОКОЛ, Г4 СЫР")[1] == 8 * 2 + 8
    assert scores(RULES, start, "4Г СОКОЛ, Г2 ФАС")[1] == 8 + 13 * 2


def test_house_rules_can_count_it_in_both():
    both = read_rules('extends = "slovodel"\nplays.premium_once = false', "club")
    assert scores(both, "З4 ЛАМПА", "4Г СОКОЛ, Г4 СУ")[1] == 8 * 2 + 5 * 2


@given(st.integers(0, 10**6))
def test_the_order_of_the_typed_words_makes_no_difference(seed):
    rules = RULES
    dealt = deal(rules, seed)
    backwards = [", ".join(reversed(line.split(", "))) for line in dealt.lines[:10]]
    assert scores(rules, *backwards) == dealt.scores[:10]


def test_each_typed_word_is_a_whole_run():
    assert "З6 КОТИК" in refusal(RULES, "З6 КОТ, З6 КОТИК")


def test_any_number_of_tiles_may_be_exchanged():
    assert scores(RULES, "exchange 7", "exchange АБ") == [0, 0]


def test_end_is_always_allowed_and_changes_no_score():
    state = played(RULES, "З8 ДОМ", "left P2 ФЦ", "конец")
    assert (state.totals, state.ended) == ([5, 0], "agreed")
    assert not played(RULES, *["пас"] * 10).stopped


def test_words_are_common_nouns_in_the_nominative():
    assert [word in bundled("ru") for word in ("ДОМ", "ВОРОТА", "ДОМАМИ", "ИДТИ", "ЛОНДОН")] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_yo_is_played_as_ye():
    assert list(played(RULES, "З8 мёд").board.values()) == ["М", "Е", "Д"]


def test_there_are_no_blanks():
    assert "set has 0" in refusal(RULES, "З8 ДО?М")
    assert scores(RULES, "З8 Дом") == [5]


def test_every_tile_value_is_known():
    assert [RULES.values[letter] for letter in "ВГЖЙХЧЩЪЭЮЯ"] == [2, 3, 7, 5, 5, 5, 9, 10, 9, 8, 3]
    assert RULES.values_known and scores(RULES, "З8 ГОД") == [3 + 1 + 2]


def test_a_value_that_a_rule_file_leaves_out_is_never_guessed():
    assert "value Ё" in refusal(read_rules('extends = "slovodel"\n[tiles]\nЁ = {}', "club"), "З8 МЁД")


def test_a_later_value_scores_the_game_again_and_may_set_any_tile():
    assert scores(RULES, "value Г 3", "З8 ГОД", "value Г 4", "value О 2") == [4 + 2 + 2]
    assert scores(RULES, "value Г 3", "З8 ГОД", "value Г 4", "undo") == [3 + 1 + 2]


def test_unknown_counts_only_switch_off_the_letter_checks():
    assert scores(RULES, "З8 ФФФФ") == [40]


def test_values_are_remembered_for_later_games_and_finished_games_never_change(club):
    club.record("slovodel", "value Г 3", "З8 ГОД", "end")
    club.record("slovodel", "З8 ГОД", "value Г 9")
    club.record("slovodel", "З8 ГОД")
    assert [club.totals(number)[0] for number in (1, 2, 3)] == [6, 12, 12]
    club("record", "--game", 1, typed="value Г 1\n", code=2)


def test_undo_takes_back_what_was_remembered(club):
    club.record("slovodel", "value Г 9", "undo")
    club.record("slovodel", "З8 ГОД")
    assert club.totals(2) == [3 + 1 + 2, 0]


def test_a_value_that_a_rule_file_states_comes_before_a_remembered_one(club, tmp_path):
    (tmp_path / "club.toml").write_text('extends = "slovodel"', encoding="utf-8")
    club.record("club.toml", "value Г 4")
    assert "from the preset: Г 4" in club.record("club.toml", "З8 ГОД").err
    (tmp_path / "club.toml").write_text('extends = "slovodel"\ntiles.Г.value = 7', encoding="utf-8")
    club.record("club.toml", "З8 ГОД")
    assert (club.totals(2), club.totals(3)) == ([7, 0], [10, 0])
