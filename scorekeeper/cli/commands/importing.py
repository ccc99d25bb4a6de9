from collections.abc import Sequence

import click

from scorekeeper.cli.app import App, dry_run_option, examples, lexicon_option, rules_option, tournament_option
from scorekeeper.cli.hints import explained
from scorekeeper.cli.imports.files import IMPORT_ENDINGS, Step, read_file, store
from scorekeeper.cli.rule_files import named_rules
from scorekeeper.cli.sources import GameReader, expand
from scorekeeper.cli.terminal import progress, warn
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
def import_files(app: App, paths: Sequence[str], rules: str | None, lexicon: str | None, dry_run: bool) -> None:
    reader = GameReader(app.db, named_rules(rules) if rules else None, lexicon)
    files, read = list(expand(paths, IMPORT_ENDINGS)), list[tuple[str, list[Step]]]()
    for file in progress(files, len(files), _("Reading")):
        try:
            read.append((str(file), read_file(app, file, reader)))
        except ScorekeeperError as error:
            warn(explained(error.in_file(file)))
    failed = len(files) - store(app, read, dry_run=dry_run)
    if failed and len(files) == 1:
        click.get_current_context().exit(2)
    if failed:
        raise ScorekeeperError(_("Files that were not imported: {failed} of {total}.", failed=failed, total=len(files)))
