"""The standings of teams."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.names import team_key
from scorekeeper.tournament.entries import TieBreak
from scorekeeper.tournament.standings import Standing, ranked, tally
from scorekeeper.tournament.state import Event

# The other tie-breaks depend on whom one player has met.
_ADDING_UP = ("wins", "place-points", "spread", "points")


def team_spellings(event: Event) -> dict[str, str]:
    """Return each team's name as its first player spelt it, by `team_key`."""
    return {team_key(player.team): player.team for player in reversed(event.players.values()) if player.team}


def team_standings(event: Event, players: Sequence[Standing]) -> list[Standing]:
    """A row for each team of these players, with the outcomes of those who count for it.

    Teams are ranked division by division, unless one has players in several. Then all are ranked together, and have
    no division.
    """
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


def _order(event: Event) -> Sequence[TieBreak]:
    return [tie_break for tie_break in event.settings.tie_breaks if tie_break in _ADDING_UP] or ("wins", "spread")
