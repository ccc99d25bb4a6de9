"""Umlauts that were spelt out, as the AE of SAEULE."""

import re
from collections.abc import Container, Sequence
from itertools import islice, product

_UMLAUTS = {"AE": "Ä", "OE": "Ö", "UE": "Ü"}
_TWO_UMLAUTS = re.compile("[ÄÖÜ]{2}", re.IGNORECASE)
_MOST_READINGS = 32


def with_umlauts(word: Sequence[str], letters: Container[str]) -> list[tuple[str, ...]]:
    """Return the readings of a word in which any AE, OE and UE stand for umlauts, if those are among `letters`.

    The word may be tiles or typed characters. The reading with all the umlauts is first, and the word as it is written
    is last.
    """
    pieces: list[list[tuple[str, ...]]] = []
    index = 0
    while index < len(word):
        pair = tuple(word[index : index + 2])
        umlaut = _UMLAUTS.get("".join(pair).upper(), "")
        if len(pair) == 2 and umlaut in letters and not _is_a_plain_u(word, index):
            pieces.append([(umlaut if pair[0].isupper() else umlaut.lower(),), pair])
        else:
            pieces.append([pair[:1]])
        index += len(pieces[-1][-1])
    readings = (sum(choice, ()) for choice in islice(product(*pieces), _MOST_READINGS))
    others = [reading for reading in readings if reading != tuple(word) and not _TWO_UMLAUTS.search("".join(reading))]
    return [*others, tuple(word)]


def _is_a_plain_u(word: Sequence[str], index: int) -> bool:
    """Return whether the U at an index is never part of an Ü.

    That is so in BAUER, FEUER and QUELLE, but not in GEUEBT.
    """
    before = "".join(word[max(0, index - 2) : index]).upper()
    return word[index].upper() == "U" and before.endswith(("A", "E", "Q")) and before not in ("BE", "GE")


def spelt_out(word: str) -> str:
    """Return a word in capitals with AE, OE and UE for its umlauts."""
    for pair, umlaut in _UMLAUTS.items():
        word = word.replace(umlaut, pair)
    return word
