"""How a game ends, and the totals that count."""

from scorekeeper.errors import Choice, Illegal, Question, Remedy, Typed
from scorekeeper.game.clock import settle_loss_on_time
from scorekeeper.game.entries import Adjust, AsWritten, End, Signed
from scorekeeper.game.leftovers import count_leftovers, known_racks, refuse_short_racks, refuse_too_few
from scorekeeper.game.state import Finding, GameState, Reason
from scorekeeper.game.turns import swapped_blank_unplayed
from scorekeeper.language import _, ngettext


class LeftoversNeeded(Question, Illegal):
    """The leftover tiles of the player `name` count, and only the players can see them. The answer is typed."""

    def __init__(self, state: GameState, seat: int) -> None:
        self.name = name = state.players[seat]
        count = state.rack_sizes[seat]
        question = ngettext(
            "{name} has {count} tile left. Which?", "{name} has {count} tiles left. Which?", count, name=name
        )
        if not state.count_known:
            question = _("Which tiles has {name} left (- for none)?", name=name)
        typed = Typed(lambda tiles: {"before": [f"left {name} {tiles}"]}, tiles=count)
        super().__init__(
            _("The leftover tiles of {name} are needed.", name=name),
            Remedy("give-leftovers", words=(name,)),
            choices=[Choice(_("Leftover tiles"), typed=typed)],
            question=question,
        )


def adjust(state: GameState, entry: Adjust) -> None:
    """Add points that are taken as given. They cannot win a game that is lost on time."""
    state.write(entry.player or 0, entry.cause, entry.points, entry)
    settle_loss_on_time(state, entry)


def end(state: GameState, entry: End) -> None:
    """Finish the game and count its leftovers. Raises LeftoversNeeded, or Illegal if the game is not over."""
    by_the_director = entry.anyway is not None
    reason = "anyway" if by_the_director else _reason_to_end(state)
    if state.swaps:
        raise swapped_blank_unplayed()
    settle_loss_on_time(state, entry)
    leftovers_count = state.rules.ending.leftovers != "none" and state.stopped not in ("time", "left")
    left_uncounted = leftovers_count and not _settle_leftovers(state, entry)
    if leftovers_count and not left_uncounted and not state.count_known:
        message = _("The record cannot say how many tiles each player held, so the leftovers are taken as entered.")
        state.findings.append(Finding("rack", message, probable=True))
    if by_the_director:
        message = _("Ended early: {reason}.", reason=entry.anyway)
        if left_uncounted:
            message += " " + _("No leftover tiles were counted.")
        state.findings.append(Finding("ruling", message))
    state.ended = reason
    state.last_play = None


def _settle_leftovers(state: GameState, entry: End) -> bool:
    """Count the leftovers, and say whether that could be done."""
    if entry.anyway is None and state.count_known:
        refuse_short_racks(state)
    racks = known_racks(state)
    unknown = [seat for seat in state.seated if seat not in racks]
    if not unknown:
        if entry.anyway is None and not state.missing and state.racks_unknown:
            refuse_too_few(state, racks)
        count_leftovers(state, racks, entry)
        return True
    # A game that is broken off may stand as it is, but not with only some racks counted.
    broken_off = entry.anyway is not None and not state.stopped
    if broken_off and not state.leftovers:
        return False
    raise LeftoversNeeded(state, unknown[0])


def _reason_to_end(state: GameState) -> Reason:
    ending = state.rules.ending
    if state.stopped:
        return state.stopped
    if ending.by_agreement:
        return "agreed"
    if may_end_as_idle(state):
        return "idle"
    bag_may_be_empty = _bag_may_be_empty(state)
    if bag_may_be_empty and not state.count_known:
        # Only the racks on the table can show that somebody went out.
        if () in state.leftovers.values():
            return "went-out"
        for seat in state.seated:
            if seat not in state.leftovers:
                raise LeftoversNeeded(state, seat)
    if state.missing and not bag_may_be_empty:
        least = state.bag - state.rules.rack * len(state.missing)
        why = _("The game is not over: the bag still holds at least {bag}.", bag=least)
    elif not bag_may_be_empty:
        why = _("The game is not over: the bag still holds {bag}.", bag=state.bag)
    elif ending.after_idle_round:
        why = _("The game is not over: nobody has gone out, and a tile was laid in the last round.")
    else:
        why = _("The game is not over: nobody has gone out, and play has not stalled.")
    raise Illegal(f"{why} {_when_it_can_end(state)}", Remedy("end-anyway"))


def may_end_as_idle(state: GameState) -> bool:
    """Return whether the director may end the game because the bag is empty and a round has passed without a play."""
    return state.rules.ending.after_idle_round and _bag_may_be_empty(state) and state.idle >= len(state.seated)


def _bag_may_be_empty(state: GameState) -> bool:
    return state.racks_unknown or state.bag <= state.rules.rack * len(state.missing)


def _when_it_can_end(state: GameState) -> str:
    ending = state.rules.ending
    if ending.after_idle_round:
        return _("It can be ended once the bag is empty, and a player goes out or a round passes without a play.")
    limits = [turns for turns in (ending.stall_turns, ending.stall_rounds * len(state.seated)) if turns]
    if not limits:
        return _("It can be ended once a player goes out.")
    message = _("It can be ended once a player goes out, or play stalls. Turns until a stall: {count}.")
    return message.format(count=min(limits) - state.stall)


def sign(state: GameState, entry: Signed) -> None:
    """Finish the game with the totals that were signed. Raises Illegal unless there is one for each player."""
    if entry.scores is not None and len(entry.scores) != len(state.players):
        raise Illegal(_("A result needs one score for each player."))
    state.signed = entry.scores
    state.ended = state.ended or state.stopped or "signed"


def close_written(state: GameState, entry: AsWritten) -> None:
    """Close a written record without adding anything.

    A record that breaks off stays open, so that it can be continued.
    """
    if squares := [square for square in entry.unexplained if square in state.rules.board.kinds]:
        message = _("No turn accounts for the tiles on {squares}. A turn may be missing, or the board mistyped.")
        names = ", ".join(map(state.rules.board.name, squares))
        state.findings.append(Finding("placement", message.format(squares=names)))
    if entry.ending == "open":
        return
    state.signed = tuple(total for total in state.announced if total is not None) or None
    if entry.whole or state.stopped or state.leftovers_counted:
        state.ended = entry.ending or state.stopped or "signed"
