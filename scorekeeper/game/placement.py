"""Where tiles may go, and which words they make. Nothing here knows a score or a word list.

A run is the squares of an unbroken row or column of tiles.
"""

from collections.abc import Collection, Mapping, Sequence

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, THROUGH, word_of
from scorekeeper.rules.board import ACROSS, DOWN, Board
from scorekeeper.rules.ruleset import RuleSet

Squares = dict[int, str]
"""Tiles by square."""

_NO_RUN = range(0)


def check_on_board(layout: Board, start: int, step: int, word: Sequence[str]) -> None:
    """Check that a word does not run over the edge of the board. Raises Illegal if it does."""
    last = start + (len(word) - 1) * step
    if last not in layout.kinds or len(word) > layout.size:
        raise Illegal(_("{word} at {square} runs off the board.", word=word_of(word), square=layout.name(start, step)))


def lay(layout: Board, board: Mapping[int, str], start: int, step: int, word: Sequence[str]) -> Squares:
    """Return the new tiles that a word needs. Raises Illegal if it does not agree with the board."""
    check_on_board(layout, start, step, word)
    tiles = {}
    square = start
    for tile in word:
        if square not in board:
            if tile == THROUGH:
                raise Illegal(_("{square} is empty, so a dot cannot stand there.", square=layout.name(square)))
            tiles[square] = tile
        elif tile != THROUGH and not same_letter(tile, board[square]):
            name, there, letter = layout.name(square), word_of(board[square]), word_of(tile)
            raise Illegal(_("{square} holds {there}, not {letter}.", square=name, there=there, letter=letter))
        square += step
    return tiles


def same_letter(tile: str, other: str) -> bool:
    """Return whether two tiles show the same letter. Either may be a blank."""
    return tile.rstrip(BLANK) == other.rstrip(BLANK)


def run_through(board: Mapping[int, str], square: int, step: int) -> range:
    """Return the run that passes through a square."""
    start, stop = square, square + step
    while start - step in board:
        start -= step
    while stop in board:
        stop += step
    return range(start, stop, step)


def runs_made(board: Mapping[int, str], tiles: Collection[int], down: bool = False) -> list[range]:
    """Return every word that holds a new tile, once, the main word first. The board already has the tiles."""
    runs = []
    for step in (DOWN, ACROSS) if down else (ACROSS, DOWN):
        run = _NO_RUN
        for square in tiles:
            has_neighbour = square + step in board or square - step in board
            if has_neighbour and square not in run:
                run = run_through(board, square, step)
                if run not in runs:
                    runs.append(run)
    return runs


def check_placement(rules: RuleSet, board: Squares, tiles: Squares, runs: Sequence[range]) -> None:
    """Check that new tiles are joined up as the rules ask.

    The board already has them. Raises Illegal if they are not.
    """
    layout = rules.board
    opens_the_game = len(board) == len(tiles)
    if opens_the_game:
        if layout.centre not in tiles:
            raise Illegal(_("The first word must cover the centre, {square}.", square=layout.name(layout.centre)))
        if not runs:
            raise Illegal(_("A word needs at least two tiles."))

    if line := run_holding(tiles, runs):
        meets_an_old_tile = len(runs) > 1 or len(line) > len(tiles)
        if meets_an_old_tile or opens_the_game:
            return
    elif runs and not rules.plays.several_words:
        raise Illegal(_("These rules allow one unbroken line of tiles in a turn."))
    if loose := _loose(board, tiles, layout.centre):
        raise _not_joined(layout, tiles, loose[0])


def check_joined(rules: RuleSet, board: Squares) -> None:
    """Check that the tiles of a whole board cover the centre and are joined to each other.

    Raises Illegal if they do not.
    """
    centre = rules.board.centre
    if centre not in board:
        raise Illegal(_("The first word must cover the centre, {square}.", square=rules.board.name(centre)))
    if loose := _loose(board, board, centre):
        raise _not_joined(rules.board, board, loose[0])


def square_taken(layout: Board, board: Squares, tiles: Squares) -> Illegal:
    """Return the error for tiles of which some would lie on others."""
    square = min(board.keys() & tiles.keys())
    return Illegal(_("{square} already holds a tile.", square=layout.name(square)))


def _not_joined(layout: Board, tiles: Squares, square: int) -> Illegal:
    tile, name = word_of(tiles[square]), layout.name(square)
    return Illegal(_("{tile} on {square} is not joined to the tiles on the board.", tile=tile, square=name))


def run_holding(tiles: Squares, runs: Sequence[range]) -> range | None:
    """Return the first run that has all the tiles in it."""
    for run in runs:
        for square in tiles:
            if square not in run:
                break
        else:
            return run
    return None


def _loose(board: Squares, tiles: Squares, centre: int) -> list[int]:
    """Return the new tiles that no chain of neighbours joins to an old tile, or on an empty board to the centre."""
    joined = (board.keys() - tiles.keys()) or {centre}
    loose = [square for square in tiles if square not in joined]
    while reached := [square for square in loose if _touches(joined, square)]:
        joined.update(reached)
        loose = [square for square in loose if square not in joined]
    return loose


def _touches(taken: set[int], square: int) -> bool:
    return not taken.isdisjoint((square - ACROSS, square + ACROSS, square - DOWN, square + DOWN))
