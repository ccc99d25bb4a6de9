"""`import`."""

from collections.abc import Sequence

import click

from scorekeeper.cli.hints import explained
from scorekeeper.cli.options import dry_run_option, examples, lexicon_option, rules_option, tournament_option
from scorekeeper.cli.terminal import progress_bar, tell, warn
from scorekeeper.club.club import Club
from scorekeeper.club.importing.options import ImportOptions
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _


@click.command(
    "import",
    help=_(
        "Store typed games (.txt), logs (.gcg), score sheets, results or a roster (.csv, .xlsx), another laptop's "
        "export (.json), or a tournament (.tou, .t, config.tsh). Each file is stored whole or not at all, "
        "and importing it twice adds nothing."
    ),
    epilog=examples("import logs/", "import --rules german-8 sheet.xlsx", "import --dry-run results.xlsx"),
)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@rules_option
@lexicon_option
@dry_run_option
@tournament_option
@click.pass_obj
def import_(club: Club, paths: Sequence[str], rules: str | None, lexicon: str | None, dry_run: bool) -> None:
    run_import(club, paths, ImportOptions(rules=rules, lexicon=lexicon, dry_run=dry_run))


def run_import(club: Club, paths: Sequence[str], options: ImportOptions) -> None:
    """Say what became of each file, and exit with 2 if any was not stored."""
    with progress_bar() as progress:
        files = club.files.import_(*paths, options=options, progress=progress)
    errors = [imported.error for imported in files if imported.error]
    for error in dict.fromkeys(errors):
        warn(explained(error))
    tell([notice for imported in files for notice in imported.notices], warnings=())
    if options.dry_run:
        warn(_("This was a dry run. Nothing was stored."))
    if errors and len(files) == 1:
        click.get_current_context().exit(2)
    if errors:
        message = _("Files that were not imported: {failed} of {total}.", failed=len(errors), total=len(files))
        raise ScorekeeperError(message)
