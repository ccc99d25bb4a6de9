"""Sliding a word along a row or a column, to find where it fits."""

from collections.abc import Iterator, Sequence
from functools import cache

from scorekeeper.game.placement import Squares, same_letter
from scorekeeper.rules.alphabet import THROUGH
from scorekeeper.rules.board import ACROSS, DOWN


def fits_in_line(board: Squares, line: range, word: Sequence[str], centre: int) -> Iterator[tuple[int, Squares]]:
    """Each start in a row or column from which the word is a whole run and joins on, with its new tiles."""
    for offset in _joining_offsets(board, line, len(word), centre):
        start = line[offset]
        just_before, just_after = start - line.step, start + len(word) * line.step
        if just_before in board or just_after in board:
            continue
        if tiles := _new_tiles(board, line[offset:], word):
            yield start, tiles


def _joining_offsets(board: Squares, line: range, length: int, centre: int) -> list[int]:
    """How far along the line a word of this length can start, if it is to meet a tile or open on the centre."""
    if board:
        taken = board.keys()
        joins = [offset for offset, nearby in enumerate(_surroundings(line)) if not taken.isdisjoint(nearby)]
    else:
        joins = [line.index(centre)] if centre in line else []
    last_start = len(line) - length
    offsets: set[int] = set()
    for join in joins:
        earliest, latest = max(0, join - length + 1), min(join, last_start)
        offsets.update(range(earliest, latest + 1))
    return sorted(offsets)


@cache
def _surroundings(line: range) -> list[tuple[int, ...]]:
    """For each square, itself and its two neighbours off the line."""
    aside = DOWN if line.step == ACROSS else ACROSS
    return [(square, square - aside, square + aside) for square in line]


def _new_tiles(board: Squares, squares: range, word: Sequence[str]) -> Squares | None:
    """None if the word does not agree with the board. Most tries end so, and `lay` would word an error for each."""
    tiles = {}
    for square, tile in zip(squares, word):
        if square not in board:
            if tile == THROUGH:
                return None
            tiles[square] = tile
        elif tile != THROUGH and not same_letter(tile, board[square]):
            return None
    return tiles
