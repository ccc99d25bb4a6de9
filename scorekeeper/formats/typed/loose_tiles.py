"""Tiles off the board as people list them: `DQ?`, `D Q *`, or `D, Q and blank`."""

from itertools import islice, product

from scorekeeper.errors import Unreadable
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.game.entries import Tiles
from scorekeeper.language import _
from scorekeeper.names import folded, tidy
from scorekeeper.rules.alphabet import BLANK, THROUGH, Alphabet, ForeignLetter

_BLANKS = {
    *("blank", "joker", "blanko", "blankostein", "leerstein"),
    *("пустая", "пустую", "пустышка", "пустышку", "звездочка", "звездочку", "джокер", "бланк"),
}
_ANDS = ("and", "und", "и", "+", "&")
_BEFORE_BLANK = ("one", "the", "ein", "einen", "den", "одна", "одну")
_AFTER_BLANK = ("tile", "stein", "фишка", "фишку")
_MOST_READINGS = 4


def read_tiles(text: str, alphabet: Alphabet, start: str) -> Tiles:
    """Return the tiles that are listed. `start` is the entry up to them, for the choices of a question.

    Raises ForeignLetter, and Ambiguous if a word may be tiles as well, like the И of `а и б`.
    """
    words = text.replace(",", " , ").split()
    meanings = [_meanings(words, index, alphabet) for index in range(len(words))]
    readings = [
        tuple(tile for part in parts for tile in alphabet.rack(part))
        for parts in islice(product(*meanings), _MOST_READINGS)
    ]
    if len(readings) == 1:
        return readings[0]
    choices = [LineChoice(f"{start} {', '.join(tiles)}") for tiles in readings]
    raise Ambiguous(_("Which tiles are meant?"), choices)


def _meanings(words: list[str], index: int, alphabet: Alphabet) -> list[str]:
    """Return the tiles that one word may stand for, the likeliest first."""
    word = words[index]
    before, this, after = map(folded, ["", *words, ""][index : index + 3])
    if this in _BLANKS:
        may_be_a_rack = len(words) == 1 and word.isupper() and _are_tiles(word, alphabet)
        return [BLANK, word] if may_be_a_rack else [BLANK]
    describes_blank = (this in _BEFORE_BLANK and after in _BLANKS) or (this in _AFTER_BLANK and before in _BLANKS)
    if this == "," or describes_blank:
        return [""]
    if word == "a" and after == "blank":
        return [""] if before == "and" else ["", word]
    if this not in _ANDS or not before or after in ("", ","):
        return [word]
    return _and_or_tile(words, index) if this == "и" and _are_tiles(word, alphabet) else [""]


def _and_or_tile(words: list[str], index: int) -> list[str]:
    """Return the meanings of a word for "and". И is a tile too: capitals, commas or a blank may tell which it is."""
    word, following = words[index], words[index + 1 :]
    before_blank = folded(following[0]) in _BLANKS
    if word.isupper():
        return ["", word] if before_blank else [word]
    among_capitals = words[index - 1].isupper() or following[0].isupper()
    if among_capitals or before_blank:
        return [""]
    if len(following) > 1:
        return [word]
    ends_a_list = "," in words and words[index - 1] != ","
    return [""] if ends_a_list else ["", word]


def _are_tiles(word: str, alphabet: Alphabet) -> bool:
    try:
        alphabet.rack(word)
    except ForeignLetter:
        return False
    return True


def read_one_square(text: str, alphabet: Alphabet) -> str | None:
    """Return what lies on one square: a letter in either case, with `?` if it is a blank, or `?` alone.

    Return None for `-` or `.`
    Raises Unreadable.
    """
    text = tidy(text)
    if text in ("-", "–", THROUGH):
        return None
    tiles = [BLANK] if text in (BLANK, "*") or folded(text) in _BLANKS else alphabet.word(text, small_is_blank=False)
    if len(tiles) != 1 or tiles == [THROUGH]:
        raise Unreadable(_("'{text}' is not one tile.", text=text[:30]))
    return tiles[0]
