"""The likeliest plays on a photo that was taken after a turn, by the same costs as a recount."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from operator import itemgetter

from msgspec import Struct

from scorekeeper.audit.search import costs
from scorekeeper.audit.search.beam import Beam
from scorekeeper.audit.search.clues import NO_TILE, FinalBoard
from scorekeeper.audit.search.context import WordCosts
from scorekeeper.audit.search.masks import beside, mask_of, squares_in
from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Play
from scorekeeper.game.placement import Squares, check_placement, runs_made
from scorekeeper.game.racks import in_supply
from scorekeeper.game.state import GameState
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.board import DOWN

_KEPT = 80
_ON_THE_PHOTO = costs.UNSEEN - 0.01
"""How much more than the likeliest a reading may cost. The list thus never adds a tile that the photo does not show."""
_LIKELY = costs.UNLISTED_PAIR - 0.01
"""How much more than the best a play, or a blank's letter, may cost and still be offered."""
_HIGHEST_COST = 2 * costs.UNSEEN
_CLEAR = 1000.0
"""The cost of leaving out a tile that was read clearly."""
_MOST_NAMINGS = 40_000
"""The most combinations of letters that are tried for blanks. This is enough for three blanks."""


class SeenPlay(Struct, frozen=True):
    """One reading of the new tiles, in which a blank is `?` alone.

    `named` are the same tiles with each likely letter for their blanks, the likeliest first.
    """

    tiles: Squares
    named: Sequence[Squares]


