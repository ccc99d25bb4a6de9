"""The replay, which works out the board, the turns and the totals of a record."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.game import challenges, clock, endings, entries, late_start, leftovers, remarks, seats, turns
from scorekeeper.game.entries import Move, Value
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet


class _Refusal(NamedTuple):
    """The move at which a replay stopped, and why."""

    move: Move
    error: Illegal


def replay(game: Game, before: int | None = None) -> GameState:
    """Play the moves in force through, or only those before the one at an index in the log.

    Raises Illegal if one breaks the rules.
    """
    state, refusal = _play_through(game, before)
    if refusal:
        raise _explained(game, state, refusal)
    return state


def advance(before: GameState, game: Game) -> GameState:
    """Return or raise what `replay(game)` would, but faster. `before` is the replay without the last entry.

    `before` stays as it is. Only a correction or a tile's value, which reach back, play the game through again.
    """
    newest = game.log[-1]
    if isinstance(newest, entries.Correction | Value):
        return replay(game)
    state = before.copy()
    if refusal := _play(state, [(len(game.log) - 1, newest)]):
        raise _explained(game, state, refusal)
    return state


def _play_through(game: Game, before: int | None) -> tuple[GameState, _Refusal | None]:
    moves = moves_in_force(game.log)
    values = {move.letter: move.value for _index, move in moves if type(move) is Value}
    state = _deal(game.rules.with_values(values), game.players)
    if before is not None:
        moves = list(takewhile(lambda indexed: indexed[0] != before, moves))
    return state, _play(state, moves)


def _play(state: GameState, moves: Iterable[tuple[int, Move]]) -> _Refusal | None:
    for index, move in moves:
        state.index = index
        try:
            if state.ended and not isinstance(move, _AFTER_THE_END):
                raise Illegal(_("The game is finished."), Remedy("reopen-game"))
            _STEPS[type(move)](state, move)
        except Illegal as error:
            return _Refusal(move, error)
    return None


def _explained(game: Game, state: GameState, refusal: _Refusal) -> Illegal:
    """Return the error, with its line. If the newest entry is a correction that breaks another move, it says so."""
    move, error = refusal
    newest = game.log[-1]
    is_the_new_turn = isinstance(newest, entries.Fix | entries.Insert) and move is newest.entry
    if isinstance(newest, entries.Correction) and not is_the_new_turn:
        return Illegal(_conflict(game, state.index, move, error))
    if isinstance(move, entries.OnSheet) and move.line:
        error.on_line(move.line)
    return error


def _conflict(game: Game, index: int, move: Move, error: Illegal) -> str:
    """Return a message that names the turn that a correction would break, by the number that the recorder sees."""
    uncorrected, _refusal = _play_through(replace(game, log=game.log[:-1]), before=index)
    number = len(uncorrected.turns) + 1
    if isinstance(move, entries.Challenge):
        return _("That would upset the challenge in turn {turn}. Delete it first. {reason}", turn=number, reason=error)
    if isinstance(move, entries.OnSheet):
        return _("That would make turn {turn} illegal. {reason}", turn=number, reason=error)
    return _("That does not fit how the game ended or what else was entered. {reason}", reason=error)


def _deal(rules: RuleSet, players: tuple[str, ...]) -> GameState:
    count = len(players)
    bag = rules.bag_size - count * rules.rack
    if bag < 0:
        raise Illegal(_("There are too few tiles to fill every rack."))
    return GameState(rules, players, [0] * count, [rules.rack] * count, bag, dict(rules.counts))


_AFTER_THE_END = entries.Remark | entries.Adjust | entries.Signed
_STEPS: dict[type[Move], Callable[[GameState, Any], None]] = {
    entries.Play: turns.play,
    entries.Pass: turns.pass_turn,
    entries.Exchange: turns.exchange,
    entries.Unplaced: turns.unplaced,
    entries.Setup: late_start.set_up,
    entries.Total: late_start.start_total,
    entries.Leave: seats.leave,
    entries.Rack: turns.set_rack,
    entries.Swap: turns.swap,
    entries.Challenge: challenges.challenge,
    entries.Withdrawn: challenges.withdraw,
    entries.Overtime: clock.overtime,
    entries.Left: leftovers.left,
    entries.End: endings.end,
    entries.TilePoints: leftovers.tile_points,
    entries.Signed: endings.sign,
    entries.AsWritten: endings.close_written,
    entries.Adjust: endings.adjust,
    entries.Note: remarks.note,
    entries.Allow: remarks.allow,
    entries.Hold: remarks.hold,
    entries.Overdraw: remarks.overdraw,
    # Values hold for the whole game, so they are read before the first turn.
    entries.Value: lambda state, entry: None,
}
