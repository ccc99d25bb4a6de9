from pathlib import Path

import click
from click.shell_completion import get_completion_class

from scorekeeper.cli.app import App, examples
from scorekeeper.cli.terminal import say
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.files import replacing
from scorekeeper.language import _
from scorekeeper.store.database import now


@click.command(
    help=_(
        "Copy the database to a new file, or into a folder under a dated name. Others may go on recording meanwhile."
    ),
    epilog=examples("backup E:/", "backup round3.db"),
)
@click.argument("target", type=click.Path(path_type=Path), default=".", metavar="[FILE|FOLDER]")
@click.pass_obj
def backup(app: App, target: Path) -> None:
    if target.is_dir():
        target /= f"{app.db.path.stem}-{now()[:19].replace(':', '').replace('T', '-')}.db"
    if target.exists():
        raise ScorekeeperError(
            _("{file} exists already, and a backup never overwrites. Choose another name.", file=target)
        )
    with replacing(target) as scratch:
        app.db.copy_to(scratch)
    say(_("Written: {file}", file=target))


@click.command(
    help=_("Print the script for shell completion. Load it from your shell's start-up file."),
    epilog=examples("completion bash >> ~/.bashrc"),
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    script = get_completion_class(shell)
    assert script
    click.echo(
        script(click.get_current_context().find_root().command, {}, "scorekeeper", "_SCOREKEEPER_COMPLETE").source()
    )
