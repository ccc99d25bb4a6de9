"""The workbook of one game: its score sheet beside its board, and a chart of the running totals."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from openpyxl.chart import LineChart, Reference
from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from scorekeeper.audit.findings import Audited
from scorekeeper.formats.reports import moves
from scorekeeper.formats.reports.lists import Cells, Report
from scorekeeper.formats.reports.paper import EMPTY_COLOUR, TILE_COLOUR, board_rows, side_by_side
from scorekeeper.formats.reports.workbook import saved_as, show_chart
from scorekeeper.formats.reports.worksheets import CENTRED, HEADER, HIGHLIGHT, add_report, cell, new_worksheet
from scorekeeper.game.state import GameState, Turn
from scorekeeper.game.wording import described, outcome, square_of, word_written
from scorekeeper.language import _

_LINE, _GAP = Side("thin", color="999999"), Side("thin", color="FFFFFF")
_RULED, _SPACED = Border(_LINE, _LINE, _LINE, _LINE), Border(_GAP, _GAP, _GAP, _GAP)
_BOLD, _SMALL = Font("Calibri", 11, bold=True), Font("Calibri", 10)


def write_game_workbook(path: Path, game: Audited) -> None:
    state = game.state
    longest = max([12, *(len(_played(state, turn)) for turn in state.turns)])
    sides = [8, min(45, 1.3 * longest + 1), 8, 8] * len(state.players)
    with saved_as(path) as book:
        worksheet = new_worksheet(book, _("Score sheet"), [*sides, 3, *[4] * (state.rules.board.size + 1)])
        worksheet.freeze_panes, worksheet.sheet_view.showGridLines, worksheet.page_setup.fitToHeight = "A5", False, 1
        worksheet.sheet_format.defaultRowHeight, worksheet.sheet_format.customHeight = 21, True
        title = _("Game {number}", number=game.number) + f": {_(state.rules.title) or state.rules.name}"
        worksheet.append([cell(worksheet, title, font=Font("Calibri", 14, bold=True))])
        worksheet.append([cell(worksheet, outcome(state))])
        for left, right in zip_longest(_score_sheet(worksheet, state), _board(worksheet, state), fillvalue=list[Any]()):
            worksheet.append([*left, *[None] * (len(sides) + 1 - len(left)), *right])
        add_report(book, moves.moves_report([game]))
        add_report(book, moves.findings_report(moves.game_findings(game)))
        if totals := add_report(book, Report(_("Running totals"), [_("Turn"), *state.players], _running_totals(state))):
            chart: Any = LineChart()
            last = len(state.turns) + 1
            chart.add_data(Reference(totals, 2, 1, len(state.players) + 1, last), titles_from_data=True)
            chart.set_categories(Reference(totals, 1, 2, 1, last))
            chart.legend.position = "b"
            for series in chart.series:
                series.smooth = False
            show_chart(
                worksheet,
                chart,
                _("Running totals"),
                f"{get_column_letter(len(sides) + 2)}{state.rules.board.size + 6}",
            )


def _played(state: GameState, turn: Turn) -> str:
    if not turn.words:
        return f"({described(state.rules, turn)})"
    return ", ".join(map(word_written, turn.words if state.rules.plays.several_words else turn.words[:1]))


def _score_sheet(worksheet: Any, state: GameState) -> Iterator[list[Any]]:
    yield [value for name in state.players for value in (cell(worksheet, name, font=_BOLD), None, None, None)]
    yield [
        cell(worksheet, text, alignment=CENTRED, **HEADER)
        for _name in state.players
        for text in (_("Square"), _("Word"), _("Score"), _("Total"))
    ]
    for row in side_by_side(state):
        cells = []
        for turn in row:
            values = (
                (square_of(state.rules, turn), _played(state, turn), turn.computed, turn.total) if turn else [None] * 4
            )
            style = {"fill": HIGHLIGHT} if turn and turn.announced not in (None, turn.computed) else {}
            cells += [cell(worksheet, value, border=_RULED, alignment=CENTRED, **style) for value in values]
        yield cells
    yield [
        cell(worksheet, value, font=_BOLD, alignment=CENTRED)
        for total in state.official
        for value in (None, _("Official"), None, total)
    ]


def _board(worksheet: Any, state: GameState) -> Iterator[list[Any]]:
    yield []
    yield [None, *(cell(worksheet, label, font=_BOLD, alignment=CENTRED) for label in state.rules.board.labels[1])]
    for label, squares in board_rows(state):
        row = [cell(worksheet, label, font=_BOLD, alignment=CENTRED)]
        for square in squares:
            fill = PatternFill("solid", fgColor=(TILE_COLOUR if square.tile else square.colour or EMPTY_COLOUR)[1:])
            font, border = (_BOLD, _RULED) if square.tile else (_SMALL, _SPACED)
            row.append(
                cell(
                    worksheet,
                    square.tile or square.premium or None,
                    fill=fill,
                    font=font,
                    border=border,
                    alignment=CENTRED,
                )
            )
        yield row


def _running_totals(state: GameState) -> Iterator[Cells]:
    totals = [0] * len(state.players)
    for turn in state.turns:
        totals[turn.player] = turn.total
        yield turn.number, *totals
