"""Notes as we write them into a log, and read them back.

Quackle keeps one line of notes for a turn, so signs stand between its notes and between their lines.
"""

import re
from collections.abc import Iterable

CLOSING_NOTE = "The game is over."
"""The note that marks the end of a game without leftovers, for which the format has no line."""
MORE_PRAGMAS = "The original log also says:"
"""The note that unusual pragmas follow. It is not one of the game's."""
BEFORE_PLAY = "Before the first turn: "
"""Marks a note in the description, since no #note may come before the first turn."""

_NEXT_NOTE = " ¶ "
_NEXT_LINE = " ↵ "
_GUARD = "\N{WORD JOINER}"
# MAGPIE finds a pragma or a turn anywhere in a line, even inside a note.
_MISTAKABLE = re.compile(r"#(?=[a-z])|>[^\s>]+:(?!\S)|[¶↵]")


def harmless(text: str) -> str:
    """The text with an invisible character wherever a reader might take it for more than text."""
    return _MISTAKABLE.sub(rf"\g<0>{_GUARD}", text.replace(_GUARD, ""))


def in_one_line(notes: Iterable[str]) -> str:
    """Join notes into the text of one pragma. The text is empty if all the notes are."""
    texts = []
    for note in notes:
        lines = [harmless(line.strip()) for line in note.splitlines() if line.strip()]
        texts.append(_NEXT_LINE.join(lines))
    return _NEXT_NOTE.join(filter(None, texts))


def from_one_line(text: str) -> list[str]:
    """The notes in the text of a pragma. Another program's text is one note."""
    if text.isascii():
        return [text]
    return [note.replace(_NEXT_LINE, "\n").replace(_GUARD, "") for note in text.split(_NEXT_NOTE)]
