"""A score sheet's turns as the lines of a log, in the order that strict readers ask for.

The format has one line for points gained outside a play, which must follow a play of that player that stands.
It has one for points lost, which ends the game. Neither may come twice in one place.
"""

from collections.abc import Iterator

from msgspec import Struct, field

from scorekeeper.formats.gcg import placeholders
from scorekeeper.formats.gcg.racks import Racks, racks_held
from scorekeeper.game.entries import Exchange
from scorekeeper.game.state import GameState, Turn
from scorekeeper.game.wording import detail
from scorekeeper.rules.alphabet import THROUGH

# What has to be written as challenge or time points, though it is neither.
_MISNAMED = {
    "adjustment": "Adjustment by the director.",
    "challenge": "Failed challenge:",
    "time-loss": "Loss on time.",
}


class Line(Struct):
    """One event of a log, and the notes under it. `rack` is empty if no tile of it is known."""

    player: int
    rack: str
    event: str
    points: int = 0
    notes: list[str] = field(default_factory=list)
    takes_a_turn: bool = False
    has_placeholders: bool = False
    is_a_loss: bool = False
    """Whether the points are written with a minus, even if they are 0."""


def lines_for(state: GameState) -> tuple[list[str], list[Line]]:
    """The notes that come before any line, and the lines."""
    spell = state.rules.alphabet.spell
    racks = racks_held(state)
    opening_notes = notes = list(state.notes)
    lines: dict[int, Line] = {}
    gains: dict[int, Line] = {}
    losses: dict[int, Line] = {}
    for turn in state.turns:
        player = turn.player
        if line := _own_line(state, turn, racks):
            lines[turn.number] = line
        elif turn.computed > 0:
            follows = _play_to_follow(state, turn).number
            rack = spell(racks.after.get(follows, ()))
            line = gains.setdefault(follows, Line(player, rack, "(challenge)"))
        elif turn.computed < 0:
            line = losses.setdefault(player, Line(player, spell(racks.last[player]), "(time)"))
        if line:
            line.points += turn.computed
            notes = line.notes
        notes += [*turn.notes, *_remarks(turn)]
    in_order = [each[turn.number] for turn in state.turns for each in (lines, gains) if turn.number in each]
    return opening_notes, [*in_order, *losses.values()]


def main_line(turn: Turn) -> range | None:
    """The squares of the word that holds all of a play's tiles, if one does."""
    for word in turn.words:
        if turn.laid.keys() <= set(word.squares):
            return word.squares
    return None


def _own_line(state: GameState, turn: Turn, racks: Racks) -> Line | None:
    """Make a turn's line, still without its points. Gives None if the format has no event for the turn."""
    spell, player = state.rules.alphabet.spell, turn.player
    known, spare = racks.before.get(turn.number, ()), racks.spare.get(turn.number, ())
    rack = spell(known)
    if squares := main_line(turn):
        square = state.rules.with_latin_squares(lettered_rows=False).board.name(squares.start, squares.step)
        word = spell([turn.laid.get(square, THROUGH) for square in squares])
        return Line(player, rack, f"{square} {word}", takes_a_turn=True)
    if turn.kind == "exchange" and isinstance(turn.entry, Exchange) and turn.entry.count:
        count = turn.entry.count
        if not turn.tiles and (shown := placeholders.for_an_exchange(count, known, spare, state.rules.alphabet)):
            return _with_placeholders(state, turn, shown)
        return Line(player, rack, f"-{spell(turn.tiles) or count}", takes_a_turn=True)
    if turn.kind in ("pass", "lost-turn", "exchange"):
        return _with_placeholders(state, turn, placeholders.for_a_pass(known, spare, state.rules.alphabet))
    if turn.kind == "withdrawn":
        return Line(player, rack, "--", is_a_loss=True)
    if turn.kind == "went-out":
        return Line(player, "", f"({spell(turn.tiles)})")
    if turn.kind == "leftovers":
        return Line(player, spell(turn.tiles), f"({spell(turn.tiles)})", is_a_loss=True)
    return None


def _with_placeholders(state: GameState, turn: Turn, shown: placeholders.Shown) -> Line:
    """Make the line of a pass or an exchange, whose notes name any placeholders in it."""
    spell = state.rules.alphabet.spell
    line = Line(turn.player, spell(shown.rack), f"-{spell(shown.exchanged)}", notes=shown.notes, takes_a_turn=True)
    line.has_placeholders = bool(shown.notes)
    return line


def _play_to_follow(state: GameState, gain: Turn) -> Turn:
    """Find the play after which a gain is written: the player's last that stands, or else their next."""
    plays = [turn for turn in state.turns if turn.player == gain.player and turn.laid and not turn.withdrawn]
    earlier = [play for play in plays if play.number < gain.number]
    if earlier:
        return earlier[-1]
    return plays[0] if plays else gain


def _remarks(turn: Turn) -> Iterator[str]:
    """Give the notes for whatever a turn's event cannot say."""
    is_challenge_bonus = turn.kind == "challenge" and turn.computed >= 0
    if turn.kind in _MISNAMED and not is_challenge_bonus:
        yield f"{_MISNAMED[turn.kind]} {detail(turn)}".rstrip() + f" ({turn.computed:+})"
    if turn.kind == "exchange" and isinstance(turn.entry, Exchange) and not turn.entry.count:
        yield "An exchange of an unknown number of tiles."
    if turn.announced not in (None, turn.computed):
        yield f"Announced as {turn.announced}."
