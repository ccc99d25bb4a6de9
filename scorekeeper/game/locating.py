"""Working out the tiles that a turn lays, from its words and their squares."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Play
from scorekeeper.game.placement import Squares, check_on_board, lay, run_through
from scorekeeper.game.state import Turn
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, THROUGH, word_of
from scorekeeper.rules.board import ACROSS, DOWN, Board


class Word(Struct, frozen=True):
    """A word as it was called. `start` is None if nobody said where it goes."""

    tiles: Sequence[str]
    start: int | None = None
    step: int = ACROSS

    @property
    def squares(self) -> range:
        """The squares that the word covers. Without a start, they only tell its tiles apart."""
        start = self.start or 0
        return range(start, start + len(self.tiles) * self.step, self.step)


def lay_words(layout: Board, board: Squares, words: Sequence[Word]) -> Play:
    """Return the tiles of words that all have squares. Their order makes no difference.

    Raises Illegal if the words do not agree with the board or with each other.
    """
    tiles = new_tiles(layout, board, words)
    after = board | tiles
    for word in words:
        _check_word(layout, after, tiles, word)
    # A play's first tile says which word is the main one.
    main = words[0]
    first = next(square for square in main.squares if square in tiles)
    return Play({first: tiles[first]} | tiles, down=main.step == DOWN)


def new_tiles(layout: Board, board: Squares, words: Sequence[Word]) -> Squares:
    """Return the tiles that the board lacks.

    A blank that two words share need be marked in only one. Raises Illegal.
    """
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
    """Check a word on the board after the play. It must read as it was called, hold a new tile and be whole."""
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


def main_words(board: Squares, tiles: Squares, runs: Sequence[range]) -> list[Word]:
    """Return the fewest words that hold all of a turn's tiles. Of two equal runs the earlier is taken.

    `board` must already have the tiles.
    """
    words, uncovered = [], set(tiles)
    while uncovered:
        run = max(runs, key=lambda run: len(uncovered.intersection(run)))
        if uncovered.isdisjoint(run):
            break
        words.append(Word([board[square] for square in run], run.start, run.step))
        uncovered.difference_update(run)
    return words


def words_called(turn: Turn) -> list[Word]:
    """Return the fewest words that hold all of a play's tiles, on their squares."""
    tiles = {square: tile for word in turn.words for square, tile in zip(word.squares, word.tiles)}
    return main_words(tiles, turn.laid, [word.squares for word in turn.words])
