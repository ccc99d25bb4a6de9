"""A play as the phone shows it before it is confirmed: its tiles, its score and the arithmetic."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.club.answering import OpenQuestion
from scorekeeper.club.hall.table_actions import OpenTable, warnings_on
from scorekeeper.club.notices import Notice
from scorekeeper.club.recording.answer import Answer
from scorekeeper.club.recording.photo_turns import tiles_of
from scorekeeper.club.recording.recording import Recording
from scorekeeper.errors import Question, Unreadable
from scorekeeper.formats.typed.entries import play_in
from scorekeeper.formats.typed.play_parts import read_call
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game import entries
from scorekeeper.game.placement import Squares
from scorekeeper.game.state import Turn
from scorekeeper.game.wording import working
from scorekeeper.language import _
from scorekeeper.reports.game_viewer import tiles_text
from scorekeeper.rules.alphabet import BLANK, on_rack
from scorekeeper.web.pages import notices_json
from scorekeeper.web.questions import Unanswered


class Preview(Struct, frozen=True):
    """A play that is not yet confirmed.

    `line` is what to enter. `places` are the lines of all the places that a word without a square may have.
    """

    line: str
    points: int
    tiles: str
    notices: list[dict[str, object]]
    places: Sequence[str] = ()


def preview_of(at: OpenTable, line: str, seen: int | None = None) -> Preview:
    """Return the preview of a typed play. `seen` is the length of the log that the phone shows.

    Raises as `Recording.enter` does, and Unreadable for a line that is no play.
    """
    try:
        try:
            return _of_one_place(at.trial_copy(seen), line, ())
        except Ambiguous as question:
            places = [each.line for choice in question.choices for each in (*choice.with_blanks, choice)]
            return _of_one_place(at.trial_copy(seen), places[0], places)
    except Question as question:
        # The page lets such a play be confirmed, and the question is asked then.
        raise Unanswered(OpenQuestion(question, question.choices)) from None


def _of_one_place(recording: Recording, line: str, places: Sequence[str]) -> Preview:
    answer = recording.enter(line)
    if not isinstance(answer, Answer):
        raise Unreadable(_("Tap a square and type the word."))
    entry = answer.entry
    index = entry.target if isinstance(entry, entries.Fix) else len(answer.game.log) - 1
    turn = next((turn for turn in answer.after.turns if turn.index == index and turn.kind == "play"), None)
    if turn is None:
        raise Unreadable(_("Tap a square and type the word."))
    rules = answer.after.rules
    sums = "; ".join(working(rules, turn)) if turn.words else _("This cannot be checked yet, and counts as written.")
    notices: list[dict[str, object]] = [{"text": sums, "warns": False}, *notices_json(warnings_on(answer))]
    return Preview(line, turn.computed, tiles_text(rules, turn.laid), notices, places)


class CalledWord(Struct, frozen=True):
    """A word of a draft, as `composer.js` keeps it."""

    square: int
    step: int
    text: str


def called_words(turn: Turn) -> list[CalledWord]:
    """Return a play as a draft would hold it: its main word, and any others that are needed to lay all its tiles."""
    called, missing = [], set(turn.laid)
    for word in turn.words:
        if not missing.isdisjoint(word.squares):
            missing.difference_update(word.squares)
            tiles = [_typed(tile, is_new=square in turn.laid) for square, tile in zip(word.squares, word.tiles)]
            called.append(CalledWord(word.squares.start, word.squares.step, "".join(tiles)))
    return called


def _typed(tile: str, *, is_new: bool) -> str:
    letter = tile.removesuffix(BLANK)
    return (f"[{letter}]" if len(letter) > 1 else letter) + (BLANK if is_new and letter != tile else "")


class Offer(Struct, frozen=True):
    """A play that a photo may show. `blanks` are the squares of its new blanks, whose letters are only guessed."""

    words: list[CalledWord]
    blanks: list[int]
    notices: list[dict[str, object]]


class Offers(Struct, frozen=True):
    """The plays that a photo may show, with the likeliest first. `doubtful` are the squares to look at."""

    offers: list[Offer]
    doubtful: list[int]
    notices: list[dict[str, object]]


def offers_on(at: OpenTable, photo: bytes) -> Offers:
    """Return the plays that a photo of this table may show. Raises as `Recording.photographed` does."""
    recording = at.trial_copy()
    seen = recording.photographed(photo)
    # Lines that differ only in a blank's letter are one offer, since the recorder names that letter.
    by_tiles = {frozenset(_as_seen(tiles_of(recording, line)).items()): line for line in seen.lines}
    notices = [Notice("finding", notice.message, notice.remedy) for notice in seen.notices]
    on_any_play = [notice for notice in seen.notices if notice.kind == "conflict"]
    if seen.doubtful:
        squares = ", ".join(map(recording.state.rules.board.name, sorted(seen.doubtful)))
        doubt = Notice("finding", _("Doubtful, so look at the board: {squares}", squares=squares))
        notices.append(doubt)
        on_any_play.append(doubt)
    # What was left out or guessed is said of the likeliest play only.
    offers = [
        _offer(recording, line, on_any_play if index else notices) for index, line in enumerate(by_tiles.values())
    ]
    return Offers(offers, sorted(seen.doubtful), notices_json(notices))


def _as_seen(tiles: Squares) -> Squares:
    return {square: on_rack(tile) for square, tile in tiles.items()}


def _offer(recording: Recording, line: str, notices: Sequence[Notice]) -> Offer:
    state = recording.state
    called, _announced = read_call(play_in(line, state.players)[1], state.rules)
    blanks = [square for square, tile in sorted(tiles_of(recording, line).items()) if tile.endswith(BLANK)]
    return Offer(
        [CalledWord(part.start or 0, part.step, part.spelling) for part in called], blanks, notices_json(notices)
    )
