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
_NOT_THE_RATING = {"new", "change", "diff", "neue", "новый"}
_OF_A_PLAYER = ("word", "score", "total", "square")


class Heading(Struct, frozen=True):
    """`Score 2` has a seat, and `Anna: word` an owner."""

    meaning: str
    seat: int | None = None
    owner: str = ""


def heading(text: str) -> Heading | None:
    words = re.findall(r"[^\W\d_]+|\d+", text[:100])
    plain = [folded(word) for word in words]
    if meaning := _MEANINGS.get(" ".join(plain)) or _MEANINGS.get("".join(plain)):
        return Heading(meaning)
    for index, word in enumerate(plain):
        if word in _SEATS:
            rest = [other for other in plain[:index] + plain[index + 1 :] if other not in ("st", "nd", "rd", "th")]
            meanings = [_MEANINGS.get(" ".join(rest)), *(_MEANINGS.get(other) for other in rest)]
            if meaning := meanings[0] or ("score" if set(meanings[1:]) == {"name", "score"} else None):
                return Heading(meaning, _SEATS[word])
    if "(" in text and (outside := heading(text.partition("(")[0])) and outside.meaning not in _OF_A_PLAYER:
        return outside
    if len(plain) == 2 and "rating" in map(_MEANINGS.get, plain) and not set(plain) & _NOT_THE_RATING:
        return Heading("rating", owner=text)
    for index in (-1, 0)[: len(words)]:
        if (meaning := _MEANINGS.get(plain[index])) in _OF_A_PLAYER:
            return Heading(meaning, owner=text.replace(words[index], "").strip(" :()-_").removesuffix("'s"))
    return None
