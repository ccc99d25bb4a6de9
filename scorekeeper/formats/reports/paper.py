"""One game laid out as on paper: the players side by side, and the board square by square."""

from collections.abc import Iterator

from msgspec import Struct

from scorekeeper.game.state import GameState, Turn
from scorekeeper.rules.alphabet import written
from scorekeeper.rules.board import MULTIPLIERS

TILE_COLOUR = "#f3e2b3"
EMPTY_COLOUR = "#e9ede6"


class Square(Struct, frozen=True):
    """`premium` is a mark that reads without colour: ² for a double letter, ×3 for a triple word."""

    number: int
    tile: str
    premium: str
    colour: str | None


def premium_mark(kind: str) -> str:
    letter_times, word_times = MULTIPLIERS.get(kind, (1, 1))
    return f"×{word_times}" if word_times > 1 else " ²³⁴"[letter_times - 1].strip()


def board_rows(state: GameState) -> Iterator[tuple[str, list[Square]]]:
    """Each row with its label."""
    layout = state.rules.board
    for label, line in zip(layout.labels[0], layout.lines):
        yield (
            label,
            [
                Square(s, written(state.board.get(s) or ""), premium_mark(layout.kinds[s]), layout.colour(s))
                for s in line
            ],
        )


def side_by_side(state: GameState) -> list[list[Turn | None]]:
    """Rows with a place for each player. Read row by row, they keep the order of the turns."""
    rows: list[list[Turn | None]] = []
    for turn in state.turns:
        if not rows or any(rows[-1][turn.player :]):
            rows.append([None] * len(state.players))
        rows[-1][turn.player] = turn
    return rows
