"""Text in and out of the terminal. Whatever is printed passes through `printable`."""

import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import cached_property, partial
from itertools import groupby
from numbers import Number

import click

from scorekeeper import limits
from scorekeeper.cli.hints import with_hint
from scorekeeper.club.notices import Notice, NoticeKind, Progress, unwatched
from scorekeeper.errors import Unreadable
from scorekeeper.language import _, as_text
from scorekeeper.names import escaped_in_json, printable

_QUIET_SECONDS = 0.7
_SECONDS_BETWEEN_UPDATES = 0.1
_WARNINGS: tuple[NoticeKind, ...] = ("finding", "not-carried", "pairing", "unlikely-score")


def say(text: str = "") -> None:
    """Print a result on standard output."""
    click.echo(printable(text))


def warn(text: str) -> None:
    """Print a message on standard error."""
    click.echo(printable(text), err=True)


def tell(notices: Iterable[Notice], warnings: Collection[NoticeKind] = _WARNINGS) -> None:
    """Print each notice with its hint. Notices of the kinds in `warnings` go to standard error."""
    for is_warning, alike in groupby(notices, key=lambda notice: notice.kind in warnings):
        text = "\n".join(with_hint(notice.message, notice.remedy) for notice in alike)
        click.echo(printable(text), err=is_warning)


def clock_time(moment: str | None) -> str:
    """Return a stored time, to the second."""
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M:%S}" if moment else ""


def say_json(value: object) -> None:
    """Print a value as indented JSON, with only control characters escaped."""
    import msgspec

    click.echo(escaped_in_json(msgspec.json.format(msgspec.json.encode(value), indent=1).decode()))


def say_columns(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows in aligned columns. This does not use rich, whose table of ten thousand games takes seconds."""
    from rich.cells import cell_len

    body = list(rows)
    right = [any(isinstance(row[index], Number) for row in body) for index in range(len(columns))]
    cells = [
        [printable(" ".join(as_text("" if cell is None else cell).split())) for cell in row] for row in [columns, *body]
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells)]

    def padded(text: str, width: int, to_right: bool) -> str:
        gap = " " * (width - cell_len(text))
        return gap + text if to_right else text + gap

    lines = ["  ".join(map(padded, row, widths, right)).rstrip() for row in cells]
    click.echo("\n".join([click.style(lines[0], bold=True), *lines[1:]]))


def at_keyboard() -> bool:
    """Return whether there is somebody to ask."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def piped_lines() -> Iterator[tuple[int, str]]:
    """Yield each line of standard input with its number, as soon as it arrives."""
    number = 0
    while raw := sys.stdin.buffer.readline(4 * limits.LINE_LENGTH + 8):
        number += 1
        try:
            yield number, raw.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            message = _(
                "line {line}: piped input must be UTF-8. A saved file can be read with: scorekeeper import", line=number
            )
            raise Unreadable(message) from None


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Provide a callback that shows a bar on a terminal, once the work turns out to be long."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    with ExitStack() as shown:
        yield _Bar(shown).update


class _Bar:
    def __init__(self, shown: ExitStack) -> None:
        self._shown = shown
        self._due = time.monotonic() + _QUIET_SECONDS

    def update(self, label: str, done: int, total: int) -> None:
        if time.monotonic() > self._due:
            self._draw(description=label, completed=done, total=total)
            self._due = time.monotonic() + _SECONDS_BETWEEN_UPDATES

    @cached_property
    def _draw(self) -> Callable[..., None]:
        import rich.progress
        from rich.console import Console

        bar = rich.progress.Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty())
        return partial(self._shown.enter_context(bar).update, bar.add_task(""))


@contextmanager
def working(label: str) -> Iterator[None]:
    """Show a line on a terminal during one long step whose progress cannot be counted."""
    shown = sys.stderr.isatty()
    click.echo(f"{label}…\r" * shown, nl=False, err=True)
    try:
        yield
    finally:
        click.echo((" " * (len(label) + 1) + "\r") * shown, nl=False, err=True)
