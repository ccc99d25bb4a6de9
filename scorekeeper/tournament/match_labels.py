"""The words that say which match a table belongs to, for the pairings and the slips."""

from collections.abc import Sequence

from scorekeeper.language import _
from scorekeeper.tournament.stages import match_title, play_off_stage
from scorekeeper.tournament.state import Event, Table
from scorekeeper.tournament.team_matches import team_matches


def match_labels(event: Event, tables: Sequence[Table]) -> dict[int, str]:
    """The label of each table of one round that needs one, by the table's `id`.

    A board of a team match has one, and so have a final and the match for third place beside it.
    """
    labels = {}
    for division, round_ in {(table.division, table.round) for table in tables}:
        for team_match in team_matches(event, division, round_):
            teams = " – ".join(team.name for team in team_match.teams)
            for board in team_match.boards:
                labels[id(board.table)] = _("{teams}, board {number}", teams=teams, number=board.number)
        if (bracket := event.bracket(division)) and len(bracket.stages[-1]) > 1:
            for table in play_off_stage(tables).tables:
                if (match := bracket.match_of(table.players)) and match.stage == bracket.stage_count - 1:
                    labels[id(table)] = match_title(bracket, match)
    return labels
