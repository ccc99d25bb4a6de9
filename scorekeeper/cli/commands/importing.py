"""`import`."""

from collections.abc import Sequence

import click
from msgspec import structs

from scorekeeper.cli.hints import explained
from scorekeeper.cli.options import dry_run_option, examples, lexicon_option, rules_option, tournament_option
from scorekeeper.cli.terminal import at_keyboard, progress_bar, tell, warn
from scorekeeper.club.club import Club
from scorekeeper.club.importing.files import Imported
from scorekeeper.club.importing.options import ImportOptions, Resembling, RowAnswer
from scorekeeper.club.questions import Resembles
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
@click.option("--replace", is_flag=True, help=_("Whatever resembles a stored game or result corrects it."))
@click.option("--add", is_flag=True, help=_("Whatever resembles a stored game or result is another one."))
@dry_run_option
@tournament_option
@click.pass_obj
def import_(
    club: Club, paths: Sequence[str], rules: str | None, lexicon: str | None, replace: bool, add: bool, dry_run: bool
) -> None:
    if replace and add:
        raise ScorekeeperError(_("Give --replace or --add, and not both."))
    resembling: Resembling | None = "replace" if replace else "add" if add else None
    run_import(club, paths, ImportOptions(rules=rules, lexicon=lexicon, resembling=resembling, dry_run=dry_run))


def run_import(club: Club, paths: Sequence[str], options: ImportOptions) -> None:
    """Say what became of each file, and exit with 2 if any was not stored."""
    with progress_bar() as progress:
        files = club.files.import_(*paths, options=options, progress=progress)
    if at_keyboard():
        files = [_settled(club, imported, options) for imported in files]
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


def _settled(club: Club, imported: Imported, options: ImportOptions) -> Imported:
    """While nothing is wrong with a file but that it resembles what is stored, ask, and import it again."""
    while questions := _questions(imported, options):
        for question in questions:
            answer = _answer_to(question)
            if question.line is not None:
                options = structs.replace(options, rows={**options.rows, question.line: answer})
            elif answer == "skip":
                return Imported(imported.file, error=ScorekeeperError(_("Nothing was stored.")).in_file(imported.file))
            else:
                options = structs.replace(options, resembling=answer)
        [imported] = club.files.import_(imported.file, options=options)
    return imported


def _questions(imported: Imported, options: ImportOptions) -> list[Resembles]:
    """None if the file has a fault that no answer mends."""
    faults = imported.error.faults if imported.error else ()
    questions = [fault for fault in faults if isinstance(fault, Resembles) and fault.line not in options.rows]
    return questions if len(questions) == len(faults) else []


def _answer_to(question: Resembles) -> RowAnswer:
    from scorekeeper.cli.keyboard import ask

    warn(str(question))
    answers: dict[str, RowAnswer] = {"2": "add", "": "skip"}
    asked = _("Type 2 if it is new, or Enter to leave it out:")
    if question.can_replace:
        answers["1"] = "replace"
        asked = _("Type 1 if it corrects what is stored, 2 if it is new, or Enter to leave it out:")
    while (reply := ask(asked)) not in answers:
        continue
    return answers[reply]
