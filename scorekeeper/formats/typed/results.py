"""A typed result: `Anna 412 Ben 377`, or a table's number and then its scores, or a forfeit."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Remedy, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.language import _
from scorekeeper.names import folded, tidy

_HIGH = ("high", "слово", "wort")
"""The word that comes before a high word, in each language."""


class TypedPlay(Struct, frozen=True):
    """A player's best play, as a slip names it."""

    name: str
    word: str
    points: int


class TypedSlip(Struct, frozen=True):
    """A typed result. It has either the players' names, or a `table` whose scores are in turn order."""

    scores: Sequence[int]
    names: Sequence[str] = ()
    table: int | None = None
    high_words: Sequence[TypedPlay] = ()


def read_slip(text: str) -> TypedSlip:
    """Read a result: two to four names with a score each, or three or more numbers.

    High words may follow, each as `high Anna QUIZ 98`. Raises Unreadable for other text.
    """
    words = text.split()
    # High may be somebody's name, so it begins a high word only after a score, and where a whole slip stands before it.
    starts = [
        index
        for index, word in enumerate(words)
        if folded(word.removesuffix(":")) in _HIGH
        and sum(map(_is_number, words[:index])) > 1
        and _is_number(words[index - 1])
    ]
    if starts and len(words) - starts[0] != 2:
        plays = [_play(words[start + 1 : end]) for start, end in pairwise([*starts, len(words)])]
        return replace(_scores(words[: starts[0]]), high_words=plays)
    return _scores(words)


def _is_number(word: str) -> bool:
    return whole_number(word.rstrip(",")) is not None


def _play(words: Sequence[str]) -> TypedPlay:
    if len(words) < 3 or (points := whole_number(words[-1].rstrip(","))) is None:
        raise Unreadable(_("Write a high word after the result, like this: Anna 412 Ben 377 high Anna QUIZ 98"))
    return read_high_word(" ".join(words[:-2]), words[-2], points)


def read_high_word(name: str, word: str, points: int) -> TypedPlay:
    """Return a player's high word in capitals. Raises Unreadable unless it is letters alone, with some points."""
    word = tidy(word)
    if not (word.isalpha() and len(word) <= limits.WORD_LENGTH and 0 < points <= limits.SCORE):
        raise Unreadable(_("A high word is one word of letters, and has more than 0 points."))
    return TypedPlay(name, word.upper(), points)


def _scores(words: Sequence[str]) -> TypedSlip:
    numbers = [whole_number(word.rstrip(",")) for word in words]
    if len(numbers) > 2 and None not in numbers:
        table, *scores = (number for number in numbers if number is not None)
        return TypedSlip(scores, table=table)
    names, scores, name = [], [], list[str]()
    for index, (word, number) in enumerate(zip(words, numbers)):
        # Of two numbers in a row, the first is the end of a name.
        followed_by_number = index + 1 < len(words) and numbers[index + 1] is not None
        if number is None or followed_by_number:
            name.append(word)
        else:
            names.append(" ".join(name))
            scores.append(number)
            name = []
    if name or not all(names) or not 2 <= len(names) <= 4:
        raise Unreadable(_("Write a result like this: Anna 412 Ben 377"))
    return TypedSlip(scores, names)


def read_forfeit(text: str) -> str | None:
    """Return the name in `forfeit Anna` or `Anna forfeit`, in any of the languages. Return None for any other line.

    Raises Unreadable if the name is missing.
    """
    words = text.split()
    has_scores = sum(map(_is_number, words)) > 1
    if has_scores:
        return None
    # The keyword has one word or two, and comes first or last.
    splits = [(words[:1], words[1:]), (words[:2], words[2:]), (words[-1:], words[:-1]), (words[-2:], words[:-2])]
    for keyword, name in splits:
        if meaning(" ".join(keyword).removesuffix(":")) == "forfeit":
            if not name:
                raise Unreadable(_("A forfeit needs a name."), Remedy("name-absent-player"))
            return " ".join(name).removesuffix(":")
    return None
