from pathlib import Path

import pytest


def test_one_verdict_names_its_list_and_never_the_word(club):
    answer = club("judge", "--lexicon", "en", "QUIZ", "XZX", code=1)
    assert "(en" in answer.out and "XZX" not in answer.out and "QUIZ" not in answer.out
    assert club.json("judge", "quiz", "cat") == {"valid": True, "lexicon": "en"}
    assert not club.path.exists()


def test_lookup_is_keyed_by_the_words_as_typed(club):
    assert club.json("lookup", "мёд", "КОТ", "KOT", "котом", code=1) == {
        "мёд": True,
        "КОТ": True,
        "KOT": True,
        "котом": False,
    }


def test_the_clubs_own_words_come_before_the_lists(club):
    club("lexicon", "allow", "--lexicon", "en", "xzx")
    club("lexicon", "deny", "--lexicon", "en", "cat")
    assert club.json("lookup", "XZX", "CAT", code=1) == {"XZX": True, "CAT": False}
    assert "Not in the list en: CAT" in club.record("english", "8G CAT").out


def test_rulings_are_logged(club):
    club("judge", "--lexicon", "en", typed="cat dog\nxzx\n", code=1)
    assert [(r["words"], r["valid"]) for r in club.json("lexicon", "rulings")] == [
        (["CAT", "DOG"], True),
        (["XZX"], False),
    ]


def test_a_tournament_never_judges_from_a_bundled_list_by_accident(club):
    club.open_event("Anna", "Ben", rules="naspa")
    assert "--lexicon" in club("judge", "CAT", code=2).err
    assert "challenge CAT valid" in club.record("naspa", "8G CAT", "challenge", code=2).err
    Path("own.txt").write_text("CTA\n", encoding="utf-8")
    club("lexicon", "add", "own.txt")
    club("judge", "CTA")
    answer = club.record("naspa", "8G CAT", "challenge")
    assert "not valid (own)" in answer.out and "Not in the list" not in answer.out


def test_a_new_edition_of_a_list_changes_no_old_game(club):
    for words in ("CTA", "CAT"):
        Path("own.txt").write_text(words, encoding="utf-8")
        club("lexicon", "add", "own.txt")
        club.record("wespa", "8G CTA", "challenge")
    assert (club.totals(1), club.totals(2)) == ([15, 0], [0, 0])


def test_a_preset_without_a_list_says_so(club):
    assert "unchecked" in club.record("french").err


@pytest.mark.parametrize("command", [["judge"], ["lookup"], ["lexicon", "allow"]])
def test_words_that_were_not_decoded_get_no_verdict(club, command):
    in_an_ascii_locale = "КОТ".encode().decode("ascii", "surrogateescape")
    answer = club(*command, "--lexicon", "ru", in_an_ascii_locale, code=2)
    assert "UTF-8" in answer.err and not answer.out and not club.path.exists()
