"""Comparing a photo after a turn with the record, to find the play that it shows or why it shows none."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Protocol

from scorekeeper.audit.photo_plays import NewTiles, SeenPlay
from scorekeeper.audit.recount.compare_record import disputed_squares, tiles_named
from scorekeeper.audit.search.clues import FinalBoard
from scorekeeper.audit.search.masks import beside, mask_of
from scorekeeper.club.notices import Notice
from scorekeeper.club.photos import Photographed
from scorekeeper.errors import Illegal, Remedy, ScorekeeperError
from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.placing import guide_for, play_line
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game.entries import Play
from scorekeeper.game.locating import main_words
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.record import Game
from scorekeeper.game.replay import advance
from scorekeeper.game.scoring import UnknownValue
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.words.lexicon import Lexicon

_MOST_PLAYS = 8
"""The most plays that are offered. That is enough for three doubtful squares with two readings each."""
_MOST_LETTERS = 64
"""The most lines that are offered for the blanks of one play. No alphabet has so many letters."""
_MOST_MISTYPED = 2
"""The most recorded tiles that may differ from the photo. With more, nobody can say which tiles are new."""
_MOST_NAMED = 12


class GameInPlay(Protocol):
    """The part of a `Recording` that a photo is compared with."""

    game: Game
    state: GameState
    lexicon: Lexicon | None

    def read(self, line: str) -> object:
        """Return the entry that a typed line stands for."""


def turn_on(photo: FinalBoard, recording: GameInPlay) -> Photographed:
    """Return the play that a photo adds to the record, or the reasons why it shows none."""
    state, notices = recording.state, []
    if _is_mirrored(state, photo):
        photo = photo.mirrored()
        notices.append(Notice("not-used", _("The record has across for down, which scores the same. It stays so.")))
    disputed = disputed_squares(state, photo)
    notices += _disagreements(state, photo, disputed)
    if _hides_the_play(state, photo, disputed):
        return Photographed([], frozenset(), notices)

    new = NewTiles(state, photo, guide_for(state.rules, recording.lexicon))
    if new.is_nothing:
        nothing = Notice("known", _("The photo shows no new tiles."))
        return Photographed([], _to_look_at(new, state.board, ()), [*notices, nothing])
    plays = new.plays()
    lines = [] if state.missing else [line for play in plays[:_MOST_PLAYS] for line in _lines(recording, play)]
    if not lines:
        reason = _why_no_play(recording, new, plays)
        return Photographed([], _to_look_at(new, new.seen, ()), [*notices, reason])

    offered = [tiles_of(recording, line) for line in lines]
    if left_out := new.seen.keys() - offered[0].keys():
        message = _("These are not clear, and are left out of the play: {tiles}. Look at the board.")
        notices.append(Notice("finding", message.format(tiles=_named(state, new.seen, left_out))))
    if unseen := new.unseen_in(offered[0]):
        message = _("The play needs tiles that could not be read, so these are guesses: {tiles}. Look at the board.")
        notices.append(Notice("finding", message.format(tiles=_named(state, offered[0], unseen))))
    # Where a turn may hold several words, another one could be hidden anywhere.
    around = state.board | offered[0] if state.rules.plays.several_words else offered[0]
    return Photographed(lines, _to_look_at(new, around, offered), notices)


def line_for(recording: GameInPlay, tiles: Squares) -> str:
    """Return a line that lays just these tiles, whose blanks have their letters, and that is not asked about."""
    line = _with_squares(recording.state, tiles)
    try:
        recording.read(line)
    except Ambiguous:
        return f"{local('play')} {line}"
    return line


def tiles_of(recording: GameInPlay, line: str) -> Squares:
    """Return what one of a photo's lines lays."""
    play = recording.read(line)
    assert isinstance(play, Play)
    return play.tiles


def _with_squares(state: GameState, tiles: Squares) -> str:
    board = state.board | tiles
    longest_first = sorted(runs_made(board, tiles), key=len, reverse=True)
    return play_line(state.rules, main_words(board, tiles, longest_first), None)


def _lines(recording: GameInPlay, play: SeenPlay) -> list[str]:
    legal = (tiles for tiles in play.named if _refusal(recording, tiles) is None)
    return [line_for(recording, tiles) for tiles in islice(legal, _MOST_LETTERS)]


