"""The places of one word on a known board, from which tests/real_words.py deals its games."""

from collections.abc import Container, Iterable
from math import inf

from msgspec import Struct

from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.score_explanations import ways
from scorekeeper.audit.search.search_board import SearchBoard
from scorekeeper.audit.search.spellings import as_written
from scorekeeper.game.locating import Word
from scorekeeper.game.placement import Squares
from scorekeeper.game.scoring import ScoredWord, worth
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.board import DOWN
from scorekeeper.rules.ruleset import RuleSet


class Offer(Struct, frozen=True):
    """A place for a word. All but `word` is of the whole turn so far, and `points` has the bonus."""

    cost: float
    word: Word
    tiles: Squares
    points: int
    made: list[ScoredWord]
    unlisted: list[str]
    """The words made, other than this one, that the list lacks."""
    blanks: tuple[int, ...]
    """The squares of blanks that were not marked, but are assumed."""


class Ranker:
    """Ranks words on one board. Keep it while the board stays, since its cross-checks are worked out only once.

    `allowed` are words that count as listed. Raises UnknownValue.
    """

    def __init__(
        self, rules: RuleSet, board: Squares, lexicon: Container[str] | None, allowed: Iterable[str] = ()
    ) -> None:
        worth(rules, list(board.values()))
        self._setting = Setting(rules, lexicon, allowed)
        self._position = SearchBoard(self._setting).after(board)
        self._within_turn: dict[frozenset[tuple[int, str]], SearchBoard] = {}

    def offers(self, word: Word, score: int | None = None, earlier: Squares | None = None) -> list[Offer]:
        """Every legal place for a word, the likeliest first, each with its likeliest blanks.

        `earlier` are the tiles of the turn's words before this one. `score` is the announced one of the whole turn,
        so give it only with the last word. Raises UnknownValue.
        """
        spelling = as_written(self._setting, word)
        if spelling is None:
            return []
        position = self._after(earlier) if earlier else self._position
        offers: dict[frozenset[tuple[int, str]], Offer] = {}
        for fit in position.fits(spelling, inf):
            way = min(ways(position, fit, () if score is None else (score,), inf), key=lambda way: way.cost)
            made = position.scored(way.tiles, down=fit.step == DOWN)
            others = [
                other.text for other in made if (other.squares.start, other.squares.step) != (fit.start, fit.step)
            ]
            unlisted = [text for text in others if self._setting.word_costs[text]]
            squares = range(fit.start, fit.start + len(word.tiles) * fit.step, fit.step)
            tiles = [
                tile + BLANK if at in way.blanks and tile[-1] != BLANK else tile
                for at, tile in zip(squares, word.tiles)
            ]
            offer = Offer(way.cost, Word(tiles, fit.start, fit.step), way.tiles, way.points, made, unlisted, way.blanks)
            offers.setdefault(frozenset(way.tiles.items()), offer)
        return sorted(offers.values(), key=lambda offer: (offer.cost, offer.word.step, offer.word.start))

    def _after(self, earlier: Squares) -> SearchBoard:
        key = frozenset(earlier.items())
        if key not in self._within_turn:
            points = sum(word.points for word in self._position.scored(earlier))
            self._within_turn[key] = self._position.after(earlier, points)
        return self._within_turn[key]
