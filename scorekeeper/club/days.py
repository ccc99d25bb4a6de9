"""On which days a tournament was played, to tell its games from casual ones between the same players."""

from datetime import date, timedelta
from math import ceil

from scorekeeper.tournament.hall import Event

_FEWEST_ROUNDS_A_DAY = 3


def day_of(moment: str | None) -> date | None:
    """The day of a stored date or time, where it was stored."""
    return date.fromisoformat(moment[:10]) if moment else None


def is_scheduled(event: Event, day: date) -> bool:
    """Whether a day is one that the tournament's rounds need, from its date on."""
    first = day_of(event.settings.date)
    length = timedelta(days=ceil(event.settings.rounds / _FEWEST_ROUNDS_A_DAY))
    return first is not None and timedelta(0) <= day - first < length


def is_during(event: Event, day: date) -> bool:
    """Whether a day `is_scheduled`, or is one on which a round was paired.

    A table that is still out may be played on any day after its pairing, as in a league.
    """
    if is_scheduled(event, day):
        return True
    for table in event.tables:
        paired = day_of(table.paired_at)
        if paired and (day == paired or (day > paired and table.is_out)):
            return True
    return False
