"""The one function that turns a record into a board and a score sheet."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.game import challenges, endings, entries, turns
from scorekeeper.game.entries import Move
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet


def replay(game: Game, before: int | None = None) -> GameState:
    """Play the standing entries through, or only those before the one at a place in the log."""
    state, fault = _play_through(game, before)
    if fault is None:
        return state
    move, error = fault
    newest = game.log[-1]
    if isinstance(newest, entries.Correction) and move is not getattr(newest, "entry", None):
        raise Illegal(_conflict(game, state.index, move, error)) from error
    if isinstance(move, entries.OnSheet) and move.line:
        error.on_line(move.line)
    raise error


def _play_through(game: Game, before: int | None) -> tuple[GameState, tuple[Move, Illegal] | None]:
    moves = moves_in_force(game.log)
    values = {move.letter: move.value for _place, move in moves if type(move) is entries.Value}
    state = _deal(game.rules.with_values(values), game.players)
    state.counts = game.version_of is None
    for index, move in moves:
        if index == before:
            break
        state.index = index
        try:
            if state.ended and not isinstance(move, _AFTER_THE_END):
                raise Illegal(_("The game is finished. To reopen it, type: undo"))
            _STEPS[type(move)](state, move)
        except Illegal as error:
            return state, (move, error)
    return state, None


def _conflict(game: Game, index: int, move: Move, error: Illegal) -> str:
    """Names the turn that a correction would break, by the number that the recorder sees."""
    number = len(_play_through(replace(game, log=game.log[:-1]), index)[0].turns) + 1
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


def _note(state: GameState, entry: entries.Note) -> None:
    (state.turns[-1] if state.turns else state).notes += (entry.text,)


def _allow(state: GameState, entry: entries.Allow) -> None:
    state.allowed |= {entry.word}


def _prefer(state: GameState, entry: entries.Prefer) -> None:
    state.counts = entry.counts


_AFTER_THE_END = (entries.Note, entries.Allow, entries.Adjust, entries.Signed, entries.Prefer)
_STEPS: dict[type[Move], Callable[[GameState, Any], None]] = {
    entries.Play: turns.play,
    entries.Pass: turns.pass_turn,
    entries.Exchange: turns.exchange,
    entries.Unplaced: turns.unplaced,
    entries.Rack: turns.set_rack,
    entries.Swap: turns.swap,
    entries.Challenge: challenges.challenge,
    entries.Withdrawn: challenges.withdraw,
    entries.Overtime: endings.overtime,
    entries.Left: endings.left,
    entries.End: endings.end,
    entries.TilePoints: endings.tile_points,
    entries.Signed: endings.sign,
    entries.AsWritten: endings.close_written,
    entries.Adjust: endings.adjust,
    entries.Note: _note,
    entries.Allow: _allow,
    entries.Prefer: _prefer,
    # Values hold for the whole game, so they are read before the first turn.
    entries.Value: lambda state, entry: None,
}
