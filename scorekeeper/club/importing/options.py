"""What a user may say about the files that are imported, and what reading a file gives."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.club.rule_files import Rules


class ImportOptions(Struct, frozen=True, kw_only=True):
    """With none, each file is taken for what its ending and its headings say."""

    rules: Rules | None = None
    lexicon: str | None = None
    dry_run: bool = False
    """Say what would be stored, and store nothing."""
    roster_only: bool = False
    division: str | None = None
    """For the rows of a roster that name none."""


Storing = Callable[[Club], Iterable[Notice]]
"""A file that has been read. The call stores it, and says what that did."""
