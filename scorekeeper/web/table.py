"""A table's page: its result is sent in, or its game is recorded."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from scorekeeper import limits
from scorekeeper.club.hall.access_keys import GameScope, TableScope
from scorekeeper.club.hall.table_actions import OpenTable
from scorekeeper.club.notices import Notice
from scorekeeper.formats.typed.keyboards import key_rows
from scorekeeper.language import _
from scorekeeper.reports.divisions import round_title
from scorekeeper.reports.game_viewer import sheet_of
from scorekeeper.web.context import hall
from scorekeeper.web.pages import Live, RequestName, as_json, live, long_work, notices_json, page_or_changes, posted
from scorekeeper.web.previews import offers_on, preview_of
from scorekeeper.web.questions import answered

routes = Blueprint("table", __name__, url_prefix="/table/<key>")

Line = Annotated[str, Meta(max_length=1_000)]


class _Try(Struct):
    line: Line


class _Entry(Struct):
    request: RequestName
    game: int
    seen: int
    line: Line


class _Beginning(Struct):
    request: RequestName
    order: Annotated[list[str], Meta(min_length=2, max_length=4)]


class _Result(Struct):
    request: RequestName
    scores: Annotated[list[int], Meta(max_length=4)]


def _open(key: str) -> OpenTable:
    scope = hall().scope(key, TableScope, GameScope)
    assert isinstance(scope, TableScope | GameScope)
    return OpenTable(hall().live_file, scope)


def _live(at: OpenTable) -> Live:
    def values() -> dict[str, object]:
        recording = at.trial_copy() if at.number else None
        sheet = sheet_of(recording.state, hides_racks=True) if recording else None
        return {"at": at, "where": _where(at), "recording": recording, "sheet": sheet}

    return live(at.scope, at.version, "table_parts.html", values)


def _where(at: OpenTable) -> str:
    if not (at.event and at.table):
        return _("Game {number}", number=at.number)
    division = f" · {_('Division')} {at.table.division}" if at.event.settings.first_tables else ""
    return f"{round_title(at.event, at.table.round)}{division} · {_('Table')} {at.table.number}"


def _taken(key: str, notices: Sequence[Notice]) -> Response:
    """Return the reply to a request that was stored, with the page as it now is."""
    return as_json({"notices": notices_json(notices), "live": _live(_open(key))})


@routes.get("")
def page(key: str) -> Response:
    """Show a table's page.

    The phone keeps what was typed under `drafts`, which stays the same when the key is replaced.
    """
    at = _open(key)

    def values() -> dict[str, object]:
        rules = at.rules
        keys = key_rows(rules.tiles, rules.words.language)
        drafts = sha256(at.identity.encode()).hexdigest()[:16]
        return {"title": _where(at), "at": at, "rules": rules, "keys": keys, "drafts": drafts}

    return page_or_changes("table.html", _live(at), values)


@routes.post("/try")
def try_play(key: str) -> Response:
    """Reply with what a play would score. Nothing is stored."""
    return as_json(preview_of(_open(key), posted(_Try).line))


@routes.post("/photo")
def photo(key: str) -> Response:
    """Reply with the plays that a photo may show. Neither the photo nor the plays are stored."""
    at = _open(key)
    request.max_content_length = limits.SENT_PHOTO_BYTES
    with long_work():
        return as_json(offers_on(at, request.get_data()))


@routes.post("/enter")
def enter(key: str) -> Response:
    """Store an entry."""
    at, entry = _open(key), posted(_Entry)
    return _taken(key, answered(at.enter, entry=entry.line, number=entry.game, seen=entry.seen, request=entry.request))


@routes.post("/begin")
def begin(key: str) -> Response:
    """Begin the record."""
    at, beginning = _open(key), posted(_Beginning)
    return _taken(key, answered(at.begin, order=beginning.order, request=beginning.request))


@routes.post("/send")
def send(key: str) -> Response:
    """Send in the result, for the director to confirm."""
    at, result = _open(key), posted(_Result)
    return _taken(key, answered(at.send, scores=result.scores, request=result.request))
