"""Questions at the keyboard. Each can be left with Ctrl-C."""

from collections.abc import Callable
from typing import TypeVar

from prompt_toolkit import prompt

from scorekeeper.cli.terminal import warn
from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.language import _
from scorekeeper.names import printable

T = TypeVar("T")

_YES, _NO = ("y", "j", "д"), ("n", "н")


def ask(question: str) -> str:
    """The reply, without spaces round it."""
    return prompt(printable(question) + " ").strip()


def ask_until(question: str, read: Callable[[str], T]) -> T:
    """What `read` makes of the first reply that it does not refuse."""
    while True:
        try:
            return read(ask(question))
        except (Illegal, Unreadable) as error:
            warn(str(error))


def agrees(question: str, *, default: bool) -> bool:
    """Yes and no are understood in all three languages."""
    while True:
        reply = ask(f"{question} {_('[Y/n]') if default else _('[y/N]')}").lower()
        if not reply:
            return default
        if reply.startswith(_YES + _NO):
            return reply.startswith(_YES)
