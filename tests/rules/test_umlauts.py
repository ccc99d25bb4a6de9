"""Umlauts that were spelt out, at the prompt and on a score sheet alike."""

import pytest

from scorekeeper.rules.umlauts import with_umlauts


@pytest.mark.parametrize(
    ("word", "readings"),
    [
        ("SAEULE", ["SÄULE"]),
        ("saeue", ["säue"]),
        ("Oel", ["Öl"]),
        ("GEUEBT", ["GEÜBT"]),
        ("ZAEHLTUER", ["ZÄHLTÜR", "ZÄHLTUER", "ZAEHLTÜR"]),
        ("BAUER", []),
        ("QUELLE", []),
        ("AEOE", ["ÄOE", "AEÖ"]),
        ("", []),
    ],
)
def test_every_reading_and_last_the_word_itself(word, readings):
    assert ["".join(reading) for reading in with_umlauts(word, {"Ä", "Ö", "Ü"})] == [*readings, word]


def test_only_tiles_that_the_set_has_and_no_blank():
    assert with_umlauts("AEOE", {"Ö"}) == [("A", "E", "Ö"), tuple("AEOE")]
    assert with_umlauts(["A?", "E"], {"Ä"}) == [("A?", "E")]
