"""The words of the entries in English, Russian and German. All are understood, whatever the display language."""

from scorekeeper.language import current_language
from scorekeeper.names import folded

ENTRIES = {
    "play": ("ход", "zug"),
    "pass": ("пас", "passen", "пропуск", "passe"),
    "exchange": ("обмен", "tauschen", "замена", "tausch"),
    "challenge": ("оспорить", "anzweifeln", "протест", "anfechten"),
    "rack": ("рука", "bank", "фишки"),
    "left": ("остаток", "rest", "übrig"),
    "overtime": ("время", "zeit", "просрочка", "überzeit"),
    "adjust": ("поправка", "korrektur", "штраф"),
    "value": ("цена", "wert", "стоимость"),
    "swap": ("выкуп", "auslösen"),
    "allow": ("разрешить", "erlauben"),
    "note": ("заметка", "notiz"),
    "undo": ("отмена", "zurück", "zurueck"),
    "fix": ("исправить", "ändern", "aendern"),
    "insert": ("вставить", "einfügen", "einfuegen"),
    "delete": ("удалить", "löschen", "loeschen"),
    "end": ("конец", "ende"),
    "rules": ("правила", "regeln"),
    "players": ("игроки", "spieler"),
    "board": ("доска", "brett", "поле"),
    "sheet": ("протокол", "protokoll"),
    "tiles": ("мешок", "steine"),
    "help": ("помощь", "hilfe", "справка", "?"),
    "quit": ("выход", "verlassen", "beenden"),
}
MODIFIERS = {
    "across": ("вправо", "waagerecht", "горизонтально", "waagrecht", "quer"),
    "down": ("вниз", "senkrecht", "вертикально", "runter"),
    "valid": ("верно", "gültig", "gueltig"),
    "invalid": ("неверно", "ungültig", "ungueltig"),
    "by": ("от", "von"),
    "anyway": ("досрочно", "trotzdem"),
}
AT_THE_DESK = {"forfeit": ("неявка", "kampflos", "nicht angetreten", "nichtantritt")}
_ALL = ENTRIES | MODIFIERS | AT_THE_DESK
_MEANINGS = {folded(word): meaning for meaning, words in _ALL.items() for word in (meaning, *words)}


def meaning(word: str) -> str | None:
    """The English keyword that a word of any of the languages stands for, or None."""
    return _MEANINGS.get(folded(word))


def local(keyword: str) -> str:
    """A keyword in the display language."""
    russian, german, *_synonyms = _ALL[keyword]
    return {"ru": russian, "de": german}.get(current_language(), keyword)
