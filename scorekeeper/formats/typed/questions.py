"""An entry that could mean several things. The prompt asks; a pipe or a file is refused."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.errors import Question, Unreadable
from scorekeeper.game.placement import Squares
from scorekeeper.language import _

_MOST_NAMED = 6


class Choice(Struct, frozen=True):
    """`line` is an entry that says this and nothing else. `tiles` are what it would lay."""

    line: str
    hint: str = ""
    tiles: Squares = {}


class Ambiguous(Question, Unreadable):
    """A line with several meanings. It is answered by entering the `line` of one of its `choices`."""

    def __init__(self, question: str, choices: Sequence[Choice], board: Squares | None = None) -> None:
        self.question, self.choices, self.board = question, choices, board
        lines = " | ".join(choice.line for choice in choices[:_MOST_NAMED])
        if len(choices) > _MOST_NAMED:
            lines += " | …"
        super().__init__(_("{question} Write one of: {lines}", question=question, lines=lines))

    def after(self, start: str) -> "Ambiguous":
        """The same question about the entry inside a `fix` or an `insert`."""
        choices = [Choice(f"{start} {choice.line}", choice.hint, choice.tiles) for choice in self.choices]
        return Ambiguous(self.question, choices, self.board)
