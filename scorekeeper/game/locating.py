"""From words, with or without their squares, to the tiles that a turn lays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from msgspec import Struct

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Play
from scorekeeper.game.fitting import fits_in_line
from scorekeeper.game.placement import Squares, check_on_board, check_placement, lay, run_through, runs_made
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
        """The squares that it covers. Without a start, they only tell its tiles apart."""
        start = self.start or 0
        return range(start, start + len(self.tiles) * self.step, self.step)


class Placement(Struct, frozen=True):
    """One way to lay a turn's words."""

    words: Sequence[Word]
    play: Play
    made: list[ScoredWord]
    points: int


def lay_words(layout: Board, board: Squares, words: Sequence[Word]) -> Play:
    """The tiles of words that all have squares. Their order makes no difference.

    Raises Illegal if the words do not agree with the board or with each other.
    """
    tiles = _new_tiles(layout, board, words)
    after = board | tiles
    for word in words:
        _check_word(layout, after, tiles, word)
    # A play's first tile says which word is the main one.
    main = words[0]
    first = next(square for square in main.squares if square in tiles)
    return Play({first: tiles[first]} | tiles, down=main.step == DOWN)


def _new_tiles(layout: Board, board: Squares, words: Sequence[Word]) -> Squares:
    """A blank that two words share need be marked in only one."""
    tiles: Squares = {}
    for word in words:
        check_on_board(layout, word.squares.start, word.step, word.tiles)
        for square, tile in zip(word.squares, word.tiles):
            if tile == THROUGH or square in board:
                continue
            if square not in tiles or tile == tiles[square] + BLANK:
                tiles[square] = tile
    return tiles


def _check_word(layout: Board, after: Squares, new: Squares, word: Word) -> None:
    """On the board after the play, a word must read as it was called, hold a new tile and be whole."""
    start = word.squares.start
    lay(layout, after, start, word.step, word.tiles)
    text = word_of(after[square] for square in word.squares)
    if new.keys().isdisjoint(word.squares):
        raise Illegal(_("{word} at {square} lays no new tile.", word=text, square=layout.name(start, word.step)))
    run = run_through(after, start, word.step)
    if run != word.squares:
        whole = f"{layout.name(run.start, word.step)} {word_of(after[square] for square in run)}"
        raise Illegal(
            _("{word} is only part of a word on the board. The whole word is {whole}.", word=text, whole=whole)
        )


def placements(state: GameState, words: Sequence[Word]) -> list[Placement]:
    """Every legal way to lay the words, each with its score.

    Raises Illegal if there are too many to try, and UnknownValue.
    """
    tried = list(islice(_locations(state, words), _MOST_TRIED))
    if len(tried) == _MOST_TRIED:
        raise Illegal(_("These words fit in too many ways. Give a square for at least one."))
    by_tiles = {}
    for located in tried:
        if located and (placement := _placement(state, located)):
            by_tiles[frozenset(placement.play.tiles.items())] = placement
    legal = list(by_tiles.values())
    # Placements that need a tile too many are kept only to explain why nothing fits.
    return [placement for placement in legal if _in_supply(state, placement.play)] or legal


def _placement(state: GameState, words: Sequence[Word]) -> Placement | None:
    """None if the words cannot lie on their squares."""
    rules = state.rules
    try:
        play = lay_words(rules.board, state.board, words)
        after = state.board | play.tiles
        runs = runs_made(after, play.tiles, play.down)
        check_placement(rules, after, play.tiles, runs)
    except Illegal:
        return None
    made = score_words(rules, after, play.tiles, runs)
    return Placement(words, play, made, play_points(rules, made, len(play.tiles)))


def _in_supply(state: GameState, play: Play) -> bool:
    needed = Counter(map(on_rack, play.tiles.values()))
    return all(count <= state.off_board.get(tile, count) for tile, count in needed.items())


def _locations(state: GameState, words: Sequence[Word]) -> Iterator[list[Word] | None]:
    """The words with a square for each, in every way. None marks a step on the way, so that those count as tries."""
    board = dict(state.board)
    for word in words:
        if word.start is not None:
            for square, tile in zip(word.squares, word.tiles):
                if tile != THROUGH:
                    board.setdefault(square, tile)
    most_on_board = len(state.board) + state.rack_sizes[state.to_move]
    layout = state.rules.board

    def locate(board: Squares, words: list[Word], waiting: Sequence[int]) -> Iterator[list[Word] | None]:
        if not waiting:
            yield words
            return
        yield None
        index = waiting[0]
        for line in layout.lines:
            for start, tiles in fits_in_line(board, line, words[index].tiles, layout.centre):
                if len(board) + len(tiles) <= most_on_board:
                    located = words.copy()
                    located[index] = Word(words[index].tiles, start, line.step)
                    yield from locate(board | tiles, located, waiting[1:])

    # Any word may be the one that joins on first.
    without_square = [index for index, word in enumerate(words) if word.start is None]
    for order in permutations(without_square):
        yield from locate(board, list(words), order)
