"""Reading text as tiles.

A tile on the board is its letters, with `?` after them if it is a blank: `A`, `CH`, `E?`.
On a rack, where a blank stands for nothing yet, it is `?` alone.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from scorekeeper.errors import Unreadable
from scorekeeper.language import _

BLANK = "?"
THROUGH = "."

_LATIN, _CYRILLIC = "ABCEHKMOPTXY", "АВСЕНКМОРТХУ"
_LOOK_ALIKES = dict(zip(_LATIN + _CYRILLIC, _CYRILLIC + _LATIN))


class ForeignLetter(Unreadable):
    """A letter that is on none of the rule set's tiles."""


def look_alikes(letters: Collection[str]) -> dict[str, str]:
    """Return a map from each letter of the other keyboard layout to the letter among `letters` that it looks like."""
    return {other: own for other, own in _LOOK_ALIKES.items() if own in letters and other not in letters}


def word_of(tiles: Iterable[str]) -> str:
    """Return the letters of tiles, with no mark for a blank."""
    return "".join(tiles).replace(BLANK, "")


def on_rack(tile: str) -> str:
    """Return a tile of the board as it was on the rack."""
    return BLANK if tile[-1] == BLANK else tile


def written(tile: str) -> str:
    """Return a tile as players write it, with a blank in small letters."""
    return tile[:-1].lower() if tile.endswith(BLANK) and tile != BLANK else tile


class Alphabet:
    """The letters of one set of tiles. `spellings` are other letters that are read as them, like Ё as Е."""

    def __init__(self, letters: Sequence[str], spellings: Mapping[str, str]) -> None:
        self.letters = tuple(letters)
        self.spellings = {**look_alikes("".join(letters)), **spellings}
        small = {other.lower(): own.lower() for other, own in self.spellings.items() if not other.lower()[1:]}
        self._respell = str.maketrans(small | self.spellings | {"*": BLANK})
        self._plain = frozenset(letter for letter in letters if len(letter) == 1) | {THROUGH, BLANK}
        self._long = sorted((letter for letter in letters if len(letter) > 1), key=len, reverse=True)
        # Most text is nothing but capitals, each of them a tile.
        self._as_typed = frozenset() if self._long else self._plain
        # Nearly all other text differs only in having small letters for blanks.
        self._as_typed_or_blank = {letter: letter for letter in self._as_typed - {BLANK}}
        for letter in self._as_typed.intersection(letters):
            if letter.lower().translate(self._respell).upper() == letter:
                self._as_typed_or_blank.setdefault(letter.lower(), letter + BLANK)
        self._piece = re.compile(r"\[([^\]]+)\]|(" + "|".join([*map(re.escape, self._long), "."]) + ")", re.I | re.S)

    def pieces(self, text: str) -> list[str]:
        """Split text into tiles, marks and dots, longest match first, keeping its case. Raises ForeignLetter."""
        # ß has no case of its own, so it follows the other letters and is never taken for a blank.
        text = text.replace("ß", "SS" if any(map(str.isupper, text[1:])) else "ss").replace("ẞ", "SS")
        pieces = [spelt or plain for spelt, plain in self._piece.findall(text.translate(self._respell))]
        for piece in pieces:
            if piece.upper() not in self._plain and piece.upper() not in self._long:
                raise ForeignLetter(_("There is no tile {tile} in this game.", tile=piece.upper()))
        return pieces

    def rack(self, text: str) -> tuple[str, ...]:
        """Read text as loose tiles. Case is ignored, and a blank is a tile of its own. Raises ForeignLetter."""
        if self._as_typed.issuperset(text) and THROUGH not in text:
            return tuple(text)
        if THROUGH in text:
            raise ForeignLetter(_("There is no tile {tile} in this game.", tile=THROUGH))
        return tuple(self.pieces(text.upper()))

    def word(self, text: str, *, small_is_blank: bool) -> list[str]:
        """Return the tiles of a word, and a dot for each that is said to be on the board. Raises Unreadable."""
        if self._as_typed.issuperset(text) and BLANK not in text:
            return list(text)
        if small_is_blank and self._as_typed_or_blank.keys() >= set(text):
            return [self._as_typed_or_blank[letter] for letter in text]
        tiles: list[str] = []
        for piece in self.pieces(text):
            if piece != BLANK:
                is_blank = small_is_blank and piece.islower()
                tiles.append(piece.upper() + BLANK if is_blank else piece.upper())
            elif tiles and tiles[-1] != THROUGH:
                tiles[-1] = tiles[-1].rstrip(BLANK) + BLANK
            else:
                raise Unreadable(_("Put ? after the letter that the blank stands for."))
        return tiles

    def spell(self, tiles: Sequence[str]) -> str:
        """Text that reads back as exactly these tiles."""
        pieces = [written(tile) for tile in tiles]
        text = "".join(piece if len(piece) == 1 else f"[{piece}]" for piece in pieces)
        if self.pieces(text) == pieces:
            return text
        return "".join(piece if piece in (BLANK, THROUGH) else f"[{piece}]" for piece in pieces)
