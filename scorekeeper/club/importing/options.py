"""What a user may say about the files that are imported, and what reading a file gives."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from msgspec import Struct

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import (
    Resembles,
)
from scorekeeper.club.rule_files import Rules
from scorekeeper.errors import Remedy
from scorekeeper.language import _
from scorekeeper.store import tournaments
from scorekeeper.tournament.state import Event

Resembling = Literal["replace", "add"]
RowAnswer = Literal["replace", "add", "skip"]


class ImportOptions(Struct, frozen=True, kw_only=True):
    """The options of an import. Without any, each file is taken for what its ending and its headings say."""

    rules: Rules | None = None
    lexicon: str | None = None
    dry_run: bool = False
    """Whether to say what would be stored, and store nothing."""
    resembling: Resembling | None = None
    """The answer to `Resembles`."""
    rows: Mapping[int, RowAnswer] = {}
    """The answers for single rows of one table of results, by line. They go before `resembling`."""
    roster_only: bool = False
    prizes_only: bool = False
    """Whether to read the prize list of a workbook that also has a roster or results."""
    division: str | None = None
    """The division of the rows of a roster that name none."""
    divisions: Mapping[int, str] = {}
    """The answers to `WhichDivision` for single rows, by line. They go before `division`."""
    same: bool | None = None
    """The answer to every `SamePerson` of a roster."""
    same_people: Mapping[tuple[str, str], bool] = {}
    """The answers to single `SamePerson` questions, by the two names. They go before `same`."""

    def answer_for(self, line: int) -> RowAnswer | None:
        """Return the answer to `Resembles` for the row on this line."""
        return self.rows.get(line, self.resembling)


def resembles_a_table(message: str, club: ClubFile, event: Event) -> Resembles:
    """Return the question for a row that cannot correct its table, whose tournament is closed or not acted on."""
    number = tournaments.number_of(club.db, event.tournament.id)
    if not event.closed:
        return Resembles(message, Remedy("tournament-or-add", number))
    closed = _("The tournament {name} is closed.", name=event.settings.name)
    return Resembles(f"{message} {closed}", Remedy("reopen-or-add", number))


Storing = Callable[[ClubFile], Iterable[Notice]]
"""A file that has been read. The call stores it, and says what that did."""
