"""The reports of results that the workbook, CSV, the page and the terminal all show."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.language import _, as_text
from scorekeeper.names import find_name
from scorekeeper.reports.columns import Columns, columns_of
from scorekeeper.reports.json_views import PairingView, StandingView, pairing_view, standing_views
from scorekeeper.tournament.club_entries import LadderOrder
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.meetings import Meeting
from scorekeeper.tournament.outcomes import UNPLAYED, Outcome
from scorekeeper.tournament.payout import Payout, payout
from scorekeeper.tournament.prizes import Feats, Prize
from scorekeeper.tournament.roster import status_of
from scorekeeper.tournament.season import order_in_words, season_places
from scorekeeper.tournament.standings import (
    Standing,
    counts_place_points,
    exact,
    head_to_head,
    place_points,
    wins_against,
)
from scorekeeper.tournament.state import Event, Table
from scorekeeper.tournament.teams import team_standings

Cell = str | float | Decimal | date | None
Cells = Sequence[Cell]

_MOST_IN_A_GRID = 100
_MOST_AT_A_TABLE = 4


class Report(Struct, frozen=True):
    """Rows under a title and column headings. The rows may be an iterator, which can be read only once.

    `differ` has the keys of two columns. A row is highlighted where both are filled and they are not equal.
    """

    title: str
    columns: Columns
    rows: Iterable[Cells]
    differ: tuple[str, str] | None = None

    @property
    def headings(self) -> list[str]:
        """The translated heading of each column."""
        return list(self.columns.values())

    def index_of(self, key: str) -> int:
        """The position of a column in each row."""
        return list(self.columns).index(key)

    def without(self, *keys: str) -> "Report":
        """A copy of the report without these columns, and with no highlighting."""
        columns = {key: heading for key, heading in self.columns.items() if key not in keys}
        kept = list(map(self.index_of, columns))
        return Report(self.title, columns, [[row[index] for index in kept] for row in self.rows])


class ReportData(Struct, frozen=True):
    """What is being reported: one tournament, or with no `event` everything in the file."""

    title: str
    event: Event | None
    standings: Sequence[Standing]
    new_ratings: Mapping[int, int]
    meetings: Sequence[Meeting]
    feats: Sequence[Feats]
    ratings: Mapping[int, int] = {}
    """The rating that each member has reached on the ladder."""
    attendance: Mapping[int, int] = {}
    """The number of days on which each member played, on the ladder."""
    undated: int = 0
    """How many finished games a range of dates leaves out because their day is not known."""
    doubts: int = 0
    """How many pairs of games on the ladder may each be one game."""
    whole_field: Sequence[Standing] = ()
    """The standings of all divisions, when only one is reported. A team may have players in several."""
    order: LadderOrder = LadderOrder()
    figures: Mapping[int, float] = {}
    """The figure by which each member is ranked on the ladder."""
    remarks: Sequence[str] = ()
    """Sentences on what the ladder's order leaves out."""
    feat_standings: Sequence[Standing] = ()
    """The ladder over a part of its games that holds every feat. Years of other games need not be read for those."""

    @property
    def subtitle(self) -> str:
        """The ladder's order in words. It is empty for the usual order, and for a tournament."""
        return "" if self.order == LadderOrder() else order_in_words(self.order)

    @property
    def views(self) -> list[StandingView]:
        """The standings as they are printed."""
        views = standing_views(self.standings, self.event, self.new_ratings)
        for row, view in zip(self.standings, views) if self.event is None else ():
            view.rating, view.attendance = self.ratings.get(row.player), self.attendance.get(row.player)
            if self.order.by == "events" and row.player in self.figures:
                view.season_points = exact(self.figures[row.player], 2)
        return views

    @property
    def teams(self) -> list[Standing]:
        """The standings of the teams, if there are any. Those that are ranked across divisions are in each."""
        if self.event is None:
            return []
        shown = {None, *(row.division for row in self.standings)}
        teams = team_standings(self.event, self.whole_field or self.standings)
        return [team for team in teams if team.division in shown]

    @property
    def team_views(self) -> list[StandingView]:
        """The standings of the teams as they are printed."""
        return standing_views(self.teams, None, {})

    @property
    def prizes(self) -> list[tuple[str | None, Prize]]:
        """Return the prizes that are won so far, each with its division."""
        return self.payout.won

    @property
    def payout(self) -> Payout:
        """The prizes that are won so far with their amounts, and the listed prizes that have no winner."""
        rows = self.standings if self.event else self.feat_standings
        paid = payout(self.event, rows, self.teams, self.feats, self.whole_field)
        places = [] if self.event else season_places(self.standings, self.figures)
        return replace(paid, won=[*((None, prize) for prize in places), *paid.won])

    def of_division(self, name: str) -> "ReportData":
        """The data of one division alone. Raises Unreadable for an unknown division, and Illegal on a ladder."""
        if self.event is None:
            raise Illegal(_("The ladder has no divisions."))
        divisions = self.event.divisions
        division = name if name in divisions else divisions[find_name(name, divisions)]
        standings = [row for row in self.standings if row.division == division]
        return replace(
            self,
            event=self.event.of_divisions([division]),
            standings=standings,
            meetings=[meeting for meeting in self.meetings if meeting.division == division],
            whole_field=self.whole_field or self.standings,
        )


