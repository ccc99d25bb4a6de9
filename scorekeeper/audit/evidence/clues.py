"""The evidence: what the score sheets say of each play, and the board as it lay at the end."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.game.locating import Word
from scorekeeper.game.placement import Squares


class Called(Struct, frozen=True):
    """A play as the score sheets have it. It has no `words` if nobody wrote them down."""

    words: Sequence[Word]
    score: int | None
    other_scores: Sequence[int] = ()
    """What another sheet has, or what else the cell may mean. Any one of the scores may be the right one."""
    other_words: Sequence[Word] = ()
    """What another sheet has, if that differs."""
    optional: bool = False
    """Whether it may have been no play at all."""

    @property
    def lacks_words(self) -> bool:
        """Whether it was a play, of which only the score is known."""
        return not (self.words or self.optional)

    @property
    def scores(self) -> tuple[int, ...]:
        """Every score that was written."""
        return tuple(self.other_scores) if self.score is None else (self.score, *self.other_scores)


class FinalBoard(Struct, frozen=True):
    """The tiles at the end of the game. A blank whose letter is not known is `?` alone.

    A `doubtful` square may hold any other tile, or none.
    """

    tiles: Squares
    doubtful: frozenset[int] = frozenset()
