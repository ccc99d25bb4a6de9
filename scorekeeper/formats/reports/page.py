"""Self-contained web pages: standings and pairings to project, and slips and score sheets to print."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import replace

from scorekeeper.audit.findings import Audited
from scorekeeper.audit.ruling import Ruling, on_turn
from scorekeeper.formats.reports import lists, paper
from scorekeeper.formats.reports.lists import Report, Season
from scorekeeper.formats.views import pairing_view
from scorekeeper.game import wording
from scorekeeper.language import _, current_language
from scorekeeper.names import printable
from scorekeeper.tournament.hall import Event

RELOAD_SECONDS = 15

# In type of ten points. A longer ruling is set smaller, so that the signatures are on the same page.
_LINES_ON_A_PAGE = 34
_LINE_LENGTH = 100
_ROWS_BESIDE_THE_BOARD = 18


def _as_shown(value: object) -> object:
    if value is None:
        return ""
    # Markup is a kind of str too, and must stay as it is.
    return printable(value) if type(value) is str else value


def _render(path: Path, template: str, **values: object) -> None:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_as_shown,
    )
    environment.globals |= {"_": _, "language": current_language(), "paper": paper, "wording": wording}
    with path.open("w", encoding="utf-8") as out:
        out.writelines(environment.get_template(template).generate(values))


def write_page(path: Path, season: Season | None, games: Iterable[Audited], *, reloads: bool = False) -> None:
    """Write the standings, pairings, prizes and games, or with no season the games alone. Raises OSError."""
    _render(
        path,
        "page.html",
        title=season.title if season else _("Score sheet"),
        reports=_reports(season) if season else [],
        games=games,
        unfolded=not season,
        reload=RELOAD_SECONDS if reloads else 0,
    )


def _reports(season: Season) -> list[Report]:
    reports = [lists.standings_report(season)]
    event = season.event
    if event and event.tables:
        # The round in play, and the next if it is paired already.
        last = min(event.current_round + 1, event.last_paired)
        for round_ in range(event.current_round, last + 1):
            pairings = lists.pairings_report(event, [round_]).without(_("Round"))
            reports.append(replace(pairings, title=f"{pairings.title}: {_('Round {round}', round=round_)}"))
    reports.append(lists.statistics_report(season))
    return [report.without(*lists.needless(event)) for report in reports]


def write_ruling(path: Path, game: Audited, ruling: Ruling) -> None:
    """Write a recount's ruling as one page, with a line for each signature. Raises OSError."""
    findings = list(map(on_turn, game.findings))
    rows = max(len(paper.side_by_side(game.state)), _ROWS_BESIDE_THE_BOARD)
    lines = rows + sum(1 + len(finding) // _LINE_LENGTH for finding in findings) + len(ruling.unchecked)
    type_size = min(10.0, round(10 * _LINES_ON_A_PAGE / lines, 1))
    values = {"game": game, "state": game.state, "ruling": ruling, "findings": findings, "type_size": type_size}
    _render(path, "ruling.html", title=_("Recount"), reload=0, **values)


def write_forms(path: Path, event: Event, round_: int, *, score_sheets: bool) -> None:
    """Write a result slip, or a blank score sheet, for each table of a round. Raises OSError."""
    pairing = pairing_view(event, round_)
    _render(path, "forms.html", title=event.settings.name, pairing=pairing, score_sheets=score_sheets, reload=0)