def without_empty_columns(title: str, columns: Columns, rows: Sequence[Cells], keep: Sequence[str] = ()) -> Report:
    """A report of these rows, less the columns that hold nothing and are not to be kept."""
    empty = []
    for column, cells in zip(columns, zip(*rows)):
        if column not in keep and all(cell is None for cell in cells):
            empty.append(column)
    return Report(title, columns, rows).without(*empty)


def _padded(cells: Cells, length: int) -> list[Cell]:
    return [*cells, *[None] * (length - len(cells))]


def redundant_columns(event: Event | None) -> list[str]:
    """The column that a screen has no room for when it says the same in every row."""
    return [] if event and len(event.divisions) > 1 else ["division"]


def standings_report(season: ReportData) -> Report:
    """A row for each player, in rank order within each division."""
    event = season.event
    columns = _record_columns() | columns_of("attendance", "win_share", "season_points", "rating", "new_rating")
    columns |= columns_of("club", "team", "class", "note")
    rows: list[Cells] = []
    for standing, view in zip(season.standings, season.views):
        percent = None if event or view.win_share is None else exact(100 * view.win_share, 1)
        season_points = view.season_points and exact(view.season_points, 1)
        row = [*_record_cells(view), view.attendance, percent, season_points, view.rating, view.new_rating]
        row.append(event.players[standing.player].club if event else None)
        rows.append([*row, view.team, view.prize_class, status_of(event, standing.player) if event else None])
    return without_empty_columns(_("Standings"), columns, rows, ["rank"]).without(
        "match_points", *_other_measure(event, season.standings)
    )


def teams_report(season: ReportData) -> Report:
    """A row for each team. It has no rows if there are no teams."""
    rows = [_record_cells(view) for view in season.team_views]
    columns = _record_columns() | {"name": _("Team")}
    return without_empty_columns(_("Teams"), columns, rows).without(*_other_measure(season.event, season.teams))


def _record_columns() -> Columns:
    columns = columns_of("division", "rank", "name", "match_points", "place_points", "wins", "losses", "spread")
    return columns | columns_of("points", "games", "average")


def _record_cells(view: StandingView) -> list[Cell]:
    row: list[Cell] = [view.division, view.rank, view.name, view.match_points, exact(view.place_points, 2)]
    row += [exact(view.wins, 2), exact(view.losses, 2), exact(view.spread, 1)]
    return [*row, view.points, view.games, view.average]


def _other_measure(event: Event | None, standings: Sequence[Standing]) -> list[str]:
    """The columns to leave out: place points, or else wins and losses, unless the order needs them to be understood."""
    if event is None or not counts_place_points(event):
        return ["place_points"]
    if event.settings.tie_breaks[:1] == ("wins",) and any(map(_is_ahead_by_wins_alone, pairwise(standings))):
        return []
    return ["wins", "losses"]


def _is_ahead_by_wins_alone(neighbours: tuple[Standing, Standing]) -> bool:
    """Whether a player is ahead on wins but not on place points, as can happen after a missed round."""
    upper, lower = neighbours
    is_ahead = upper.division == lower.division and (upper.wins, -upper.losses) > (lower.wins, -lower.losses)
    return is_ahead and upper.place_points <= lower.place_points


def crosstable_report(season: ReportData) -> Report:
    """The crosstable: round by round for a tournament, and everybody's wins against everybody for a club."""
    if season.event is None:
        return _wins_against_each_other(season.standings[:_MOST_IN_A_GRID])
    return _round_by_round(season.event, season.standings)


def _wins_against_each_other(standings: Sequence[Standing]) -> Report:
    rows: list[Cells] = []
    for standing in standings:
        wins = {opponent: exact(sum(wins_against(standing, opponent))) for opponent in head_to_head(standing)}
        rows.append([standing.name, *(wins.get(other.player) for other in standings)])
    opponents = {f"opponent_{standing.player}": standing.name for standing in standings}
    return Report(_("Crosstable"), columns_of("wins_against") | opponents, rows)


