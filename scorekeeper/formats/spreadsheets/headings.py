"""What a column's heading means, in English, Russian or German."""

import re

from msgspec import Struct

from scorekeeper.names import folded

_HEADINGS = {
    "name": "name, player, players, full name, player name, participant, spieler, spielerin, spieler in, spielername, "
    "teilnehmer, имя, игрок, игроки, фио, ф и о, участник, имя игрока, фамилия имя, фамилия и имя, имя и фамилия",
    "first": "first, first name, firstname, given name, forename, vorname",
    "last": "last, last name, lastname, surname, family name, nachname, familienname, фамилия",
    "rating": "rating, elo, old rating, wertung, wertungszahl, рейтинг, эло",
    "club": "club, club name, team, verein, klub, клуб, команда",
    "division": "division, section, group, div, gruppe, liga, дивизион, группа, лига",
    "career": "career games, lifetime games, bisherige partien, сыграно партий",
    "word": "word, words, wort, wörter, слово, слова",
    "score": "score, points, pts, punkte, pkt, punktzahl, ergebnis, очки, счет, баллы, результат",
    "total": "total, running total, sum, summe, gesamt, stand, итого, итог, сумма, всего, "
    "official, offiziell, официально",
    "square": "square, position, coordinates, feld, koordinate, клетка, поле, позиция",
    "opponent": "opponent, gegner, gegnerin, соперник, противник",
    "against": "opponent score, opponent s score, opp score, against, gegnerpunkte, punkte gegner, "
    "очки соперника, счет соперника",
    "round": "round, rd, runde, тур, раунд",
    "game": "game, partie, spiel, партия, игра",
    "tournament": "tournament, turnier, турнир",
    "winner": "winner, sieger, sieg, победитель",
    "date": "date, datum, дата",
}
_MEANINGS = {folded(word): meaning for meaning, words in _HEADINGS.items() for word in words.split(", ")}
_SEATS = {mark: seat for marks in ("1234", "abcd", "абвг") for seat, mark in enumerate(marks)}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_NOT_THE_RATING = {"new", "change", "diff", "neue", "новый"}
_OF_A_PLAYER = ("word", "score", "total", "square")


class Heading(Struct, frozen=True):
    """What a column holds. `Score 2` also has a seat, counted from 0, and `Anna: word` an owner."""

    meaning: str
    seat: int | None = None
    owner: str = ""


def heading(text: str) -> Heading | None:
    """What a cell would mean as a heading, or None if nothing."""
    words = re.findall(r"[^\W\d_]+|\d+", text[:100])
    plain = [folded(word) for word in words]
    if meaning := _MEANINGS.get(" ".join(plain)) or _MEANINGS.get("".join(plain)):
        return Heading(meaning)
    return _with_seat(plain) or _with_remark(text) or _named_rating(text, plain) or _with_owner(text, words)


def _with_seat(plain: list[str]) -> Heading | None:
    """Such as `Score 2`, `2nd player` or `Player B score`."""
    for index, word in enumerate(plain):
        if word not in _SEATS:
            continue
        rest = [other for other in plain[:index] + plain[index + 1 :] if other not in _ORDINAL_ENDINGS]
        if meaning := _MEANINGS.get(" ".join(rest)):
            return Heading(meaning, _SEATS[word])
        if {_MEANINGS.get(other) for other in rest} == {"name", "score"}:
            return Heading("score", _SEATS[word])
    return None


def _with_remark(text: str) -> Heading | None:
    """Such as `Rating (March)`. In `Score (Anna)`, the brackets hold an owner instead."""
    before, bracket, _remark = text.partition("(")
    found = heading(before) if bracket else None
    return found if found and found.meaning not in _OF_A_PLAYER else None


def _named_rating(text: str, plain: list[str]) -> Heading | None:
    """Such as `NASPA rating`, but not `New rating`. It is given an owner so that a plain `Rating` comes first."""
    names_a_rating = len(plain) == 2 and "rating" in map(_MEANINGS.get, plain)
    if names_a_rating and _NOT_THE_RATING.isdisjoint(plain):
        return Heading("rating", owner=text)
    return None


def _with_owner(text: str, words: list[str]) -> Heading | None:
    """Such as `Anna's score` or `Word: Anna`."""
    if not words:
        return None
    for word in (words[-1], words[0]):
        meaning = _MEANINGS.get(folded(word))
        if meaning in _OF_A_PLAYER:
            owner = text.replace(word, "").strip(" :()-_").removesuffix("'s")
            return Heading(meaning, owner=owner)
    return None
