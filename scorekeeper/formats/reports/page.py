"""Self-contained web pages: standings and pairings to project, and slips and score sheets to print."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import replace

from scorekeeper.audit.findings import Audited
from scorekeeper.formats.reports import lists, paper
from scorekeeper.formats.reports.lists import Season
from scorekeeper.formats.views import pairing_view
from scorekeeper.game import wording
from scorekeeper.language import _, current_language
from scorekeeper.names import printable
from scorekeeper.tournament.event import Event

RELOAD_SECONDS = 15


def _render(path: Path, template: str, **values: object) -> None:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "" if value is None else printable(value) if type(value) is str else value,
    )
    environment.globals |= {"_": _, "language": current_language(), "paper": paper, "wording": wording}
    with path.open("w", encoding="utf-8") as out:
        out.writelines(environment.get_template(template).generate(values))


def write_page(path: Path, season: Season | None, games: Iterable[Audited], *, reloads: bool = False) -> None:
    """With no season, the games alone."""
    reports = []
    if season and (event := season.event):
        for round_ in range(event.current_round, event.last_paired + 1)[:2] if event.tables else ():
            pairings = lists.pairings_report(event, [round_])
            title = f"{pairings.title}: {_('Round {round}', round=round_)}"
            reports.append(replace(pairings.without(_("Round")), title=title))
    if season:
        reports = [lists.standings_report(season), *reports, lists.statistics_report(season)]
        reports = [report.without(*lists.needless(season.event)) for report in reports]
    title = season.title if season else _("Score sheet")
    _render(
        path,
        "page.html",
        title=title,
        reports=reports,
        games=games,
        unfolded=not season,
        reload=RELOAD_SECONDS * reloads,
    )


def write_forms(path: Path, event: Event, round_: int, *, score_sheets: bool) -> None:
    """A result slip, or a blank score sheet, for each table."""
    pairing = pairing_view(event, round_)
    _render(path, "forms.html", title=event.settings.name, pairing=pairing, score_sheets=score_sheets, reload=0)
