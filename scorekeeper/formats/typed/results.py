"""A typed result: `Anna 412 Ben 377`, or a table's number and then its scores, or a forfeit."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.errors import Remedy, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.language import _


class TypedSlip(Struct, frozen=True):
    """A typed result. It has either the players' names, or a `table` whose scores are in turn order."""

    scores: Sequence[int]
    names: Sequence[str] = ()
    table: int | None = None


def read_slip(text: str) -> TypedSlip:
    """Read a result: two to four names with a score each, or three or more numbers.

    Raises Unreadable for other text.
    """
    words = text.split()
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
    has_scores = sum(whole_number(word.rstrip(",")) is not None for word in words) > 1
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
