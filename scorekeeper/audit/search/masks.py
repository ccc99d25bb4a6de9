"""Sets of squares as whole numbers, with a bit for each square, so that one operation looks at the whole board.

Shifting a mask by ACROSS or DOWN moves every square in it by one step.
"""

from collections.abc import Iterable, Iterator

from scorekeeper.rules.board import ACROSS, DOWN


def mask_of(squares: Iterable[int]) -> int:
    """Return the mask that holds these squares."""
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_in(mask: int) -> Iterator[int]:
    """Yield the squares of a mask, from the last to the first."""
    while mask:
        square = mask.bit_length() - 1
        yield square
        mask ^= 1 << square


def beside(mask: int) -> int:
    """Return every square that shares a side with one of these. Some may be off the board."""
    return mask << ACROSS | mask >> ACROSS | mask << DOWN | mask >> DOWN
