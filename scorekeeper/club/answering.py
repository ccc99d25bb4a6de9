"""Finding the questions in an error that a call can take answers to. Every front end asks through this."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from scorekeeper.errors import Choice, Question, ScorekeeperError


class OpenQuestion(NamedTuple):
    """A question, with those of its choices that the call can take."""

    question: Question
    choices: Sequence[Choice]


def keywords_of(call: Callable[..., object]) -> Collection[str] | None:
    """Return the keywords that a call takes, or None if it takes any."""
    parameters = inspect.signature(call).parameters
    return None if any(each.kind is each.VAR_KEYWORD for each in parameters.values()) else parameters.keys()


def open_questions(
    error: ScorekeeperError, given: Mapping[str, Any], keywords: Collection[str] | None
) -> list[OpenQuestion]:
    """Return the questions in an error from a call that was `given` these arguments and takes these `keywords`.

    The list is empty if the error has any fault that no answer can mend, because asking would then be in vain.
    For example, an import cannot take another line for a file, though a recording can.
    """
    found = []
    for fault in error.faults:
        if not isinstance(fault, Question):
            return []
        choices = [each for each in fault.choices if keywords is None or set(each.applied_to({})) <= set(keywords)]
        was_answered = any(choice.applied_to(given) == given for choice in choices)
        if was_answered or not choices:
            return []
        found.append(OpenQuestion(fault, choices))
    return found
