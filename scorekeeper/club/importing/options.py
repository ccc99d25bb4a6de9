"""What a user may say about the files that are imported, and what reading a file gives."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.club.rule_files import Rules
from scorekeeper.errors import Question, Remedy

Resembling = Literal["replace", "add"]


class ImportOptions(Struct, frozen=True, kw_only=True):
    """With none, each file is taken for what its ending and its headings say."""

    rules: Rules | None = None
    lexicon: str | None = None
    dry_run: bool = False
    """Say what would be stored, and store nothing."""
    resembling: Resembling | None = None
    """The answer to `Resembles`."""
    roster_only: bool = False
    division: str | None = None
    """For the rows of a roster that name none."""


class Resembles(Question):
    """A row, a game or a tournament that is much like a stored one: its correction, or another one.

    Import the file again with `resembling` as "replace" or "add".
    """

    def __init__(self, message: str) -> None:
        super().__init__(message, Remedy("replace-or-add"))


Storing = Callable[[Club], Iterable[Notice]]
"""A file that has been read. The call stores it, and says what that did."""
