"""The commands `backup`, `verify` and `completion`."""

from pathlib import Path

import click
from click.shell_completion import get_completion_class

from scorekeeper.cli.options import examples, json_option
from scorekeeper.cli.terminal import (
    progress_bar,
    say,
    say_json,
)
from scorekeeper.club.club import Club
from scorekeeper.language import _


@click.command(
    help=_(
        "Copy the database to a new file, or into a folder under a dated name. Others may go on recording meanwhile."
    ),
    epilog=examples("backup E:/", "backup round3.db"),
)
@click.argument("target", type=click.Path(path_type=Path), default=".", metavar="[FILE|FOLDER]")
@click.pass_obj
def backup(club: Club, target: Path) -> None:
    say(_("Written: {file}", file=club.files.backup(target)))


@click.command(
    help=_("Check the whole database, and rebuild the totals that are cached in it. Exits with 2 if it is damaged."),
    epilog=examples("verify"),
)
@json_option
@click.pass_obj
def verify(club: Club, as_json: bool) -> None:
    with progress_bar() as progress:
        found = club.files.verify(progress)
    if as_json:
        say_json(found)
        return
    sound = _("{file} is sound. Games: {games}. Tournaments: {tournaments}.")
    say(sound.format(file=club.db.path, games=found.games, tournaments=found.tournaments))
    if found.mended:
        say(_("Games whose cached totals were rebuilt: {count}.", count=found.mended))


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