class NewTiles:
    """The tiles of a photo that the record lacks. Recorded tiles are taken as right, whatever the photo shows."""

    def __init__(self, state: GameState, photo: FinalBoard, lexicon: Container[str] | None) -> None:
        self._state, self._rules, self._photo = state, state.rules, photo
        self._word_costs = WordCosts(lexicon)
        self._word_costs.update(dict.fromkeys(state.allowed, 0.0))
        self.seen = {square: tile for square, tile in sorted(photo.tiles.items()) if square not in state.board}
        """The new tiles as the photo shows them, without help from the rules or the word list."""
        self.doubtful = photo.doubtful.difference(state.board)
        self.clear = self.seen.keys() - self.doubtful
        self.joined = self._joined(mask_of(self.seen))
        """The squares of the new tiles that are connected to the recorded tiles."""
        self._options = {square: self._tiles_for(square) for square in self.doubtful | self.clear}

    @property
    def is_nothing(self) -> bool:
        """Whether the photo most likely shows the recorded position."""
        if self.clear:
            return False
        unchanged = self._cost_of_leaving(frozenset()) + costs.NOTHING_LAID
        return all(unchanged <= cost for cost, _tiles in self._readings)

    @property
    def are_several_turns(self) -> bool:
        """Whether the new tiles are connected to the board, but are too many or wrongly placed for one turn."""
        if not self.clear <= self.joined or len(self.joined) < 2:
            return False
        return len(self.joined) > self._rules.rack or not self._is_legal(self.joined)

    def unseen_in(self, tiles: Squares) -> list[int]:
        """Return the squares of a play on which the photo does not show the play's tile.

        Those tiles only make the play legal.
        """
        in_doubt = self.doubtful.intersection(tiles)
        return sorted(square for square in in_doubt if self._photo.cost_of(square, tiles[square]) >= costs.UNSEEN)

    def plays(self) -> list[SeenPlay]:
        """Return the legal plays, the likeliest first.

        The word list orders them, but drops none that the photo favours.
        """
        readings = self._readings
        ranked: list[tuple[float, bool, SeenPlay]] = []
        for cost, tiles in readings:
            namings = sorted(self._namings(tiles), key=itemgetter(0))
            least = namings[0][0]
            likely = [named for words_cost, named in namings if words_cost <= least + _LIKELY]
            ranked.append((cost + least, cost <= readings[0][0] + _LIKELY, SeenPlay(tiles, likely)))
        ranked.sort(key=itemgetter(0))
        return [play for cost, is_favoured, play in ranked if is_favoured or cost <= ranked[0][0] + _LIKELY]

    @cached_property
    def _readings(self) -> list[tuple[float, Squares]]:
        """The legal sets of tiles, each with the cost of its differences from the photo."""
        readings: Beam[Squares] = Beam(_KEPT, _ON_THE_PHOTO, _HIGHEST_COST - 0.01)
        for squares in filter(self._is_legal, self._placements()):
            so_far: list[tuple[float, Squares]] = [(self._cost_of_leaving(squares), {})]
            for square in sorted(squares):
                so_far = self._with_a_tile(so_far, square, readings.limit)
            for cost, tiles in so_far:
                readings.offer(cost, tiles)
        return readings.kept()

    def _with_a_tile(
        self, so_far: Sequence[tuple[float, Squares]], square: int, limit: float
    ) -> list[tuple[float, Squares]]:
        beam: Beam[Squares] = Beam(_KEPT, _ON_THE_PHOTO, limit)
        for cost, tiles in so_far:
            for price, tile in self._options[square]:
                if cost + price > beam.limit:
                    break
                if in_supply(self._state, Play(more := tiles | {square: tile})):
                    beam.offer(cost + price, more)
        return beam.kept()

    def _tiles_for(self, square: int) -> list[tuple[float, str]]:
        if square in self.clear:
            return [(0.0, self.seen[square])]
        tiles = [*self._rules.tiles, BLANK]
        return sorted(((self._photo.cost_of(square, tile), tile) for tile in tiles), key=itemgetter(0))

    def _placements(self) -> Iterator[frozenset[int]]:
        """Yield the likeliest sets of squares of each size.

        Each set is a smaller set with one more connected square.
        """
        possible = mask_of(self._options)
        level: list[tuple[float, frozenset[int]]] = [(0.0, frozenset())]
        for _size in range(self._rules.rack):
            grown = {
                squares | {square}: cost + self._options[square][0][0] - self._cost_if_empty(square)
                for cost, squares in level
                for square in squares_in(self._anchors(mask_of(squares)) & possible)
            }
            in_order = sorted(((cost, squares) for squares, cost in grown.items()), key=itemgetter(0))
            level = [(cost, squares) for cost, squares in in_order if self._may_be_one_turn(squares)][:_KEPT]
            yield from (squares for _cost, squares in level if self.clear <= squares)

    def _anchors(self, new: int) -> int:
        taken = mask_of(self._state.board) | new
        return beside(taken) & ~taken if taken else 1 << self._rules.board.centre

    def _joined(self, seen: int) -> frozenset[int]:
        joined = 0
        while reached := self._anchors(joined) & seen:
            joined |= reached
        return frozenset(squares_in(joined))

    def _may_be_one_turn(self, squares: frozenset[int]) -> bool:
        if self._rules.plays.several_words:
            return True
        wanted = squares | self.clear
        rows, columns = {square // DOWN for square in wanted}, {square % DOWN for square in wanted}
        return len(rows) == 1 or len(columns) == 1

    def _is_legal(self, squares: frozenset[int]) -> bool:
        tiles = dict.fromkeys(sorted(squares), BLANK)
        board = self._state.board | tiles
        try:
            check_placement(self._rules, board, tiles, runs_made(board, tiles))
        except Illegal:
            return False
        return True

    def _cost_if_empty(self, square: int) -> float:
        return _CLEAR if square in self.clear else self._photo.cost_of(square, NO_TILE)

    def _cost_of_leaving(self, squares: frozenset[int]) -> float:
        """Return the cost of the photo's tiles that a play leaves out.

        A doubtful tile that is not connected costs nothing.
        """
        return sum(map(self._cost_if_empty, self.joined - squares))

    def _namings(self, tiles: Squares) -> Iterator[tuple[float, Squares]]:
        """Yield the tiles with letters for their blanks, in the order of the alphabet, and what their words cost."""
        blanks = [square for square, tile in tiles.items() if tile == BLANK]
        board = self._state.board | tiles
        runs = runs_made(board, tiles)
        for letters in islice(product(self._rules.tiles, repeat=len(blanks)), _MOST_NAMINGS):
            named = {square: letter + BLANK for square, letter in zip(blanks, letters)}
            board |= named
            yield sum(self._word_costs[word_of(board[square] for square in run)] for run in runs), tiles | named
