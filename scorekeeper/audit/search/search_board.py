"""A board on which words can be tried quickly. Its anchors and cross-checks are worked out once.

An anchor is an empty square beside a tile. A cross-check is the letters that a tile on an anchor would join sideways.
"""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.search import costs
from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.masks import beside, squares_in
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.scoring import ScoredWord, score_words
from scorekeeper.rules.alphabet import BLANK, THROUGH
from scorekeeper.rules.board import ACROSS, DOWN

Cross = tuple[str, str, int]
"""The letters before a square and those after it, and the sum of their values."""

_PLAIN = (1, 1)
_ENOUGH_FOR_ANY_CLASHES = 3 * costs.UNLISTED_TRIPLE
"""The budget below which a placement with three unlisted cross-words is not tried."""


class Spelling(Struct, frozen=True, gc=False):
    """One reading of a written word. `written` is what the sheet has, if that is something else."""

    tiles: Sequence[str]
    letters: Sequence[str]
    cost: float = 0.0
    written: str | None = None
    start: int | None = None
    step: int = ACROSS


class Fit(Struct, frozen=True, gc=False):
    """A word on its squares. `tiles` and `points` are those of its turn so far, without the bonus."""

    cost: float
    spelling: Spelling
    start: int
    step: int
    tiles: Squares
    points: int
    times: int
    """The word's multiplier, or 0 if the turn's score is not a plain sum of this word and its cross-words."""


