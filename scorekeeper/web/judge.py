"""The word judge, for a tablet."""

from functools import partial
from itertools import chain
from string import ascii_uppercase
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from scorekeeper.club.hall import director_actions
from scorekeeper.club.hall.access_keys import JudgeScope
from scorekeeper.club.words import typed_words
from scorekeeper.formats.typed.keyboards import is_cyrillic, key_rows
from scorekeeper.language import _
from scorekeeper.web.context import hall
from scorekeeper.web.pages import RequestName, as_json, posted, render
from scorekeeper.web.questions import answered
from scorekeeper.words.lexicon import Lexicon

routes = Blueprint("judge", __name__, url_prefix="/judge/<key>")

_RUSSIAN_LETTERS = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"


class _Challenge(Struct):
    request: RequestName
    words: Annotated[str, Meta(max_length=500)]


@routes.get("")
def page(key: str) -> str:
    """Show the word judge, or say at once that the games in play have no word list."""
    hall().scope(key, JudgeScope)
    lexicon = hall().club.words.lexicon(hall().lexicon)
    keys = hall().live_file.cache.get("judge's keys", (lexicon.hash, lexicon.club_words), partial(_keys_for, lexicon))
    title = _("Word judge: {lexicon}", lexicon=lexicon.label)
    return render("judge.html", title=title, keys=keys, has_umlauts=set("ÄÖÜ") <= set(chain.from_iterable(keys)))


def _keys_for(lexicon: Lexicon) -> list[list[str]]:
    """Return the rows of keys for a list: the whole of its alphabet, and any other letters that its words have."""
    letters = set(chain.from_iterable(lexicon))
    language = "ru" if is_cyrillic("".join(letters)) else "de" if letters >= set("ÄÖÜ") else "en"
    return key_rows(sorted(letters.union(_RUSSIAN_LETTERS if language == "ru" else ascii_uppercase)), language)


@routes.post("/verdict")
def verdict(key: str) -> Response:
    """Reply with one verdict for all the words."""
    here, challenge = hall(), posted(_Challenge)
    here.scope(key, JudgeScope)
    words = typed_words(challenge.words)
    found = answered(partial(director_actions.judge, here.live_file, challenge.request, words, here.lexicon))
    return as_json({"valid": found.valid, "words": found.words, "lexicon": found.lexicon.label})
