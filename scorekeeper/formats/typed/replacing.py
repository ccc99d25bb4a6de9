"""The entry `replace from 9`, which places plays again and asks before it stores the result."""

from collections.abc import Container, Sequence

from scorekeeper.audit.other_blanks import OtherBlank, is_miscounted
from scorekeeper.audit.placing_again import Placing, placed_again, undecided_blanks
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.blank_fixes import fix_line, tiles_named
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
    If only one play changes, and several of its tiles may be its blank, this always asks which it is.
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
    corrected = game.plus(placing.fix)
    undecided = [blanks for moved in placing.moved if (blanks := undecided_blanks(corrected, placing.after, *moved))]
    if undecided and len(placing.moved) == 1:
        raise _which_blank(undecided[0], placing.after)
    if not is_confirmed:
        raise _question(state, placing, number, undecided)
    return placing.fix


def blank_not_known(blanks: Sequence[OtherBlank]) -> str:
    """Return the sentence that the scores fit each of these tiles of one play as its blank."""
    message = _("The scores do not show which tile is the blank in turn {turn}: {tiles}.")
    return message.format(turn=blanks[0].turn.number, tiles=tiles_named(blanks))


def _which_blank(blanks: Sequence[OtherBlank], after: GameState) -> Ambiguous:
    choices = {}
    for blank in sorted(blanks, key=lambda blank: blank.square):
        line = fix_line(after.rules, blank.turn)
        choices[line] = LineChoice(line, _("blank: {tiles}", tiles=tiles_named([blank])), blank.turn.laid)
    question = f"{blank_not_known(blanks)} {_('Which is it on the real board?')}"
    return Ambiguous(question, list(choices.values()), after.board)


def _question(state: GameState, placing: Placing, number: int, undecided: Sequence[Sequence[OtherBlank]]) -> Ambiguous:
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
    return Ambiguous(" ".join([*map(blank_not_known, undecided), message]), [choice], after.board)
