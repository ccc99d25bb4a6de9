"""The word judge gives no verdict on anything but letters."""

import re

import pytest


@pytest.mark.parametrize("typed", ["QUIZ HOUSE.", "QUIZ;HOUSE", "QU1Z", "HO?SE", "QUIZ - HOUSE", "ЙГШЯ", "[]"])
def test_anything_but_the_lists_letters_is_asked_again(club, pages, typed):
    for command in ("judge", "lookup"):
        assert "no verdict" in club(command, "--lexicon", "en", *typed.split(), code=2).err
    assert "no verdict" in club("judge", "--lexicon", "en", typed=f"{typed}\n", code=2).err
    pages.hall.lexicon = "en"
    assert "no verdict" in pages.post(f"{pages.judge}/verdict", 422, words=typed)["message"]
    assert club.json("lexicon", "rulings") == []


@pytest.mark.parametrize(("lexicon", "typed"), [("en", "quiz,house"), ("ru", "ёж KOT"), ("de", "Straße Ba\u0308r")])
def test_letters_are_judged_however_they_are_typed(club, lexicon, typed):
    assert club.json("judge", "--lexicon", lexicon, typed)["valid"]


@pytest.mark.parametrize(
    ("lexicon", "start", "letters"), [("en", "QWERTY", 26), ("de", "QWERTZ", 29), ("ru", "ЙЦУКЕН", 32)]
)
def test_the_page_has_a_key_for_each_letter_of_the_list(pages, lexicon, start, letters):
    pages.hall.lexicon = lexicon
    keys = "".join(re.findall(r'data-key="(\w)"', pages.get(pages.judge)))
    assert keys.startswith(start) and len(keys) == letters


@pytest.mark.parametrize("is_a_tournament", [True, False])
def test_a_german_tournament_and_its_page_give_no_verdict_from_the_russian_list(club, pages, is_a_tournament):
    if is_a_tournament:
        club.open_event("Anna", "Ben", rules="german-8")
    else:
        club.record("german-8", "8D ZEHRST")
    assert ("another alphabet" in club("judge", "дом", code=2 * is_a_tournament).err) == is_a_tournament
    assert "another alphabet" in pages.post(f"{pages.judge}/verdict", 422, words="дом")["message"]
    assert club.json("lookup", "дом") == {"дом": True}
    assert "in ru" in club("lexicon", "allow", "дом").out


def test_the_page_judges_from_the_list_in_its_heading(pages):
    assert "Word judge: en" in pages.get(pages.judge)
    assert "another alphabet" in pages.post(f"{pages.judge}/verdict", 422, words="дом")["message"]


@pytest.mark.parametrize(
    ("lexicon", "typed", "tile"),
    [("de", "café", "É"), ("de", "cafe\u0301", "É"), ("en", "über", "Ü"), ("ru", "кіт", "І")],
)
def test_a_letter_that_is_on_no_tile_is_asked_again(club, pages, lexicon, typed, tile):
    assert f"no tile {tile}" in club("judge", "--lexicon", lexicon, typed, code=2).err
    assert club.json("lookup", "--lexicon", lexicon, typed, code=1) == {typed: False}
    pages.hall.lexicon = lexicon
    assert f"no tile {tile}" in pages.post(f"{pages.judge}/verdict", 422, words=typed)["message"]


@pytest.mark.parametrize("typed", ["saeue", "säüe"])
def test_a_wrong_word_of_real_tiles_is_not_valid(club, typed):
    assert not club.json("judge", "--lexicon", "de", typed, code=1)["valid"]


@pytest.mark.parametrize(("typed", "is_reminded"), [("saeue", True), ("feuer", True), ("haus", False)])
def test_the_reminder_of_umlauts_depends_on_the_letters_alone(club, serve, visit, typed, is_reminded):
    club.open_event("Anna", "Ben", rules="german-8")
    tablet = visit(serve().links["judge"])
    tablet.page.fill("#words", typed)
    tablet.tap("#typing .main")
    tablet.shows(typed.upper(), "#checking")
    assert tablet.page.is_visible("#umlauts") == is_reminded
