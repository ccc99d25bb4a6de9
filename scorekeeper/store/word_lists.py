"""The lists that a director added, the club's own words, and the judge's rulings."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.errors import Remedy, ScorekeeperError
from scorekeeper.language import _
from scorekeeper.store.database import Database, now
from scorekeeper.words.lexicon import BUNDLED, Lexicon, bundled


class AddedList(NamedTuple):
    name: str
    language: str
    words: int


class Ruling(NamedTuple):
    at: str
    lexicon: str
    words: str
    valid: bool


def added_lists(db: Database) -> list[AddedList]:
    """The newest of each name. Older ones stay in the file for the games that were played with them."""
    rows = db.rows("SELECT name, language, words FROM word_lists ORDER BY id")
    return list({row[0].casefold(): AddedList(*row) for row in rows}.values())


def add_list(db: Database, name: str, language: str, trie: bytes, spellings: Mapping[str, str]) -> Lexicon:
    if name.casefold() in BUNDLED:
        raise ScorekeeperError(_("{name} is the name of a bundled list.", name=name), Remedy("name-word-list"))
    lexicon = Lexicon(name, trie, spellings)
    with db.writing() as connection:
        row = name, language, len(lexicon), lexicon.hash, json.dumps(spellings), now(), trie
        connection.execute("INSERT INTO word_lists VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
    return lexicon


def find_lexicon(db: Database, name: str, list_hash: str | None = None) -> Lexicon | None:
    """With the club's own words. Of several lists of one name, the one with this hash, or else the newest."""
    key = name.casefold()
    lexicon = bundled(key) if key in BUNDLED else None
    versions = (
        [] if lexicon else db.rows("SELECT id, name FROM word_lists ORDER BY hash IS ? DESC, id DESC", [list_hash])
    )
    for number, known in versions:
        if known.casefold() == key:
            [(trie, spellings)] = db.rows("SELECT trie, spellings FROM word_lists WHERE id = ?", [number])
            lexicon = Lexicon(known, trie, json.loads(spellings))
            break
    if lexicon:
        rows = db.rows("SELECT word, valid FROM club_words WHERE word_list = ? ORDER BY id", [key])
        lexicon.club_words = {word: bool(valid) for word, valid in rows}
    return lexicon


def open_lexicon(db: Database, name: str) -> Lexicon:
    if (lexicon := find_lexicon(db, name)) is None:
        known = ", ".join([*BUNDLED, *(added.name for added in added_lists(db))])
        raise ScorekeeperError(_("There is no word list '{name}'. Choose from {known}.", name=name, known=known))
    return lexicon


def set_club_words(db: Database, lexicon: Lexicon, words: Iterable[str], *, valid: bool) -> None:
    with db.writing() as connection:
        rows = [(lexicon.name.casefold(), lexicon.spelt(word), valid, now()) for word in words]
        connection.executemany("INSERT INTO club_words VALUES (NULL, ?, ?, ?, ?)", rows)


def log_ruling(db: Database, lexicon: Lexicon, words: Sequence[str], *, valid: bool) -> None:
    with db.writing() as connection:
        connection.execute(
            "INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?)", [now(), lexicon.name, " ".join(words), valid]
        )


def rulings(db: Database) -> list[Ruling]:
    rows = db.rows("SELECT at, word_list, words, valid FROM rulings ORDER BY id")
    return [Ruling(at, lexicon, words, bool(valid)) for at, lexicon, words, valid in rows]
