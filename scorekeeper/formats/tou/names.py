"""Names as WESPA knows them: the first 20 characters of "First Last", with nothing that looks like a score."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.tou.latin import in_latin_letters
from scorekeeper.formats.tou.reading import NAME_COLUMNS
from scorekeeper.language import _
from scorekeeper.names import folded, printable

_IN_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
# A tournament that release 0.3 imported from tsh has each player's id after the name.
_MEMBER_NUMBER = re.compile(r":[A-Z]{2}[0-9]{6}\S*$")
_NUMERALS = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"),
    )
)


def tou_names(names: Mapping[int, str]) -> dict[int, str]:
    """Return the players' names for the file. Raises ScorekeeperError if two are equal, or one cannot be written.

    Cyrillic is written in Latin letters.
    Numbers and what is in brackets are left out, unless they tell namesakes apart. Then `(2)` is written `II`.
    """
    latin = {player: in_latin_letters(name) for player, name in names.items()}
    bare = {player: _short(_IN_BRACKETS.sub(" ", name)) for player, name in latin.items()}
    bearers = Counter(map(folded, bare.values()))
    written: dict[int, str] = {}
    owners: dict[str, str] = {}
    for player, name in names.items():
        is_clear = bare[player] and bearers[folded(bare[player])] == 1
        written[player] = short = bare[player] if is_clear else _with_marks(latin[player])
        if not short:
            raise ScorekeeperError(_("TOU needs letters in a name, and {name} has none. Rename them.", name=name))
        if not all(map(_has_a_latin_letter, short.split())):
            raise ScorekeeperError(_("TOU needs Latin letters in each word of {name}. Rename them.", name=name))
        if (other := owners.setdefault(folded(short), name)) != name:
            raise ScorekeeperError(
                _("{one} and {other} are the same in TOU's 20 characters. Rename one.", one=other, other=name)
            )
    return written


def _has_a_latin_letter(word: str) -> bool:
    return any(unicodedata.name(letter, "").startswith("LATIN") for letter in word)


def _with_marks(name: str) -> str:
    spelt = re.sub(r"(?<![0-9])[0-9]{1,3}(?![0-9])", lambda number: f" {_roman(int(number[0]))} ", name)
    return _short(_IN_BRACKETS.sub(" ", spelt), *_IN_BRACKETS.findall(spelt))


def _short(name: str, *marks: str) -> str:
    last, _comma, first = _MEMBER_NUMBER.sub("", name.strip()).partition(", ")
    text = re.sub(r"[\d()\[\]{}*+@]", " ", printable(" ".join([first, last, *marks])))
    return _words(_words(text)[:NAME_COLUMNS])


def _words(text: str) -> str:
    """Keep only the words that have a letter. Readers take the first other word for a score."""
    return " ".join(word for word in text.split() if any(map(str.isalpha, word)))


def _roman(number: int) -> str:
    text = ""
    for value, letters in _NUMERALS.items():
        times, number = divmod(number, value)
        text += letters * times
    return text
