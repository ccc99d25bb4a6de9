"""Which word list applies. A tournament never gets a bundled list unless somebody names it."""

import re
from collections.abc import Sequence

from scorekeeper.cli.app import App
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _, current_language
from scorekeeper.names import tidy
from scorekeeper.store import index
from scorekeeper.store.database import Database
from scorekeeper.store.word_lists import added_lists, open_lexicon
from scorekeeper.words.lexicon import BUNDLED, Lexicon


def usual_list(db: Database, language: str, *, tournament: bool) -> str | None:
    if language in BUNDLED and not tournament:
        return language
    added = [known.name for known in added_lists(db) if known.language == language]
    return added[0] if len(added) == 1 else None


def typed_words(text: str) -> list[str]:
    return tidy(text).replace(",", " ").split()


def list_for_judging(app: App, name: str | None, words: Sequence[str], *, ruling: bool) -> Lexicon:
    """The list named, or that of the tournament or the latest game, or else the one for the words' alphabet."""
    if name:
        return open_lexicon(app.db, name)
    text = "".join(words).lower()
    russian = bool(re.search("[а-яё]", text))
    if in_use := index.words_in_use(app.db, app.tournament):
        name, rules = in_use
        if not words or russian == (rules["language"] == "ru") or (ruling and rules["tournament"]):
            if name := name or usual_list(app.db, rules["language"], tournament=rules["tournament"]):
                return open_lexicon(app.db, name)
            if ruling:
                raise ScorekeeperError(
                    _(
                        "The games in play have no word list. Add yours with `scorekeeper lexicon add`, "
                        "or name one with --lexicon."
                    )
                )
    spoken = current_language()
    language = (
        "ru"
        if russian or (spoken == "ru" and not words)
        else "de"
        if spoken == "de" or re.search("[äöüß]", text)
        else "en"
    )
    # A director who has added a list means to judge from it.
    return open_lexicon(app.db, usual_list(app.db, language, tournament=True) or language)
