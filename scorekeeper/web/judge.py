"""The word judge, for a tablet."""

from functools import partial
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from scorekeeper.club.hall import director_actions
from scorekeeper.club.hall.access_keys import JudgeScope
from scorekeeper.club.words import typed_words
from scorekeeper.language import _
from scorekeeper.web.context import hall
from scorekeeper.web.pages import RequestName, as_json, posted, render
from scorekeeper.web.questions import answered

routes = Blueprint("judge", __name__, url_prefix="/judge/<key>")


class _Challenge(Struct):
    request: RequestName
    words: Annotated[str, Meta(max_length=500)]


@routes.get("")
def page(key: str) -> str:
    """Show the word judge, or say at once that the games in play have no word list."""
    hall().scope(key, JudgeScope)
    lexicon = hall().club.words.lexicon(hall().lexicon)
    return render("judge.html", title=_("Word judge: {lexicon}", lexicon=lexicon.label))


@routes.post("/verdict")
def verdict(key: str) -> Response:
    """Reply with one verdict for all the words."""
    here, challenge = hall(), posted(_Challenge)
    here.scope(key, JudgeScope)
    words = typed_words(challenge.words)
    found = answered(partial(director_actions.judge, here.live_file, challenge.request, words, here.lexicon))
    return as_json({"valid": found.valid, "words": found.words, "lexicon": found.lexicon.label})
