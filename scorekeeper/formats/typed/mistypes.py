"""A line that the hand got wrong, and what was meant by it."""

from scorekeeper.formats.typed.entries import Position, Request, read_line
from scorekeeper.game.entries import Entry


def read_as_meant(line: str, position: Position) -> Entry | Request | None:
    """As `read_line`."""
    return read_line(line, position)
