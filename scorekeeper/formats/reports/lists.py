"""The reports of results that the workbook, CSV, the page and the terminal all show."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from itertools import groupby

from msgspec import Struct

from scorekeeper.formats.views import pairing_view, standing_views
from scorekeeper.game.state import leaders
from scorekeeper.language import _
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.meetings import Meeting
from scorekeeper.tournament.outcomes import UNPLAYED, Outcome
from scorekeeper.tournament.prizes import Feats, Prize, prizes
from scorekeeper.tournament.standings import Standing, exact, head_to_head, wins_against

Cell = str | float | date | None
Cells = Sequence[Cell]

_MOST_IN_A_GRID = 100
_MOST_AT_A_TABLE = 4


class Report(Struct, frozen=True):
    """Rows under a title and column headings. The rows may be an iterator, which can be read only once.

    `differ` has the indexes of two columns. A row is highlighted where both are filled and they are not equal.
    """

    title: str
    columns: Sequence[str]
    rows: Iterable[Cells]
    differ: tuple[int, int] | None = None

    def without(self, *columns: str) -> "Report":
        """A copy without the columns of these headings, and with no highlighting."""
        kept = [index for index, column in enumerate(self.columns) if column not in columns]
        columns_kept = [self.columns[index] for index in kept]
        rows = [[row[index] for index in kept] for row in self.rows]
        return Report(self.title, columns_kept, rows)


class Season(Struct, frozen=True):
    """What is being reported: one tournament, or with no `event` everything in the file."""

    title: str
    event: Event | None
    standings: Sequence[Standing]
    new_ratings: Mapping[int, int]
    meetings: Sequence[Meeting]
    feats: Sequence[Feats]


def _without_empty_columns(
    title: str, columns: Sequence[str], rows: Sequence[Cells], keep: Sequence[str] = ()
) -> Report:
    empty = []
    for column, cells in zip(columns, zip(*rows)):
        if column not in keep and all(cell is None for cell in cells):
            empty.append(column)
    return Report(title, columns, rows).without(*empty)


def _padded(cells: Cells, length: int) -> list[Cell]:
    return [*cells, *[None] * (length - len(cells))]


def needless(event: Event | None) -> list[str]:
    """The column that a screen has no room for when it says the same in every row."""
    return [] if event and len(event.divisions) > 1 else [_("Division")]


def standings_report(season: Season) -> Report:
    """A row for each player, in rank order within each division."""
    event = season.event
    columns = [_("Division"), _("Rank"), _("Name"), _("Wins"), _("Losses"), _("Spread"), _("Points")]
    columns += [_("Games"), _("Average"), _("Rating"), _("New rating (estimate)"), _("Club")]
    rows: list[Cells] = []
    for standing, view in zip(season.standings, standing_views(season.standings, event, season.new_ratings)):
        row: list[Cell] = [view.division, view.rank, view.name]
        row += [exact(view.wins, 2), exact(view.losses, 2), exact(view.spread, 1), view.points]
        row += [view.games, view.average, view.rating, view.new_rating]
        row.append(event.players[standing.player].club if event else None)
        rows.append(row)
    return _without_empty_columns(_("Standings"), columns, rows)


def crosstable_report(season: Season) -> Report:
    """Round by round for a tournament. For a club, everybody's wins against everybody."""
    if season.event is None:
        return _wins_against_each_other(season.standings[:_MOST_IN_A_GRID])
    return _round_by_round(season.standings, range(1, season.event.rounds_begun + 1))


def _wins_against_each_other(standings: Sequence[Standing]) -> Report:
    rows: list[Cells] = []
    for standing in standings:
        wins = {opponent: exact(sum(wins_against(standing, opponent))) for opponent in head_to_head(standing)}
        rows.append([standing.name, *(wins.get(other.player) for other in standings)])
    return Report(_("Crosstable"), [_("Wins against"), *(standing.name for standing in standings)], rows)


def _round_by_round(standings: Sequence[Standing], rounds: range) -> Report:
    columns = [_("No."), _("Division"), _("Name"), _("Wins"), _("Spread")]
    columns += [_("Round {round}", round=round_) for round_ in rounds]
    if not rounds:
        return Report(_("Crosstable"), columns, [])
    row_numbers = {standing.player: number for number, standing in enumerate(standings, 1)}
    rows: list[Cells] = []
    for standing in standings:
        by_round = {outcome.round: outcome for outcome in standing.outcomes if outcome.kind != "penalty"}
        row: list[Cell] = [row_numbers[standing.player], standing.division, standing.name]
        row += [exact(standing.wins, 2), exact(standing.spread, 1)]
        row += [_in_brief(by_round[round_], row_numbers) if round_ in by_round else None for round_ in rounds]
        rows.append(row)
    return Report(_("Crosstable"), columns, rows)


