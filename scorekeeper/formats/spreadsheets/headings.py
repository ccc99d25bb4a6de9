"""What a column's heading means, and which cells name no person, in English, Russian or German."""

import re
from collections.abc import Iterable

from msgspec import Struct

from scorekeeper.language import LANGUAGES
from scorekeeper.names import folded

# Each in English, German and Russian, as LANGUAGES has them.
_HEADINGS = {
    "name": (
        "name, player, players, full name, player name, participant",
        "spieler, spielerin, spieler in, spielername, teilnehmer",
        "имя, игрок, игроки, фио, ф и о, участник, имя игрока, фамилия имя, фамилия и имя, имя и фамилия",
    ),
    "first": ("first, first name, firstname, given name, forename", "vorname", ""),
    "last": ("last, last name, lastname, surname, family name", "nachname, familienname", "фамилия"),
    "rating": ("rating, elo, old rating", "wertung, wertungszahl", "рейтинг, эло"),
    "estimate": ("rating is estimated", "wertung ist geschätzt", "рейтинг по оценке"),
    "club": ("club, club name", "verein, klub", "клуб"),
    "team": ("team, team name", "mannschaft", "команда, название команды"),
    "board": ("board, board number", "brett, brettnummer", "доска, номер доски"),
    "school": (
        "school, school name",
        "schule, name der schule, schulname",
        "школа, номер школы, название школы, учебное заведение, образовательное учреждение",
    ),
    "class": ("class, prize class, category", "klasse, preisklasse, kategorie", "класс, категория"),
    "table": ("table, fixed table", "tisch, fester tisch", "стол, постоянный стол"),
    "member": (
        "id, member id, player id, member number, member s number, member no, membership number, membership no",
        "mitgliedsnummer, mitgliedsnr",
        "членский номер, номер участника, номер билета",
    ),
    "division": ("division, section, group, div", "gruppe, liga", "дивизион, группа, лига"),
    "career": ("career games, lifetime games", "bisherige partien", "сыграно партий"),
    "word": ("word, words", "wort, wörter", "слово, слова"),
    "high word": (
        "high word, highest word, best word, high play, best play",
        "bestes wort, höchstes wort, bester zug, höchster zug",
        "лучшее слово, лучший ход, самое дорогое слово",
    ),
    "high points": (
        "high word points, high word score, best word points, best word score, high play points, high play score",
        "wortpunkte, bestes wort punkte, punkte bestes wort, höchstes wort punkte, bester zug punkte",
        "очки за слово, очки за лучшее слово, лучшее слово очки, очки за лучший ход",
    ),
    "high player": (
        "high word by, high word player, best word by, best word player, high play by",
        "bestes wort von, höchstes wort von, bester zug von",
        "автор слова, чье слово, автор лучшего слова",
    ),
    "score": ("score, points, pts", "punkte, pkt, punktzahl, ergebnis", "очки, счет, баллы, результат"),
    "total": (
        "total, running total, sum, official",
        "summe, gesamt, stand, offiziell",
        "итого, итог, сумма, всего, официально",
    ),
    "square": ("square, position, coordinates", "feld, koordinate", "клетка, поле, позиция"),
    "opponent": (
        "opponent, loser",
        "gegner, gegnerin, gegner in, verlierer, verliererin, verlierer in",
        "соперник, противник, оппонент, проигравший",
    ),
    "against": ("opp score, against, losing score", "gegnerpunkte, verliererpunkte", ""),
    "round": ("round, rd, round number, round no", "runde, rundennummer", "тур, раунд, номер тура"),
    "game": ("game", "partie, spiel", "партия, игра"),
    "tournament": ("tournament", "turnier", "турнир"),
    "winner": ("winner", "sieger, siegerin, sieger in, sieg, gewinner, gewinnerin, gewinner in", "победитель"),
    "winning": ("winning score", "siegerpunkte, gewinnerpunkte", ""),
    "date": (
        "date, date played, game date, played on",
        "datum, spieldatum, gespielt am",
        "дата, дата игры, дата партии",
    ),
    "submitted": (
        "submitted on, submitted at, submitted, submission date, submission time, date submitted, timestamp",
        "eingereicht am, eingereicht, gesendet am, abgesendet am, abgeschickt am, übermittelt am, zeitstempel",
        "отправлено, дата отправки, время отправки, отметка времени, время создания",
    ),
}
_MEANINGS = {
    folded(text): meaning
    for meaning, in_each_language in _HEADINGS.items()
    for texts in in_each_language
    for text in filter(None, texts.split(", "))
}
_VOCABULARIES = {
    language: {word for texts in _HEADINGS.values() for word in re.findall(r"\w+", folded(texts[index]))}
    for index, language in enumerate(LANGUAGES)
}
_WHOSE = {
    **dict.fromkeys(["winners", "siegers", "gewinners", "победителя"], "winner"),
    **dict.fromkeys(["opponents", "losers", "gegners", "verlierers"], "opponent"),
    **dict.fromkeys(["соперника", "противника", "оппонента", "проигравшего"], "opponent"),
}
_SCORE_OF = {"winner": "winning", "opponent": "against"}
_JOINING_WORDS = ("s", "of", "the", "des", "der", "vom", "in")
_BYE = re.compile("(bye ?)+|freilos|spielfrei|пропуск|свободен|свободна|свободный тур|бай")
_PLAYERS = "(players|entrants|entries|participants|spieler|teilnehmer|игрок(а|ов)|участник(а|ов)|человека?|чел)"
_IN_ALL = "(totals?|count|number of|gesamt|insgesamt|summe|anzahl|итого?|всего|количество)"
_HEAD_COUNT = re.compile(
    f"{_IN_ALL}( [0-9]+)?( {_PLAYERS})?( [0-9]+)?|[0-9]+ {_PLAYERS}( {_IN_ALL})?|{_PLAYERS} {_IN_ALL}( [0-9]+)?"
)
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
    found = _of_winner_or_opponent(plain) or _with_seat(plain) or _with_remark(text)
    return found or _named_rating(text, plain) or _with_owner(text, words)


