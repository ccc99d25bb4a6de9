"""The options that choose the order of the ladder."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

import click

from scorekeeper.cli.terminal import tell, warn
from scorekeeper.club.club import Club
from scorekeeper.errors import StoreError
from scorekeeper.language import _
from scorekeeper.tournament.club_entries import RankedBy


def ladder_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--by`, `--least-games`, `--best` and `--rules`. Each of them asks for the ladder."""
    options = [
        click.option(
            "--by",
            type=click.Choice(get_args(RankedBy), case_sensitive=False),
            help=_("Rank the ladder by this. It is remembered, together with the next three options."),
        ),
        click.option(
            "--least-games",
            type=click.IntRange(0, 9999),
            metavar="N",
            help=_("The games that a player needs for a rank on the ladder."),
        ),
        click.option(
            "--best",
            type=click.IntRange(0, 9999),
            metavar="N",
            help=_("With --by events: each player's best N events count. 0 is all."),
        ),
        click.option("--rules", metavar="NAME|all", help=_("Only games under these rules count for the ladder.")),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def remember_order(club: Club, given: Mapping[str, Any]) -> None:
    """Make the order the club's own if `--by` was given. A command that only reads never creates the database."""
    if given["by"] is None or not club.db.exists:
        return
    try:
        notices = club.choose_ladder(**{key: given[key] for key in ("by", "least_games", "best", "rules")})
    except StoreError as error:
        # The table can still be shown from a file that cannot be written.
        warn(error.message)
    else:
        tell(notices, warnings=["stored"])
