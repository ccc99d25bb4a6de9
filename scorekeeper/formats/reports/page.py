"""Self-contained web pages, and the one with standings and pairings to project."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import replace

from scorekeeper.audit.findings import Audited
from scorekeeper.audit.ruling import Ruling, on_turn
from scorekeeper.formats.reports import lists, paper
from scorekeeper.formats.reports.lists import Report, Season
from scorekeeper.game import wording
from scorekeeper.language import _, as_text, current_language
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
    if isinstance(value, float):
        return as_text(value)
    # Markup is a kind of str too, and must stay as it is.
    return printable(value) if type(value) is str else value


def render(path: Path, template: str, **values: object) -> None:
    """Write a page from one of the templates. Users' text stays text. Raises OSError."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_as_shown,
    )
    environment.globals |= {"_": _, "language": current_language(), "paper": paper, "wording": wording, "reload": 0}
    with path.open("w", encoding="utf-8") as out:
        out.writelines(environment.get_template(template).generate(values))


def write_page(path: Path, season: Season | None, games: Iterable[Audited], *, reloads: bool = False) -> None:
    """Write the standings, pairings, prizes and games, or with no season the games alone. Raises OSError."""
    render(
        path,
        "page.html",
        title=season.title if season else _("Score sheet"),
        reports=_reports(season) if season else [],
        games=games,
        unfolded=not season,
        reload=RELOAD_SECONDS if reloads else 0,
    )


def _reports(season: Season) -> list[Report]:
    reports = [lists.standings_report(season), lists.teams_report(season)]
    event = season.event
    if event:
        for round_, divisions in sorted(_rounds_shown(event).items()):
            pairings = lists.pairings_report(event.of_divisions(divisions), [round_]).without(_("Round"))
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
    render(path, "ruling.html", title=_("Recount"), reload=0, **values)


def _rounds_shown(event: Event) -> dict[int, list[str]]:
    """The divisions by round. Each shows its round in play, and the next if that is paired already."""
    shown: dict[int, list[str]] = {}
    for division in event.divisions:
        current = event.current_round_in(division)
        for round_ in (current, current + 1):
            if event.is_paired(round_, division):
                shown.setdefault(round_, []).append(division)
    return shown
