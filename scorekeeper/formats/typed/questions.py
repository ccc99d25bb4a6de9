"""The questions about a typed line that has several meanings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.errors import Choice, Question, Remedy, Unreadable
from scorekeeper.game.locating import Word
from scorekeeper.game.placement import Squares


@dataclass(frozen=True)
class LineChoice(Choice):
    """One meaning of a typed line. Its label is a line that has only this meaning, and that is entered instead."""

    arguments: Mapping[str, Any] = field(init=False)
    tiles: Squares = field(default_factory=dict)
    """The tiles that the line would lay."""
    board: Squares | None = None
    """The position under those tiles, if it is not the board of the question."""
    words: Sequence[Word] = ()
    """The words on their squares, if the choice is a place."""
    warning: str = ""
    """What speaks against this place."""
    with_blanks: Sequence["LineChoice"] = ()
    """The ways in which unmarked blanks would give the announced score at this place."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "arguments", {"entry": self.label})

    @property
    def line(self) -> str:
        """The line to enter."""
        return self.label

    def after(self, start: str) -> "LineChoice":
        """Return the same choice with `start` in front of its line."""
        with_blanks = [choice.after(start) for choice in self.with_blanks]
        return replace(self, label=f"{start} {self.line}", with_blanks=with_blanks)


class Ambiguous(Question, Unreadable):
    """A typed line has several meanings. Enter the `line` of one of the `choices`."""

    def __init__(self, question: str, choices: Sequence[LineChoice], board: Squares | None = None) -> None:
        super().__init__(question, Remedy("choose-line", words=tuple(choice.line for choice in choices)))
        self._meanings, self.board = choices, board

    @property
    def choices(self) -> Sequence[LineChoice]:
        """The meanings that the line may have."""
        return self._meanings

    def after(self, start: str) -> "Ambiguous":
        """Return the same question for a line that begins with `start`, such as `fix 3`."""
        return Ambiguous(self.question, [choice.after(start) for choice in self.choices], self.board)


class WhichPlace(Ambiguous):
    """Words were typed without squares. The choices are their places on `board`, with the likeliest first.

    `free` holds the indexes of those words among the words of the turn.
    """

    def __init__(self, question: str, choices: Sequence[LineChoice], board: Squares, free: Sequence[int]) -> None:
        super().__init__(question, choices, board)
        self.free = free

    def after(self, start: str) -> "WhichPlace":
        """Return the same question for a line that begins with `start`, such as `fix 3`."""
        return WhichPlace(self.question, [choice.after(start) for choice in self.choices], self.board or {}, self.free)
