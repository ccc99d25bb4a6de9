"""The one function that turns a record into a board and a score sheet."""

from collections.abc import Callable
from typing import Any

from scorekeeper.errors import Illegal, on_line
from scorekeeper.game import challenges, endings, entries, turns
from scorekeeper.game.entries import Move
from scorekeeper.game.record import Game, standing
from scorekeeper.game.sheet import Sheet
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet


class Conflict(Illegal):
    """An entry before the newest is illegal, as after a correction that pulls a word from under another."""


def replay(game: Game, before: int | None = None) -> Sheet:
    """Play the standing entries through, or only those before the one at a place in the log."""
    moves = standing(game.log)
    values = {move.letter: move.value for _place, move in moves if type(move) is entries.Value}
    sheet = _deal(game.rules.with_values(values), game.players)
    sheet.counts = game.version_of is None
    for place, move in moves:
        if place == before:
            break
        sheet.place, number = place, len(sheet.turns) + 1
        try:
            if sheet.ended and not isinstance(move, _AFTER_THE_END):
                raise Illegal(_("The game is finished. To reopen it, type: undo"))
            _STEPS[type(move)](sheet, move)
        except Illegal as error:
            newest = game.log[-1]
            if isinstance(newest, entries.Correction) and move is not getattr(newest, "entry", None):
                what = _("turn {turn}", turn=number) if isinstance(move, entries.Line) else _("an entry")
                raise Conflict(_("That would make {what} illegal: {reason}", what=what, reason=error)) from error
            if isinstance(move, entries.Line) and move.line:
                raise Illegal(on_line(move.line, error)) from error
            raise
    return sheet


def _deal(rules: RuleSet, players: tuple[str, ...]) -> Sheet:
    count = len(players)
    bag = rules.bag_size - count * rules.rack
    if bag < 0:
        raise Illegal(_("There are too few tiles to fill every rack."))
    return Sheet(rules, players, [0] * count, [rules.rack] * count, bag, dict(rules.counts))


def _adjust(sheet: Sheet, entry: entries.Adjust) -> None:
    sheet.write(entry.player or 0, entry.cause, entry.points, entry)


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
    entries.Adjust: _adjust,
    entries.Note: _note,
    entries.Allow: _allow,
    entries.Prefer: _prefer,
    # Values hold for the whole game, so they are read before the first turn.
    entries.Value: lambda sheet, entry: None,
}
