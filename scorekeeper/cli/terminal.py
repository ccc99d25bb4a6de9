"""Text in and out of the terminal. Whatever is printed passes through `printable`."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import click

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.language import _
from scorekeeper.names import printable

T = TypeVar("T")

_QUIET_SECONDS = 0.7


def say(text: str = "") -> None:
    click.echo(printable(text))


def warn(text: str) -> None:
    click.echo(printable(text), err=True)


def say_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=1).decode())


def say_columns(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned by hand, because a rich table of ten thousand games takes seconds."""
    from rich.cells import cell_len

    body = list(rows)
    right = [any(isinstance(row[index], int | float) for row in body) for index in range(len(columns))]
    cells = [
        [printable(" ".join(str("" if cell is None else cell).split())) for cell in row] for row in [columns, *body]
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells)]

    def padded(text: str, width: int, to_right: bool) -> str:
        gap = " " * (width - cell_len(text))
        return gap + text if to_right else text + gap

    lines = ["  ".join(map(padded, row, widths, right)).rstrip() for row in cells]
    click.echo("\n".join([click.style(lines[0], bold=True), *lines[1:]]))


def at_keyboard() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def piped_lines() -> Iterator[tuple[int, str]]:
    """Each line as soon as it arrives, with its number."""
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


def progress(items: Iterable[T], total: int | None, label: str) -> Iterator[T]:
    """The items, with a bar on a terminal once the work turns out to be long."""
    remaining, done, start = iter(items), 0, time.monotonic()
    if not sys.stderr.isatty():
        yield from remaining
        return
    for item in remaining:
        yield item
        done += 1
        if time.monotonic() - start > _QUIET_SECONDS:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(remaining, total=total and total - done, description=label)


@contextmanager
def working(label: str) -> Iterator[None]:
    """A line on a terminal during one long step, whose progress cannot be counted."""
    shown = sys.stderr.isatty()
    click.echo(f"{label}…\r" * shown, nl=False, err=True)
    try:
        yield
    finally:
        click.echo((" " * (len(label) + 1) + "\r") * shown, nl=False, err=True)
