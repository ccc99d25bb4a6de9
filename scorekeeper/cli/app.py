"""What every command shares: the database, the tournament it acts on, and the common options."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.store import index
from scorekeeper.store.database import Database

F = TypeVar("F", bound=Callable[..., Any])


class App:
    def __init__(self, path: str | None) -> None:
        self.db = Database(Path(path).expanduser() if path else _usual_path())
        self.tournament_name: str | None = None

    @property
    def tournament(self) -> int | None:
        """The one named by --tournament, or else the current one."""
        return index.current_tournament(self.db) if self.tournament_name is None else self.named(self.tournament_name)

    def named(self, name: str) -> int:
        known = index.tournament_names(self.db)
        if name.isdecimal() and len(name) < 9 and int(name) in known:
            return int(name)
        # The newest first, because yearly events share their names.
        numbers = sorted(known, reverse=True)
        return numbers[find_name(name, [known[number] for number in numbers])]


def _usual_path() -> Path:
    import platformdirs

    return platformdirs.user_data_path("scorekeeper", appauthor=False) / "scorekeeper.db"


def examples(*lines: str) -> str:
    return "\n".join(["\b", _("Examples:"), *(f"  scorekeeper {line}" for line in lines)])


def tournament_option(command: F) -> F:
    def remember(ctx: click.Context, _option: click.Parameter, name: str | None) -> None:
        if ctx.obj:
            ctx.obj.tournament_name = name

    text = _("Act on this tournament, not the current one.")
    return click.option("--tournament", metavar="NAME", callback=remember, expose_value=False, help=text)(command)


def json_option(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help=_("Print JSON."))(command)


def rules_option(command: F) -> F:
    return click.option("--rules", metavar="NAME|FILE", help=_("A preset, or a rule file of your own."))(command)


def lexicon_option(command: F) -> F:
    return click.option("--lexicon", metavar="NAME", help=_("The word list."))(command)


def dry_run_option(command: F) -> F:
    return click.option("--dry-run", is_flag=True, help=_("Show what would be stored, and store nothing."))(command)
