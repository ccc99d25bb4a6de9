"""The keywords that a word may have been meant for."""

from collections import defaultdict
from functools import cache

from scorekeeper.formats.typed.keyboards import in_other_layouts
from scorekeeper.formats.typed.keywords import ENTRIES, NEAR_SYNONYMS
from scorekeeper.names import folded
from scorekeeper.rules.alphabet import look_alikes

_SHORTEST_START = 3
_SHORTEST_MISTYPED = 4
_STEM = 5
_KEYWORDS = {folded(word): keyword for keyword, words in ENTRIES.items() for word in (keyword, *words)}
_SYNONYMS = {folded(word): keyword for keyword, words in NEAR_SYNONYMS.items() for word in words}
_EITHER = _KEYWORDS | _SYNONYMS
_AS_RUSSIAN = str.maketrans(look_alikes("АВСЕНКМОРТХУ"))
_AS_LATIN = str.maketrans(look_alikes("ABCEHKMOPTXY"))


def said_otherwise(word: str) -> str | None:
    """Return the keyword that an ordinary word such as BACK is often typed for, or None."""
    return _SYNONYMS.get(folded(word))


def in_look_alikes(word: str) -> str | None:
    """Return the keyword that a word looks like if Latin and Cyrillic letters are mixed up, or None."""
    for script in (_AS_RUSSIAN, _AS_LATIN):
        if keyword := _KEYWORDS.get(folded(word.upper().translate(script))):
            return keyword
    return None


def in_wrong_layout(word: str) -> list[str]:
    """Return the keywords that the same keys write in another layout."""
    return [_EITHER[other] for other in map(folded, in_other_layouts(word)) if other in _EITHER]


def misspelt(word: str, *, same_start: bool) -> list[str]:
    """Return the keywords that are one typing mistake away from a word, and then those that start like it.

    With `same_start`, the slip is not in the first letter.
    """
    typed = folded(word)
    sharing = {spelling for part in _less_a_letter(typed) for spelling in _by_part().get(part, ())}
    slips = sorted(spelling for spelling in sharing if _one_slip_apart(typed, spelling))
    if same_start:
        slips = [spelling for spelling in slips if spelling[0] == typed[0]]
    longer = [spelling for spelling in _KEYWORDS if len(typed) >= _SHORTEST_START and spelling.startswith(typed)]
    # Without a list to clear them, too many real words begin as a keyword does.
    has_a_stem = len(typed) > _STEM and not same_start
    inflected = [spelling for spelling in _KEYWORDS if has_a_stem and spelling.startswith(typed[:_STEM])]
    return [_KEYWORDS[spelling] for spelling in (*slips, *longer, *inflected)]


def _less_a_letter(word: str) -> set[str]:
    """Return the word, and each form of it that lacks one letter.

    Words that are one typing mistake apart share one of these.
    """
    return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}


@cache
def _by_part() -> dict[str, list[str]]:
    spellings = defaultdict(list)
    for spelling in _KEYWORDS:
        for part in _less_a_letter(spelling):
            spellings[part].append(spelling)
    return spellings


def _one_slip_apart(typed: str, spelling: str) -> bool:
    """Return whether two similar words differ by one missing, added or wrong letter, or by two swapped letters."""
    if len(typed) != len(spelling):
        doubled = len(typed) > len(spelling) and set(typed) == set(spelling)
        return doubled or len(spelling) >= _SHORTEST_MISTYPED
    wrong = [index for index, letter in enumerate(typed) if letter != spelling[index]]
    if len(wrong) == 1:
        return len(spelling) >= _SHORTEST_MISTYPED
    return len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(typed) == sorted(spelling)
