"""Joining a game that is under way: the position and the totals to start from."""

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.game.entries import Setup, Total
from scorekeeper.game.placement import runs_made, square_taken
from scorekeeper.game.racks import check_available, put_on_board
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import on_rack, word_of


def set_up(state: GameState, entry: Setup) -> None:
    """Lay tiles from the bag, for no score. Raises Illegal after the first turn, and for tiles that the set lacks."""
    if state.begun:
        raise Illegal(_("A position can be set up only before the first turn."))
    if not state.board.keys().isdisjoint(entry.tiles):
        raise square_taken(state.rules.board, state.board, entry.tiles)
    check_available(state, tuple(map(on_rack, entry.tiles.values())))
    put_on_board(state, entry.tiles)
    state.set_up += tuple(entry.tiles)
    state.starter_open = True
    state.bag -= len(entry.tiles)
    if state.bag < 0:
        # The bag ran out before the record began, and nothing says who drew its last tiles.
        state.bag, state.racks_unknown = 0, True
    if not state.rules.plays.repeat_words:
        runs = runs_made(state.board, state.board)
        state.words_played = frozenset(word_of(state.board[square] for square in run) for run in runs)


def start_total(state: GameState, entry: Total) -> None:
    """Bring a player's total to what they had when the record began. Raises Illegal after the first turn."""
    if state.begun:
        raise Illegal(_("A total to start from belongs before the first turn."), Remedy("insert-total"))
    player = entry.player or 0
    state.write(player, "carried", entry.points - state.totals[player], entry)
    state.starter_open = True
