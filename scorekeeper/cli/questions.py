"""The club's questions, put to somebody at the keyboard. A script is refused, and told the option that answers."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.cli.terminal import at_keyboard, warn
from scorekeeper.errors import Illegal, Question
from scorekeeper.language import _
from scorekeeper.tournament.results import WhichRound, WhichTable

T = TypeVar("T")


def answer_to(question: Question, asked: str, choices: Sequence[str]) -> str:
    """One of the choices. Raises the question itself if there is nobody to ask, and Illegal for an empty reply."""
    if not at_keyboard():
        raise question
    from scorekeeper.cli.keyboard import ask

    warn(str(question))
    while reply := ask(asked):
        for choice in choices:
            if reply.casefold() == choice.casefold():
                return choice
    raise Illegal(_("Nothing was stored."))


def in_a_round(call: Callable[[int | None], T], round_: int | None) -> T:
    """Make a call for the round that was named. If none was and several fit, ask which."""
    try:
        return call(round_)
    except WhichRound as question:
        return call(int(answer_to(question, _("Which round?"), [str(choice.key) for choice in question.choices])))


def at_a_table(call: Callable[[int | None, str | None], T], round_: int | None, division: str | None) -> T:
    """Make a call for the round and the division that were named. Ask for whichever a table's number needs."""
    try:
        return in_a_round(lambda chosen: call(chosen, division), round_)
    except WhichTable as question:
        return at_a_table(call, round_, answer_to(question, _("Which division?"), question.divisions))
