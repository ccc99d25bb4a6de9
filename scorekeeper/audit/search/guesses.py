"""One reading of the evidence so far, as the search carries it from turn to turn."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from scorekeeper.audit.search.score_explanations import ScoreExplanation
from scorekeeper.audit.search.search_board import Fit, SearchBoard
from scorekeeper.game.placement import Squares


class Candidate(Struct, frozen=True, gc=False):
    """A word that the missing one may be, on its squares. `mask` has those of its new tiles."""

    letters: Sequence[str]
    squares: range
    mask: int
    weight: float
    pinned: int = 0
    """Those of its squares that bear on the scores of later plays."""

    @property
    def tiles(self) -> Squares:
        """What it lays."""
        return {square: letter for square, letter in zip(self.squares, self.letters) if self.mask >> square & 1}


class Gap(Struct, frozen=True):
    """A play whose word is missing. Its tiles stay off the board, but for those that later words have `shown`."""

    turn: int
    before: SearchBoard
    score: int
    clear: int = 0
    """The squares that it cannot have covered, because later plays scored as if they were empty."""
    candidates: Sequence[Candidate] | None = None
    """None until a later play has joined it."""
    shown: Squares = {}


class Played(Struct, frozen=True):
    """How a turn was played. `mask` has the squares of its tiles, and `words` its words as they were read."""

    way: ScoreExplanation
    mask: int
    words: tuple[Fit, ...]
    joins_gap: bool = False


class Guess(Struct, frozen=True):
    """`turns` has None for each turn that is not placed. `in_the_dark` says that one of those laid tiles."""

    cost: float
    position: SearchBoard
    turns: tuple[Played | None, ...] = ()
    gap: Gap | None = None
    in_the_dark: bool = False
    rivals: Mapping[int, float] = {}
    """By turn, the weight beside this guess of those that reached the same board by playing that turn otherwise."""
    trail: tuple[float, ...] = ()
    """Its cost before each turn."""


def differ(one: Played | None, other: Played | None) -> bool:
    """Whether two readings of a turn disagree on its squares, or on whether its score is right."""
    if one is None or other is None:
        return one is not other
    if one.mask != other.mask or one.way.miscounted != other.way.miscounted:
        return True
    # Of two written scores, each reading may bear out another.
    return one.way.points != other.way.points and not one.way.miscounted
