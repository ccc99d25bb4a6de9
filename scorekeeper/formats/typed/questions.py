"""An entry that could mean several things. The prompt asks; a pipe or a file is refused."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Question, Unreadable
from scorekeeper.game.locating import Word
from scorekeeper.game.placement import Squares
from scorekeeper.language import _

_MOST_NAMED = 6


class Choice(Struct, frozen=True):
    """`line` is an entry that says this and nothing else. `tiles` are what it would lay."""

    line: str
    hint: str = ""
    tiles: Squares = {}
    board: Squares | None = None
    """What lies under its tiles, if that is not the question's board."""
    words: Sequence[Word] = ()
    """Of a place: the words on their squares."""
    warning: str = ""
    """Of a place: what speaks against it."""
    with_blanks: Sequence["Choice"] = ()
    """Of a place: the ways in which blanks that nobody marked would give the announced score."""

    def after(self, start: str) -> "Choice":
        """The same choice, with something before its line."""
        with_blanks = [choice.after(start) for choice in self.with_blanks]
        return replace(self, line=f"{start} {self.line}", with_blanks=with_blanks)


class Ambiguous(Question, Unreadable):
    """A line with several meanings. It is answered by entering the `line` of one of its `choices`."""

    def __init__(self, question: str, choices: Sequence[Choice], board: Squares | None = None) -> None:
        self.board, self._lines = board, choices
        lines = " | ".join(choice.line for choice in choices[:_MOST_NAMED])
        if len(choices) > _MOST_NAMED:
            lines += " | …"
        super().__init__(_("{question} Write one of: {lines}", question=question, lines=lines), question=question)

    @property
    def choices(self) -> Sequence[Choice]:  # type: ignore[override]
        """The lines that may be meant."""
        return self._lines

    def after(self, start: str) -> "Ambiguous":
        """The same question about the entry inside a `fix` or an `insert`."""
        return Ambiguous(self.question, [choice.after(start) for choice in self.choices], self.board)


class WhichPlace(Ambiguous):
    """Words without squares. The choices are their places on `board`, the likeliest first.

    `free` are the indexes of those words among the turn's.
    """

    def __init__(self, question: str, choices: Sequence[Choice], board: Squares, free: Sequence[int]) -> None:
        super().__init__(question, choices, board)
        self.free = free

    def after(self, start: str) -> "WhichPlace":
        """The same question about the entry inside a `fix` or an `insert`."""
        return WhichPlace(self.question, [choice.after(start) for choice in self.choices], self.board or {}, self.free)
