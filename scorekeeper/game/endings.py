"""How a game ends: the clock, leftover tiles, and the totals that count."""

from collections import Counter

from scorekeeper.errors import Illegal, Question
from scorekeeper.game.entries import Adjust, AsWritten, End, Left, Move, Overtime, Signed, TilePoints, Tiles
from scorekeeper.game.scoring import worth
from scorekeeper.game.state import Finding, GameState, Reason
from scorekeeper.game.turns import check_available, holds
from scorekeeper.language import _


class LeftoversNeeded(Question, Illegal):
    """Tiles that count, and that only the players can see."""

    def __init__(self, name: str) -> None:
        self.name = name
        super().__init__(_("The leftover tiles of {name} are needed. Add the line: left {name} TILES", name=name))


def overtime(state: GameState, entry: Overtime) -> None:
    clock, player = state.rules.clock, entry.player or 0
    if not clock.points_per_minute and not clock.loss_after_minutes:
        raise Illegal(_("These rules have no overtime penalty. A director can use: adjust NAME -10 REASON"))
    for turn in state.turns:
        if turn.player == player and turn.kind == "overtime":
            # The clock shows the whole overtime, so a second reading would be charged twice.
            raise Illegal(_("This player's overtime is in turn {turn}. Change it with: fix {turn}", turn=turn.number))
    if not 0 < clock.loss_after_minutes * 60 < entry.seconds:
        state.write(player, "overtime", -clock.points_per_minute * ((entry.seconds + 59) // 60), entry)
    elif state.stopped == "time":
        raise Illegal(_("The game is already lost on time."))
    else:
        state.write(player, "overtime", -clock.loss_points, entry)
        state.stopped, state.stopped_by = "time", player
        _lose_by_one(state, player, entry)


def _lose_by_one(state: GameState, loser: int, entry: Move) -> None:
    """Called again whenever the totals may have moved, to give what is still due or take back what no longer is."""
    others = [seat for seat in range(len(state.players)) if seat != loser]
    # With more than two players the loser comes down, so that the others keep their order.
    seat, sign = (others[0], 1) if len(others) == 1 else (loser, -1)
    given = sign * sum(turn.computed for turn in state.turns if turn.kind == "time-loss")
    gap = state.totals[loser] + 1 - min(state.totals[other] for other in others)
    if due := max(gap, -given):
        state.write(seat, "time-loss", sign * due, entry)


def adjust(state: GameState, entry: Adjust) -> None:
    state.write(entry.player or 0, entry.cause, entry.points, entry)
    if state.stopped == "time" and state.stopped_by is not None:
        _lose_by_one(state, state.stopped_by, entry)


def left(state: GameState, entry: Left) -> None:
    if len(entry.tiles) > state.rack_sizes[entry.player]:
        raise Illegal(_("{tiles} are too many.", tiles="".join(entry.tiles)) + " " + holds(state, entry.player))
    state.leftovers[entry.player] = entry.tiles
    check_available(state, tuple(tile for tiles in state.leftovers.values() for tile in tiles))


def end(state: GameState, entry: End) -> None:
    reason = "anyway" if entry.anyway is not None else _reason_to_end(state)
    if state.swaps:
        raise Illegal(_("The blank that was swapped must be played in this turn."))
    message = _("Ended by the director: {reason}.", reason=entry.anyway)
    if state.stopped == "time" and state.stopped_by is not None:
        _lose_by_one(state, state.stopped_by, entry)
    elif state.rules.ending.leftovers != "none":
        try:
            _count_leftovers(state, _leftovers(state, exact=entry.anyway is None), entry)
        except LeftoversNeeded:
            # A game that is broken off may stand as it is, but not with only some racks counted.
            if entry.anyway is None or state.leftovers or state.stopped:
                raise
            message += " " + _("No leftover tiles were counted.")
    if entry.anyway is not None:
        state.findings.append(Finding("ruling", message))
    state.ended, state.last_play = reason, None


def _reason_to_end(state: GameState) -> Reason:
    ending = state.rules.ending
    if state.stopped:
        return state.stopped
    if ending.by_agreement:
        return "agreed"
    if ending.after_idle_round and not state.bag and state.idle >= len(state.players):
        return "idle"
    if state.bag:
        why = _("The game is not over: the bag still holds {bag}.", bag=state.bag)
    elif ending.after_idle_round:
        why = _("The game is not over: nobody has gone out, and a tile was laid in the last round.")
    else:
        why = _("The game is not over: nobody has gone out, and play has not stalled.")
    raise Illegal(why + " " + _("For a lost tile or a closing hall, type: end anyway REASON"))


def _leftovers(state: GameState, *, exact: bool) -> dict[int, Tiles]:
    racks: dict[int, Tiles] = {seat: () for seat, size in enumerate(state.rack_sizes) if size <= 0}
    racks |= state.leftovers
    for seat, tiles in state.leftovers.items():
        if exact and len(tiles) < state.rack_sizes[seat]:
            advice = _("Enter the leftovers again. If a tile is lost, type: end anyway REASON")
            raise Illegal(f"{holds(state, seat)} {advice}")
    missing = [seat for seat in range(len(state.players)) if seat not in racks]
    if len(missing) == 1 and state.rules.counts_known and not state.bag:
        rest = Counter(state.off_board) - Counter(tile for tiles in racks.values() for tile in tiles)
        if rest.total() == state.rack_sizes[missing[0]]:
            racks[missing.pop()] = tuple(rest.elements())
    if missing:
        raise LeftoversNeeded(state.players[missing[0]])
    return dict(sorted(racks.items()))


def _count_leftovers(state: GameState, racks: dict[int, Tiles], entry: End) -> None:
    empty = [seat for seat, tiles in racks.items() if not tiles]
    out = empty[0] if len(empty) == 1 else None
    twice = out is not None and state.rules.ending.leftovers == "twice"
    if out is not None:
        others = tuple(tile for tiles in racks.values() for tile in tiles)
        state.write(out, "went-out", worth(state.rules, others) * (2 if twice else 1), entry).tiles = others
    for seat, tiles in racks.items():
        if tiles and not twice:
            state.write(seat, "leftovers", -worth(state.rules, tiles), entry).tiles = tiles


def tile_points(state: GameState, entry: TilePoints) -> None:
    points = worth(state.rules, entry.tiles) * entry.times
    state.write(entry.player or 0, "went-out" if entry.times > 0 else "leftovers", points, entry).tiles = entry.tiles


def sign(state: GameState, entry: Signed) -> None:
    if entry.scores is not None and len(entry.scores) != len(state.players):
        raise Illegal(_("A result needs one score for each player."))
    state.signed = entry.scores
    state.ended = state.ended or state.stopped or "signed"


def close_written(state: GameState, entry: AsWritten) -> None:
    """Nothing is added to a written record. One that breaks off stays open, so that it can be continued."""
    state.signed = tuple([total for total in state.announced if total is not None]) or None
    if entry.whole or state.stopped or any(turn.kind in ("went-out", "leftovers") for turn in state.turns):
        state.ended = state.stopped or "signed"
