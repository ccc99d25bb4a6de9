"""The options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from scorekeeper import limits
from scorekeeper.language import _

F = TypeVar("F", bound=Callable[..., Any])


def examples(*lines: str) -> str:
    """Return the examples that end a command's help."""
    return "\n".join(["\b", _("Examples:"), *(f"  scorekeeper {line}" for line in lines)])


def tournament_option(command: F) -> F:
    """Add `--tournament`. The command then gets a club that acts on the named tournament."""

    def choose(ctx: click.Context, _option: click.Parameter, name: str | None) -> None:
        if ctx.obj:
            ctx.obj = ctx.obj.at(name)

    text = _("Act on this tournament, not the current one.")
    return click.option("--tournament", metavar="NAME", callback=choose, expose_value=False, help=text)(command)


def json_option(command: F) -> F:
    """Add `--json`, which is passed as `as_json`."""
    return click.option("--json", "as_json", is_flag=True, help=_("Print JSON."))(command)


def rules_option(command: F) -> F:
    """Add `--rules`, which is passed as `rules`."""
    return click.option("--rules", metavar="NAME|FILE", help=_("A preset, or a rule file of your own."))(command)


def lexicon_option(command: F) -> F:
    """Add `--lexicon`, which is passed as `lexicon`."""
    return click.option("--lexicon", metavar="NAME", help=_("The word list."))(command)


def waiting_option(command: F) -> F:
    """Add `--waiting`, which says what to do with the results that phones have sent in."""
    text = _("First accept the results that phones have sent in, or go on without them.")
    return click.option("--waiting", type=click.Choice(["accept", "ignore"]), help=text)(command)


def dry_run_option(command: F) -> F:
    """Add `--dry-run`, which is passed as `dry_run`."""
    return click.option("--dry-run", is_flag=True, help=_("Show what would be stored, and store nothing."))(command)


best_of_option = click.option(
    "--best-of",
    type=click.IntRange(1, limits.BEST_OF),
    metavar="K",
    help=_("A match of a bracket is the best of K games."),
)
