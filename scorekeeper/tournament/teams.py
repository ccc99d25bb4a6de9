"""The standings of teams."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from scorekeeper.names import team_key
from scorekeeper.tournament.entries import TieBreak
from scorekeeper.tournament.outcomes import Outcome, outcomes
from scorekeeper.tournament.standings import Standing, numbered, ranked, tally
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.team_matches import team_matches, teams_of

# The other tie-breaks depend on whom one player has met.
_ADDING_UP = ("wins", "place-points", "spread", "points")


def team_spellings(event: Event) -> dict[str, str]:
    """Return each team's name as its first player spelt it, by `team_key`."""
    return {team_key(player.team): player.team for player in reversed(event.players.values()) if player.team}


def team_standings(event: Event, players: Sequence[Standing]) -> list[Standing]:
    """A row for each team of these players, with the outcomes of those who count for it.

    Teams are ranked division by division, unless one has players in several. Then all are ranked together, and have
    no division. Where teams play matches, they are ranked by those.
    """
    if event.settings.team_matches:
        last = last_round_of(players)
        divisions = dict.fromkeys(row.division for row in players if row.division)
        return [row for division in divisions for row in match_standings(event, division, last)]
    teams: dict[str, list[Standing]] = defaultdict(list)
    for row in players:
        if team := event.players[row.player].team:
            teams[team_key(team)].append(row)
    spellings = team_spellings(event)
    across_divisions = any(len({row.division for row in own}) > 1 for own in teams.values())
    order = _order(event)
    by_division: dict[str | None, list[Standing]] = defaultdict(list)
    for number, (team, own) in enumerate(teams.items()):
        best = ranked([replace(row) for row in own], order)[: event.settings.team_best]
        division = None if across_divisions else own[0].division
        counted = [outcome for row in best for outcome in row.outcomes]
        by_division[division].append(tally(number, spellings[team], division, counted))
    return [row for rows in by_division.values() for row in ranked(rows, order)]


def last_round_of(players: Sequence[Standing]) -> int:
    """The last round that counts in these standings."""
    return max((outcome.round for row in players for outcome in row.outcomes), default=0)


def match_standings(event: Event, division: str, last_round: int) -> list[Standing]:
    """A division's teams after a round, by match points, games won and spread. A row's `player` is its number."""
    teams = teams_of(event, division)
    own: list[list[Outcome]] = [[] for _team in teams]
    points = [0] * len(teams)
    last_round = min(last_round, event.rounds_begun_in(division))
    for match in team_matches(event, division):
        for side, team in enumerate(match.teams if match.round <= last_round else ()):
            own[team.number] += match.outcomes(side)
            points[team.number] += match.match_points(side)
    team_of = {player: team.number for team in teams for player in team.players}
    for penalty in outcomes(event, last_round) if event.penalties else ():
        if penalty.kind == "penalty" and penalty.player in team_of:
            own[team_of[penalty.player]].append(penalty)
    rows = [
        replace(tally(team.number, team.name, division, own[team.number]), match_points=points[team.number])
        for team in teams
        if own[team.number] or event.active.keys() & team.players
    ]

    def key(row: Standing) -> tuple[float, ...]:
        return -points[row.player], -row.wins, -row.spread

    return numbered(list(equals) for _key, equals in groupby(sorted(rows, key=key), key=key))


def _order(event: Event) -> Sequence[TieBreak]:
    return [tie_break for tie_break in event.settings.tie_breaks if tie_break in _ADDING_UP] or ("wins", "spread")
