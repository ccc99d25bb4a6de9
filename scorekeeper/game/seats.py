"""Who sits at the table: whose turn follows whose, and a player who leaves."""

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Leave
from scorekeeper.game.state import GameState
from scorekeeper.game.turns import miss_turns, refuse_when_stopped, swapped_blank_unplayed
from scorekeeper.language import _


def leave(state: GameState, entry: Leave) -> None:
    """Put a player's tiles back in the bag, and give them no more turns. Raises Illegal."""
    player = entry.player or 0
    state.refuse_if_departed(player)
    refuse_when_stopped(state)
    if state.swaps:
        raise swapped_blank_unplayed()
    state.write(player, "leave", 0, entry)
    state.departed += (player,)
    state.must_miss = tuple(seat for seat in state.must_miss if seat != player)
    state.leftovers.pop(player, None)

    returned = max(0, state.rack_sizes[player])
    state.bag += returned
    state.rack_sizes[player] = 0
    if last := state.last_play:
        state.last_play = None if last.turn.player == player else replace(last, bag=last.bag + returned)

    if len(state.seated) == 1:
        state.stopped, state.stopped_by = "left", player
    if state.to_move == player:
        state.to_move, state.rack = state.seat_after(player), None
        miss_turns(state, entry)


def players_before(state: GameState, player: int) -> list[int]:
    """Return the players who have to move before this player. Raises Illegal if the player has left."""
    state.refuse_if_departed(player)
    if player in state.must_miss:
        raise Illegal(_("{name} has lost this turn to a failed challenge.", name=state.players[player]))
    between = []
    seat = state.to_move
    while seat != player:
        if seat not in state.must_miss:
            between.append(seat)
        seat = state.seat_after(seat)
    return between
