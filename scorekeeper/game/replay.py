"""The one function that turns a record into a board and a score sheet."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from scorekeeper.errors import Illegal, on_line
from scorekeeper.game import challenges, endings, entries, turns
from scorekeeper.game.entries import Move
from scorekeeper.game.record import Game, standing
from scorekeeper.game.sheet import Sheet
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet


def replay(game: Game, before: int | None = None) -> Sheet:
    """Play the standing entries through, or only those before the one at a place in the log."""
    sheet, fault = _play_through(game, before)
    if fault is None:
        return sheet
    move, error = fault
    newest = game.log[-1]
    if isinstance(newest, entries.Correction) and move is not getattr(newest, "entry", None):
        raise Illegal(_conflict(game, sheet.place, move, error)) from error
    if isinstance(move, entries.Line) and move.line:
        raise Illegal(on_line(move.line, error)) from error
    raise error


def _play_through(game: Game, before: int | None) -> tuple[Sheet, tuple[Move, Illegal] | None]:
    moves = standing(game.log)
    values = {move.letter: move.value for _place, move in moves if type(move) is entries.Value}
    sheet = _deal(game.rules.with_values(values), game.players)
    sheet.counts = game.version_of is None
    for place, move in moves:
        if place == before:
            break
        sheet.place = place
        try:
            if sheet.ended and not isinstance(move, _AFTER_THE_END):
                raise Illegal(_("The game is finished. To reopen it, type: undo"))
            _STEPS[type(move)](sheet, move)
        except Illegal as error:
            return sheet, (move, error)
    return sheet, None


def _conflict(game: Game, place: int, move: Move, error: Illegal) -> str:
    """Names the turn that a correction would break, by the number that the recorder sees."""
    number = len(_play_through(replace(game, log=game.log[:-1]), place)[0].turns) + 1
    if isinstance(move, entries.Challenge):
        return _("That would upset the challenge in turn {turn}. Delete it first. {reason}", turn=number, reason=error)
    if isinstance(move, entries.Line):
        return _("That would make turn {turn} illegal. {reason}", turn=number, reason=error)
    return _("That does not fit how the game ended or what else was entered. {reason}", reason=error)


def _deal(rules: RuleSet, players: tuple[str, ...]) -> Sheet:
    count = len(players)
    bag = rules.bag_size - count * rules.rack
    if bag < 0:
        raise Illegal(_("There are too few tiles to fill every rack."))
    return Sheet(rules, players, [0] * count, [rules.rack] * count, bag, dict(rules.counts))


def _note(sheet: Sheet, entry: entries.Note) -> None:
    (sheet.turns[-1] if sheet.turns else sheet).notes += (entry.text,)


def _allow(sheet: Sheet, entry: entries.Allow) -> None:
    sheet.allowed |= {entry.word}


def _prefer(sheet: Sheet, entry: entries.Prefer) -> None:
    sheet.counts = entry.counts


_AFTER_THE_END = (entries.Note, entries.Allow, entries.Adjust, entries.Signed, entries.Prefer)
_STEPS: dict[type[Move], Callable[[Sheet, Any], None]] = {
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
    entries.Value: lambda sheet, entry: None,
}
