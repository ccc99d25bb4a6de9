"""A diploma for each winner of a prize."""

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.reports.divisions import Division, divisions_of
from scorekeeper.reports.protocol import days_played
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.reports.round_records import figure
from scorekeeper.tournament.prizes import Prize

# Their detail names opponents, who must not be taken for fellow winners.
_AGAINST_SOMEBODY = ("high-game", "upset")


class Diploma(Struct, frozen=True):
    """`detail` is what won the prize. `event` names the division too. A venue or days that are not known are None."""

    name: str
    prize: str
    detail: str
    event: str
    progress: str
    is_over: bool
    venue: str | None
    days: str | None


def diplomas(season: ReportData, only: str | None = None) -> list[Diploma]:
    """The diplomas for all prizes of a tournament, or `only` of one division. A division without a result has none."""
    divisions = {division.name: division for division in divisions_of(season)}
    begun = [name for name, each in divisions.items() if any(standing.games for standing in each.season.standings)]
    won = season.prizes
    found = []
    for name in begun:
        if only in (None, name):
            division = divisions[name]
            found += [_diploma(prize, division, division.title) for own, prize in won if own == name]
    if begun and only is None:
        # A prize across divisions is settled only when the last of them has finished.
        last = max(divisions.values(), key=lambda division: (not division.is_over, division.round))
        found += [_diploma(prize, last, season.title) for own, prize in won if own is None]
    return found


def _diploma(prize: Prize, division: Division, event: str) -> Diploma:
    detail = prize.detail
    if prize.key == "team":
        players = division.event.players.values()
        detail = "; ".join(player.name for player in players if folded(player.team or "") == folded(prize.name))
    if prize.key in _AGAINST_SOMEBODY:
        detail = _("v {opponents}", opponents=detail)
    # The title of a place says it all. A feat needs its figure.
    if prize.place is None:
        feat = figure(prize.figure)
        if prize.key == "upset":
            feat = _("Rating gap: {gap}", gap=feat)
        detail = feat + (f" ({detail})" if detail else "")
    title, venue = _title(prize), division.event.settings.location
    return Diploma(prize.name, title, detail, event, division.progress, division.is_over, venue, days_played(division))


def _title(prize: Prize) -> str:
    """The prize as a diploma names it. The first three places are spelt out."""
    in_words: dict[tuple[str, int | None], str] = {
        ("place", 1): _("First place"),
        ("place", 2): _("Second place"),
        ("place", 3): _("Third place"),
        ("team", 1): _("First place among the teams"),
        ("team", 2): _("Second place among the teams"),
        ("team", 3): _("Third place among the teams"),
    }
    return in_words.get((prize.key, prize.place), prize.title)