def _round_by_round(event: Event, standings: Sequence[Standing]) -> Report:
    rounds, by_places = range(1, event.rounds_begun + 1), counts_place_points(event)
    columns = columns_of("number", "division", "name", "place_points" if by_places else "wins", "spread")
    columns |= {f"round_{round_}": _("Round {round}", round=round_) for round_ in rounds}
    if not rounds:
        return Report(_("Crosstable"), columns, [])
    row_numbers = {standing.player: number for number, standing in enumerate(standings, 1)}
    rows: list[Cells] = []
    for standing in standings:
        by_round = {outcome.round: outcome for outcome in standing.outcomes if outcome.kind != "penalty"}
        row: list[Cell] = [row_numbers[standing.player], standing.division, standing.name]
        row += [exact(standing.place_points if by_places else standing.wins, 2), exact(standing.spread, 1)]
        row += [_in_brief(by_round[round_], row_numbers) if round_ in by_round else None for round_ in rounds]
        rows.append(row)
    return Report(_("Crosstable"), columns, rows)


def _in_brief(outcome: Outcome, row_numbers: Mapping[int, int]) -> str:
    """One outcome as short text, such as `W 412–377 v 3`, where 3 is the opponent's row."""
    if outcome.kind != "game":
        return _(UNPLAYED[outcome.kind])
    scores = "–".join(map(str, [outcome.points, *(score for _player, score in outcome.against)]))
    opponents = ", ".join(str(row_numbers[player]) for player, _score in outcome.against)
    return _("{result} {scores} v {opponents}", result=result_mark(outcome), scores=scores, opponents=opponents)


def result_mark(outcome: Outcome) -> str:
    """A letter for the result of a game of two. At a larger table, the place points."""
    if len(outcome.against) != 1:
        return as_text(exact(place_points(outcome), 2))
    # One letter each for a win, a loss and a tie.
    win, loss, tie = _("W L T").split()
    return {1: win, 0: loss, 0.5: tie}[outcome.wins]


def pairings_report(event: Event, rounds: Iterable[int]) -> Report:
    """The pairings of these rounds: a row for each table, and then for each player without a game."""
    rows: list[Cells] = []
    for round_ in rounds:
        view = pairing_view(event, round_)
        for table in view.tables:
            names = [marked_name(name, view) for name in table.players]
            rows.append([round_, table.table, table.division, *_padded(names, _MOST_AT_A_TABLE), table.match])
        for name, division, note in without_a_game(event, view):
            rows.append([round_, None, division, *_padded([name], _MOST_AT_A_TABLE), note])
    columns = columns_of("round", "table", "division", "starts", "second", "third", "fourth", "note")
    return without_empty_columns(_("Pairings"), columns, rows)


def without_a_game(event: Event, view: PairingView) -> list[tuple[str, str, str]]:
    """The name and division of each player without a game, and what they have instead."""
    found = []
    for name in [*view.byes, *view.resting]:
        number = event.find(name)
        note = instead_of_a_game(event.seats[view.round, number])
        found.append((marked_name(name, view), event.players[number].division, note))
    return found


def instead_of_a_game(seat: Table | Bye) -> str:
    """The word for a bye of any kind. Whoever is left alone at a table has a plain one."""
    if isinstance(seat, Table):
        return _(UNPLAYED["bye"])
    is_resting = seat.counts_as == "absent" and seat.by_pairing
    return _("no game") if is_resting else _(UNPLAYED[seat.counts_as])


def marked_name(name: str, view: PairingView) -> str:
    """A name in a round's pairings, which says so if the player has withdrawn since."""
    return f"{name} ({_('withdrawn')})" if name in view.withdrawn else name


def day(moment: str | None) -> date | None:
    """The date of a time in ISO form. Raises ValueError for other text."""
    return datetime.fromisoformat(moment).date() if moment else None


def without_a_prize(names: Sequence[str]) -> str:
    """The sentence that says why these players win no place and no class prize."""
    message = _("No place or class prize goes to players who have played no game or left early: {names}.")
    return message.format(names="; ".join(names))


def statistics_report(season: ReportData) -> Report:
    """A row for each winner of a prize."""
    columns = columns_of("division", "prize", "name", "figure", "details")
    rows = []
    for division, prize in season.prizes:
        rows.append([division, prize.title, prize.name, prize.figure, prize.detail or None])
    return without_empty_columns(_("Statistics"), columns, rows)
