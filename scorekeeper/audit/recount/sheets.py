"""A score sheet as it was written, before anything on it is checked."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.game.entries import Exchange
from scorekeeper.game.locating import Word
from scorekeeper.game.state import Turn

WrittenKind = Literal["play", "no-play", "points", "challenge", "unclear"]
"""The kind of a row. `points` and `challenge` count as written. `unclear` is either such points or a play."""


class Written(Struct, frozen=True):
    """One turn on a sheet. A play has no `words` if they were not written down."""

    name: str
    kind: WrittenKind
    score: int | None
    words: Sequence[Word] = ()
    total: int | None = None
    line: int | None = None
    text: str = ""
    added: int = 0
    """The 5 of `9+5`, which `score` includes. It may be part of the play, or a bonus for a failed challenge."""
    exchange: Exchange | None = None
    """What was put back, if a row without a play says that it was an exchange."""
    recorded: Turn | None = None
    """The turn of a recorded game that the row stands for. If nobody announced its score, `score` is our own."""

    @property
    def is_a_turn(self) -> bool:
        """Whether the next player moves after this row."""
        return self.kind in ("play", "no-play")


class Sheet(Struct, frozen=True):
    """One score sheet. `players` are in turn order. `title` distinguishes it from another sheet of the same game."""

    players: Sequence[str]
    turns: Sequence[Written]
    title: str = ""
    owner: str | None = None
    """The player who kept the sheet, if that is known."""

    @property
    def has_words(self) -> bool:
        """Whether any word is written on the sheet."""
        return any(turn.words for turn in self.turns)

    def started_by(self, name: str) -> Sequence[Written]:
        """Return the sheet's turns in the order that they have if this player began.

        On a sheet with columns side by side, each player may have put their own column first.
        """
        if name not in self.players or not self.turns or self.turns[0].name == name:
            return self.turns
        if any(turn.line is None for turn in self.turns):
            return self.turns
        first = self.players.index(name)
        order = [*self.players[first:], *self.players[:first]]
        return sorted(self.turns, key=lambda turn: (turn.line, order.index(turn.name)))
