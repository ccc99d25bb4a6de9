"""The days on which a tournament was played, which tell its games from casual ones between the same players."""

from datetime import date
from math import ceil

from msgspec.structs import replace

from scorekeeper.tournament.entries import Settings
from scorekeeper.tournament.meetings import EventResults
from scorekeeper.tournament.state import Event

_FEWEST_ROUNDS_A_DAY = 3


def day_of(moment: str | None) -> date | None:
    """The day of a stored date or time, where it was stored."""
    return date.fromisoformat(moment[:10]) if moment else None


def is_scheduled(tournament: EventResults, day: date) -> bool:
    """Whether a day is one that the tournament's rounds need, from their dates on."""
    for start, rounds in tournament.schedule.items():
        if 0 <= (day - date.fromisoformat(start)).days < ceil(rounds / _FEWEST_ROUNDS_A_DAY):
            return True
    return False


def is_during(tournament: EventResults, day: date) -> bool:
    """Whether a day `is_scheduled`, or is one on which a round was paired.

    A table that is still out may be played on any day after its pairing, as in a league.
    """
    text = day.isoformat()
    for round_ in tournament.rounds.values():
        if text in round_.paired or (round_.is_out and round_.paired and text > round_.paired[0]):
            return True
    return is_scheduled(tournament, day)


def may_be_day_of(tournament: EventResults, round_: int, day: date) -> bool:
    """Whether a round's game may have been played on a day: during the tournament, or before its slip came in."""
    days = tournament.rounds[round_]
    was_out = bool(days.paired and days.entered and days.paired[0] <= day.isoformat() <= days.entered)
    return was_out or is_during(tournament, day)


def was_typed_up_later(tournament: EventResults, round_: int) -> bool:
    """Whether a round was paired only after the tournament's days, so that the day of its pairing is no day of play."""
    days = tournament.rounds[round_]
    is_after_its_date = bool(days.date and days.paired and days.paired[0] > days.date)
    return is_after_its_date and not is_scheduled(tournament, date.fromisoformat(days.paired[0]))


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
