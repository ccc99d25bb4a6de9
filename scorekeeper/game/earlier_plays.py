"""Challenging a play that others have followed, which home rules allow."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Challenge, Unplaced
from scorekeeper.game.racks import replace_tile
from scorekeeper.game.state import GameState, Turn
from scorekeeper.game.wording import described
from scorekeeper.language import _


def play_that_made(state: GameState, words: Sequence[str]) -> Turn:
    """Return the latest play on the board that made all these words. Raises Illegal if there is none to challenge."""
    if state.rules.words.tournament or not words:
        raise Illegal(_("Only the last turn can be challenged, and only if it is a play."))
    for turn in reversed(state.turns):
        if isinstance(turn.entry, Unplaced) and set(words) <= set(turn.entry.words):
            message = _("Turn {turn} counts as written, and cannot be challenged until its tiles are known.")
            raise Illegal(message.format(turn=turn.number))
        if not turn.withdrawn and set(words) <= {word.text for word in turn.words}:
            return turn
    raise Illegal(_("No recorded play on the board made {words}.", words=", ".join(words)))


def take_off_earlier(state: GameState, play: Turn, entry: Challenge) -> Turn:
    """Take a play off and leave the later ones as they are. Raises Illegal if one of them may rest on it."""
    _refuse_if_built_on(state, play)
    for square in play.laid:
        replace_tile(state, square, None)
    state.amend(replace(play, withdrawn=True))
    state.words_played -= {word.text for word in play.words}

    # The player takes the tiles back, and whatever the rack has no room for goes in the bag.
    room = 0 if play.player in state.departed else state.rules.rack - state.rack_sizes[play.player]
    kept = min(room, len(play.laid))
    state.rack_sizes[play.player] += kept
    state.bag += len(play.laid) - kept
    state.last_play = None
    state.leftovers.clear()
    if state.stopped == "went-out" and state.stopped_by == play.player:
        state.stopped = state.stopped_by = None
    return state.write(play.player, "withdrawn", -play.computed, entry)


def _refuse_if_built_on(state: GameState, play: Turn) -> None:
    for later in state.turns[play.number :]:
        uses_its_tiles = any(not play.laid.keys().isdisjoint(word.squares) for word in later.words)
        if later.as_written:
            message = _("{play} cannot be taken off: turn {turn} counts as written, and may use its tiles.")
        elif uses_its_tiles and not later.withdrawn:
            message = _("{play} cannot be taken off: turn {turn} uses its tiles.")
        else:
            continue
        raise Illegal(message.format(play=described(state.rules, play), turn=later.number))
