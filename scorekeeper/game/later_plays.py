"""Keeping the words and squares of the plays after a correction, though their tiles may change.

PIN lays three tiles after TO. If TO is corrected to TOP, the same PIN lays only two.
"""

from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.game.entries import Fix, Insert, Play
from scorekeeper.game.locating import Word, words_called
from scorekeeper.game.placement import Squares, same_letter
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.rules.board import DOWN

Change = TypeVar("Change", Fix, Insert)


def keeping_later_words(change: Change, game: Game, state: GameState) -> Change:
    """Return the correction, with new tiles for each later play that needs them to keep its words and squares.

    `state` is the game before the correction. Raises Illegal if a turn before such a play becomes illegal.
    """
    if not isinstance(change.entry, Play):
        return change
    target = next(turn for turn in state.turns if turn.index == change.target)
    replaced = target.laid if isinstance(change, Fix) else {}
    changed = replaced.keys() ^ change.entry.tiles.keys()
    for turn in state.turns[target.number - isinstance(change, Insert) :]:
        words = words_called(turn)
        if not isinstance(turn.entry, Play) or all(changed.isdisjoint(word.squares) for word in words):
            continue
        board = replay(game.plus(change), before=turn.index).board
        play = _on_board(turn.entry, words, board)
        if play.tiles != turn.laid:
            change = replace(change, placed=change.placed | {turn.index: play})
    return change


def _on_board(play: Play, words: list[Word], board: Squares) -> Play:
    """Return the play that lays what the board lacks of these words. If none does, return the play as it is."""
    if any(square in board and not same_letter(tile, board[square]) for square, tile in play.tiles.items()):
        return play
    with_new_tiles = [word for word in words if any(square not in board for square in word.squares)]
    if not with_new_tiles:
        return play
    tiles = {square: tile for word in words for square, tile in zip(word.squares, word.tiles) if square not in board}
    return replace(play, tiles=tiles, down=with_new_tiles[0].step == DOWN, at=None)
