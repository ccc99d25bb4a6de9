"""The one loop that asks any question in a terminal. A script is refused, and told the option that answers."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import click
from msgspec import Struct, structs

from scorekeeper.cli.hints import explained
from scorekeeper.cli.terminal import at_keyboard, warn
from scorekeeper.club.answering import OpenQuestion, keywords_of, open_questions
from scorekeeper.errors import Choice, Illegal, Question, ScorekeeperError, Unreadable, located
from scorekeeper.language import N_, _

T = TypeVar("T")
Options = TypeVar("Options", bound=Struct)

_YES_AND_NO = {"yes": N_("yes"), "no": N_("no")}


class Cancelled(ScorekeeperError):
    """The user left a question without an answer."""


class Reply(NamedTuple):
    """The choice that the user took, with the text that they typed if it is a typed answer."""

    choice: Choice
    text: str = ""


Ask = Callable[[OpenQuestion, str], Reply]
"""A function that shows a question and returns the reply, or raises Cancelled.

It is given a refused answer to correct.
"""


def answered(call: Callable[..., T], /, **given: Any) -> T:
    """Make a call with these keywords. Ask each question that it raises, and make it again with the answers."""
    return until_answered(lambda arguments: call(**arguments), given, keywords_of(call))


def answered_in_options(call: Callable[[Options], T], options: Options) -> T:
    """Make a call that takes options, as `answered` does. The answers go into the fields of the options."""
    given = structs.asdict(options)
    return until_answered(lambda fields: call(type(options)(**fields)), given, given.keys())


def until_answered(
    call: Callable[[Mapping[str, Any]], T],
    given: Mapping[str, Any],
    keywords: Collection[str] | None,
    ask: Ask | None = None,
) -> T:
    """Repeat a call until it raises no question. `ask` replaces the usual way of showing a question.

    If the call refuses an answer that was typed, the user is told why, and is asked again.
    """
    ask = ask or (_ask if at_keyboard() else None)
    warnings: list[str] = []
    typed: tuple[OpenQuestion, Mapping[str, Any], str] | None = None
    while True:
        try:
            result = call(given)
        except ScorekeeperError as error:
            questions, text = open_questions(error, given, keywords), ""
            if not questions:
                if typed is None or not isinstance(error, Illegal | Unreadable):
                    raise
                warn(explained(error))
                last, given, text = typed
                questions = [last]
            if ask is None and not all(each.question.assumed for each in questions):
                _name_the_options(questions)
                raise
            for each in questions:
                reply = ask(each, text) if ask else _assumed(each.question, warnings)
                typed = (each, given, reply.text) if reply.choice.typed else None
                given = reply.choice.applied_to(given, reply.text)
        else:
            for warning in warnings:
                warn(warning)
            return result


def _assumed(question: Question, warnings: list[str]) -> Reply:
    assert question.assumed
    warnings.append(question.warning)
    return Reply(question.assumed)


def _name_the_options(questions: Sequence[OpenQuestion]) -> None:
    """Add the command's options that answer a question to its message, unless its remedy will name them."""
    for question, choices in questions:
        if question.remedy is None:
            ways = [f"{choice.label}: {' '.join(_options_for(choice))}" for choice in choices if _has_options(choice)]
            how = _("Answer with an option. {ways}", ways="; ".join(ways))
            question.message += " " + (how if ways else _("To answer, run the command at the keyboard."))


def _options() -> dict[str | None, click.Option]:
    parameters = click.get_current_context().command.params
    return {parameter.name: parameter for parameter in parameters if isinstance(parameter, click.Option)}


def _has_options(choice: Choice) -> bool:
    return choice.applied_to({}).keys() <= _options().keys()


def _options_for(choice: Choice) -> Iterator[str]:
    for name, value in choice.applied_to({}, "…").items():
        option = _options()[name]
        if option.is_flag:
            yield from (option.opts if value else option.secondary_opts)[:1]
        else:
            yield f"{option.opts[0]} {value}"


def _ask(asked: OpenQuestion, refused: str) -> Reply:
    """List the choices under the question, each after the key that selects it."""
    from scorekeeper.cli.keyboard import ask, yes_or_no

    question, choices = asked
    typed = next((choice for choice in choices if choice.typed), None)
    default = next((choice for choice in choices if choice.is_default), None)
    by_key = {choice.key or str(number): choice for number, choice in enumerate(choices, 1) if not choice.typed}
    can_refuse = "yes" in by_key and "no" not in by_key
    shown = {key: _(_YES_AND_NO[key]) if key in _YES_AND_NO else key for key in by_key}
    width = max(map(len, shown.values()), default=0)
    warn(located(question.question, ": ".join(question.files), question.line))
    for key, choice in by_key.items():
        warn(f"  {shown[key]:>{width}}  {choice.label}" + (f": {choice.hint}" if choice.hint else ""))
    ways = [*shown.values(), *([_("no")] if can_refuse else []), *([typed.label] if typed else [])]
    otherwise = default.label if default else _("Store nothing")
    prompt = _("{answers} (Enter alone: {otherwise}) >", answers=" / ".join(ways), otherwise=otherwise)
    while reply := ask(prompt, refused):
        agreed = yes_or_no(reply)
        meant = [reply.casefold(), *([] if agreed is None else ["yes" if agreed else "no"])]
        if keys := [key for each in meant for key in by_key if key.casefold() == each]:
            return Reply(by_key[keys[0]])
        if can_refuse and agreed is False:
            break
        if typed:
            return Reply(typed, reply)
    if reply or default is None:
        raise Cancelled(_("Nothing was stored."))
    return Reply(default)
