"""Team matches as people read them: a card for each match, and a row for each board."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.reports.columns import columns_of
from scorekeeper.reports.result_reports import Cells, Report, without_empty_columns
from scorekeeper.reports.round_records import figure
from scorekeeper.tournament.standings import exact
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.team_matches import Board, TeamMatch, team_matches


class BoardView(Struct):
    """One board of a match. Its lists follow the order of the match's teams.

    A missing player is null, and so is the score of a game that was not played. `wins` is null while the game is out.
    """

    board: int
    table: int | None
    players: list[str | None]
    starts: str | None
    scores: list[int | None]
    wins: list[float] | None


class MatchCard(Struct):
    """One match, or with one team a bye. `match_points` is null until all its boards are in."""

    round: int
    division: str
    teams: list[str]
    games_won: list[float]
    match_points: list[int] | None
    boards: list[BoardView]

    @property
    def title(self) -> str:
        """The names of the teams, or of the one that has the bye."""
        return " – ".join(self.teams) if self.teams[1:] else f"{self.teams[0]}: {_('bye')}"

    @property
    def score(self) -> str:
        """The games won so far, such as 2 : 1. It is empty before the first result, and for a bye."""
        return " : ".join(map(figure, self.games_won)) if self.teams[1:] and any(self.games_won) else ""


def match_cards(event: Event, divisions: Sequence[str], round_: int | None = None) -> list[MatchCard]:
    """The matches of these divisions, in one round or in all."""
    return [_card(event, match) for name in divisions for match in team_matches(event, name, round_)]


def _card(event: Event, match: TeamMatch) -> MatchCard:
    sides = range(len(match.teams))
    return MatchCard(
        match.round,
        match.division,
        [team.name for team in match.teams],
        [exact(match.games_won(side)) for side in sides],
        None if match.is_out else [match.match_points(side) for side in sides],
        [_board_view(event, board, len(sides)) for board in match.boards],
    )


def _board_view(event: Event, board: Board, sides: int) -> BoardView:
    table, players = board.table, board.players[:sides]
    scores = (table.scores or {}) if table else {}
    return BoardView(
        board.number,
        table.number if table else None,
        [None if player is None else event.players[player].name for player in players],
        event.players[table.players[0]].name if table and table.starter_known else None,
        [None if player is None else scores.get(player) for player in players],
        [exact(outcome.wins) for outcome in board.outcomes] or None,
    )


def score_cells(board: BoardView) -> list[int | str | None]:
    """The scores of a board. A board that was not played has + for the winner and – for a forfeit."""
    if board.wins is None or None not in board.scores:
        return [*board.scores]
    return ["+" if wins else "–" for wins in board.wins]


def marked_players(board: BoardView) -> list[str]:
    """The names at a board, with a star for the player who starts."""
    return [f"{name}*" if name and name == board.starts else name or "" for name in board.players]


def matches_report(event: Event) -> Report:
    """A row for each match. It has no rows unless teams play matches."""
    columns = columns_of("round", "division")
    for side in (1, 2):
        columns |= {f"team_{side}": _("Team"), f"wins_{side}": _("Wins"), f"points_{side}": _("Match points")}
    rows: list[Cells] = []
    for card in match_cards(event, event.divisions):
        points: Cells = [None, None] if card.match_points is None else card.match_points
        sides: list[Cells] = list(zip(card.teams, card.games_won, points))
        one, other, *_unused = [*sides, [_("bye"), None, None]]
        rows.append([card.round, card.division, *one, *other])
    return without_empty_columns(_("Matches"), columns, rows)
