"""The one place where an error becomes a page, or a reply whose questions `live.js` shows as buttons."""

from collections.abc import Sequence

from flask import Response, current_app, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from scorekeeper.club.hall.table_actions import NoSuchTable
from scorekeeper.club.questions import UnlikelyScore
from scorekeeper.errors import Behind, ScorekeeperError, StoreError
from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.naming import OutOfTurn
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game.endings import LeftoversNeeded
from scorekeeper.game.scoring import UnknownValue
from scorekeeper.language import N_, _
from scorekeeper.web.pages import as_json, is_a_poll, render

_REFUSED = 422
_MESSAGES = {
    403: N_("This was sent from another site, and is refused."),
    404: N_("This link opens nothing. Its key may have been replaced: ask the director for a new one."),
    413: N_("This is too large to be sent."),
    421: N_("These pages are not served under that name. Use the address that the director gives."),
    429: N_("Too many requests. Wait a moment."),
    500: N_("Something went wrong on the director's computer."),
    503: N_("The director's computer is busy. Wait a moment."),
}


class Option(Struct, frozen=True):
    """A button that answers a question. The request is sent again with these fields in place of its own."""

    label: str
    fields: dict[str, object]
    hint: str = ""


class Refusal(Struct, frozen=True, omit_defaults=True):
    """Nothing was stored. With `needs`, the answer is typed after that start of a line, which then goes first."""

    message: str
    options: Sequence[Option] = ()
    needs: str | None = None
    needs_number: bool = False
    is_behind: bool = False


def refusal_of(error: ScorekeeperError) -> Refusal:
    """What is wrong, and the buttons that help."""
    match error:
        case Ambiguous():
            options = [Option(choice.line, {"line": choice.line}, choice.hint) for choice in error.choices]
            return Refusal(error.question, options)
        case OutOfTurn():
            passes = Option(" | ".join(error.lines), {"before": error.lines[:-1]})
            return Refusal(f"{error.question} {_('Was it a pass?')}", [passes])
        case UnknownValue():
            question = _("What number is printed on the tile {letter}?", letter=error.letter)
            return Refusal(question, needs=f"{local('value')} {error.letter}", needs_number=True)
        case LeftoversNeeded():
            question = _("Which tiles has {name} left (- for none)?", name=error.name)
            return Refusal(question, needs=f"{local('left')} {error.name}")
        case UnlikelyScore():
            return Refusal(error.message, [Option(_("It is right. Send it"), {"confirmed": True})])
    if error.remedy and error.remedy.action == "add-word-list":
        return Refusal(f"{error} {_('The director must add one on the laptop. Then reload this page.')}")
    if error.remedy and error.remedy.action == "install-photo":
        advice = _("The director can install it with: {line}", line='pip install ".[photo]"')
        return Refusal(f"{error} {advice}")
    if error.remedy and error.remedy.action == "pair-after-round":
        label = _("Pair without waiting for them")
        return Refusal(str(error), [Option(label, {"after_round": error.remedy.number})])
    return Refusal(str(error), is_behind=isinstance(error, Behind))


def refuse(error: ScorekeeperError) -> Response:
    """A page sends a request again after a 503, which is what a full or busy disk gets."""
    if isinstance(error, StoreError):
        # Its message names the director's files.
        current_app.logger.error("%s", error)
        return _answer(Refusal(_("The director's file cannot be used just now. Tell the director.")), 503)
    return _answer(refusal_of(error), 404 if isinstance(error, NoSuchTable) else _REFUSED)


def fail(error: HTTPException) -> Response:
    """For whatever does not reach `club`."""
    status = error.code or 500
    message = _MESSAGES.get(status, N_("This request cannot be read. Check what you typed, or reload the page."))
    return _answer(Refusal(_(message)), status)


def _answer(refusal: Refusal, status: int) -> Response:
    if request.method == "POST" or is_a_poll():
        return as_json(refusal, status)
    return Response(render("refused.html", title="scorekeeper", message=refusal.message), status)
