"""Overtime: its penalty, and the loss of a game on time."""

from math import ceil

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.game.entries import Move, Overtime
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.ruleset import Clock


def loses_on_time(clock: Clock, seconds: int) -> bool:
    """Return whether this much overtime loses the game."""
    return 0 < clock.loss_after_minutes * 60 < seconds


def overtime(state: GameState, entry: Overtime) -> None:
    """Charge for each minute begun, or stop a game that is lost on time. Raises Illegal."""
    clock = state.rules.clock
    player = entry.player or 0
    state.refuse_if_departed(player)
    if not clock.points_per_minute and not clock.loss_after_minutes:
        raise Illegal(_("These rules have no overtime penalty."), Remedy("adjust-points"))
    for turn in state.turns:
        if turn.player == player and turn.kind == "overtime":
            # The clock shows the whole overtime, so a second reading would be charged twice.
            message = _("This player's overtime is in turn {turn}.", turn=turn.number)
            raise Illegal(message, Remedy("fix-turn", turn.number))

    if not loses_on_time(clock, entry.seconds):
        minutes_begun = ceil(entry.seconds / 60)
        state.write(player, "overtime", -clock.points_per_minute * minutes_begun, entry)
        return
    if state.stopped == "left":
        raise Illegal(_("The game cannot be lost on time: everybody else has left."))
    if state.stopped == "time":
        raise Illegal(_("The game is already lost on time."))
    state.write(player, "overtime", -clock.loss_points, entry)
    state.stopped, state.stopped_by = "time", player
    settle_loss_on_time(state, entry)


def settle_loss_on_time(state: GameState, entry: Move) -> None:
    """Make sure that a player who ran out of time loses by at least one point. Any other game is left alone.

    Called again whenever the totals may have moved, to give what is still due or take back what no longer is.
    """
    loser = state.stopped_by
    if state.stopped != "time" or loser is None:
        return
    others = [seat for seat in state.seated if seat != loser]
    lowest_other = min(state.totals[other] for other in others)
    needed = state.totals[loser] + 1 - lowest_other
    # No more is taken back than was given.
    due = max(needed, -state.time_loss_points)
    if not due:
        return
    state.time_loss_points += due
    if len(others) == 1:
        state.write(others[0], "time-loss", due, entry)
    else:
        # With more than two players the loser comes down, so that the others keep their order.
        state.write(loser, "time-loss", -due, entry)
