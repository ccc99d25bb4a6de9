import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from scorekeeper.cli.app import App, examples, tournament_option
from scorekeeper.cli.exporting import REPORTS, Export
from scorekeeper.cli.terminal import say, warn
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _


@click.command(
    help=_(
        "Write the tournament, or with none all the games. The format follows the ending: "
        "xlsx, csv, html, gcg, json, t, tsh or tou. The file is replaced only once the new one is complete."
    ),
    epilog=examples(
        "export event.xlsx",
        "export game3.xlsx --game 3",
        "export moves.csv --sheet moves",
        "export hall.html --watch",
        "export slips.html --slips",
    ),
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--game", type=int, metavar="N", help=_("Only this game."))
@click.option("--all", "whole_file", is_flag=True, help=_("Everything in the database, not only the tournament."))
@click.option("--sheet", type=click.Choice(REPORTS, case_sensitive=False), help=_("For CSV: which table."))
@click.option("--watch", is_flag=True, help=_("Write it again whenever something changes, until Ctrl-C."))
@click.option("--slips", is_flag=True, help=_("For HTML: result slips to print."))
@click.option("--score-sheets", is_flag=True, help=_("For HTML: blank score sheets to print."))
@click.option("--round", "round_", type=int, metavar="R", help=_("The round, if not the latest."))
@click.option("--division", metavar="NAME", help=_("For .t: only this division."))
@click.option("--naspa", is_flag=True, help=_("For .t: NASPA's submission file, with division headers."))
@tournament_option
@click.pass_obj
def export(app: App, /, file: Path, **wishes: Any) -> None:
    job = Export(app, **wishes)
    seen = app.db.changes()
    # The projector stays with this tournament, whichever becomes current.
    app.tournament_name = str(app.tournament) if app.tournament else None
    for path in job.write(file):
        say(_("Written: {file}", file=path))
    if job.watch:
        warn(_("Watching for changes. Ctrl-C stops."))
        with suppress(KeyboardInterrupt):
            _watch(job, file, seen)


def _watch(job: Export, file: Path, seen: object) -> None:
    while True:
        time.sleep(1)
        if (state := job.app.db.changes()) != seen:
            try:
                job.write(file)
                seen = state
            except ScorekeeperError as error:
                # A browser or Excel may hold the file for a moment.
                warn(str(error))
