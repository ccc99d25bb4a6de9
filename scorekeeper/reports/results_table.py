"""The Results table. It can be filled in or corrected, and imported again."""

from collections.abc import Iterator, Sequence

from scorekeeper.formats.spreadsheets.rulings import FINAL, KINDS, Ruling
from scorekeeper.game.state import leaders
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.reports.columns import columns_of
from scorekeeper.reports.result_reports import Cell, Report, ReportData, day, without_empty_columns
from scorekeeper.reports.ruling_rows import ruling_rows
from scorekeeper.tournament.meetings import Meeting
from scorekeeper.tournament.stages import finals
from scorekeeper.tournament.state import Event

_Row = dict[str, Cell]
"""The cells of one row, by the keys of their columns."""


def results_report(season: ReportData) -> Report:
    """A row for each game, and in a tournament for each forfeit, bye, penalty and withdrawal.

    The columns for scores are there even if they are empty, so that they can be filled in.
    """
    rows = [_game_row(meeting) for meeting in season.meetings]
    if event := season.event:
        for row, meeting in zip(rows, season.meetings):
            row |= _numbered("high_word", [_high_word(event, meeting, name) for name in meeting.names])
        rows += _ruling_rows(event, {row.division for row in season.standings})
        rows.sort(key=lambda row: (row["round"], row["table"] is None, row["table"] or 0))
        in_a_final = {
            (each.round, each.division, each.number) for final in finals(event.tables) for each in final.tables
        }
        for row in rows:
            if (row["round"], row["division"], row["table"]) in in_a_final:
                row["stage"] = _(FINAL)
    columns = columns_of("tournament", "round", "table", "division", "game", "date")
    seats = max((sum(key.startswith("player_") for key in row) for row in rows), default=2)
    for number in range(1, max(seats, 2) + 1):
        columns[f"player_{number}"] = _("Player {number}", number=number)
        columns[f"score_{number}"] = _("Score {seat}", seat=number)
    keep = [key for key in columns if key.startswith(("player_", "score_")) or (event and key == "table")]
    columns |= columns_of("winner", "stage", "kind", "spread", "note")
    columns |= {"seed": _("Seed"), "best_of": _("Match length"), "third_place": _("Third place")}
    columns |= {f"high_word_{number}": _("High word {seat}", seat=number) for number in range(1, seats + 1)}
    return without_empty_columns(_("Results"), columns, [[row.get(key) for key in columns] for row in rows], keep)


def _game_row(meeting: Meeting) -> _Row:
    winners = [meeting.names[seat] for seat in leaders(meeting.scores or (), meeting.departed)]
    return {
        "tournament": meeting.tournament,
        "round": meeting.round,
        "table": meeting.table,
        "division": meeting.division,
        "game": meeting.game,
        "date": day(meeting.date),
        **_numbered("player", meeting.names),
        **_numbered("score", meeting.scores or ()),
        "winner": ", ".join(winners) or None,
    }


def _high_word(event: Event, meeting: Meeting, name: str) -> str | None:
    """Return the high word that the slip gives for a player, with its points."""
    play = event.high_words.get((meeting.round or 0, event.numbers.get(folded(name), 0)))
    return f"{play.word} {play.points}" if play else None


def _ruling_rows(event: Event, divisions: set[str | None]) -> Iterator[_Row]:
    for row in ruling_rows(event):
        if (division := event.players[row.players[0]].division) in divisions:
            yield {
                "tournament": event.settings.name,
                "round": row.round,
                "table": row.table,
                "division": division,
                "date": day(event.round_date(row.round)),
                **_numbered("player", event.names(row.players)),
                "winner": None if row.winner is None else event.players[row.winner].name,
                "kind": _(KINDS[row.ruling.kind]),
                "spread": row.ruling.spread,
                "note": row.ruling.reason or None,
                **_bracket_cells(row.ruling),
            }


def _bracket_cells(ruling: Ruling) -> _Row:
    if ruling.kind == "seed":
        return {"seed": ruling.number, "best_of": ruling.best_of, "third_place": "*" if ruling.third_place else None}
    return {"stage": ruling.number} if ruling.kind == "substitute" else {}


def _numbered(key: str, cells: Sequence[Cell]) -> _Row:
    return {f"{key}_{number}": cell for number, cell in enumerate(cells, 1)}
