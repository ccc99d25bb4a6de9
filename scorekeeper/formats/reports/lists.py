"""The tables of results that the workbook, CSV, the page and the terminal all show."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from itertools import groupby

from msgspec import Struct

from scorekeeper.formats.views import pairing_view, standing_views
from scorekeeper.game.state import leaders
from scorekeeper.language import _
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.meetings import Meeting
from scorekeeper.tournament.outcomes import UNPLAYED, Outcome, won
from scorekeeper.tournament.prizes import Feats, Prize, prizes
from scorekeeper.tournament.standings import Standing, exact, head_to_head

Cell = str | float | date | None
Cells = Sequence[Cell]

_MOST_IN_A_GRID = 100


class Report(Struct, frozen=True):
    """`differ` names two columns. A row is highlighted where both are filled and they are not equal."""

    title: str
    columns: Sequence[str]
    rows: Iterable[Cells]
    differ: tuple[int, int] | None = None

    def without(self, *columns: str) -> "Report":
        kept = [index for index, column in enumerate(self.columns) if column not in columns]
        return Report(self.title, [self.columns[n] for n in kept], [[row[n] for n in kept] for row in self.rows])


class Season(Struct, frozen=True):
    """What is being reported: one tournament, or with no `event` everything in the file."""

    title: str
    event: Event | None
    standings: Sequence[Standing]
    new_ratings: Mapping[int, int]
    meetings: Sequence[Meeting]
    feats: Sequence[Feats]


def _filled(title: str, columns: Sequence[str], rows: Sequence[Cells], always: Sequence[str] = ()) -> Report:
    """Without the columns that are empty in every row."""
    empty = [c for n, c in enumerate(columns) if rows and c not in always and all(row[n] is None for row in rows)]
    return Report(title, columns, rows).without(*empty)


def needless(event: Event | None) -> list[str]:
    """The column that a screen has no room for when it says the same in every row."""
    return [] if event and len(event.divisions) > 1 else [_("Division")]


def standings_report(season: Season) -> Report:
    event = season.event
    columns = [_("Division"), _("Rank"), _("Name"), _("Wins"), _("Losses"), _("Spread"), _("Points")]
    columns += [_("Games"), _("Average"), _("Rating"), _("New rating (estimate)"), _("Club")]
    rows = [
        [
            *(view.division, view.rank, view.name),
            *(exact(view.wins, 2), exact(view.losses, 2), exact(view.spread, 1), view.points),
            *(view.games, view.average, view.rating, view.new_rating),
            event.players[row.player].club if event else None,
        ]
        for row, view in zip(season.standings, standing_views(season.standings, event, season.new_ratings))
    ]
    return _filled(_("Standings"), columns, rows)


def crosstable_report(season: Season) -> Report:
    """Round by round for a tournament. For a club, everybody's wins against everybody."""
    rows, event = season.standings, season.event
    if event is None:
        top = rows[:_MOST_IN_A_GRID]
        grid: list[Cells] = []
        for row in top:
            met = head_to_head(row)
            grid.append(
                [
                    row.name,
                    *(exact(sum(won(*game) for game in met[o.player])) if o.player in met else None for o in top),
                ]
            )
        return Report(_("Crosstable"), [_("Wins against"), *(row.name for row in top)], grid)
    row_numbers = {row.player: row_number for row_number, row in enumerate(rows, 1)}
    rounds = range(1, event.rounds_begun + 1)

    def cell(outcome: Outcome) -> str:
        if outcome.kind != "game":
            return _(UNPLAYED[outcome.kind])
        scores = "–".join(map(str, [outcome.points, *(score for _player, score in outcome.against)]))
        opponents = ", ".join(str(row_numbers[player]) for player, _score in outcome.against)
        return _("{result} {scores} v {opponents}", result=result_mark(outcome), scores=scores, opponents=opponents)

    table: list[Cells] = []
    for row in rows if rounds else ():
        own = {outcome.round: cell(outcome) for outcome in row.outcomes if outcome.kind != "penalty"}
        table.append(
            [
                row_numbers[row.player],
                row.division,
                row.name,
                exact(row.wins, 2),
                exact(row.spread, 1),
                *map(own.get, rounds),
            ]
        )
    columns = [
        _("No."),
        _("Division"),
        _("Name"),
        _("Wins"),
        _("Spread"),
        *(_("Round {round}", round=n) for n in rounds),
    ]
    return Report(_("Crosstable"), columns, table)


def result_mark(outcome: Outcome) -> str:
    # One letter each for a win, a loss and a tie.
    marks = dict(zip((1, 0, 0.5), _("W L T").split())) if len(outcome.against) == 1 else {}
    return marks.get(outcome.wins) or str(exact(outcome.wins, 2))


def pairings_report(event: Event, rounds: Iterable[int]) -> Report:
    rows: list[Cells] = []
    for round_ in rounds:
        view = pairing_view(event, round_)
        rows += [[round_, t.table, t.division, *t.players, *[None] * (5 - len(t.players))] for t in view.tables]
        for player in map(event.find, view.byes):
            kind = _(UNPLAYED[getattr(event.seats[round_, player], "counts_as", "bye")])
            rows.append([round_, None, event.players[player].division, *event.names([player]), None, None, None, kind])
    columns = [_("Round"), _("Table"), _("Division"), _("Starts"), _("Second"), _("Third"), _("Fourth"), _("Note")]
    return _filled(_("Pairings"), columns, rows)


def results_report(season: Season) -> Report:
    seats = max((len(meeting.names) for meeting in season.meetings), default=2)
    scores = [_("Score {seat}", seat=seat + 1) for seat in range(seats)]
    columns = [_("Tournament"), _("Round"), _("Table"), _("Division"), _("Game"), _("Date")]
    columns += [heading for seat in range(seats) for heading in (_("Player {number}", number=seat + 1), scores[seat])]
    rows = []
    for meeting in season.meetings:
        row: list[Cell] = [
            meeting.tournament,
            meeting.round,
            meeting.table,
            meeting.division,
            meeting.game,
            day(meeting.date),
        ]
        for seat, name in enumerate(meeting.names):
            row += [name, meeting.scores[seat] if meeting.scores else None]
        row += [None] * (len(columns) - len(row))
        rows.append(
            [*row, ", ".join(meeting.names[seat] for seat in leaders(meeting.scores)) if meeting.scores else None]
        )
    return _filled(_("Results"), [*columns, _("Winner")], rows, always=scores)


def day(moment: str | None) -> date | None:
    return datetime.fromisoformat(moment).date() if moment else None


def season_prizes(season: Season) -> Iterator[tuple[str | None, Prize]]:
    """Division by division."""
    event = season.event
    ratings = {number: player.rating for number, player in enumerate(event.players)} if event else {}
    for division, rows in groupby(season.standings, key=lambda row: row.division):
        own = list(rows)
        names = {row.name for row in own}
        yield from ((division, prize) for prize in prizes(own, [f for f in season.feats if f.name in names], ratings))


def statistics_report(season: Season) -> Report:
    rows = [[division, p.title, p.name, p.figure, p.detail or None] for division, p in season_prizes(season)]
    return _filled(_("Statistics"), [_("Division"), _("Prize"), _("Name"), _("Figure"), _("Word or opponent")], rows)
