"""Challenges: taking a play off, or charging for a challenge that failed."""

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Challenge, Withdrawn
from scorekeeper.game.state import GameState, LastPlay, Turn
from scorekeeper.game.turns import count_scoreless, miss_turns, replace_tile
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK


def open_to_challenge(state: GameState) -> LastPlay:
    if state.last_play is None:
        raise Illegal(_("Only the last turn can be challenged, and only if it is a play."))
    return state.last_play


def challenge(state: GameState, entry: Challenge) -> None:
    last = open_to_challenge(state)
    player, made = last.turn.player, [word.text for word in last.turn.words]
    for word in entry.words:
        if word not in made:
            raise Illegal(_("The last play did not make {word}. It made {made}.", word=word, made=", ".join(made)))
    challenger = (player + 1) % len(state.players) if entry.player is None else entry.player
    if challenger == player:
        raise Illegal(_("Players cannot challenge their own play."))
    if not entry.valid:
        turn = _take_off(state, last, entry)
        turn.announced = None if last.turn.announced is None else -last.turn.announced
        miss_turns(state, entry)
        return

    cost = state.rules.failed_challenge
    times = len(entry.words) if cost.per_word else 1
    loses_turn = cost.loses_turn and not state.stopped
    if cost.points_to_player:
        state.write(player, "challenge", cost.points_to_player * times, entry)
    if cost.points_from_challenger or not (cost.points_to_player or (loses_turn and challenger == state.to_move)):
        state.write(challenger, "challenge", -cost.points_from_challenger * times, entry)
    if loses_turn:
        if challenger == state.to_move:
            state.last_play = None
        state.must_miss += (challenger,)
        miss_turns(state, entry)


def withdraw(state: GameState, entry: Withdrawn) -> None:
    last = open_to_challenge(state)
    if entry.player != last.turn.player:
        raise Illegal(_("The play that is taken back is another player's."))
    _take_off(state, last, entry)


def _take_off(state: GameState, last: LastPlay, entry: Challenge | Withdrawn) -> Turn:
    play = last.turn
    for square in play.laid:
        replace_tile(state, square, None)
    for square in last.swaps:
        replace_tile(state, square, state.board[square] + BLANK)
    play.withdrawn = True
    state.bag, state.rack_sizes[play.player] = last.bag, last.rack_size
    # Turns that were lost since the play stay scoreless.
    state.idle += last.idle
    state.stall += last.stall
    state.last_play = None
    state.leftovers.clear()
    if state.stopped == "went-out":
        state.stopped = state.stopped_by = None
    count_scoreless(state)
    return state.write(play.player, "withdrawn", -play.computed, entry)
