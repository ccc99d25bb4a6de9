"""What can be said of a play while the word of an earlier turn is missing, and once it is filled in."""

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Play, Unplaced
from scorekeeper.game.placement import check_placement, run_holding, runs_made, same_letter
from scorekeeper.game.racks import in_supply
from scorekeeper.game.scoring import play_points, score_words
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of


def less_filled_in(state: GameState, play: Play) -> Play:
    """Return a play that was typed through a missing word, without the tiles that turned out to be that word's."""
    own = {
        square: tile
        for square, tile in play.tiles.items()
        if not (square in state.filled_in and same_letter(tile, state.board.get(square, "")))
    }
    return replace(play, tiles=own) if own else play


def known_points(state: GameState, play: Play) -> int | None:
    """Return what a play scores on the known board. Return None if it needs tiles that are not known.

    Raises Illegal if no missing word could make it legal, and UnknownValue.
    """
    rules, board = state.rules, state.board | play.tiles
    runs = runs_made(board, play.tiles, play.down)
    try:
        check_placement(rules, board, play.tiles, runs)
    except Illegal:
        if runs and (rules.plays.several_words or run_holding(play.tiles, runs)):
            return None
        raise
    if len(play.tiles) > state.rack_sizes[state.to_move] or not in_supply(state, play):
        return None
    return play_points(rules, score_words(rules, board, play.tiles, runs), len(play.tiles))


def as_written(state: GameState, play: Play) -> Unplaced | None:
    """Return the turn that stands for a play which does not fit the known board, or None if the play fits.

    Another score is no miscount yet, since the missing tiles may lie under the word or beside it.
    Raises Illegal if the play has neither a score of its own nor one that can be worked out.
    """
    points = known_points(state, play)
    if points is not None and play.announced in (None, points):
        return None
    if play.announced is None:
        raise score_needed(state)
    board = state.board | play.tiles
    words = tuple(word_of(board[square] for square in run) for run in runs_made(board, play.tiles, play.down))
    return Unplaced(words, play.tiles, announced=play.announced, line=play.line, starts=play.starts)


def score_needed(state: GameState) -> Illegal:
    """Return the error for a play that has to count as written, and has no written score."""
    message = _("This play cannot be checked without the tiles of turn {turn}. Type it with its score.")
    return Illegal(message.format(turn=state.missing[0]))
