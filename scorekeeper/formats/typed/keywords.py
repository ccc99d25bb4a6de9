"""The words of the entries in English, Russian and German. All are understood, whatever the display language."""

from scorekeeper.language import current_language
from scorekeeper.names import folded

ENTRIES = {
    "play": ("ход", "zug"),
    "pass": ("пас", "passen", "пропуск", "passe", "пасую", "пасует", "пропустить", "пропускаю"),
    "exchange": ("обмен", "tauschen", "замена", "tausch", "обменять", "поменять", "заменить", "меняю", "exch", "xchg"),
    "challenge": ("оспорить", "anzweifeln", "протест", "anfechten"),
    "hold": ("холд", "halt"),
    "overdraw": ("перебор", "zuviel"),
    "rack": ("рука", "bank", "фишки"),
    "left": ("остаток", "rest", "übrig"),
    "overtime": ("время", "zeit", "просрочка", "überzeit"),
    "adjust": ("поправка", "korrektur", "штраф"),
    "value": ("цена", "wert", "стоимость"),
    "swap": ("выкуп", "auslösen"),
    "allow": ("разрешить", "erlauben"),
    "note": ("заметка", "notiz"),
    "undo": ("отмена", "zurück", "zurueck", "отменить", "назад", "вернуть", "rueckgaengig"),
    "fix": ("исправить", "ändern", "aendern"),
    "insert": ("вставить", "einfügen", "einfuegen"),
    "delete": ("удалить", "löschen", "loeschen"),
    "replace": ("переставить", "umlegen"),
    "setup": ("позиция", "stellung", "расстановка", "aufbau"),
    "total": ("итого", "stand", "сумма", "summe"),
    "leave": ("выбыл", "aufgeben", "выбыла", "уходит", "aussteigen"),
    "lookup": ("проверить", "nachschlagen", "словарь", "prüfen", "pruefen"),
    "photo": ("фото", "foto"),
    "end": ("конец", "ende", "закончить", "завершить"),
    "rules": ("правила", "regeln"),
    "players": ("игроки", "spieler"),
    "board": ("доска", "brett", "поле"),
    "sheet": ("протокол", "protokoll"),
    "tiles": ("мешок", "steine"),
    "help": ("помощь", "hilfe", "справка", "?"),
    "quit": ("выход", "verlassen", "beenden", "выйти"),
}
MODIFIERS = {
    "across": ("вправо", "waagerecht", "горизонтально", "waagrecht", "quer"),
    "down": ("вниз", "senkrecht", "вертикально", "runter"),
    "valid": ("верно", "gültig", "gueltig"),
    "invalid": ("неверно", "ungültig", "ungueltig"),
    "by": ("от", "von"),
    "from": ("с", "ab"),
    "yes": ("да", "ja"),
    "anyway": ("досрочно", "trotzdem"),
}
NEAR_SYNONYMS = {
    "pass": ("pas", "пасс", "passes", "passed", "skip", "passt", "gepasst", "aussetzen"),
    "exchange": ("change", "exchanges", "exchanged", "trade", "tausche", "tauscht", "getauscht", "wechseln", "сброс"),
    "challenge": ("chal", "challenged", "protest", "einspruch", "anzweifel", "anzweifle", "anzweifelt", "angezweifelt"),
    "undo": ("back", "cancel", "oops", "rückgängig", "widerrufen", "откат"),
    "delete": ("remove", "entfernen", "lösche"),
    "end": ("finish", "fertig", "schluss", "spielende", "финиш"),
    "sheet": ("score", "scores", "счёт", "очки", "punkte", "spielstand"),
    "tiles": ("bag", "beutel"),
    "quit": ("exit",),
}
"""Words that are typed for an entry, but can be played too. As keywords they would make BACK 24 a question."""
AT_THE_DESK = {"forfeit": ("неявка", "kampflos", "nicht angetreten", "nichtantritt")}
_ALL = ENTRIES | MODIFIERS | AT_THE_DESK
_MEANINGS = {folded(word): meaning for meaning, words in _ALL.items() for word in (meaning, *words)}


def meaning(word: str) -> str | None:
    """Return the English keyword that a word of any of the languages stands for, or None."""
    return _MEANINGS.get(folded(word))


def local(keyword: str) -> str:
    """Return a keyword in the display language."""
    russian, german, *_synonyms = _ALL[keyword]
    return {"ru": russian, "de": german}.get(current_language(), keyword)
