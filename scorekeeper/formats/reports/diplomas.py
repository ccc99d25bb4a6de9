"""A diploma for each winner of a prize."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from scorekeeper.formats.reports.divisions import Division, divisions_of
from scorekeeper.formats.reports.lists import Season, season_prizes
from scorekeeper.formats.reports.protocol import days_played
from scorekeeper.formats.reports.records import figure
from scorekeeper.language import _
from scorekeeper.tournament.prizes import Prize

# Their title says it all. A feat needs its figure.
_WON_BY_RANK = ("place", "team", "class")


class Diploma(Struct, frozen=True):
    """`detail` is what won the prize. `event` names the division too. A venue or days that are not known are None."""

    name: str
    prize: str
    detail: str
    event: str
    stage: str
    is_final: bool
    venue: str | None
    days: str | None


def diplomas(season: Season, only: str | None = None) -> list[Diploma]:
    """For all the prizes of a tournament, or `only` for those of one division. One without a result has none."""
    divisions = {division.name: division for division in divisions_of(season)}
    begun = [name for name, each in divisions.items() if any(standing.games for standing in each.season.standings)]
    won = [*_places(list(divisions.values())), *season_prizes(season)]
    found = []
    for name in begun:
        if only in (None, name):
            division = divisions[name]
            found += [_diploma(prize, division, division.title) for own, prize in won if own == name]
    if begun and only is None:
        # A prize across divisions is settled only when the last of them has finished.
        last = max(divisions.values(), key=lambda division: (not division.is_final, division.round))
        found += [_diploma(prize, last, season.title) for own, prize in won if own is None]
    return found


def _places(divisions: Sequence[Division]) -> Iterator[tuple[str, Prize]]:
    for division in divisions:
        for standing in division.season.standings:
            if standing.rank <= division.event.prize_places(division.name):
                yield division.name, Prize("place", _("Place {place}", place=standing.rank), standing.name, 0)


def _diploma(prize: Prize, division: Division, event: str) -> Diploma:
    detail = prize.detail
    if prize.key not in _WON_BY_RANK:
        detail = figure(prize.figure) + (f" ({detail})" if detail else "")
    in_words = {
        _("Place {place}", place=place): words
        for place, words in enumerate([_("First place"), _("Second place"), _("Third place")], 1)
    }
    title, venue = in_words.get(prize.title, prize.title), division.event.settings.location
    return Diploma(prize.name, title, detail, event, division.stage, division.is_final, venue, days_played(division))
