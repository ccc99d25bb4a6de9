"""One reading of the evidence so far, as the search carries it from turn to turn."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from scorekeeper.audit.search.score_explanations import ScoreExplanation
from scorekeeper.audit.search.search_board import Fit, SearchBoard
from scorekeeper.game.placement import Squares


class Candidate(Struct, frozen=True, gc=False):
    """A possible missing word, on its squares. `mask` has the squares of its new tiles."""

    letters: Sequence[str]
    squares: range
    mask: int
    weight: float
    pinned: int = 0
    """The candidate's squares that affect the scores of later plays."""

    @property
    def tiles(self) -> Squares:
        """The new tiles that the candidate lays."""
        return {square: letter for square, letter in zip(self.squares, self.letters) if self.mask >> square & 1}


class Gap(Struct, frozen=True):
    """A play whose word is missing. Its tiles stay off the board, except those that later words have `shown`."""

    turn: int
    before: SearchBoard
    score: int
    clear: int = 0
    """The squares that the missing word cannot cover, because later plays scored as if they were empty."""
    candidates: Sequence[Candidate] | None = None
    """The words that the missing word may be. They are None until a later play has joined it."""
    shown: Squares = {}


class Played(Struct, frozen=True):
    """How a turn was played. `mask` has the squares of its tiles, and `words` its words as they were read."""

    way: ScoreExplanation
    mask: int
    words: tuple[Fit, ...]
    joins_gap: bool = False


class Guess(Struct, frozen=True):
    """One reading of the turns so far.

    `turns` has None for each turn that is not placed. `has_unknown_tiles` says that such a turn laid tiles.
    """

    cost: float
    position: SearchBoard
    turns: tuple[Played | None, ...] = ()
    gap: Gap | None = None
    has_unknown_tiles: bool = False
    rivals: Mapping[int, float] = {}
    """The weight, by turn, of the guesses that reached the same board by playing that turn differently.

    This guess has the weight 1.
    """
    earlier_costs: tuple[float, ...] = ()
    """The cost of the guess before each turn."""


def differ(one: Played | None, other: Played | None) -> bool:
    """Return whether two readings of a turn disagree on its squares, or on whether its score is right."""
    if one is None or other is None:
        return one is not other
    if one.mask != other.mask or one.way.miscounted != other.way.miscounted:
        return True
    # If two scores were written, each reading may agree with a different one.
    return one.way.points != other.way.points and not one.way.miscounted
