"""The words that can have been played next, read from the final board: every part of every run on it."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from msgspec import Struct

from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.masks import mask_of
from scorekeeper.audit.search.search_board import Fit, SearchBoard, Spelling
from scorekeeper.game.placement import runs_made
from scorekeeper.rules.alphabet import BLANK

_MOST_READINGS = 30
"""The most readings that are tried for one part of a run with doubtful squares."""


class _Run(Struct):
    """A run of the final board.

    `reach` has the squares that affect a play in the run. `known` caches the fits for each state of those squares.
    """

    squares: range
    mask: int
    reach: int
    known: dict[tuple[int, int], list[Fit]] = {}


class Stretches:
    """The words of the final board. Each run's fits are cached, because the positions of a search are much alike."""

    def __init__(self, setting: Setting) -> None:
        self._setting, self._final = setting, setting.final or {}
        self._tiles = {square: [tile] for square, tile in self._final.items()}
        for square in sorted(setting.doubtful):
            self._tiles[square] = setting.tiles_for(square)
        possible = dict.fromkeys(self._tiles, "")
        self._runs = []
        for run in runs_made(possible, possible):
            reach = mask_of(square for other in runs_made(possible, run) for square in other)
            self._runs.append(_Run(run, mask_of(run), reach))

    def fits(self, position: SearchBoard) -> Iterator[Fit]:
        """Yield every word that could be laid next."""
        self._setting.work += len(self._runs) // 2
        # Positions can differ from the final board, in their blanks and on doubtful squares.
        differences = hash(frozenset(position.tiles.items() - self._final.items()))
        for run in self._runs:
            if not run.mask & position.anchors:
                continue
            if position.turn_tiles:
                yield from self._fits_in(run.squares, position)
                continue
            key = position.taken & run.reach, differences
            if key not in run.known:
                run.known[key] = list(self._fits_in(run.squares, position))
            yield from run.known[key]

    def _fits_in(self, run: range, position: SearchBoard) -> Iterator[Fit]:
        board, step = position.tiles, run.step
        self._setting.work += len(run)
        for first, last in combinations(run, 2):
            if first - step in board or last + step in board:
                continue
            squares = range(first, last + step, step)
            if not mask_of(squares) & position.anchors:
                continue
            choices = [[board[square]] if square in board else self._tiles[square] for square in squares]
            for tiles in islice(product(*choices), _MOST_READINGS):
                letters = [tile.rstrip(BLANK) for tile in tiles]
                spelling = Spelling(tiles, letters, self._setting.word_costs["".join(letters)])
                fit = position.fit_at(spelling, first, step)
                if fit and not _is_found_crosswise(position, fit):
                    yield fit


def _is_found_crosswise(position: SearchBoard, fit: Fit) -> bool:
    """Return whether a fit is a single tile downwards that also makes a word across.

    That play is found as the one across.
    """
    new = fit.tiles.keys() - position.turn_tiles.keys()
    return len(new) == 1 and fit.step > 1 and new.pop() in position.crosses[fit.step]
