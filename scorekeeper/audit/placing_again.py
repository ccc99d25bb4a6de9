"""Placing the plays of a recorded game again, from their words and announced scores."""

from collections.abc import Container, Iterator, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.offers import Offers
from scorekeeper.audit.other_blanks import OtherBlank, blanks_of, is_miscounted, scoring_alike
from scorekeeper.audit.search.clues import Called
from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Fix, Play
from scorekeeper.game.locating import Word, words_called
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState, Turn
from scorekeeper.rules.alphabet import BLANK, word_of

_PLAYS_BACK = 12
"""How many of the latest plays are suspected when scores keep differing."""


class Placing(Struct, frozen=True):
    """A new placing of a game's plays. `fix` is the entry that makes it, and `after` the game with that entry.

    `plays` holds each play that was looked at, before and after.
    """

    fix: Fix
    after: GameState
    plays: Sequence[tuple[Turn, Turn]]

    @property
    def moved(self) -> list[tuple[Turn, Turn]]:
        """The plays that lay other tiles, before and after."""
        return [(old, new) for old, new in self.plays if old.laid != new.laid]


def undecided_blanks(game: Game, after: GameState, old: Turn, new: Turn) -> list[OtherBlank]:
    """Return the tiles that may as well be a blank that was moved or added in a play, with the marked one first.

    There are none if the scores leave only one tile. `game` and `after` already have the `new` play.
    """
    if _marked(old) == _marked(new):
        return []
    moved = [square for square in blanks_of(new) if square not in blanks_of(old)]
    others = scoring_alike(game, after, new, moved)
    return [OtherBlank(new, square, game, after) for square in moved] + others if others else []


def placed_again(
    game: Game, state: GameState, first: int, guide: Container[str] | None, *, quick: bool = False
) -> Placing | None:
    """Return the likeliest placing of the plays from the turn numbered `first`, or None if it is the recorded one.

    The recorded squares count as evidence, so a play moves only for a reason. No turn may lack its tiles.
    Raises Illegal if another entry, such as a challenge or an ending, does not fit the new placing.
    """
    from scorekeeper.audit.rebuilding import rebuild

    plays = [turn for turn in state.turns[first - 1 :] if turn.words]
    standing = [turn for turn in plays if not turn.withdrawn]
    if not standing:
        return None
    called = list(map(_called, standing))
    before = replay(game, before=plays[0].index)
    placed: dict[int, Play] = {}
    for turn, found in zip(standing, rebuild(state.rules, called, guide, laid=before.board, quick=quick)):
        if isinstance(found, Play) and found.tiles != turn.laid:
            placed[turn.index] = _with_tiles_of(turn, found)
    if not placed:
        return None
    for turn in plays:
        if turn.withdrawn:
            placed |= _withdrawn_again(turn, replay(game.plus(_as_fix(placed)), before=turn.index), guide)
    fix = _as_fix(placed)
    after = replay(game.plus(fix))
    by_index = {turn.index: turn for turn in after.turns if turn.kind == "play"}
    return Placing(fix, after, [(turn, by_index[turn.index]) for turn in plays])


def suspected_placing(game: Game, state: GameState, guide: Container[str] | None) -> Placing | None:
    """Return a placing in which a change to one of the latest plays makes later announced scores right.

    One miscount is no reason to doubt the record, so there is none unless two of these plays are miscounted.
    """
    latest = [turn for turn in state.turns if turn.words][-_PLAYS_BACK:]
    if sum(map(is_miscounted, latest)) < 2 or any(turn.as_written for turn in state.guesses):
        return None
    try:
        placing = placed_again(game, state, latest[0].number, guide, quick=True)
    except Illegal:
        return None
    if placing is None:
        return None
    later = [(old, new) for old, new in placing.plays if old.number > placing.moved[0][0].number]
    now_right = [(old, new) for old, new in later if is_miscounted(old) and not is_miscounted(new)]
    # Almost any one number can be had on some other square. That a play is right where it lies says more.
    return placing if len(now_right) > 1 or any(old.laid == new.laid for old, new in now_right) else None


def _called(turn: Turn) -> Called:
    return Called(
        _marked(turn),
        _score(turn),
        other_words=_unmarked(turn),
        as_recorded=words_called(turn),
        other_blanks=list(_with_a_blank_moved(turn)),
    )


def _with_a_blank_moved(turn: Turn) -> Iterator[list[Word]]:
    """Yield a play's words on their squares, for each way to mark one of its blanks on another of its tiles."""
    blanks = blanks_of(turn)
    for blank, other in product(blanks, sorted(turn.laid.keys() - blanks)):
        changed = {blank: word_of(turn.laid[blank]), other: turn.laid[other] + BLANK}
        yield [
            replace(word, tiles=[changed.get(square, tile) for square, tile in zip(word.squares, word.tiles)])
            for word in words_called(turn)
        ]


def _score(turn: Turn) -> int:
    """Return a play's announced score. Without one, the score that the recorder accepted stands in."""
    return turn.computed if turn.announced is None else turn.announced


def _unmarked(turn: Turn) -> list[Word]:
    """Return a play's words without their squares and their blanks."""
    return [Word([word_of(tile) for tile in word.tiles]) for word in words_called(turn)]


def _marked(turn: Turn) -> list[Word]:
    """Return a play's words without their squares, and with only the blanks that the play laid."""
    return [
        Word([turn.laid.get(square, word_of(tile)) for square, tile in zip(word.squares, word.tiles)])
        for word in words_called(turn)
    ]


def _with_tiles_of(turn: Turn, found: Play) -> Play:
    assert isinstance(turn.entry, Play)
    return replace(turn.entry, tiles=found.tiles, down=found.down, certain=True, assumed=None, at=None)


def _withdrawn_again(turn: Turn, before: GameState, guide: Container[str] | None) -> dict[int, Play]:
    """Return a new place for a play that was challenged off, by its index, unless it still fits where it lay."""
    offers = list(Offers(before, _marked(turn), _score(turn), guide))
    if not offers or any(offer.play.tiles == turn.laid for offer in offers):
        return {}
    return {turn.index: _with_tiles_of(turn, offers[0].play)}


def _as_fix(placed: dict[int, Play]) -> Fix:
    (target, play), *others = placed.items()
    return Fix(target, play, dict(others))
