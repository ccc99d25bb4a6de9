"""Challenges: taking a play off, or charging for a challenge that failed."""

from collections.abc import Set

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.game.earlier_plays import play_that_made, take_off_earlier
from scorekeeper.game.entries import Adjust, Challenge, Correction, Entry, Withdrawn
from scorekeeper.game.racks import replace_tile
from scorekeeper.game.state import GameState, LastPlay, Turn
from scorekeeper.game.turns import count_scoreless, miss_turns
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK


def open_to_challenge(state: GameState) -> LastPlay:
    """Return the play that can be challenged now. Raises Illegal if there is none."""
    if state.last_play is None:
        raise Illegal(_("Only the last turn can be challenged, and only if it is a play."))
    return state.last_play


def challenge(state: GameState, entry: Challenge) -> None:
    """Carry out a verdict on a play. Raises Illegal if it is not a challenge that can be made."""
    last = None if entry.earlier else open_to_challenge(state)
    play = last.turn if last else play_that_made(state, entry.words)
    if entry.earlier and (upheld := state.upheld.intersection(entry.words)):
        raise _upheld_already(upheld)
    made = [word.text for word in play.words]
    for word in entry.words:
        if word not in made:
            raise Illegal(_("The last play did not make {word}. It made {made}.", word=word, made=", ".join(made)))
    challenger = state.seat_after(play.player) if entry.player is None else entry.player
    state.refuse_if_departed(challenger)
    if challenger == play.player:
        raise Illegal(_("Players cannot challenge their own play."))

    if entry.valid:
        state.upheld = state.upheld.union(entry.words)
        _charge(state, entry, play.player, challenger)
    else:
        withdrawal = _take_off(state, last, entry) if last else take_off_earlier(state, play, entry)
        withdrawal.announced = None if play.announced is None else -play.announced
        miss_turns(state, entry)


def refuse_second_challenge(before: GameState, after: GameState, entry: Entry) -> None:
    """Refuse a new entry that challenges a word of one play again after it was upheld. Raises Illegal.

    The replay does not ask this, so that a stored game with such a challenge keeps its totals.
    """
    if not isinstance(entry, Challenge | Correction):
        return
    if added := _challenged_again(after) - _challenged_again(before):
        raise _upheld_already({word for _index, word in added})


def _upheld_already(words: Set[str]) -> Illegal:
    return Illegal(_("A word that was upheld cannot be challenged again: {words}.", words=", ".join(sorted(words))))


def _challenged_again(state: GameState) -> set[tuple[int, str]]:
    """Yield each word that is challenged a second time in one play, with the index of the entry that does so."""
    again = set()
    made: set[str] = set()
    settled: set[str] = set()
    # An entry may write several lines, and only the first stands for it.
    first_lines: dict[int, Turn] = {}
    for turn in state.turns:
        first_lines.setdefault(turn.index, turn)
    for index, turn in first_lines.items():
        entry = turn.entry
        if turn.kind == "play":
            made, settled = {word.text for word in turn.words}, set()
        elif isinstance(entry, Adjust) and entry.cause == "challenge":
            # A log does not say which of the words were challenged.
            settled |= made
        elif isinstance(entry, Challenge):
            for word in entry.words or made:
                if word in settled:
                    again.add((index, word))
                settled.add(word)
    return again


def withdraw(state: GameState, entry: Withdrawn) -> None:
    """Take the last play off, as a log says. Raises Illegal if there is none, or it is another player's."""
    last = open_to_challenge(state)
    if entry.player != last.turn.player:
        raise Illegal(_("The play that is taken back is another player's."))
    _take_off(state, last, entry)


def _charge(state: GameState, entry: Challenge, player: int, challenger: int) -> None:
    """Apply what a failed challenge costs: points, a turn, both or nothing."""
    cost = state.rules.failed_challenge
    times = len(entry.words) if cost.per_word else 1
    loses_turn = cost.loses_turn and not state.stopped
    loses_this_turn = loses_turn and challenger == state.to_move

    if cost.points_to_player:
        state.write(player, "challenge", cost.points_to_player * times, entry)
    # Every challenge shows on the score sheet, if only as a line for no points.
    shows_elsewhere = cost.points_to_player or loses_this_turn
    if cost.points_from_challenger or not shows_elsewhere:
        state.write(challenger, "challenge", -cost.points_from_challenger * times, entry)

    if loses_this_turn:
        state.last_play = None
    if loses_turn:
        state.must_miss += (challenger,)
        miss_turns(state, entry)


def _take_off(state: GameState, last: LastPlay, entry: Challenge | Withdrawn) -> Turn:
    """Put everything back as it was before the play, and write the line that takes its points away."""
    play = last.turn
    for square in play.laid:
        replace_tile(state, square, None)
    for square in last.swaps:
        replace_tile(state, square, state.board[square] + BLANK)
    state.amend(replace(play, withdrawn=True))
    state.bag = last.bag
    state.rack_sizes[play.player] = last.rack_size
    state.words_played = last.words_played
    # Turns that were lost since the play stay scoreless.
    state.idle += last.idle
    state.stall += last.stall
    state.last_play = None
    state.leftovers.clear()
    if state.stopped == "went-out":
        state.stopped = state.stopped_by = None
    count_scoreless(state)
    return state.write(play.player, "withdrawn", -play.computed, entry)
