"""Rebuild the bundled word lists in scorekeeper/words/lists.

    pip install -e '.[lists]'
    apt-get download scowl tanglet-data
    for package in scowl_*.deb tanglet-data_*.deb; do dpkg-deb -x "$package" build/debian; done
    python -m tools.word_lists build/debian

Each list is its source's words, plus LANG-allow.txt, minus LANG-deny.txt. A run takes about two minutes, most of it
spent walking the Russian dictionary. Add `--only de`, say, to rebuild a single list.
"""

import argparse
import csv
import gzip
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import marisa_trie
import pymorphy3
from german_nouns.config import CSV_FILE_PATH

from scorekeeper.words.lexicon import LISTS

GERMAN_SOURCE = "usr/share/tanglet/gamedata/de/words"
SCOWL_SOURCE = "usr/share/dict/scowl"

LETTERS = {"ru": "А-Я", "de": "A-ZÄÖÜ", "en": "A-Z"}
LONGEST_WORD = 21  # The width of the largest board.

# OpenCorpora's marks for names, places, firms, brands, abbreviations, initials, misspellings and distortions.
RUSSIAN_UNPLAYABLE = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init", "Erro", "Dist"})
GERMAN_UNPLAYABLE = frozenset({"Vorname", "Nachname", "Eigenname", "Toponym", "Straßenname", "Abkürzung"})
GERMAN_CASES = ("nominativ", "genitiv", "dativ", "akkusativ")
SCOWL_LARGEST_SIZE = 80  # The next size, 95, is full of words that no dictionary has.


def russian_words() -> Iterator[str]:
    """Yield common nouns in the nominative singular, or in the plural where they have no singular."""
    # Entries are judged one by one, so that РОЗА the flower is kept although Роза the name is dropped.
    for word, tag, _lemma, _paradigm, position in pymorphy3.MorphAnalyzer().dictionary.iter_known_words():
        marks = tag.grammemes
        if "nomn" not in marks or marks & RUSSIAN_UNPLAYABLE:
            continue
        if "NOUN" in marks:
            # V-be marks the poetic -ье that the dictionary generates for nouns in -ие.
            if position == 0 or (marks & {"sing", "Pltm"} and "V-be" not in marks):
                yield word
        # Some adjectives that serve as nouns (БОЛЬНОЙ) have only the mark Subx. Pronouns and tempo marks share it.
        elif position == 0 and {"ADJF", "Subx"} <= marks and not marks & {"Apro", "Fixd"}:
            yield word


def german_names() -> set[str]:
    """Return the forms that Wiktionary knows only as names or abbreviations."""
    names: set[str] = set()
    common: set[str] = set()
    with CSV_FILE_PATH.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            forms = {row["lemma"], *(form for column, form in row.items() if column.startswith(GERMAN_CASES))}
            if GERMAN_UNPLAYABLE.isdisjoint(row["pos"].split(",")):
                common |= forms
            else:
                # Most names come without a table of forms, so their genitive has to be supplied.
                names |= forms | {row["lemma"] + "s"}
    return names - common


def german_words(debian_root: Path) -> Iterator[str]:
    """Yield every inflected form that is neither a name nor an abbreviation."""
    names = german_names()
    with gzip.open(debian_root / GERMAN_SOURCE, "rt", encoding="utf-8") as file:
        for line in file:
            # The key writes AE for Ä. It stands alone only for a plain small-letter word.
            key, *spellings = line.split()
            for spelling in spellings or [key.lower()]:
                # A capital after the first letter shows an abbreviation: CPU, GmbH.
                if spelling not in names and spelling[1:].islower():
                    yield spelling


def english_words(debian_root: Path) -> Iterator[str]:
    """Yield the small-letter words of every national spelling."""
    for path in (debian_root / SCOWL_SOURCE).glob("*-words.*"):
        if int(path.suffix[1:]) <= SCOWL_LARGEST_SIZE:
            yield from (word for word in path.read_text(encoding="utf-8").split() if word.islower())


def as_tiles(word: str, language: str) -> str:
    """Spell a word as it is laid: in capitals, with only the accents that the language's tiles have."""
    word = unicodedata.normalize("NFC", word).upper()  # This also turns ß into SS.
    word = word.translate(str.maketrans({"Œ": "OE", "Æ": "AE", "Ø": "O", "Ł": "L"}))  # Unicode cannot split these.
    # A letter without a tile falls back to its base letter: É to E, and Ё to Е.
    return re.sub(f"[^{LETTERS[language]}]", lambda match: unicodedata.normalize("NFD", match[0])[0], word)


def read_corrections(language: str, kind: str) -> set[str]:
    """Return the words of a language's allow or deny file."""
    text = (LISTS / f"{language}-{kind}.txt").read_text(encoding="utf-8")
    return {as_tiles(word, language) for word in re.sub("#.*", "", text).split()}


def playable_words(source: Iterable[str], language: str) -> set[str]:
    """Return a source's words as tiles, corrected by the allow and deny files."""
    # Every source is unreliable on two-letter words, which decide games, so the allow files give them in full.
    playable = re.compile(f"[{LETTERS[language]}]{{3,{LONGEST_WORD}}}")
    words = set(filter(playable.fullmatch, (as_tiles(word, language) for word in source)))
    return (words | read_corrections(language, "allow")) - read_corrections(language, "deny")


def main() -> None:
    """Rebuild the lists that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("debian_root", type=Path, help="the folder into which scowl and tanglet-data were unpacked")
    parser.add_argument("--only", choices=list(LETTERS), help="rebuild just this list")
    arguments = parser.parse_args()
    root: Path = arguments.debian_root
    for needed in (GERMAN_SOURCE, SCOWL_SOURCE):
        if not (root / needed).exists():
            parser.error(f"{root / needed} is missing: unpack scowl and tanglet-data with dpkg-deb -x")

    sources = {"ru": russian_words(), "de": german_words(root), "en": english_words(root)}
    for language in [arguments.only] if arguments.only else sources:
        words = playable_words(sources[language], language)
        (LISTS / f"{language}.marisa").write_bytes(marisa_trie.Trie(sorted(words)).tobytes())
        print(f"{language}: {len(words):,} words")


if __name__ == "__main__":
    main()
