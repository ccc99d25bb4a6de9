"""The pages that a director prints and hands out. Each fits both A4 and Letter."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from html import escape
from pathlib import Path

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.names import printable
from scorekeeper.reports.brackets import BracketView, drawing
from scorekeeper.reports.diplomas import Diploma
from scorekeeper.reports.divisions import Division, DivisionRound, title_of
from scorekeeper.reports.match_cards import marked_players, match_cards, score_cells
from scorekeeper.reports.players import pairings_by_surname, scorecards
from scorekeeper.reports.prize_giving import PrizeGiving
from scorekeeper.reports.prize_reports import amount_text
from scorekeeper.reports.protocol import protocol
from scorekeeper.reports.rendering import render
from scorekeeper.reports.round_records import figure
from scorekeeper.reports.wall_chart import Box, wall_chart
from scorekeeper.tournament.state import Event, Table


class Form(Struct, frozen=True):
    """A table's slip or score sheet. `code` is the picture that opens the table's page, which no export has."""

    round: DivisionRound
    table: Table
    code: str = ""


@lru_cache(maxsize=10_000)
def _escaped(text: str) -> str:
    return escape(printable(text))


# A large event has tens of thousands of cells, which a template is slow to fill one by one.
def _cells(texts: Iterable[str]) -> str:
    return "".join([f"<td>{_escaped(text)}</td>" for text in texts])


def _boxes(boxes: Iterable[Box]) -> str:
    cells = [
        f"<td>{_escaped(game)}<br>{_escaped(opponents)}<br><b>{_escaped(record)}</b></td>"
        for game, opponents, record in boxes
    ]
    return "".join(cells)


def write_forms(path: Path, rounds: Sequence[DivisionRound], *, score_sheets: bool) -> None:
    """Write a result slip, or a blank score sheet, for each table. Raises OSError."""
    forms = [Form(each, table) for each in rounds for table in each.tables]
    render(path, "forms.html", title=rounds[0].event.settings.name, forms=forms, score_sheets=score_sheets)


def write_pairings(path: Path, rounds: Sequence[DivisionRound]) -> None:
    """Write each division's pairings by surname. Raises OSError."""
    reports = [(each, pairings_by_surname(each.event, each.round).without("division")) for each in rounds]
    render(path, "pairings.html", title=_("Pairings"), reports=reports)


def write_match_cards(path: Path, rounds: Sequence[DivisionRound]) -> None:
    """Write a card for each team match, for the captains to sign. Raises OSError."""
    cards = [
        (each, card)
        for each in rounds
        for card in match_cards(each.event, [each.division], each.round)
        if card.teams[1:]
    ]
    helpers = {"figure": figure, "marked_players": marked_players, "score_cells": score_cells}
    render(path, "match_cards.html", title=_("Match card"), cards=cards, **helpers)


def write_brackets(path: Path, event: Event, views: Sequence[BracketView]) -> None:
    """Write the bracket of each of these divisions. Raises OSError."""
    drawings = [(title_of(event, view.division), drawing(view)) for view in views]
    render(path, "brackets.html", title=_("Bracket"), drawings=drawings)


def write_wall_charts(path: Path, divisions: Sequence[Division]) -> None:
    """Write each division's wall chart. Raises OSError."""
    render(path, "wall_chart.html", title=_("Wall chart"), charts=map(wall_chart, divisions), boxes=_boxes)


def write_scorecards(path: Path, divisions: Sequence[Division]) -> None:
    """Write each player's scorecard. Raises OSError."""
    render(path, "scorecards.html", title=_("Scorecards"), divisions=divisions, scorecards=scorecards, cells=_cells)


def write_protocols(path: Path, divisions: Sequence[Division]) -> None:
    """Write each division's protocol. Raises OSError."""
    render(path, "protocol.html", title=_("Official protocol"), protocols=map(protocol, divisions), figure=_number)


def _number(value: float | Decimal) -> str:
    return amount_text(value) if isinstance(value, Decimal) else figure(value)


def write_prizes(path: Path, giving: PrizeGiving) -> None:
    """Write the prizes in the order in which they are read out. Raises OSError."""
    render(path, "prizes.html", title=_("Prize-giving"), giving=giving)


def write_envelopes(path: Path, giving: PrizeGiving) -> None:
    """Write the sheet on which each winner signs for their envelope. Raises OSError."""
    render(path, "envelopes.html", title=_("Prize payments"), giving=giving)


def write_diplomas(path: Path, diplomas: Sequence[Diploma]) -> None:
    """Write a page for each diploma. Raises OSError."""
    render(path, "diplomas.html", title=_("Diploma"), diplomas=diplomas, shows_progress=True)


def write_certificates(path: Path, certificates: Sequence[Diploma]) -> None:
    """Write a page for each certificate. Raises OSError."""
    render(path, "diplomas.html", title=_("Certificate"), diplomas=certificates, shows_progress=False)
