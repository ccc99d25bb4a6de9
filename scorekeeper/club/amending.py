"""Changing the tournament that a club acts on: looking at it as it stands, and storing what was decided."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.store import tournaments
from scorekeeper.tournament.entries import Choose, Close, Entry, Tournament
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.history import last_step_in_words


def current_event(club: Club) -> Event:
    """The tournament that the club acts on. Raises ScorekeeperError if there is none."""
    return tournaments.load_event(club.db, club.tournament or 0)


@contextmanager
def amending(club: Club) -> Iterator[Event]:
    """The tournament, held still so that two directors cannot work from the same state."""
    # With no tournament there is nothing to hold, and writing would create the file.
    with club.db.writing() if club.tournament else nullcontext():
        yield current_event(club)


def refuse_if_closed(club: Club, event: Event) -> None:
    """Raises Illegal for a closed tournament."""
    if event.closed:
        remedy = Remedy("reopen-tournament", tournaments.number_of(club.db, event.tournament.id))
        raise Illegal(_("The tournament {name} is closed.", name=event.settings.name), remedy)


def enter(club: Club, event: Event, entries: Sequence[Entry]) -> Tournament:
    """Store entries as one step, and give the tournament with them. `event` may have had them applied already.

    Raises Illegal if they do not fit or it is closed, and Behind if the stored tournament has moved on.
    """
    if not all(isinstance(entry, Close | Choose) for entry in entries):
        refuse_if_closed(club, event)
    return tournaments.extend_tournament(club.db, event, entries)


def amend(club: Club, decide: Callable[[Event], Sequence[Entry]]) -> list[Notice]:
    """Store the entries that `decide` makes of the tournament as it stands, and give them in words."""
    with amending(club) as event:
        tournament = enter(club, event, decide(event))
    return [Notice("stored", line) for line in last_step_in_words(tournament)]
