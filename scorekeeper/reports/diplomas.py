"""A diploma for each winner of a prize, and a certificate for each player who took part."""

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.names import team_key
from scorekeeper.reports.divisions import Division, divisions_of
from scorekeeper.reports.prize_reports import feat_in_words
from scorekeeper.reports.protocol import days_played
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.reports.round_records import figure
from scorekeeper.reports.surnames import by_surname
from scorekeeper.tournament.prizes import Prize, all_prizes
from scorekeeper.tournament.season import MEASURES
from scorekeeper.tournament.teams import team_spellings


class Diploma(Struct, frozen=True):
    """`detail` is what won the prize. `event` names the division too. A venue or days that are not known are None."""

    name: str
    affiliation: str
    """The winner's team, such as a pupil's school, and their club. It is empty if they have neither."""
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
    won = _honours(season)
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


def _honours(season: ReportData) -> list[tuple[str | None, Prize]]:
    """Return the prizes that get a diploma. A place goes to the player who ended in it, whoever took its money."""
    usual = all_prizes(season.event, season.standings, [], [])
    places = [(division, prize) for division, prize in usual if prize.key == "place"]
    placed = {prize.name for _division, prize in places}
    won = season.prizes
    return places + [(division, prize) for division, prize in won if prize.key != "place" or prize.name not in placed]


def season_diplomas(season: ReportData) -> list[Diploma]:
    """Return the diplomas of the ladder: for its champion, the next places and the feats."""
    found = []
    for _division, prize in season.prizes:
        title = prize.title if prize.place == 1 else _title(prize)
        detail = f"{_(MEASURES[season.order.by])}: {figure(prize.figure or 0)}" if prize.place else feat_in_words(prize)
        found.append(Diploma(prize.name, "", title, detail, season.title, season.subtitle, True, None, None))
    return found


def certificates(season: ReportData, only: str | None = None) -> list[Diploma]:
    """A certificate for each player who has played a game, in all divisions or `only` in one, by surname."""
    found = []
    for division in divisions_of(season):
        if only in (None, division.name):
            for listed in by_surname(row.name for row in division.season.standings if row.games):
                affiliation = _affiliation(division, listed.name)
                found.append(_paper(listed.name, affiliation, _("For taking part"), "", division, division.title))
    return found


def _diploma(prize: Prize, division: Division, event: str) -> Diploma:
    if prize.key == "team":
        return _paper(prize.name, "", _title(prize), _team_members(division, prize.name), division, event)
    # The title of a place says it all. A feat needs its figure.
    detail = feat_in_words(prize) if prize.place is None else ""
    return _paper(prize.name, _affiliation(division, prize.name), _title(prize), detail, division, event)


def _paper(name: str, affiliation: str, prize: str, detail: str, division: Division, event: str) -> Diploma:
    venue, days = division.event.settings.location, days_played(division)
    return Diploma(name, affiliation, prize, detail, event, division.progress, division.is_over, venue, days)


def _affiliation(division: Division, name: str) -> str:
    player = division.event.players[division.event.find(name)]
    spellings = team_spellings(division.event)
    distinct = {team_key(each): spellings.get(team_key(each), each) for each in (player.team, player.club) if each}
    return " · ".join(distinct.values())


def _team_members(division: Division, team: str) -> str:
    """The names of a team's players who have played a game, in any division."""
    played = {row.player for row in division.season.whole_field if row.games}
    players = [player for number, player in division.event.players.items() if number in played]
    return "; ".join(player.name for player in players if team_key(player.team or "") == team_key(team))


def _title(prize: Prize) -> str:
    """The prize as a diploma names it. The first three places are spelt out."""
    if prize.passed_down:
        # "Third place" would be untrue of a player who ended fourth.
        return _("Prize in class {name}", name=prize.prize_class) if prize.prize_class else _("Prize winner")
    in_words: dict[tuple[str, int | None], str] = {
        ("place", 1): _("First place"),
        ("place", 2): _("Second place"),
        ("place", 3): _("Third place"),
        ("team", 1): _("First place among the teams"),
        ("team", 2): _("Second place among the teams"),
        ("team", 3): _("Third place among the teams"),
    }
    return in_words.get((prize.key, prize.place), prize.title)
