"""The words of a prize list in English, German and Russian: its headings, places, feats and rating limits."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeVar

from scorekeeper.formats.spreadsheets.amounts import is_currency
from scorekeeper.formats.spreadsheets.headings import Heading, heading
from scorekeeper.names import folded
from scorekeeper.tournament.entries import FeatKind

T = TypeVar("T")


def _by_word(meanings: Mapping[T, str]) -> dict[str, T]:
    return {folded(text): meaning for meaning, texts in meanings.items() for text in texts.split(", ")}


_HEADINGS = _by_word(
    {
        "place": "place, places, rank, position, pos, platz, rang, platzierung, место, места",
        "amount": "amount, money, prize money, cash, value, sum, payout, betrag, preisgeld, geld, geldpreis, summe, "
        "wert, сумма, призовые, деньги, размер, сумма приза, размер приза, денежный приз, стоимость",
        "prize": "prize, prizes, award, title, description, prize name, preis, preise, auszeichnung, bezeichnung, "
        "sonderpreis, приз, призы, награда, номинация, название",
        "item": "item, gift, trophy, sachpreis, geschenk, подарок, ценный приз",
        "currency": "currency, währung, валюта",
        "limit": "limit, limits, rating limit, rating range, under, below, rating under, rating below, grenze, "
        "wertungsgrenze, unter, wertung unter, граница, рейтинг ниже",
        "highest": "max rating, maximum rating, highest rating, up to, rating up to, rating to, bis, wertung bis, "
        "до, рейтинг до",
        "lowest": "min rating, minimum rating, lowest rating, from, rating from, ab, von, wertung ab, от, рейтинг от",
    }
)
_SHARED_HEADINGS = {"division": "division", "class": "class", "team": "team", "rating": "limit"}
_PEOPLE = ("name", "first", "last", "winner", "opponent", "word")
_FEAT_NAMES: dict[FeatKind, str] = {
    "high-game": "high game, highest game, best game, high score, highest score, höchste partie, höchstes spiel, "
    "beste partie, höchstes ergebnis, лучшая партия, самая результативная партия",
    "high-play": "high play, highest play, best play, high word, highest word, high turn, höchster zug, bester zug, "
    "höchstes wort, лучший ход, самый дорогой ход, самое дорогое слово, лучшее слово, bestes wort",
    "full-racks": "most full rack plays, most bingos, most bonuses, meiste bingos, die meisten bingos, "
    "больше всего бонусов",
    "upset": "biggest upset, upset, best upset, größte überraschung, главная сенсация",
}
_FEATS = _by_word(_FEAT_NAMES)
_ORDINALS = _by_word(
    {
        1: "first, winner, champion, erster, sieger, первое, победитель, i",
        2: "second, runner up, zweiter, второе, ii",
        3: "third, dritter, третье, iii",
        4: "fourth, vierter, четвертое, iv",
        5: "fifth, fünfter, пятое, v",
    }
)
_TRUTHS = _by_word(
    {True: "x, х, yes, y, true, ja, j, wahr, да, истина", False: "no, n, false, nein, falsch, нет, ложь"}
)
_TEAMS = re.compile(
    r"(best |beste |лучшая )?(teams?|mannschaft(en|swertung|spreis)?|команд[аы]|командн\w+( зачет| приз)?)( prize)?"
)
_PLACE_WORD = re.compile(r"\b(places?|prize|platz|plätze|preis|rang|мест[оа]|приз)\b")
_NUMBERED = r"([0-9]{1,4})(?:[.,]0+|\.|st|nd|rd|th|-?о?е)?"
_CLASS = re.compile(r"(?:best in |top )?(?:class|klasse|класс) (\S+)", re.IGNORECASE)
_QUALIFIER = re.compile(
    r"nan|inf|n a|tba|tbd|(about|approx|ca|circa|etwa|je|около|по) .*[0-9].*|.*[0-9].* (each|каждому)"
)
_RATING = r"([0-9]{3,4})(?:[.,]0)?"


class Limits(NamedTuple):
    """The ratings of a class: from `lowest`, and `below` the other. None is no limit."""

    lowest: int | None = None
    below: int | None = None


def prize_headings(cells: Collection[str]) -> dict[int, Heading] | None:
    """Return the columns of a prize list by their meanings, or None if the row is not the header of one."""
    meanings = {column: meaning for column, cell in enumerate(cells) if (meaning := _meaning(cell))}
    found = set(meanings.values())
    says_what = not found.isdisjoint(("amount", "prize", "item"))
    says_for_what = not found.isdisjoint(("place", "class")) or ("prize" in found and len(found) > 1)
    if not (says_what and says_for_what) or any((own := heading(cell)) and own.meaning in _PEOPLE for cell in cells):
        return None
    return {column: Heading(meaning) for column, meaning in meanings.items()}


def _meaning(cell: str) -> str | None:
    currency = currency_in_heading(cell)
    words = _plain(cell.replace(currency, " ").partition("(")[0]).removesuffix(" in").removesuffix(" в")
    if meaning := _HEADINGS.get(_plain(cell)) or _HEADINGS.get(words):
        return meaning
    if currency and not words:
        return "amount"
    return _SHARED_HEADINGS.get(found.meaning) if (found := heading(cell)) else None


def currency_in_heading(cell: str) -> str:
    """Return the currency that a heading such as `Amount (€)` or `Сумма, руб.` names, or nothing."""
    words = re.findall(r"[^\s(),\[\]/]+", cell[:100])
    return words[-1] if words and is_currency(words[-1]) and not _is_heading(words[-1]) else ""


def _is_heading(word: str) -> bool:
    return folded(word) in _HEADINGS or heading(word) is not None


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(text[:100])))


def feat_named(text: str) -> FeatKind | None:
    """Return the feat that a text names, or None."""
    return _FEATS.get(_plain(text))


def names_teams(text: str) -> bool:
    """Whether a text says that a prize is for teams, as `Best team` and `Mannschaftswertung` do."""
    return _TEAMS.fullmatch(_plain(text)) is not None


def qualifies_an_amount(text: str) -> bool:
    """Whether a text stands for money without being an amount, as `n/a`, `about 50` and `€5 each` do."""
    return _QUALIFIER.fullmatch(_plain(text)) is not None


def truth_of(text: str) -> bool | None:
    """Return whether a cell says yes or no, or None if it says neither."""
    return True if text in ("+", "✓", "✔") else _TRUTHS.get(_plain(text))


def class_named(text: str) -> str | None:
    """Return the class in a text such as `Best in class B`, or None."""
    return found[1] if (found := _CLASS.fullmatch(text)) else None


def places_named(text: str) -> range | None:
    """Return the places in a text such as `2`, `2nd place`, `2. Platz` or `4–6`, or None if it names none."""
    rest = _PLACE_WORD.sub("", folded(text)).strip(" #№:'")
    if place := _ORDINALS.get(_plain(rest)):
        return range(place, place + 1)
    found = re.fullmatch(rf"{_NUMBERED}(?: ?(?:[-–—]|to|bis) ?{_NUMBERED})?", rest)
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else None


def limits_named(text: str) -> Limits | None:
    """Return the ratings in a text such as `U1500`, `B (1200–1499)` or `ab 1600`, or None if it names none.

    A number of two digits is an age, as in U18, and no rating.
    """
    plain = folded(text)
    if found := re.search(rf"\b{_RATING} ?(?:[-–—]|to|bis|до) ?{_RATING}\b", plain):
        low, high = sorted(map(int, found.groups()))
        return Limits(low, high + 1)
    if found := re.search(rf"(?:\b(?:up to|max|bis|до)|<=|≤)[ .]?{_RATING}\b", plain):
        return Limits(below=int(found[1]) + 1)
    if found := re.search(rf"(?:\b(?:u|under|below|unter|ниже|менее)|<)[ -]?{_RATING}\b", plain):
        return Limits(below=int(found[1]))
    if found := re.search(rf"(?:\b(?:from|ab|от)|>=|≥) ?{_RATING}\b|\b{_RATING} ?\+", plain):
        return Limits(lowest=int(found[1] or found[2]))
    if found := re.search(rf"(?:\b(?:over|above|über|выше|свыше)|>) ?{_RATING}\b", plain):
        return Limits(lowest=int(found[1]) + 1)
    return None