def puts_winner_first(headings: Iterable[Heading]) -> bool:
    """Whether these are the headings of a winner and an opponent, and not of players with a remark on who won."""
    meanings = [found.meaning for found in headings]
    return {"winner", "opponent"} <= set(meanings) and ("winning" in meanings or "name" not in meanings)


def language_of(header: Iterable[str]) -> str:
    """Tell the language of most words in a header. English wins a tie."""
    words = re.findall(r"\w+", folded(" ".join(header)))
    return max(LANGUAGES, key=lambda language: sum(word in _VOCABULARIES[language] for word in words))


def is_bye(name: str) -> bool:
    """Whether a name stands for nobody, as `Bye`, `BYE 2` and `(Freilos)` do."""
    return _BYE.fullmatch(" ".join(re.findall(r"[^\W\d_]+", folded(name)))) is not None


def is_head_count(text: str) -> bool:
    """Whether a cell counts a roster's players, as `Total: 12` does."""
    return _HEAD_COUNT.fullmatch(" ".join(re.findall(r"\w+", folded(text)))) is not None


def _of_winner_or_opponent(plain: list[str]) -> Heading | None:
    """Read a heading such as `Winner's score`, `Punkte des Gegners` or `Имя победителя`."""
    meanings = {_WHOSE.get(word) or _MEANINGS.get(word) for word in plain if word not in _JOINING_WORDS}
    for whose, score in _SCORE_OF.items():
        if meanings == {whose, "score"}:
            return Heading(score)
        if meanings == {whose, "name"}:
            return Heading(whose)
    return None


def _with_seat(plain: list[str]) -> Heading | None:
    """Read a heading such as `Score 2`, `2nd player` or `Player B score`."""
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
    """Read a heading such as `Rating (March)`. In `Score (Anna)`, the brackets hold an owner instead."""
    before, bracket, _remark = text.partition("(")
    found = heading(before) if bracket else None
    return found if found and found.meaning not in _OF_A_PLAYER else None


def _named_rating(text: str, plain: list[str]) -> Heading | None:
    """Read a heading such as `NASPA rating`, but not `New rating`. Its owner makes a plain `Rating` come first."""
    names_a_rating = len(plain) == 2 and "rating" in map(_MEANINGS.get, plain)
    if names_a_rating and _NOT_THE_RATING.isdisjoint(plain):
        return Heading("rating", owner=text)
    return None


def _with_owner(text: str, words: list[str]) -> Heading | None:
    """Read a heading such as `Anna's score` or `Word: Anna`."""
    if not words:
        return None
    for word in (words[-1], words[0]):
        meaning = _MEANINGS.get(folded(word))
        if meaning in _OF_A_PLAYER:
            owner = text.replace(word, "").strip(" :()-_").removesuffix("'s")
            return Heading(meaning, owner=owner)
    return None
