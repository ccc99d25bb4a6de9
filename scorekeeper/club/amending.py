"""Changing the tournament that a club acts on: looking at it as it stands, and storing what was decided."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.store import tournaments
from scorekeeper.tournament.entries import Entry
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.history import in_words


def current_event(club: Club) -> Event:
    """The tournament that the club acts on. Raises ScorekeeperError if there is none."""
    return tournaments.load_event(club.db, club.tournament or 0)


@contextmanager
def amending(club: Club) -> Iterator[Event]:
    """The tournament, held still so that two directors cannot work from the same state."""
    # With no tournament there is nothing to hold, and writing would create the file.
    with club.db.writing() if club.tournament else nullcontext():
        yield current_event(club)


def enter(club: Club, event: Event, entries: Sequence[Entry]) -> None:
    """Store entries. Raises Illegal if they do not fit, and Behind if the tournament has moved on since `event`."""
    tournaments.extend_tournament(club.db, event.tournament, entries)


def amend(club: Club, decide: Callable[[Event], Sequence[Entry]]) -> list[Notice]:
    """Store the entries that `decide` makes of the tournament as it stands, and give them in words."""
    with amending(club) as event:
        entries = decide(event)
        enter(club, event, entries)
    lines = list(in_words(event.tournament.plus(*entries)))
    return [Notice("stored", line) for line in lines[len(event.tournament.log) :]]
