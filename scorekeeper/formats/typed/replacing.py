"""The entry `replace from 9`, which places plays again and asks before it stores the result."""

from collections.abc import Container

from scorekeeper.audit.placing_again import Placing, is_miscounted, placed_again
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import local, meaning
from scorekeeper.formats.typed.placing import guide_for
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.game.entries import Fix
from scorekeeper.game.record import Game
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import scoreline, what_differs
from scorekeeper.language import _


def replace_line(turn: int) -> str:
    """Return the line that places the plays from a turn again, in the display language."""
    return f"{local('replace')} {local('from')} {turn}"


def read_replace(text: str, game: Game, state: GameState, lexicon: Container[str] | None) -> Fix | None:
    """Read `from 9 yes` as the correction that places the plays again. Return None if it is not written so.

    Without the `yes`, this raises Ambiguous, which shows the result. Raises Illegal if there is nothing to change.
    """
    tokens = text.split()
    if tokens and meaning(tokens[0]) in ("from", "by"):
        del tokens[0]
    is_confirmed = len(tokens) == 2 and meaning(tokens[1]) == "yes"
    number = whole_number(tokens[0]) if len(tokens) == 1 or is_confirmed else None
    if number is None:
        return None
    if not 0 < number <= len(state.turns):
        raise Illegal(_("There is no turn {turn}.", turn=number), Remedy("show-sheet"))
    if unknown := next((turn for turn in state.turns if turn.as_written), None):
        message = _("The plays cannot be placed again while the tiles of turn {turn} are not known.")
        remedy = Remedy("fill-in-turn", unknown.number, (_("SQUARE WORD"),))
        raise Illegal(message.format(turn=unknown.number), remedy)
    placing = placed_again(game, state, number, guide_for(state.rules, lexicon))
    if placing is None:
        raise Illegal(_("No other placing from turn {turn} fits the announced scores better.", turn=number))
    if not is_confirmed:
        raise _question(state, placing, number)
    return placing.fix


def _question(state: GameState, placing: Placing, number: int) -> Ambiguous:
    rules, after = state.rules, placing.after
    changes = [(old.number, *what_differs(rules, old, new)) for old, new in placing.moved]
    # A play that only takes over a tile from another keeps its words and its squares.
    moves = [f"{turn}. {was} → {now}" for turn, was, now in changes if was != now]
    message = _(
        "{moves}. Announced scores that differ: {old} → {new}. Does this match the board on the table?",
        moves="; ".join(moves),
        old=sum(is_miscounted(old) for old, _new in placing.plays),
        new=sum(is_miscounted(new) for _old, new in placing.plays),
    )
    tiles = {square: tile for _old, new in placing.moved if not new.withdrawn for square, tile in new.laid.items()}
    line = f"{replace_line(number)} {local('yes')}"
    choice = LineChoice(line, scoreline(after.players, after.totals), tiles)
    return Ambiguous(message, [choice], after.board)
