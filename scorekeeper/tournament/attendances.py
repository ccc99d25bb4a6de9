"""What a tournament says about the people who came to it, for the next one to go on from."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.tournament.ratings import new_ratings
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.versions import Claim, claim


class Attendance(Struct, frozen=True, array_like=True, gc=False):
    """One person at one tournament. `rating` and `career_games` are what they came with."""

    name: str
    club: str | None
    member_id: str | None
    rating: int | None
    new_rating: int | None
    career_games: int | None
    games: int
    rating_is_estimate: bool
    came: bool
    """False for somebody who was on the roster and did not come."""


class Moment(NamedTuple):
    """A key that sorts tournaments as they were played, alike on every laptop. Without a date, `day` is empty."""

    day: str
    entered: str
    family: str


class Attended(Struct, frozen=True):
    """A tournament's people. Of the versions of one tournament, the one with the greatest `claim` counts."""

    moment: Moment
    claim: Claim
    people: list[Attendance]
    name: str
    points: int
    """The sum of all scores. Two tournaments of one day with the same people and sum are one that was typed twice."""


def attended(event: Event) -> Attended:
    """Return everybody on the roster, with the rating that they have reached so far."""
    reached, no_shows = new_ratings(event), event.no_shows
    games = Counter(number for table in event.tables for number in table.scores or ())
    people = [
        Attendance(
            player.name,
            player.club,
            player.member_id,
            player.rating,
            reached.get(number),
            player.career_games,
            games[number],
            player.rating_is_estimate,
            number not in no_shows,
        )
        for number, player in event.players.items()
    ]
    points = sum(score for table in event.tables for score in (table.scores or {}).values())
    return Attended(moment_of(event), claim(event), people, event.settings.name, points)


def moment_of(event: Event) -> Moment:
    """Return a tournament's first day, and the time at which its log began."""
    return Moment(event.round_date(1) or "", event.tournament.log[0].at or "", event.tournament.family)
