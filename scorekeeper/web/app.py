"""The pages put together, each in its visitor's language."""

from contextlib import ExitStack

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import LANGUAGES, speaking
from scorekeeper.web import assets, director, evening, guards, judge, public, refusals, table
from scorekeeper.web.hall import Hall, hall

_A_YEAR = 365 * 24 * 60 * 60


def make_app(own: Hall) -> Flask:
    """A WSGI application."""
    app = Flask(__name__, static_folder=None, template_folder=None)
    app.extensions["hall"] = own
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    app.before_request(_begin_speaking)
    app.before_request(guards.admit)
    app.after_request(guards.secure)
    app.after_request(_remember_language)
    app.teardown_request(_stop_speaking)
    app.register_error_handler(ScorekeeperError, refusals.refuse)
    app.register_error_handler(HTTPException, refusals.fail)
    for module in (assets, public, table, judge, director, evening):
        app.register_blueprint(module.routes)
    return app


def _language() -> str:
    """The one that the visitor chose, or else the first of their browser's that is ours."""
    chosen = [request.args.get("lang"), request.cookies.get("lang")]
    wanted = [*chosen, *(tag[:2].lower() for tag in request.accept_languages.values())]
    return next((language for language in wanted if language and language in LANGUAGES), hall().language)


def _begin_speaking() -> None:
    g.speaking = ExitStack()
    g.speaking.enter_context(speaking(_language()))


def _stop_speaking(_error: BaseException | None) -> None:
    if "speaking" in g:
        g.speaking.close()


def _remember_language(response: Response) -> Response:
    if (language := request.args.get("lang", "")) in LANGUAGES:
        response.set_cookie("lang", language, max_age=_A_YEAR, samesite="Lax", httponly=True)
    return response
