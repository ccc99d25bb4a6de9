"""The printed board: its premiums, its colours and the names of its squares.

A square is the number 100 × row + column, both from 1, so the centre of a 15×15 board is 808.
"""

import re
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from scorekeeper import limits
from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.language import _
from scorekeeper.rules.alphabet import look_alikes

ACROSS, DOWN = 1, 100
LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
SQUARE_NAME = re.compile(r"([0-9]{1,2})([^\W\d_])|([^\W\d_])([0-9]{1,2})")

# The multipliers of each kind of square: for its letter, and for its word.
MULTIPLIERS = {"d": (2, 1), "t": (3, 1), "q": (4, 1), "D": (1, 2), "T": (1, 3), "Q": (1, 4)}

Side = Meta(min_length=3, max_length=limits.BOARD_SIDE)
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$", max_length=7)]
SquareKind = Literal["d", "t", "q", "D", "T", "Q", "centre"]


class Board(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """Rows of squares: d, t, q multiply a letter by 2, 3, 4; D, T, Q a word; a dot nothing."""

    rows: Annotated[tuple[Annotated[str, Side], ...], Side]
    letters: str = LATIN
    lettered_rows: bool = False
    colours: dict[SquareKind, Colour] = {}

    def __post_init__(self) -> None:
        size = len(self.rows)
        for number, row in enumerate(self.rows, 1):
            if len(row) != size or not set(row) <= {".", *MULTIPLIERS}:
                raise Unreadable(_("board.rows: row {row} needs {size} of the signs .dtqDTQ", row=number, size=size))
        if size % 2 == 0:
            raise Unreadable(_("board.rows: a board needs an odd number of rows, so that it has a centre."))
        letters = self.letters[:size]
        if len(set(letters)) < size or not letters.isalpha() or letters != letters.upper():
            raise Unreadable(_("board.letters: give {size} different capital letters.", size=size))

    @cached_property
    def size(self) -> int:
        """The number of squares along a side."""
        return len(self.rows)

    @cached_property
    def centre(self) -> int:
        """The square that the first word must cover."""
        return (self.size + 1) // 2 * (ACROSS + DOWN)

    @cached_property
    def kinds(self) -> dict[int, str]:
        """Every square, with its sign."""
        return {r * DOWN + c: kind for r, row in enumerate(self.rows, 1) for c, kind in enumerate(row, 1)}

    @cached_property
    def premiums(self) -> dict[int, tuple[int, int]]:
        """The premium squares, each with what it multiplies its letter and its word by."""
        return {square: MULTIPLIERS[kind] for square, kind in self.kinds.items() if kind != "."}

    @cached_property
    def lines(self) -> list[range]:
        """The squares of each row, and then of each column."""
        numbers, size = range(1, self.size + 1), self.size
        rows = [range(n * DOWN + 1, n * DOWN + size + 1) for n in numbers]
        return rows + [range(DOWN + n, size * DOWN + n + 1, DOWN) for n in numbers]

    @cached_property
    def labels(self) -> tuple[list[str], list[str]]:
        """What is printed beside the rows, and above the columns."""
        letters, numbers = list(self.letters[: self.size]), [str(n + 1) for n in range(self.size)]
        return (letters, numbers) if self.lettered_rows else (numbers, letters)

    @cached_property
    def _named(self) -> dict[str, tuple[int, int]]:
        return {self.name(square, step): (square, step) for square in self.kinds for step in (ACROSS, DOWN)}

    def colour(self, square: int) -> str | None:
        """Return a square's printed colour as `#rrggbb`, if the rule set gives one."""
        colours = {str(kind): colour for kind, colour in self.colours.items()}
        return (colours.get("centre") if square == self.centre else None) or colours.get(self.kinds[square])

    def name(self, square: int, step: int | None = None) -> str:
        """Return the name of a square.

        Across, the row comes first, and down the column. With no direction, the letter does.
        """
        row, column = self.labels[0][square // DOWN - 1], self.labels[1][square % DOWN - 1]
        across = self.lettered_rows if step is None else step == ACROSS
        return row + column if across else column + row

    def read(self, name: str) -> tuple[int, int]:
        """Return the square and the direction that a name stands for. Raises Illegal if there is no such square."""
        found = self._named.get(name)
        found = found or self._named.get(name.upper().translate(str.maketrans(look_alikes(self.letters))).lstrip("0"))
        if found is None:
            letters = " ".join(self.letters[: self.size])
            message = _(
                "There is no square {square}. The board has 1 to {size} and {letters}.",
                square=name,
                size=self.size,
                letters=letters,
            )
            raise Illegal(message)
        return found
