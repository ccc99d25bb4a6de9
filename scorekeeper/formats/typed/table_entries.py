"""What follows `setup`, `total` and `leave`. Each reader gives None if the text is not written as its entry is."""

import re

from scorekeeper.errors import Illegal
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.formats.typed.plays import plain_or_marked
from scorekeeper.game.entries import Entry, Leave, Setup, Total
from scorekeeper.game.placement import Squares, lay
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.board import ACROSS, DOWN, SQUARE_NAME

_STEPS: dict[str | None, int] = {"across": ACROSS, "down": DOWN}


def read_setup(text: str, state: GameState) -> Entry | None:
    """Read words with their squares, in any order. Raises Unreadable, and Illegal if they contradict each other."""
    layout = state.rules.board
    tiles: Squares = {}
    groups = _by_square(re.findall("[^ ,;]+", text))
    for square, *after in groups:
        has_direction = len(after) == 2 and meaning(after[0]) in _STEPS
        if not SQUARE_NAME.fullmatch(square) or not (len(after) == 1 or has_direction):
            return None
        start, step = layout.read(square)
        if has_direction:
            step = _STEPS[meaning(after[0])]
        word = plain_or_marked(after[-1], state.rules)
        tiles |= lay(layout, state.board | tiles, start, step, word)
        # A blank that two words share need be marked in only one.
        for offset, tile in enumerate(word):
            if tile.endswith(BLANK) and start + offset * step in tiles:
                tiles[start + offset * step] = tile
    if groups and not tiles:
        raise Illegal(_("These tiles are on the board already."))
    return Setup(tiles) if tiles else None


def _by_square(tokens: list[str]) -> list[list[str]]:
    """Split the text into its squares, each with what follows it."""
    groups: list[list[str]] = []
    for token in tokens:
        if not groups or SQUARE_NAME.fullmatch(token):
            groups.append([])
        groups[-1].append(token)
    return groups


def read_total(text: str, state: GameState) -> Entry | None:
    """Read a name and a number. Raises Unreadable for an unknown name."""
    found = re.fullmatch(r"(.+?):? (-?[0-9]{1,4})", text)
    return Total(int(found[2]), player=find_name(found[1], state.players)) if found else None


def read_leave(text: str, state: GameState) -> Entry | None:
    """Read the name of the player who leaves. Raises Unreadable for an unknown name."""
    return Leave(player=find_name(text, state.players)) if text else None
