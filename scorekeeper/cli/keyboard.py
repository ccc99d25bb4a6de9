"""Questions at the keyboard. Each can be left with Ctrl-C."""

from collections.abc import Callable
from typing import TypeVar

from prompt_toolkit import prompt

from scorekeeper.cli.terminal import warn
from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.language import _
from scorekeeper.names import printable

T = TypeVar("T")

_YES = ("y", "yes", "j", "ja", "д", "да")
_NO = ("n", "no", "nein", "н", "нет")


def ask(question: str, begun: str = "") -> str:
    """Ask a question and return the reply, without spaces around it. The reply starts as `begun`, to be corrected."""
    return prompt(printable(question) + " ", default=begun).strip()


def ask_until(question: str, read: Callable[[str], T]) -> T:
    """Ask a question until `read` accepts the reply, and return what `read` makes of it."""
    while True:
        try:
            return read(ask(question))
        except (Illegal, Unreadable) as error:
            warn(str(error))


def agrees(question: str, *, default: bool) -> bool:
    """Ask for yes or no, in any of the three languages. A played word that only begins like one of them is neither."""
    while True:
        reply = ask(f"{question} {_('[Y/n]') if default else _('[y/N]')}")
        if not reply:
            return default
        if (agreed := yes_or_no(reply)) is not None:
            return agreed
        warn(_("Please answer yes or no."))


def yes_or_no(reply: str) -> bool | None:
    """Return True for yes and False for no, in any of the three languages. Return None for any other reply."""
    return reply.lower() in _YES if reply.lower() in _YES + _NO else None
