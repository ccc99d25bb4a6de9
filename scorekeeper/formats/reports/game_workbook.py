"""The workbook of one game: its score sheet beside its board, and a chart of the running totals."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.chart import LineChart, Reference
from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from scorekeeper.audit.findings import Audited
from scorekeeper.formats.reports import moves
from scorekeeper.formats.reports.lists import Cell, Cells, Report
from scorekeeper.formats.reports.paper import EMPTY_COLOUR, TILE_COLOUR, Square, board_rows, side_by_side
from scorekeeper.formats.reports.workbook import saved_as, show_chart
from scorekeeper.formats.reports.worksheets import CENTRED, HEADER, HIGHLIGHT, add_report, cell, new_worksheet
from scorekeeper.game.state import GameState, Turn
from scorekeeper.game.wording import described, outcome, square_of, word_written
from scorekeeper.language import _

_COLUMNS_OF_A_PLAYER = 4
_LINE, _GAP = Side("thin", color="999999"), Side("thin", color="FFFFFF")
_RULED, _SPACED = Border(_LINE, _LINE, _LINE, _LINE), Border(_GAP, _GAP, _GAP, _GAP)
_BOLD, _SMALL = Font("Calibri", 11, bold=True), Font("Calibri", 10)


def write_game_workbook(path: Path, game: Audited) -> None:
    """Write the score sheet with the board, and a worksheet each for moves, findings and totals. Raises OSError."""
    state = game.state
    with saved_as(path) as book:
        worksheet = _add_score_sheet(book, game)
        add_report(book, moves.moves_report([game]))
        add_report(book, moves.findings_report(moves.game_findings(game)))
        report = Report(_("Running totals"), [_("Turn"), *state.players], _running_totals(state))
        if totals := add_report(book, report):
            below_the_board = f"{get_column_letter(_columns_before_board(state) + 1)}{state.rules.board.size + 6}"
            show_chart(worksheet, _chart(totals, state), report.title, below_the_board)


def _columns_before_board(state: GameState) -> int:
    """Those of the players, and an empty one."""
    return _COLUMNS_OF_A_PLAYER * len(state.players) + 1


def _add_score_sheet(book: Workbook, game: Audited) -> Any:
    state = game.state
    worksheet = new_worksheet(book, _("Score sheet"), _widths(state))
    worksheet.freeze_panes = "A5"
    worksheet.sheet_view.showGridLines = False
    worksheet.page_setup.fitToHeight = 1
    worksheet.sheet_format.defaultRowHeight = 21
    worksheet.sheet_format.customHeight = True
    title = _("Game {number}", number=game.number) + f": {_(state.rules.title) or state.rules.name}"
    worksheet.append([cell(worksheet, title, font=Font("Calibri", 14, bold=True))])
    worksheet.append([cell(worksheet, outcome(state))])
    for left, right in zip_longest(_score_sheet(worksheet, state), _board(worksheet, state), fillvalue=list[Any]()):
        gap = [None] * (_columns_before_board(state) - len(left))
        worksheet.append([*left, *gap, *right])
    return worksheet


def _widths(state: GameState) -> list[float]:
    longest = max([12, *(len(_played(state, turn)) for turn in state.turns)])
    of_a_player = [8, min(45, 1.3 * longest + 1), 8, 8]
    of_the_board = [4] * (state.rules.board.size + 1)
    return [*of_a_player * len(state.players), 3, *of_the_board]


def _chart(totals: Any, state: GameState) -> Any:
    chart: Any = LineChart()
    last_row, last_column = len(state.turns) + 1, len(state.players) + 1
    lines = Reference(totals, min_col=2, min_row=1, max_col=last_column, max_row=last_row)
    chart.add_data(lines, titles_from_data=True)
    chart.set_categories(Reference(totals, min_col=1, min_row=2, max_row=last_row))
    chart.legend.position = "b"
    for series in chart.series:
        series.smooth = False
    return chart


def _played(state: GameState, turn: Turn) -> str:
    if not turn.words:
        return f"({described(state.rules, turn)})"
    return ", ".join(map(word_written, turn.words if state.rules.plays.several_words else turn.words[:1]))


def _score_sheet(worksheet: Any, state: GameState) -> Iterator[list[Any]]:
    names, headings, totals = [], [], []
    for name, total in zip(state.players, state.official):
        names += [cell(worksheet, name, font=_BOLD), None, None, None]
        for text in (_("Square"), _("Word"), _("Score"), _("Total")):
            headings.append(cell(worksheet, text, alignment=CENTRED, **HEADER))
        totals += [_label(worksheet, value) for value in (None, _("Official"), None, total)]
    yield names
    yield headings
    for turns in side_by_side(state):
        row = []
        for turn in turns:
            row += _turn_cells(worksheet, state, turn)
        yield row
    yield totals


def _turn_cells(worksheet: Any, state: GameState, turn: Turn | None) -> list[Any]:
    style: dict[str, Any] = {"border": _RULED, "alignment": CENTRED}
    values: Cells = [None] * _COLUMNS_OF_A_PLAYER
    if turn:
        values = [square_of(state.rules, turn), _played(state, turn), turn.computed, turn.total]
        if turn.announced not in (None, turn.computed):
            style["fill"] = HIGHLIGHT
    return [cell(worksheet, value, **style) for value in values]


def _board(worksheet: Any, state: GameState) -> Iterator[list[Any]]:
    yield []
    yield [None, *(_label(worksheet, label) for label in state.rules.board.labels[1])]
    for label, squares in board_rows(state):
        yield [_label(worksheet, label), *(_square_cell(worksheet, square) for square in squares)]


def _square_cell(worksheet: Any, square: Square) -> Any:
    if square.tile:
        text, colour, font, border = square.tile, TILE_COLOUR, _BOLD, _RULED
    else:
        text, colour, font, border = square.premium, square.colour or EMPTY_COLOUR, _SMALL, _SPACED
    fill = PatternFill("solid", fgColor=colour.removeprefix("#"))
    return cell(worksheet, text or None, fill=fill, font=font, border=border, alignment=CENTRED)


def _label(worksheet: Any, value: Cell) -> Any:
    return cell(worksheet, value, font=_BOLD, alignment=CENTRED)


def _running_totals(state: GameState) -> Iterator[Cells]:
    totals = [0] * len(state.players)
    for turn in state.turns:
        totals[turn.player] = turn.total
        yield turn.number, *totals
