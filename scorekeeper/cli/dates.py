"""The options that take a date."""

from collections.abc import Callable
from datetime import date

import click

from scorekeeper.language import _


def date_option(help_: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Return an option that takes a date in any spelling of a table of results, or without its year."""
    return click.option("--date", callback=parse_day, metavar="DATE", help=help_)


def period_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options `--from` and `--to`, which ask for the ladder over those days."""
    since = click.option("--from", "since", callback=parse_day, metavar="DATE", help=_("The ladder from this day on."))
    until = click.option("--to", "until", callback=parse_day, metavar="DATE", help=_("The ladder up to this day."))
    return since(until(command))


def parse_day(_ctx: click.Context, _option: click.Parameter, text: str | None) -> date | None:
    """Read the text of an option that takes a date. Raises Unreadable for other text."""
    from scorekeeper.formats.dates import read_typed_day

    return None if text is None else read_typed_day(text, date.today())
