"""One game laid out as on paper: the players side by side, and the board square by square."""

from collections.abc import Iterator

from msgspec import Struct

from scorekeeper.game.state import GameState, Turn
from scorekeeper.rules.alphabet import written
from scorekeeper.rules.board import MULTIPLIERS

TILE_COLOUR = "#f3e2b3"
EMPTY_COLOUR = "#e9ede6"
_LETTER_MARKS = {1: "", 2: "²", 3: "³", 4: "⁴"}


class Square(Struct, frozen=True):
    """A square to draw. `premium` is a mark that reads without colour: ² for a double letter, ×3 for a triple word."""

    number: int
    tile: str
    premium: str
    colour: str | None


def premium_mark(kind: str, *, raised: bool = True) -> str:
    """The mark for a kind of square, which is empty for a plain one. In small type, a digit is better not `raised`."""
    letter_times, word_times = MULTIPLIERS.get(kind, (1, 1))
    if word_times > 1:
        return f"×{word_times}"
    return _LETTER_MARKS[letter_times] if raised or letter_times == 1 else str(letter_times)


def board_rows(state: GameState) -> Iterator[tuple[str, list[Square]]]:
    """Return the rows of the board with their labels, from the top."""
    layout = state.rules.board
    for label, numbers in zip(layout.labels[0], layout.lines):
        squares = []
        for number in numbers:
            tile = written(state.board.get(number) or "")
            squares.append(Square(number, tile, premium_mark(layout.kinds[number]), layout.colour(number)))
        yield label, squares


def side_by_side(state: GameState) -> list[list[Turn | None]]:
    """The turns as rows with a column for each player. Read row by row, they keep their order."""
    rows: list[list[Turn | None]] = []
    for turn in state.turns:
        if not rows or any(rows[-1][turn.player :]):
            rows.append([None] * len(state.players))
        rows[-1][turn.player] = turn
    return rows
