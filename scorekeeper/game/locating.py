"""From words, with or without their squares, to the tiles that a turn lays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from msgspec import Struct

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Play
from scorekeeper.game.placement import (
    Squares,
    check_on_board,
    check_placement,
    fits_in_line,
    lay,
    run_through,
    runs_made,
)
from scorekeeper.game.scoring import ScoredWord, play_points, score_words
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, THROUGH, on_rack, word_of
from scorekeeper.rules.board import ACROSS, DOWN, Board

_MOST_TRIED = 5_000


class Word(Struct, frozen=True):
    """A word as it was called. `start` is None if nobody said where it goes."""

    tiles: Sequence[str]
    start: int | None = None
    step: int = ACROSS

    @property
    def squares(self) -> range:
        return range(self.start or 0, (self.start or 0) + len(self.tiles) * self.step, self.step)


class Placement(Struct, frozen=True):
    """One way to lay a turn's words."""

    words: Sequence[Word]
    play: Play
    made: list[ScoredWord]
    points: int


def lay_words(layout: Board, board: Squares, words: Sequence[Word]) -> Play:
    """The tiles of words that all have squares. Their order makes no difference."""
    after, tiles = dict(board), Squares()
    for word in words:
        check_on_board(layout, word.squares[0], word.step, word.tiles)
        for square, tile in zip(word.squares, word.tiles):
            if tile != THROUGH and square not in board and (square not in tiles or tile == tiles[square] + BLANK):
                after[square] = tiles[square] = tile
    for word in words:
        start = word.squares[0]
        lay(layout, after, start, word.step, word.tiles)
        text, run = word_of(after[square] for square in word.squares), run_through(after, start, word.step)
        if tiles.keys().isdisjoint(word.squares):
            raise Illegal(_("{word} at {square} lays no new tile.", word=text, square=layout.name(start, word.step)))
        if run != word.squares:
            whole = f"{layout.name(run[0], word.step)} {word_of(after[square] for square in run)}"
            raise Illegal(
                _("{word} is only part of a word on the board. The whole word is {whole}.", word=text, whole=whole)
            )
    first = next(square for square in words[0].squares if square in tiles)
    return Play({first: tiles[first]} | tiles, down=words[0].step == DOWN)


def placements(state: GameState, words: Sequence[Word]) -> list[Placement]:
    """Every legal way to lay the words, each with its score."""
    rules, found = state.rules, {}
    board = dict(state.board)
    for word in words:
        if word.start is not None:
            board |= {s: tile for s, tile in zip(word.squares, word.tiles) if tile != THROUGH and s not in board}
    most = len(state.board) + state.rack_sizes[state.to_move]
    tried = list(islice(_located(rules.board, board, list(words), most), _MOST_TRIED))
    if len(tried) == _MOST_TRIED:
        raise Illegal(_("These words fit in too many ways. Give a square for at least one."))
    for located in filter(None, tried):
        try:
            play = lay_words(rules.board, state.board, located)
            after = state.board | play.tiles
            runs = runs_made(after, play.tiles, play.down)
            check_placement(rules, after, play.tiles, runs)
        except Illegal:
            continue
        made = score_words(rules, after, play.tiles, runs)
        found[frozenset(play.tiles.items())] = Placement(located, play, made, play_points(rules, made, len(play.tiles)))
    # Places that need a tile too many are kept only to explain why nothing fits.
    return [placement for placement in found.values() if _in_supply(state, placement.play)] or list(found.values())


def _in_supply(state: GameState, play: Play) -> bool:
    needed = Counter(map(on_rack, play.tiles.values()))
    return all(count <= state.off_board.get(tile, count) for tile, count in needed.items())


def _located(layout: Board, board: Squares, words: list[Word], most: int) -> Iterator[list[Word] | None]:
    """Any word may be the one that joins on first. Yields None for a dead end, so that a search can be cut short."""
    for order in permutations(index for index, word in enumerate(words) if word.start is None):
        yield from _in_order(layout, board, words, order, most)


def _in_order(
    layout: Board, board: Squares, words: list[Word], order: Sequence[int], most: int
) -> Iterator[list[Word] | None]:
    if not order:
        yield words
        return
    yield None
    index = order[0]
    for line in layout.lines:
        for start, tiles in fits_in_line(board, line, words[index].tiles, layout.centre):
            if len(board) + len(tiles) <= most:
                located = [*words[:index], Word(words[index].tiles, start, line.step), *words[index + 1 :]]
                yield from _in_order(layout, board | tiles, located, order[1:], most)
