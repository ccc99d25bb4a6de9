"""The entry `photo FILE`.

Only a terminal opens the file. The play is only offered, and is stored like any other line.
"""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.cli.hints import explained
from scorekeeper.cli.terminal import warn, working
from scorekeeper.club.photos import Photographed, photo_bytes
from scorekeeper.club.recording.recording import Recording
from scorekeeper.errors import ScorekeeperError, Unreadable
from scorekeeper.formats.typed.loose_tiles import read_one_square
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of
from scorekeeper.rules.ruleset import RuleSet


def dragged_path(typed: str) -> str:
    """Return the file that is meant. Dragging it into a terminal may put quotes or backslashes in its name."""
    # PowerShell puts `& ` before a path in quotes.
    typed = typed.removeprefix("& ")
    is_quoted = len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'"
    names = [typed[1:-1] if is_quoted else typed]
    with suppress(ValueError):
        names.append(" ".join(shlex.split(typed)))
    # Unlike Path's, these two never raise, whatever was typed.
    paths = [os.path.expanduser(name) for name in names]  # noqa: PTH111
    return next(filter(os.path.isfile, paths), paths[0])


def photographed(recording: Recording, typed: str) -> Photographed:
    """Return what the named photo shows. Raises ScorekeeperError, whose message has the hint in it."""
    try:
        with working(_("Reading the photo")):
            return recording.photographed(photo_bytes(dragged_path(typed)))
    except ScorekeeperError as error:
        raise ScorekeeperError(explained(error)) from error


def ask_blank(rules: RuleSet, square: int, likely: Sequence[str]) -> str | None:
    """Ask for the letter that a blank stands for.

    Return None for an empty reply. No letter is taken unless it is typed.
    """
    from scorekeeper.cli.keyboard import ask

    question = _("Which letter is the blank on {square}?", square=rules.board.name(square))
    if 0 < len(likely) < len(rules.tiles):
        question += " " + _("Likely: {letters}.", letters=" ".join(likely))
    while reply := ask(question):
        try:
            if letter := word_of(read_one_square(reply, rules.alphabet) or ""):
                return letter
        except Unreadable as error:
            warn(str(error))
    return None