class SearchBoard:
    """An immutable position for the search. `after` gives a new one, which shares as much as it can with this one."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.tiles: Squares = {}
        self.taken = 0
        self.anchors = 1 << setting.rules.board.centre
        self.key = 0
        """A hash that is equal for positions with the same tiles."""
        self.off_board = dict(setting.rules.counts)
        self.crosses: dict[int, dict[int, Cross]] = {ACROSS: {}, DOWN: {}}
        """The cross-checks, by the direction of the word to be laid."""
        self.words: frozenset[str] = frozenset()
        """The words made so far. They are kept only under rules that forbid repeating a word."""
        self.turn_tiles: Squares = {}
        """The tiles that the current turn has laid so far, if the turn is not over."""
        self.turn_points = 0
        self.turn_words: tuple[str, ...] = ()
        self._interacting = 0
        self._by_letter: dict[str, int] = {}
        self._before: SearchBoard | None = None
        self._changed: dict[int, list[int]] = {}
        self._clashes: dict[int, dict[str, int]] = {ACROSS: {}, DOWN: {}}

    def after(self, tiles: Squares, points_so_far: int | None = None) -> "SearchBoard":
        """Return the position with a turn's tiles. With `points_so_far`, the turn goes on with another word."""
        self.setting.work += 3
        # This is several times quicker than the copy module.
        new = object.__new__(SearchBoard)
        new.__dict__.update(self.__dict__)
        added = [square for square in tiles if square not in self.tiles]
        new._put(tiles, added)
        new._before, new._clashes = self, {ACROSS: {}, DOWN: {}}
        made, interacting = new._update_crosses(added)
        if not self.setting.rules.plays.repeat_words:
            new.words = self.words.union(made)
        if points_so_far is not None:
            new.turn_tiles, new.turn_points = tiles, points_so_far
            new.turn_words, new._interacting = (*self.turn_words, *made), self._interacting | interacting
        return new

    def _put(self, tiles: Squares, added: Sequence[int]) -> None:
        self.tiles = tiles | self.tiles
        by_letter = self._by_letter = self._by_letter.copy()
        off_board = self.off_board = self.off_board.copy()
        for square in added:
            tile, bit = tiles[square], 1 << square
            letter = tile.rstrip(BLANK)
            by_letter[letter] = by_letter.get(letter, 0) | bit
            self.taken |= bit
            self.key ^= hash((square, tile))
            held = tile if tile == letter else BLANK
            if held in off_board:
                off_board[held] -= 1
        if self.taken:
            self.anchors = beside(self.taken) & self.setting.squares & ~self.taken

    def _update_crosses(self, added: Sequence[int]) -> tuple[list[str], int]:
        """Update the cross-checks around the added squares.

        The result is the words made, and a mask of the squares on which a further word would change their scores.
        """
        tiles, layout = self.tiles, self.setting.rules.board
        made, interacting = [], 0
        self.crosses, self._changed = dict(self.crosses), {}
        for step, aside in ((ACROSS, DOWN), (DOWN, ACROSS)):
            crosses = self.crosses[step] = self.crosses[step].copy()
            changed = self._changed[step] = []
            first = last = 0
            for square in added:
                if square in crosses:
                    del crosses[square]
                if first <= square <= last and (square - first) % aside == 0:
                    continue
                first = square
                while first - aside in tiles:
                    first -= aside
                text, points, stop = self._read(first, aside)
                last, ahead = stop - aside, first - aside
                if ahead in layout.kinds:
                    crosses[ahead] = self._cross_before(ahead, aside, text, points)
                    changed.append(ahead)
                if stop in layout.kinds:
                    further, more, _stop = self._read(stop + aside, aside)
                    crosses[stop] = (text, further, points + more)
                    changed.append(stop)
                if first != last:
                    made.append(text)
                if first != last or square in layout.premiums:
                    interacting |= 1 << ahead | 1 << stop
        return made, interacting

    def _cross_before(self, square: int, aside: int, text: str, points: int) -> Cross:
        first = square
        while first - aside in self.tiles:
            first -= aside
        earlier, more, _stop = self._read(first, aside)
        return earlier, text, points + more

    def _read(self, square: int, step: int) -> tuple[str, int, int]:
        """Return the letters from a square on, the sum of their values, and the empty square that ends them."""
        tiles, values = self.tiles, self.setting.rules.values
        text, points = "", 0
        while square in tiles:
            text += tiles[square]
            points += values[tiles[square]]
            square += step
        return text.replace(BLANK, ""), points, square

    def _clashing(self, letter: str, step: int) -> int:
        """Return a mask of the squares on which a letter would make an unlisted cross-word.

        Ignore its bits for taken squares.
        """
        mask = self._clashes[step].get(letter)
        if mask is None:
            if self._before is None:
                return 0
            mask = self._before._clashing(letter, step)
            crosses, word_costs = self.crosses[step], self.setting.word_costs
            for square in self._changed[step]:
                before, after, _points = crosses[square]
                if word_costs[before + letter + after]:
                    mask |= 1 << square
                elif mask >> square & 1:
                    mask ^= 1 << square
            self._clashes[step][letter] = mask
        return mask

    def fits(self, spelling: Spelling, budget: float, near: int = -1) -> Iterator[Fit]:
        """Yield the placements of a word that are within the budget, and that cover an anchor in the mask `near`."""
        self.setting.work += 2
        for step in (ACROSS, DOWN):
            starts = self._starts(spelling.letters, step, near)
            if spelling.start is not None:
                starts &= 1 << spelling.start if step == spelling.step else 0
            if not starts:
                continue
            spare = budget - spelling.cost
            if spare < _ENOUGH_FOR_ANY_CLASHES:
                most_clashes = (spare >= costs.UNLISTED_PAIR) + (spare >= 2 * costs.UNLISTED_PAIR)
                starts &= ~self._starts_with_clashes(spelling.letters, step)[most_clashes]
            for start in squares_in(starts):
                fit = self.fit_at(spelling, start, step, budget)
                if fit and fit.cost <= budget:
                    yield fit
                if self.setting.unclear:
                    yield from self._fits_with_blanks(spelling, start, step, budget)

    def _fits_with_blanks(self, spelling: Spelling, start: int, step: int, budget: float) -> Iterator[Fit]:
        squares = range(start, start + len(spelling.tiles) * step, step)
        for tiles in self.setting.with_blanks(spelling.tiles, squares, self.tiles):
            fit = self.fit_at(replace(spelling, tiles=tiles), start, step, budget)
            if fit and fit.cost <= budget:
                yield fit

    def _starts(self, letters: Sequence[str], step: int, near: int) -> int:
        """Return a mask of the starts where the word agrees with the board, is a whole run and covers an anchor."""
        taken, room, by_letter = self.taken, self.setting.room, self._by_letter
        empty, anchors = ~taken, self.anchors & near
        starts = ~(taken << step | taken >> len(letters) * step)
        joins = shift = 0
        for letter in letters:
            possible = taken if letter == THROUGH else by_letter.get(letter, 0) | room[letter] & empty
            starts &= possible >> shift
            joins |= anchors >> shift
            if not starts:
                return 0
            shift += step
        return starts & joins

    def _starts_with_clashes(self, letters: Sequence[str], step: int) -> tuple[int, int, int]:
        """Return the starts where the word makes at least one, at least two, and at least three unlisted words."""
        anchors = self.anchors
        one = two = three = shift = 0
        for letter in letters:
            if letter != THROUGH:
                clashes = (self._clashing(letter, step) & anchors) >> shift
                three |= two & clashes
                two |= one & clashes
                one |= clashes
            shift += step
        return one, two, three

    def fit_at(self, spelling: Spelling, start: int, step: int, budget: float = inf) -> Fit | None:
        """Lay a word on squares where it agrees with the board.

        The result is None if the word is clearly over the budget, or needs more tiles than a rack has. The score is
        added up letter by letter, which is several times quicker than `scored` and gives the same result.
        """
        setting, board, crosses = self.setting, self.tiles, self.crosses[step]
        rules, has_final_board = setting.rules, setting.final is not None
        values, premiums = rules.values, rules.board.premiums
        setting.work += 1
        tiles = self.turn_tiles.copy()
        cost, points, times, cross_points = spelling.cost, 0, 1, 0
        is_plain_sum = True
        square = start
        for tile in spelling.tiles:
            if square in board:
                points += values[board[square]]
            else:
                if has_final_board:
                    tile, price = setting.as_seen(square, tile)
                    cost += price
                else:
                    cost += costs.TILE_LAID
                tiles[square] = tile
                letter_times, word_times = premiums.get(square, _PLAIN)
                value = values[tile] * letter_times
                points += value
                times *= word_times
                if square in crosses:
                    before, after, others = crosses[square]
                    cost += setting.word_costs[before + tile.rstrip(BLANK) + after]
                    if cost > budget:
                        return None
                    cross_points += (others + value) * word_times
                    if square in premiums and rules.plays.premium_once:
                        is_plain_sum = False
                if self._interacting and self._interacting >> square & 1:
                    is_plain_sum = False
            square += step
        if len(tiles) > rules.rack:
            return None
        if self.words and "".join(spelling.letters) in self.words:
            cost += costs.WORD_REPEATED
        if not is_plain_sum:
            return Fit(cost, spelling, start, step, tiles, sum(word.points for word in self.scored(tiles)), 0)
        points = self.turn_points + points * times + cross_points
        return Fit(cost, spelling, start, step, tiles, points, 0 if self.turn_tiles else times)

    def scored(self, tiles: Squares, *, down: bool = False) -> list[ScoredWord]:
        """Return the words that a turn's tiles make, as the rules score them."""
        self.setting.work += 6
        board = self.tiles | tiles
        return score_words(self.setting.rules, board, tiles, runs_made(board, tiles, down))
