"""Sorting a user's list into the words that the tiles can spell, and the rest."""

import re
from collections.abc import Iterable, Iterator

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.language import _
from scorekeeper.rules.alphabet import Alphabet
from scorekeeper.words.lexicon import as_listed, respeller


def words_in_text(text: str) -> Iterator[str]:
    """A word a line, perhaps followed by a definition. Zyzzyva marks some words with a sign after them."""
    for line in re.finditer(r'(?m)^[ \t"]*([^\s#",;]+)', text):
        yield line[1].rstrip("+$^")


class Sieve:
    """Lets through the words that an alphabet can spell, and counts those that it `kept` and `skipped`.

    `foreign` counts the skipped ones that are words all the same, and `examples` has the first few skipped.
    """

    def __init__(self, alphabet: Alphabet) -> None:
        self._respell = respeller(alphabet.spellings)
        self._playable = re.compile(f"[{re.escape(''.join(alphabet.letters))}]{{2,{limits.WORD_LENGTH}}}").fullmatch
        self.kept = self.skipped = self.foreign = 0
        self.examples: list[str] = []

    def playable(self, words: Iterable[str]) -> Iterator[str]:
        """The words that can be played, spelt as lists hold them. Raises Unreadable if there are too many."""
        for word in words:
            listed = as_listed(word, self._respell)
            if self._playable(listed):
                self.kept += 1
                yield listed
            else:
                self.skipped += 1
                self.foreign += listed.isalpha() and len(listed) > 1
                if len(self.examples) < 5:
                    self.examples.append(word[: limits.WORD_LENGTH])
            if self.kept + self.skipped > limits.WORDS:
                raise Unreadable(_("A word list may hold at most {most} words.", most=limits.WORDS))
