"""The `--date` option."""

from collections.abc import Callable
from datetime import date

import click


def date_option(help_: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An option that takes a date however a table of results might spell it, or without its year."""
    return click.option("--date", callback=_day, metavar="DATE", help=help_)


def _day(_ctx: click.Context, _option: click.Parameter, text: str | None) -> date | None:
    from scorekeeper.formats.dates import read_typed_day

    return None if text is None else read_typed_day(text, date.today())
