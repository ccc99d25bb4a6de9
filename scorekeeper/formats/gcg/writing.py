"""Writing a log that strict readers accept."""

import re
from collections.abc import Sequence

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.gcg.lines import Line, lines_for, main_line
from scorekeeper.formats.gcg.notes import CLOSING_NOTE, MORE_PRAGMAS, in_one_line
from scorekeeper.formats.gcg.pragmas import OWN_ID, closing_rack, header, unusual_pragmas
from scorekeeper.formats.scorecard_export import Tell, untold
from scorekeeper.game.entries import Challenge, Leave, Setup, Swap, Total
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import printable

__all__ = ["OWN_ID", "write_gcg"]


def write_gcg(game: Game, state: GameState, tell: Tell = untold) -> str:
    """Write a game as a log. It has the computed scores, which strict readers need. Notes keep the announced ones.

    Whoever moved first is player 1. Raises ScorekeeperError for a game that the format cannot hold.
    """
    _refuse_what_it_cannot_hold(game, state)
    opening_notes, lines = lines_for(state)
    if any(line.has_placeholders for line in lines):
        tell(_("Other programs need tiles for each pass and exchange. Unseen ones are placeholders, named in notes."))
    first_mover = next((line.player for line in lines if line.takes_a_turn), 0)
    seats = (first_mover, 1 - first_mover)
    unusual = unusual_pragmas(game, state, seats)

    last_notes = lines[-1].notes if lines else opening_notes
    if state.signed and list(state.signed) != state.totals:
        last_notes.append(f"Signed as {scoreline(state.players, state.signed)}.")
    if state.finished and not state.leftovers_counted:
        last_notes.append(CLOSING_NOTE)
    if unusual and lines:
        last_notes.append(MORE_PRAGMAS)

    nicks = _nicknames(game.players)
    text = ["#character-encoding UTF-8"]
    text += [f"#player{number} {nicks[seat]} {game.players[seat]}" for number, seat in enumerate(seats, 1)]
    text += header(game, opening_notes)
    text += _events(lines, nicks)
    text += unusual
    text += closing_rack(game, state, seats)
    return printable("\n".join(text) + "\n")


def _events(lines: Sequence[Line], nicks: Sequence[str]) -> list[str]:
    """Write the event lines. Totals are added up again, because some points move to another line."""
    text = []
    totals = [0, 0]
    for line in lines:
        totals[line.player] += line.points
        sign = "-" if line.points < 0 or line.is_a_loss else "+"
        text.append(f">{nicks[line.player]}: {line.rack} {line.event} {sign}{abs(line.points)} {totals[line.player]}")
        if notes := in_one_line(line.notes):
            text.append(f"#note {notes}")
    return text


def _refuse_what_it_cannot_hold(game: Game, state: GameState) -> None:
    advice = _("Export it as JSON, which holds everything.")
    if len(game.players) > 2:
        raise ScorekeeperError(_("GCG holds only games of two players.") + " " + advice)
    if any(isinstance(move, Swap) for _index, move in moves_in_force(game.log)):
        raise ScorekeeperError(_("GCG cannot hold a swapped blank.") + " " + advice)
    for _index, move in moves_in_force(game.log):
        if isinstance(move, Setup | Total):
            raise ScorekeeperError(_("GCG cannot hold a game that was joined under way.") + " " + advice)
        if isinstance(move, Leave):
            raise ScorekeeperError(_("GCG cannot hold a game that a player left.") + " " + advice)
        if isinstance(move, Challenge) and move.earlier and not move.valid:
            raise ScorekeeperError(_("GCG cannot hold a play that was taken off after later turns.") + " " + advice)
    for turn in state.turns:
        if turn.as_written:
            message = _("GCG cannot hold turn {turn}, whose tiles are not known.", turn=turn.number)
            raise ScorekeeperError(f"{message} {advice}")
        if turn.kind == "play" and not main_line(turn):
            message = _("GCG cannot hold turn {turn}, which is not one line of tiles.", turn=turn.number)
            raise ScorekeeperError(f"{message} {advice}")


def _nicknames(players: Sequence[str]) -> list[str]:
    nicks = [re.sub(r"\W+", "_", name).strip("_") or "player" for name in players]
    if nicks[0].casefold() == nicks[1].casefold():
        return [f"{nick}{number}" for number, nick in enumerate(nicks, 1)]
    return nicks
