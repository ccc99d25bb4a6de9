"""The `fix` lines that mark a blank on another tile, and the messages that offer them."""

from collections.abc import Iterable, Sequence

from scorekeeper.audit.other_blanks import OtherBlank, freeing_a_tile
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.placing import play_line
from scorekeeper.game.entries import Entry
from scorekeeper.game.locating import words_called
from scorekeeper.game.racks import TileUsedUp
from scorekeeper.game.record import Game
from scorekeeper.game.state import GameState, Turn
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of
from scorekeeper.rules.ruleset import RuleSet


def fix_line(rules: RuleSet, turn: Turn) -> str:
    """Return the line that corrects a turn to this play, in the display language."""
    return f"{local('fix')} {turn.number} {play_line(rules, words_called(turn), turn.announced)}"


def marking(others: Sequence[OtherBlank]) -> Remedy:
    """Return the remedy that offers a `fix` line for each of these blanks."""
    lines = dict.fromkeys(fix_line(other.state.rules, other.turn) for other in others)
    return Remedy("mark-blank", others[0].turn.number, tuple(lines))


def tiles_named(others: Iterable[OtherBlank]) -> str:
    """Return the letter and the square of each of these blanks, in the order of the board."""
    by_square = {other.square: other for other in others}
    return ", ".join(
        f"{word_of(other.turn.laid[square])} ({other.state.rules.board.name(square)})"
        for square, other in sorted(by_square.items())
    )


def with_earlier_blanks(refusal: TileUsedUp, game: Game, state: GameState, entry: Entry) -> Illegal:
    """Return the refusal of an entry, with the earlier turns in which the missing letter may really be a blank."""
    others = freeing_a_tile(game, state, refusal.tile, entry)
    if not others:
        return refusal
    turns = dict.fromkeys(other.turn.number for other in others)
    if len(turns) > 1:
        message = _("In one of the turns {turns}, the {tile} may really be a blank.")
    elif others[0].state.blanks_left == state.blanks_left:
        message = _("In turn {turns} the blank may be marked on the wrong tile, and really be the {tile}.")
    else:
        message = _("In turn {turns} the {tile} may be a blank that was not marked.")
    said = message.format(turns=", ".join(map(str, turns)), tile=refusal.tile)
    return Illegal(f"{refusal.message} {said}", marking(others))
