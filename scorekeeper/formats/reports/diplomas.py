"""A diploma for each winner of a prize."""

from collections.abc import Iterator

from msgspec import Struct

from scorekeeper.formats.reports.divisions import Division, divisions_of
from scorekeeper.formats.reports.lists import Season, season_prizes
from scorekeeper.formats.reports.protocol import days_played
from scorekeeper.formats.reports.records import figure
from scorekeeper.language import _


class Diploma(Struct, frozen=True):
    """`feat` is the figure that won a side prize, with its word or opponent."""

    division: Division
    name: str
    prize: str
    feat: str = ""

    @property
    def days(self) -> str | None:
        """When it was won. None if that is not known."""
        return days_played(self.division)


def diplomas(season: Season) -> list[Diploma]:
    """Division by division, for those that have a result."""
    found = []
    for division in divisions_of(season):
        if any(standing.games for standing in division.season.standings):
            found += [*_places(division), *_prizes(division)]
    return found


def _places(division: Division) -> Iterator[Diploma]:
    titles = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    for standing in division.season.standings:
        if standing.rank <= division.event.prize_places(division.name):
            yield Diploma(division, standing.name, titles.get(standing.rank, _("Place {place}", place=standing.rank)))


def _prizes(division: Division) -> Iterator[Diploma]:
    for _division, prize in season_prizes(division.season):
        feat = figure(prize.figure) + (f" ({prize.detail})" if prize.detail else "")
        yield Diploma(division, prize.name, prize.title, feat)
