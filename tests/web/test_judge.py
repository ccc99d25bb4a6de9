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
