"""A play as the phone shows it before it is confirmed: its tiles, its score and the arithmetic."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.club.answers import Answer
from scorekeeper.club.tables import OpenTable, warnings_on
from scorekeeper.errors import Unreadable
from scorekeeper.formats.reports.stepping import tiles_text
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game import entries
from scorekeeper.game.wording import working
from scorekeeper.language import _
from scorekeeper.web.pages import said


class Preview(Struct, frozen=True):
    """`line` is what to enter. `places` are the lines of all the places that a word without a square may have."""

    line: str
    points: int
    tiles: str
    notices: list[dict[str, object]]
    places: Sequence[str] = ()


def preview_of(at: OpenTable, line: str) -> Preview:
    """Raises as `Recording.enter` does, and Unreadable for a line that is no play."""
    try:
        return _of_one_place(at, line, ())
    except Ambiguous as question:
        places = [each.line for choice in question.choices for each in (*choice.with_blanks, choice)]
        return _of_one_place(at, places[0], places)


def _of_one_place(at: OpenTable, line: str, places: Sequence[str]) -> Preview:
    answer = at.rehearsal().enter(line)
    if not isinstance(answer, Answer):
        raise Unreadable(_("Tap a square and type the word."))
    entry = answer.entry
    index = entry.target if isinstance(entry, entries.Fix) else len(answer.game.log) - 1
    turn = next((turn for turn in answer.after.turns if turn.index == index and turn.kind == "play"), None)
    if turn is None:
        raise Unreadable(_("Tap a square and type the word."))
    rules = answer.after.rules
    sums = "; ".join(working(rules, turn)) if turn.words else _("This cannot be checked yet, and counts as written.")
    notices: list[dict[str, object]] = [{"text": sums, "warns": False}, *said(warnings_on(answer))]
    return Preview(line, turn.computed, tiles_text(rules, turn.laid), notices, places)
