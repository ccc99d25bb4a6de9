import struct
from pathlib import Path
from random import Random

import pytest

from scorekeeper.rules.loading import preset
from scorekeeper.words.graphs import read_kwg
from tests.playing import refusal, scores
from tests.words.graphs import dawg, kwg

ENGLISH = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
GERMAN = "AÄBCDEFGHIJKLMNOÖPQRSTUÜVWXYZ"
WORDS = ["ÖL", "ÖLE", "ZUG", "BÄR"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("own.kwg", kwg(WORDS, GERMAN)),
        ("own.dawg", dawg(WORDS, GERMAN)),
        ("own.txt", "# club\r\nöl Fett\r\nÖLE+\r\n\r\nZug\tBahn\r\nBÄR\r\n".encode("cp1252")),
        ("own.txt", "\n".join(WORDS).encode("utf-16")),
    ],
)
def test_each_format_gives_the_same_list(club, name, data):
    Path(name).write_bytes(data)
    assert "Words: 4" in club("lexicon", "add", name, "--rules", "german").out
    verdicts = club.json("lookup", "--lexicon", "OWN", "öl", "ÖLE", "Zug", "BÄR", "ZU", "OL", code=1)
    assert list(verdicts.values()) == [True] * 4 + [False] * 2


def test_skipped_words_are_reported(club):
    Path("own.txt").write_text("CAT\nDON'T\nA\n", encoding="utf-8")
    assert "2, such as DON'T, A" in club("lexicon", "add", "own.txt").out


def test_a_list_for_other_tiles_is_refused(club):
    Path("own.txt").write_text("CAT\n" + "\n".join(f"Ö{a}" for a in GERMAN), encoding="utf-8")
    assert "--rules" in club("lexicon", "add", "own.txt", code=2).err


def endless():
    """Thirty levels of 26 letters each: no loop, but 26 to the 30th words."""
    levels = [
        (c + 1) << 24 | 1 << 23 | (c == 25) << 22 | (27 + 26 * n) * (n < 29) for n in range(30) for c in range(26)
    ]
    return struct.pack("<781I", 1 << 22 | 1, *levels)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("loop.kwg", struct.pack("<2I", 1, 1 << 24 | 3 << 22 | 1)),
        ("endless.kwg", endless()),
        ("cut.kwg", kwg(["CAT"], GERMAN)[:-4]),
        ("empty.kwg", b""),
        ("cut.dawg", dawg(WORDS, GERMAN)[:-7]),
        ("text.dawg", b"CAT\nDOG\n" * 9),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_graph_is_refused(club, name, data):
    Path(name).write_bytes(data)
    assert "damaged" in club("lexicon", "add", name, "--rules", "english", code=2).err
    assert not club.path.exists()


# As Woogles and MAGPIE number them.
ALPHABETS = {
    "english": ENGLISH,
    "french": ENGLISH,
    "dutch": ENGLISH,
    "german": GERMAN,
    "german-8": GERMAN,
    "norwegian": "ABCDEFGHIJKLMNOPQRSTUVWXYÜZÆÄØÖÅ",
    "polish": "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ",
    "catalan": [*"ABCÇDEFGHIJL", "L·L", *"MN", "NY", *"OP", "QU", *"RSTUVXZ"],
    "spanish": [*"ABC", "CH", *"DEFGHIJL", "LL", *"MNÑOPQR", "RR", *"STUVXYZ"],
}


@pytest.mark.parametrize("name", ALPHABETS)
def test_each_presets_letters_are_in_the_order_of_word_graphs(name):
    assert list(preset(name).alphabet.letters) == list(ALPHABETS[name])


@pytest.mark.parametrize("how", [("own.kwg", "--rules", "norwegian"), ("NSF23.kwg",), ("own.kwg", "--name", "nsf23")])
def test_a_norwegian_graph_counts_the_letters_that_have_no_tile(club, how):
    Path(how[0]).write_bytes(kwg(["HUS", "BLÅ", "TAXI"], ALPHABETS["norwegian"]))
    club("lexicon", "add", *how)
    added = club.json("lexicon", "list")[-1]
    verdicts = club.json("lookup", "--lexicon", added["name"], "HUS", "BLÅ", "TAXI", "HVT", code=1)
    assert (added["language"], list(verdicts.values())) == ("no", [True, True, True, False])


def test_only_a_blank_can_be_a_letter_that_has_no_tile():
    assert scores("norwegian", "8G TAxI") == [(1 + 1 + 0 + 1) * 2]
    assert "unmarked blank" in refusal("norwegian", "8G TAXI")


def test_no_alphabet_is_assumed_for_a_graph(club):
    club.open_event("Anna", "Ben", rules="german")
    for name in ("own.kwg", "CSW24.kwg"):
        Path(name).write_bytes(kwg(["CAT"], ENGLISH))
    assert "--rules" in club("lexicon", "add", "own.kwg", code=2).err
    assert "'english'" in club("lexicon", "add", "CSW24.kwg", "--rules", "german", code=2).err
    club("lexicon", "add", "CSW24.kwg")
    assert club.json("lookup", "--lexicon", "CSW24", "CAT") == {"CAT": True}


@pytest.mark.parametrize("named", ["german", "catalan", "norwegian", "spanish"])
def test_a_graph_whose_letters_fit_another_alphabet_is_refused(club, named):
    bag = [letter for letter, tile in preset("english").tiles.items() for _each in range(tile.count)]
    chance = Random(0)
    Path("own.kwg").write_bytes(kwg(["".join(chance.sample(bag, 6)) for _word in range(300)], ENGLISH))
    assert "'english'" in club("lexicon", "add", "own.kwg", "--rules", named, code=2).err
    club("lexicon", "add", "own.kwg", "--rules", "wespa")


def test_a_graph_counts_its_letters():
    assert read_kwg(kwg(["AB", "ABA", "CAB"], "ABC"), "ABCD").letter_counts() == [4, 3, 1, 0]


def test_a_well_known_text_list_is_kept_under_its_own_language(club):
    Path("DSW25.txt").write_text("HUIS\n", encoding="utf-8")
    club("lexicon", "add", "DSW25.txt")
    assert club.json("lexicon", "list")[-1]["language"] == "nl"
