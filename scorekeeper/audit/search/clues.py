"""The evidence: what the score sheets say of each play, and the board as it lay at the end."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from scorekeeper.audit.search import costs
from scorekeeper.game.locating import Word
from scorekeeper.game.placement import Squares
from scorekeeper.rules.alphabet import BLANK, on_rack
from scorekeeper.rules.board import DOWN

NO_TILE = ""
"""The tile of an empty square."""


class Called(Struct, frozen=True):
    """A play as the score sheets have it. It has no `words` if nobody wrote them down."""

    words: Sequence[Word]
    score: int | None
    other_scores: Sequence[int] = ()
    """The score on another sheet, or another meaning of the cell. Any one of the scores may be the right one."""
    other_words: Sequence[Word] = ()
    """The words on another sheet, if they differ."""
    optional: bool = False
    """Whether the turn may have been no play at all."""
    as_recorded: Sequence[Word] = ()
    """The words on the squares where a recorder put them. Any other reading is less likely."""
    other_blanks: Sequence[Sequence[Word]] = ()
    """The recorded words with a blank on another of their tiles, in each way."""

    @property
    def lacks_words(self) -> bool:
        """Whether the turn was a play, and only its score is known."""
        return not (self.words or self.optional)

    @property
    def scores(self) -> tuple[int, ...]:
        """Every score that was written."""
        return tuple(self.other_scores) if self.score is None else (self.score, *self.other_scores)


class FinalBoard(Struct, frozen=True):
    """The tiles at the end of the game, or when a photo was taken. A blank whose letter is not known is `?` alone.

    A `doubtful` square may hold any other tile, or none.
    """

    tiles: Squares
    doubtful: frozenset[int] = frozenset()
    chances: Mapping[int, Mapping[str, float]] | None = None
    """The chance of each reading of each doubtful square. Only a photo has chances."""

    @property
    def is_photo(self) -> bool:
        """Whether the board was read from a photo, and not typed."""
        return self.chances is not None

    def cost_of(self, square: int, tile: str) -> float:
        """Return the cost of assuming that a doubtful square holds this tile, or NO_TILE."""
        if chances := (self.chances or {}).get(square):
            is_unseen_blank = tile.endswith(BLANK) and BLANK not in chances
            cost = costs.misread(chances.get(tile and on_rack(tile), 0.0), max(chances.values()))
            return cost + costs.BLANK_PLAYED * is_unseen_blank
        return 0.0 if tile in (NO_TILE, self.tiles.get(square)) else costs.MISREAD

    def may_hold(self, square: int, tile: str) -> bool:
        """Return whether a square shows this tile, or is doubtful."""
        seen = self.tiles.get(square)
        return square in self.doubtful or seen == tile or (seen == BLANK and tile.endswith(BLANK))

    def mirrored(self) -> "FinalBoard":
        """Return the board with across and down exchanged, which is the same game."""
        tiles = {_mirrored(square): tile for square, tile in self.tiles.items()}
        chances = self.chances and {_mirrored(square): chances for square, chances in self.chances.items()}
        return FinalBoard(tiles, frozenset(map(_mirrored, self.doubtful)), chances)


def _mirrored(square: int) -> int:
    return square % DOWN * DOWN + square // DOWN