def _refusal(recording: GameInPlay, tiles: Squares) -> ScorekeeperError | None:
    try:
        advance(recording.state, recording.game.plus(Play(tiles)))
    except UnknownValue:
        # It is asked for when the line is entered.
        return None
    except Illegal as error:
        return error
    return None


def _is_mirrored(state: GameState, photo: FinalBoard) -> bool:
    """Return whether the photo mirrors the record.

    A game that was recorded without squares may have begun across where the players began down.
    """
    rows = state.rules.board.rows
    is_symmetric = rows == tuple(map("".join, zip(*rows)))
    return is_symmetric and bool(disputed_squares(state, photo)) and not disputed_squares(state, photo.mirrored())


def _is_swapped(state: GameState, photo: FinalBoard, square: int) -> bool:
    return state.rules.plays.swap_blanks and state.board[square] == photo.tiles.get(square, "") + BLANK


def _hides_the_play(state: GameState, photo: FinalBoard, disputed: Sequence[int]) -> bool:
    """Return whether the differences make the play unknowable.

    A recorded tile that is gone may be one of those that look new, and a swap belongs before the play.
    """
    has_moved = any(square not in photo.tiles or _is_swapped(state, photo, square) for square in disputed)
    return has_moved or len(disputed) > _MOST_MISTYPED


def _disagreements(state: GameState, photo: FinalBoard, disputed: Sequence[int]) -> Iterator[Notice]:
    name = state.rules.board.name
    swapped = [square for square in disputed if _is_swapped(state, photo, square)]
    for square in swapped:
        message = _("The blank on {square} has been swapped.", square=name(square))
        yield Notice("conflict", message, Remedy("swap-blank", words=(name(square),)))
    if others := [square for square in disputed if square not in swapped]:
        recorded = _named(state, state.board, others)
        seen = _named(state, photo.tiles, others)
        message = _("The record has {recorded}, but the photo shows {seen}.", recorded=recorded, seen=seen)
        turns = [str(turn.number) for turn in state.turns if not turn.withdrawn and turn.laid.keys() & others]
        check = _("Turns to check: {turns}.", turns=", ".join(turns)) if turns else ""
        yield Notice("conflict", f"{message} {check}".rstrip())


def _why_no_play(recording: GameInPlay, new: NewTiles, plays: Sequence[SeenPlay]) -> Notice:
    state = recording.state
    tiles = _("New on the photo: {tiles}.", tiles=_named(state, new.seen, new.seen))
    if state.missing:
        is_known = len(state.missing) == 1 and len(plays) == 1 and BLANK not in plays[0].tiles.values()
        play = _with_squares(state, plays[0].tiles) if is_known else _("SQUARE WORD")
        message = _("The word of turn {turn} is missing, so its tiles look new too.", turn=state.missing[0])
        return Notice("conflict", f"{tiles} {message}", Remedy("fill-in-turn", state.missing[0], (play,)))
    if not plays and new.are_several_turns:
        message = _("That is more than one turn. Type the earlier plays, and use the photo for the last.")
        return Notice("conflict", f"{tiles} {message}")
    any_letter = next(iter(state.rules.tiles)) + BLANK
    as_seen = {square: any_letter if tile == BLANK else tile for square, tile in new.seen.items()}
    refusal = _refusal(recording, plays[0].named[0] if plays else as_seen)
    message = f"{tiles} {_('That is not a legal play.')} {refusal or ''}".rstrip()
    return Notice("conflict", message, refusal.remedy if refusal else None)


def _to_look_at(new: NewTiles, around: Collection[int], offered: Sequence[Squares]) -> frozenset[int]:
    """Return the doubtful squares on which a tile was seen or is offered, and those beside the tiles `around`."""
    near = beside(mask_of(around)) | mask_of(new.seen) | mask_of(square for tiles in offered for square in tiles)
    return frozenset(square for square in new.doubtful if near >> square & 1)


def _named(state: GameState, tiles: Squares, squares: Collection[int]) -> str:
    """Name the tiles on these squares, but only the first few.

    The photo of another game differs on a hundred squares.
    """
    named = tiles_named(state.rules, tiles, sorted(squares)[:_MOST_NAMED])
    return f"{named}, …" if len(squares) > _MOST_NAMED else named
