"""The bundled word lists, read straight from their files."""

import re
from functools import cache
from pathlib import Path

import marisa_trie
import pytest

LISTS = Path(__file__).parents[2] / "scorekeeper" / "words" / "lists"
LETTERS = {"ru": "А-Я", "de": "A-ZÄÖÜ", "en": "A-Z"}

each_language = pytest.mark.parametrize("language", LETTERS)


@cache
def bundled(language: str) -> marisa_trie.Trie:
    return marisa_trie.Trie().frombytes((LISTS / f"{language}.marisa").read_bytes())


def corrections(language: str, kind: str) -> list[str]:
    text = (LISTS / f"{language}-{kind}.txt").read_text(encoding="utf-8")
    return re.sub("#.*", "", text).split()


@each_language
def test_every_word_can_be_laid(language: str) -> None:
    playable = re.compile(f"[{LETTERS[language]}]{{2,21}}")
    words = [*bundled(language).keys(), *corrections(language, "deny")]
    assert [word for word in words if not playable.fullmatch(word)] == []


@pytest.mark.parametrize(("language", "least"), [("ru", 60_000), ("de", 660_000), ("en", 250_000)])
def test_the_whole_source_was_read(language: str, least: int) -> None:
    assert len(bundled(language)) > least


@each_language
def test_allowed_words_are_in(language: str) -> None:
    assert [word for word in corrections(language, "allow") if word not in bundled(language)] == []


@each_language
def test_denied_words_are_out(language: str) -> None:
    assert [word for word in corrections(language, "deny") if word in bundled(language)] == []


def test_english_has_the_107_two_letter_words() -> None:
    assert sum(len(word) == 2 for word in bundled("en").iterkeys()) == 107


@pytest.mark.parametrize(
    ("language", "words"),
    [
        pytest.param("ru", "ДОМ КОШКА ЕЛКА СЧАСТЬЕ ЩИ ЯД", id="ru-everyday"),
        pytest.param("ru", "НОЖНИЦЫ САНИ ДЕНЬГИ", id="ru-plural-only"),
        pytest.param("ru", "КОФЕ МЕТРО ПАЛЬТО", id="ru-indeclinable"),
        pytest.param("ru", "МОРОЖЕНОЕ СТОЛОВАЯ БОЛЬНОЙ", id="ru-adjectives-as-nouns"),
        pytest.param("ru", "РОЗА ЛЕВ ДЕСНА", id="ru-also-names"),
        pytest.param("ru", "СМАРТФОН БЛОГЕР КАПУЧИНО", id="ru-modern"),
        pytest.param("ru", "АВАТАРКА ЗУМЕР МАТЧА УГГИ НАЛ АВТОРКА", id="ru-recent"),
        pytest.param("ru", "БЭ ВЭ ГЭ ДЭ ЖЭ ЗЭ КА ЭЛЬ ЭМ ЭН ПЭ ЭР ЭС ТЭ ЭФ ХА ЦЭ ЧЕ ША ЩА", id="ru-letters"),
        pytest.param("ru", "АЛЬФА БЕТА ГАММА ДЕЛЬТА ЭПСИЛОН ДЗЕТА ЭТА ТЕТА ЙОТА КАППА ЛЯМБДА МЮ", id="ru-alpha-to-mu"),
        pytest.param("ru", "НЮ КСИ ОМИКРОН ПИ РО СИГМА ТАУ ИПСИЛОН ФИ ХИ ПСИ ОМЕГА", id="ru-nu-to-omega"),
        pytest.param("ru", "ДО РЕ МИ ФА СОЛЬ ЛЯ СИ", id="ru-notes"),
        pytest.param("de", "HAUS KÄSE STRASSE CAFE POET ÖL QI", id="de-everyday"),
        pytest.param("de", "HÄUSERN GINGST SCHÖNSTEM ASS", id="de-inflected"),
        pytest.param("de", "MÜLLER ESSEN SONNE JUNGFRAU", id="de-also-names"),
        pytest.param("de", "HANDY GOOGELN AZUBI", id="de-modern"),
        pytest.param("en", "HOUSE COLOR COLOUR CAFE QI ZA", id="en-everyday"),
        pytest.param("en", "MICE WROTE HAPPIEST", id="en-inflected"),
        pytest.param("en", "CHINA ROSE MAX", id="en-also-names"),
        pytest.param("en", "SELFIE BOT AIOLI", id="en-modern"),
    ],
)
def test_valid_words(language: str, words: str) -> None:
    assert [word for word in words.split() if word not in bundled(language)] == []


@pytest.mark.parametrize(
    ("language", "words"),
    [
        pytest.param("ru", "СТОЛЫ КОШКУ ДОМОВ ЖЕЛАНЬЕ", id="ru-inflected"),
        pytest.param("ru", "ЧИТАТЬ ДОБРЫЙ ЭТОТ НА", id="ru-not-nouns"),
        pytest.param("ru", "МОСКВА ИВАН ПУШКИН ТОЙОТА СССР", id="ru-names"),
        pytest.param("de", "BERLIN DEUTSCHLAND KATHARINA PORSCHE", id="de-names"),
        pytest.param("de", "DEUTSCHLANDS AMERIKAS MOZARTS", id="de-genitives-of-names"),
        pytest.param("de", "DVD CPU EDV KM", id="de-abbreviations"),
        pytest.param("de", "KAESE SCHOEN TUER", id="de-spelt-out-umlauts"),
        pytest.param("en", "LONDON SUSAN PEPSI", id="en-names"),
        pytest.param("en", "MPH KG CSC XIV", id="en-abbreviations"),
        pytest.param("en", "RECIEVE DONT", id="en-misspelt"),
    ],
)
def test_invalid_words(language: str, words: str) -> None:
    assert [word for word in words.split() if word in bundled(language)] == []
