"""The errors that a user can cause. Each message says what is wrong and what to do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from scorekeeper.language import _


class ScorekeeperError(Exception):
    """Unusable input. The command line prints the message and exits with 2."""


class Unreadable(ScorekeeperError):
    """Text or a file that cannot be understood."""


class Illegal(ScorekeeperError):
    """Understood, but against the rules."""


class Damaged(Unreadable):
    """A file with faults on several lines, all reported at once."""

    def __init__(self, faults: Sequence[tuple[int, str]]) -> None:
        super().__init__(
            "\n".join(
                on_line(line, message) for line, message in sorted(dict.fromkeys(faults), key=lambda fault: fault[0])
            )
        )


def on_line(line: int, message: object) -> str:
    return _("line {line}: {message}", line=line, message=message)


def from_file(name: object, error: Exception) -> str:
    """The error's message, with the file's name in front of every line."""
    return "\n".join(
        f"{name}{',' if re.match(r'[^ ]+ [0-9]+:', line) else ':'} {line}" for line in str(error).split("\n")
    )


@contextmanager
def in_file(name: object) -> Iterator[None]:
    try:
        yield
    except ScorekeeperError as error:
        raise Unreadable(from_file(name, error)) from error