def _in_brief(outcome: Outcome, row_numbers: Mapping[int, int]) -> str:
    """Such as `W 412–377 v 3`, where 3 is the opponent's row."""
    if outcome.kind != "game":
        return _(UNPLAYED[outcome.kind])
    scores = "–".join(map(str, [outcome.points, *(score for _player, score in outcome.against)]))
    opponents = ", ".join(str(row_numbers[player]) for player, _score in outcome.against)
    return _("{result} {scores} v {opponents}", result=result_mark(outcome), scores=scores, opponents=opponents)


def result_mark(outcome: Outcome) -> str:
    """A letter for the result of a game of two. At a larger table, the share of a win."""
    if len(outcome.against) != 1:
        return str(exact(outcome.wins, 2))
    # One letter each for a win, a loss and a tie.
    win, loss, tie = _("W L T").split()
    return {1: win, 0: loss, 0.5: tie}[outcome.wins]


def pairings_report(event: Event, rounds: Iterable[int]) -> Report:
    """For each of the rounds, a row for each table and then for each bye."""
    rows: list[Cells] = []
    for round_ in rounds:
        view = pairing_view(event, round_)
        for table in view.tables:
            rows.append([round_, table.table, table.division, *_padded(table.players, _MOST_AT_A_TABLE), None])
        for number in map(event.find, view.byes):
            player, bye = event.players[number], event.seats[round_, number]
            # Whoever is left alone at a table has a plain bye.
            note = _(UNPLAYED[bye.counts_as if isinstance(bye, Bye) else "bye"])
            rows.append([round_, None, player.division, *_padded([player.name], _MOST_AT_A_TABLE), note])
    columns = [_("Round"), _("Table"), _("Division"), _("Starts"), _("Second"), _("Third"), _("Fourth"), _("Note")]
    return _without_empty_columns(_("Pairings"), columns, rows)


def results_report(season: Season) -> Report:
    """A row for each game. The columns for scores are there even if empty, to be filled in and imported."""
    seats = max((len(meeting.names) for meeting in season.meetings), default=2)
    columns = [_("Tournament"), _("Round"), _("Table"), _("Division"), _("Game"), _("Date")]
    score_columns = [_("Score {seat}", seat=seat) for seat in range(1, seats + 1)]
    for seat, score_column in enumerate(score_columns, 1):
        columns += [_("Player {number}", number=seat), score_column]
    rows = []
    for meeting in season.meetings:
        row: list[Cell] = [meeting.tournament, meeting.round, meeting.table, meeting.division]
        row += [meeting.game, day(meeting.date)]
        for seat, name in enumerate(meeting.names):
            row += [name, meeting.scores[seat] if meeting.scores else None]
        winners = ", ".join(meeting.names[seat] for seat in leaders(meeting.scores or (), meeting.departed)) or None
        rows.append([*_padded(row, len(columns)), winners])
    return _without_empty_columns(_("Results"), [*columns, _("Winner")], rows, keep=score_columns)


def day(moment: str | None) -> date | None:
    """The date of a time in ISO form. Raises ValueError for other text."""
    return datetime.fromisoformat(moment).date() if moment else None


def season_prizes(season: Season) -> Iterator[tuple[str | None, Prize]]:
    """Each side prize with its division, which on a ladder is None."""
    event = season.event
    ratings = {number: player.rating for number, player in event.players.items()} if event else {}
    for division, group in groupby(season.standings, key=lambda standing: standing.division):
        standings = list(group)
        names = {standing.name for standing in standings}
        feats = [feat for feat in season.feats if feat.name in names]
        for prize in prizes(standings, feats, ratings):
            yield division, prize


def statistics_report(season: Season) -> Report:
    """A row for each winner of a side prize."""
    columns = [_("Division"), _("Prize"), _("Name"), _("Figure"), _("Word or opponent")]
    rows = []
    for division, prize in season_prizes(season):
        rows.append([division, prize.title, prize.name, prize.figure, prize.detail or None])
    return _without_empty_columns(_("Statistics"), columns, rows)
