"""The club's ladder over a range of dates, with each member under one name."""

from collections.abc import Iterable, Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.club.notices import Notice
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _, ngettext
from scorekeeper.names import folded
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.tournament.attendances import Moment
from scorekeeper.tournament.meetings import EventResults, Meeting
from scorekeeper.tournament.members import Identities


class Period(Struct, frozen=True):
    """A range of days, both ends included. Either end may be open. Raises Illegal if it ends before it begins."""

    since: date | None = None
    until: date | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise Illegal(_("{since} is after {until}.", since=self.since, until=self.until))

    @property
    def is_limited(self) -> bool:
        """Whether the period has a first or a last day."""
        return bool(self.since or self.until)

    @property
    def end(self) -> Moment | None:
        """A moment that is later than every tournament that begins on or before the period's last day."""
        return Moment(self.until.isoformat(), "\uffff", "") if self.until else None

    def holds(self, day: str | None) -> bool:
        """Return whether a day is in the period. A day that is not known is only in a period without limits."""
        if day is None or not self.is_limited:
            return not self.is_limited
        return (self.since or date.min).isoformat() <= day <= (self.until or date.max).isoformat()

    @property
    def title(self) -> str:
        """The ladder's title, with the limits."""
        since = [_("from {day}", day=self.since)] if self.since else []
        until = [_("to {day}", day=self.until)] if self.until else []
        return " ".join([_("Club ladder"), *since, *until])


def under_members_names(meetings: Iterable[Meeting], identities: Identities) -> list[Meeting]:
    """Return the games under the members' names. Two who met keep their own, even if a laptop has merged them."""
    if not identities.merges:
        return list(meetings)
    renamed = []
    for meeting in meetings:
        names = [identities.name(name) for name in meeting.names]
        are_distinct = len(set(map(folded, names))) == len(names)
        renamed.append(replace(meeting, names=names) if are_distinct else meeting)
    return renamed


def can_be_summed(tournament: EventResults, period: Period, identities: Identities) -> bool:
    """Whether a tournament's cached sums are right for a period: all its games are in it, and its players differ."""
    names = tournament.names.values()
    are_distinct = not identities.merges or len(set(map(identities.key, names))) == len(names)
    return are_distinct and all(period.holds(round_.date) for round_ in tournament.rounds.values())


def ladder_notices(season: ReportData) -> Iterator[Notice]:
    """Yield a notice if the ladder leaves games out, and one if it may count games twice."""
    if season.undated:
        yield Notice(
            "not-carried", _("Games that are left out because they have no date: {count}.", count=season.undated)
        )
    for remark in season.remarks:
        yield Notice("not-carried", remark)
    if season.doubts:
        message = ngettext("{count} game may count twice.", "{count} games may count twice.", season.doubts)
        yield Notice("finding", message, Remedy("answer-duplicates"))
