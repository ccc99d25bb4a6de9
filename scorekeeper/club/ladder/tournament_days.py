"""On which days a tournament was played, to tell its games from casual ones between the same players."""

from collections import Counter
from datetime import date, timedelta
from math import ceil

from msgspec.structs import replace

from scorekeeper.tournament.entries import Settings
from scorekeeper.tournament.state import Event

_FEWEST_ROUNDS_A_DAY = 3


def day_of(moment: str | None) -> date | None:
    """The day of a stored date or time, where it was stored."""
    return date.fromisoformat(moment[:10]) if moment else None


def is_scheduled(event: Event, day: date) -> bool:
    """Whether a day is one that the tournament's rounds need, from their dates on."""
    rounds_from = Counter(event.round_date(round_) for round_ in range(1, event.settings.rounds + 1))
    for start, rounds in rounds_from.items():
        length = timedelta(days=ceil(rounds / _FEWEST_ROUNDS_A_DAY))
        if (first := day_of(start)) and timedelta(0) <= day - first < length:
            return True
    return False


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


def with_round_date(settings: Settings, round_: int, day: date) -> Settings:
    """The settings in which a round is played on this day."""
    return replace(settings, round_dates=settings.round_dates | {round_: day.isoformat()[:10]})


def begins_a_new_day(event: Event, round_: int, today: date) -> bool:
    """Whether a round that is paired today should be dated today.

    That is so if the event is run as it is played: the round before was paired by its own date, and not typed up later.
    """
    so_far = day_of(event.round_date(round_))
    if so_far is None or today <= so_far or round_ in event.settings.round_dates or event.in_round(round_):
        return False
    if any(later > round_ and day < today.isoformat() for later, day in event.settings.round_dates.items()):
        return False
    paired_on = [day for table in event.in_round(round_ - 1) if (day := day_of(table.paired_at))]
    return bool(paired_on) and min(paired_on) <= so_far
