"""Where tiles may go, and which words they make. Nothing here knows a score or a word list."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, THROUGH, word_of
from scorekeeper.rules.board import ACROSS, DOWN, Board
from scorekeeper.rules.ruleset import RuleSet

Squares = dict[int, str]
"""Tiles by square."""

_NO_RUN = range(0)


def check_on_board(layout: Board, start: int, step: int, word: Sequence[str]) -> None:
    if start + (len(word) - 1) * step not in layout.kinds or len(word) > layout.size:
        raise Illegal(_("{word} at {square} runs off the board.", word=word_of(word), square=layout.name(start, step)))


def lay(layout: Board, board: Mapping[int, str], start: int, step: int, word: Sequence[str]) -> Squares:
    """The new tiles that a word needs."""
    check_on_board(layout, start, step, word)
    tiles, square = {}, start
    for tile in word:
        if square not in board:
            if tile == THROUGH:
                raise Illegal(_("{square} is empty, so a dot cannot stand there.", square=layout.name(square)))
            tiles[square] = tile
        elif tile != THROUGH and tile.rstrip(BLANK) != (there := board[square].rstrip(BLANK)):
            name, letter = layout.name(square), tile.rstrip(BLANK)
            raise Illegal(_("{square} holds {there}, not {letter}.", square=name, there=there, letter=letter))
        square += step
    return tiles


def run_through(board: Mapping[int, str], square: int, step: int) -> range:
    """The squares of the unbroken run of tiles that passes through a square."""
    start, stop = square, square + step
    while start - step in board:
        start -= step
    while stop in board:
        stop += step
    return range(start, stop, step)


def runs_made(board: Mapping[int, str], tiles: Iterable[int], down: bool = False) -> list[range]:
    """Every word that holds a new tile, once, the main word first. The board already has the tiles."""
    runs = []
    for step in (DOWN, ACROSS) if down else (ACROSS, DOWN):
        run = _NO_RUN
        for square in tiles:
            if (square + step in board or square - step in board) and square not in run:
                run = run_through(board, square, step)
                if run not in runs:
                    runs.append(run)
    return runs


def check_placement(rules: RuleSet, board: Squares, tiles: Squares, runs: Sequence[range]) -> None:
    """Refuse tiles that are not joined up as the rules ask. The board already has them."""
    layout, first = rules.board, len(board) == len(tiles)
    if first and layout.centre not in tiles:
        raise Illegal(_("The first word must cover the centre, {square}.", square=layout.name(layout.centre)))
    for run in runs:
        if len(run) >= len(tiles) and tiles.keys() <= {*run}:
            if first or len(runs) > 1 or len(run) > len(tiles):
                return
            break
    else:
        if first and not runs:
            raise Illegal(_("A word needs at least two tiles."))
        if runs and not rules.plays.several_words:
            raise Illegal(_("These rules allow one unbroken line of tiles in a turn."))
    if loose := _loose(board, tiles, layout.centre):
        tile, square = word_of(tiles[loose[0]]), layout.name(loose[0])
        raise Illegal(_("{tile} on {square} is not joined to the tiles on the board.", tile=tile, square=square))


def _loose(board: Squares, tiles: Squares, centre: int) -> list[int]:
    joined = (board.keys() - tiles.keys()) or {centre}
    loose = [square for square in tiles if square not in joined]
    while reached := [square for square in loose if _touches(joined, square)]:
        joined.update(reached)
        loose = [square for square in loose if square not in joined]
    return loose


def _touches(taken: set[int], square: int) -> bool:
    return square - ACROSS in taken or square + ACROSS in taken or square - DOWN in taken or square + DOWN in taken


@cache
def _near(line: range) -> list[tuple[int, ...]]:
    """For each square, itself and its two neighbours off the line. A word must come upon a tile in one of these."""
    aside = ACROSS + DOWN - line.step
    return [(square, square - aside, square + aside) for square in line]


def fits_in_line(board: Squares, line: range, word: Sequence[str], centre: int) -> Iterator[tuple[int, Squares]]:
    """Each start in a row or column from which the word is a whole run and joins on, with its new tiles."""
    step, length = line.step, len(word)
    near = _near(line)
    joins = [offset for offset, square in enumerate(line) if not board.keys().isdisjoint(near[offset])]
    if not board and centre in line:
        joins = [line.index(centre)]
    offsets = {
        offset for join in joins for offset in range(max(0, join - length + 1), min(join, len(line) - length) + 1)
    }
    for offset in sorted(offsets):
        start = line[offset]
        if start - step in board or start + length * step in board:
            continue
        tiles = {}
        for square, tile in zip(line[offset:], word):
            there = board.get(square)
            if there is None and tile != THROUGH:
                tiles[square] = tile
            elif there is None or (tile != THROUGH and there.rstrip(BLANK) != tile.rstrip(BLANK)):
                break
        else:
            if tiles:
                yield start, tiles
