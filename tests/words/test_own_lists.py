import struct
from pathlib import Path

import pytest

from tests.words.graphs import dawg, kwg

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
    assert "damaged" in club("lexicon", "add", name, code=2).err
    assert not club.path.exists()
