"""Other readings of a play's words and squares: in another layout, with umlauts, or with letters for digits."""

import re
from collections.abc import Container, Iterator
from itertools import islice, product

from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.formats.typed.keyboards import in_other_layouts, is_cyrillic
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.game.state import GameState
from scorekeeper.rules.alphabet import BLANK, THROUGH, word_of
from scorekeeper.rules.umlauts import with_umlauts

_MOST_READINGS = 8
_SEPARATORS = ",;"
_LIKE_LATIN = {"0": "O", "1": "I", "5": "S", "8": "B"}
_LIKE_CYRILLIC = {"0": "О", "3": "З", "4": "Ч", "6": "Б"}
_LIKE_DIGITS = {"O": "0", "О": "0", "I": "1", "L": "1", "З": "3"}
_ALIKE_ONLY_AS_CAPITALS = frozenset("bhkmtвнкмт")
_LIKE_A_SQUARE = re.compile("[0-9]{1,2}[^0-9]|[^0-9][0-9]{1,2}")


class Respeller:
    """A reader of plays as they may have been meant. `lexicon` is None where no list may be consulted."""

    def __init__(self, state: GameState, lexicon: Container[str] | None) -> None:
        self.rules, self.allowed, self.lexicon = state.rules, state.allowed, lexicon
        self.cyrillic = is_cyrillic(self.rules.alphabet.letters[0])
        self.has_umlauts = "Ä" in self.rules.tiles

    def spelt(self, token: str) -> str | None:
        """Return the word that the tiles make of a token, or None if they cannot spell it."""
        try:
            return word_of(self.rules.alphabet.word(re.sub("[()]", "", token), small_is_blank=False)) or None
        except Unreadable:
            return None

    def is_listed(self, token: str) -> bool:
        """Return whether the word is known to be good. Without a list, none is."""
        if self.lexicon is None:
            return False
        word = self.spelt(token.rstrip(_SEPARATORS))
        return word is not None and (word in self.lexicon or word in self.allowed)

    def is_square(self, token: str) -> bool:
        """Return whether the board has a square of this name."""
        try:
            self.rules.board.read(token)
        except Illegal:
            return False
        return True

    def in_own_layout(self, token: str) -> list[str]:
        """Return what the same keys write in the game's script.

        Return nothing for a token that is in that script already.
        """
        if is_cyrillic(token) != self.cyrillic:
            return in_other_layouts(token, german_first=self.has_umlauts)
        return []

    def lines(self, tokens: list[str], *, refused: bool) -> list[str]:
        """Return the other plays that the tokens may stand for, the likeliest first.

        Unless the line was `refused` as typed, only those that are likelier than it.
        """
        is_word = [self._is_word(token) for token in tokens]
        if not any(is_word):
            return []
        readings = [[token] for token in tokens]
        layout_is_wrong = False
        for index, token in enumerate(tokens):
            if is_word[index] and (words := self._words(token, any(is_word[index + 1 :]), refused)):
                readings[index] = words
                layout_is_wrong |= bool(self.in_own_layout(token))
        for index, token in enumerate(tokens):
            if is_word[index]:
                continue
            # Any other number may be a score.
            may_be_square = index == 0 or (refused and index < len(tokens) - 1) or not token.isdecimal()
            if may_be_square and (refused or layout_is_wrong or token.isdecimal()):
                readings[index] = self._squares(token, layout_is_wrong) or [token]
        lines = (" ".join(reading) for reading in islice(product(*readings), _MOST_READINGS))
        return [line for line in lines if line != " ".join(tokens)]

    def _is_word(self, token: str) -> bool:
        letters = sum(map(str.isalpha, token))
        digits = sum(map(str.isdecimal, token))
        if digits:
            return letters > 1 and not self._squares_with_digits(token)
        return letters > 0

    def _words(self, token: str, more_follow: bool, refused: bool) -> list[str]:
        """Return the other words that a token may stand for. There are none if the word stands as it is typed."""
        is_listed = self.is_listed(token)
        if is_listed and not refused:
            return []
        others = list(dict.fromkeys(map(in_capitals, self._other_words(token, more_follow))))
        directions = [other.lower() for other in others if meaning(other) in ("across", "down")]
        if directions and more_follow:
            return directions
        if listed := [other for other in others if self.is_listed(other)]:
            return [token, *listed] if is_listed else listed
        if self.spelt(token.rstrip(_SEPARATORS)) is None:
            return others if refused else []
        if self.lexicon is not None:
            return []
        if refused:
            return [token, *others]
        # Nobody types `ktc` for the look of it, as they might `KTC`.
        unlike = token.islower() and not _ALIKE_ONLY_AS_CAPITALS.isdisjoint(token)
        return others if unlike and self.in_own_layout(token) else []

    def _other_words(self, token: str, more_follow: bool) -> Iterator[str]:
        for word, separator in self._endings(token, more_follow):
            retyped = self.in_own_layout(word)
            with_letters = word.translate(str.maketrans(self._like_letters))
            for spelling in (*retyped, with_letters):
                for other in map("".join, with_umlauts(spelling, self.rules.tiles)[:_MOST_READINGS]):
                    is_other = other != word and (THROUGH not in other or other.strip(THROUGH))
                    if is_other and self.spelt(other):
                        yield other + separator

    def _endings(self, token: str, more_follow: bool) -> list[tuple[str, str]]:
        """Return the ways to split a token into a word and a separator.

        The comma is on the key of Б, and the Russian comma on the key of ?.
        """
        is_foreign = bool(self.in_own_layout(token))
        parts_words = token[-1] in _SEPARATORS or (is_foreign and token[-1] == BLANK)
        if not parts_words:
            return [(token, "")]
        if not is_foreign:
            return [(token[:-1], ",")]
        return [(token[:-1], ","), (token, "")] if more_follow else [(token, "")]

    @property
    def _like_letters(self) -> dict[str, str]:
        return _LIKE_CYRILLIC if self.cyrillic else _LIKE_LATIN

    def _squares(self, token: str, layout_is_wrong: bool) -> list[str]:
        """Return the squares that a token may stand for.

        K6 is К6 by its look and Л6 by its key. The key comes first if the word was typed that way too.
        """
        as_typed = [token] if self.is_square(token) else []
        if as_typed and not layout_is_wrong:
            return as_typed
        retyped = self.in_own_layout(token) if _LIKE_A_SQUARE.fullmatch(token) else []
        names = [*retyped, *(as_typed or self._squares_with_digits(token))]
        board = self.rules.board
        return list(dict.fromkeys(board.name(*board.read(name)) for name in names if self.is_square(name)))

    def _squares_with_digits(self, token: str) -> list[str]:
        """Return the squares that a token names if one digit is read as a letter, or one letter as a digit."""
        if len(token) > 3:
            return []
        name, alike = token.upper(), self._like_letters | _LIKE_DIGITS
        names = [name[:index] + alike[sign] + name[index + 1 :] for index, sign in enumerate(name) if sign in alike]
        return list(filter(self.is_square, names))


def in_capitals(word: str) -> str:
    """Return the word in capitals, unless it has small letters among capitals: those are blanks."""
    return word.upper() if word[1:] == word[1:].lower() else word
