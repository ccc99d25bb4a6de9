"""A word list, and looking words up in it."""

import hashlib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

import marisa_trie

from scorekeeper.language import _
from scorekeeper.rules.alphabet import look_alikes

LISTS = Path(__file__).with_name("lists")
BUNDLED = {
    "ru": look_alikes("АВСЕНКМОРТХУ") | {"Ё": "Е"},
    "de": look_alikes("ABCEHKMOPTXY"),
    "en": look_alikes("ABCEHKMOPTXY"),
}
"""The lists that ship with the program, each with the letters that it reads as others."""


def respeller(spellings: Mapping[str, str]) -> dict[int, str | None]:
    """A table for `as_listed`. Marks for blanks and brackets round tiles are no part of a word."""
    return str.maketrans({**spellings, "ẞ": "SS", "?": None, "*": None, "[": None, "]": None})


def as_listed(word: str, respell: Mapping[int, str | None]) -> str:
    return unicodedata.normalize("NFC", word).upper().translate(respell)


def packed(words: Iterable[str]) -> bytes:
    return bytes(marisa_trie.Trie(words).tobytes())


class Lexicon:
    def __init__(self, name: str, data: bytes, spellings: Mapping[str, str]) -> None:
        self.name = name
        self.club_words: dict[str, bool] = {}
        """The club's own verdicts, which come before the list's."""
        self._data = data
        self._respell = respeller(spellings)
        self._trie = marisa_trie.Trie().frombytes(data)

    def __contains__(self, word: object) -> bool:
        listed = str(word)
        if listed not in self._trie:
            listed = self.spelt(listed)
        elif not self.club_words:
            return True
        return self.club_words.get(listed, listed in self._trie)

    def __len__(self) -> int:
        return len(self._trie)

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return _("{name}, unofficial", name=self.name) if self.name in BUNDLED else self.name

    def spelt(self, word: str) -> str:
        return as_listed(word, self._respell)

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self._data).hexdigest()


def bundled(name: str) -> Lexicon:
    # Read here and not by the trie, which cannot open a Cyrillic path on Windows.
    return Lexicon(name, (LISTS / f"{name}.marisa").read_bytes(), BUNDLED[name])
