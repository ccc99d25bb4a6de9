"""Other tiles of a recorded play that may be its blank."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Entry, Fix, Play
from scorekeeper.game.record import Game
from scorekeeper.game.replay import advance, replay
from scorekeeper.game.state import GameState, Turn
from scorekeeper.rules.alphabet import BLANK, word_of


class OtherBlank(Struct, frozen=True):
    """A play with a blank marked on `square`. `game` and `state` are the whole game with that correction."""

    turn: Turn
    square: int
    game: Game
    state: GameState


def is_miscounted(turn: Turn) -> bool:
    """Return whether a turn is a play whose announced score is not the computed one."""
    return bool(turn.words) and turn.announced not in (None, turn.computed)


def blanks_of(turn: Turn) -> list[int]:
    """Return the squares on which a play laid blanks."""
    return [square for square, tile in turn.laid.items() if tile.endswith(BLANK)]


def giving_the_announced_score(game: Game, turn: Turn) -> list[OtherBlank]:
    """Return the ways to move a blank within a play so that the play scores what was announced."""
    moved = _marked(game, turn, blanks_of(turn), _letters_of(turn))
    return [other for other in moved if not is_miscounted(other.turn)]


def scoring_alike(game: Game, state: GameState, turn: Turn, blanks: Iterable[int]) -> list[OtherBlank]:
    """Return the ways to move one of these blanks within its play that no score of the game speaks against."""
    moved = _marked(game, turn, blanks, _letters_of(turn))
    return [other for other in moved if all(map(_fits_as_well, state.turns, other.state.turns))]


def freeing_a_tile(game: Game, state: GameState, letter: str, entry: Entry) -> list[OtherBlank]:
    """Return the ways to mark an earlier tile with this letter as a blank so that the game can take the entry.

    The blank comes from another tile of the same play, or is one that is not on the board. The ways that fit the
    announced scores best come first. One that fits them worse than the record is returned only if it moves a blank,
    and if there is no other way.
    """
    found: list[OtherBlank] = []
    for turn in state.turns:
        if not turn.withdrawn:
            squares = [square for square, tile in turn.laid.items() if tile == letter]
            sources = [*blanks_of(turn), *[None] * (state.blanks_left > 0)]
            found += (other for other in _marked(game, turn, sources, squares) if _takes(other, entry))
    found.sort(key=lambda other: _miscounts(other.state))
    fitting = [other for other in found if _miscounts(other.state) <= _miscounts(state)]
    return fitting or [other for other in found if other.state.blanks_left == state.blanks_left]


def _marked(game: Game, turn: Turn, sources: Iterable[int | None], squares: Iterable[int]) -> Iterator[OtherBlank]:
    """Yield the legal ways to move a blank from a source to one of the squares. None stands for an unused blank."""
    if not isinstance(turn.entry, Play):
        return
    for source, square in product(sources, squares):
        tiles = turn.laid | {square: turn.laid[square] + BLANK}
        if source is not None:
            tiles[source] = word_of(tiles[source])
        corrected = game.plus(Fix(turn.index, replace(turn.entry, tiles=tiles)))
        try:
            state = replay(corrected)
        except Illegal:
            continue
        yield OtherBlank(state.turns[turn.number - 1], square, corrected, state)


def _letters_of(turn: Turn) -> list[int]:
    return sorted(turn.laid.keys() - blanks_of(turn))


def _fits_as_well(old: Turn, new: Turn) -> bool:
    return not new.words or new.computed in (old.computed, old.announced)


def _miscounts(state: GameState) -> int:
    return sum(map(is_miscounted, state.turns))


def _takes(other: OtherBlank, entry: Entry) -> bool:
    try:
        advance(other.state, other.game.plus(entry))
    except Illegal:
        return False
    return True
