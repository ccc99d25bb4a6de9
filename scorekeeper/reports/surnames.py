"""Names as an alphabetical list has them: surname first, whichever way round they were typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from scorekeeper.names import folded

_PARTICLES = re.findall(
    r"\S+",
    """
    af al auf av da dal das de degli dei del della dem den der di do dos du el la le st. te ten ter und van vom von
    zu zum zur ван де дер фон
    """,
)
_TITLE = re.compile(r"(dr|prof|mr|mrs|ms|herr|frau)\.?", re.IGNORECASE)
_SUFFIX = re.compile(r"(?i:jr|sr|jun\.|sen\.|мл|ст)\.?|II|III|IV|оглы|кызы|#?\d+")
_REMARK = re.compile(r"(?<=\S) ?(\(.*\)|\[.*\])$")
_INITIALS = re.compile(r"(\w\.-?)+|\w")
_CYRILLIC = re.compile("[а-я]")
_PATRONYMIC = re.compile(".+(ич|вна|чна)")
_RUSSIAN_SURNAME = re.compile(".{2,}(ова?|ева?|[иы]на?|[сц]к(ий|ая|ой)|ых|их|ко|[ую]к|ян|дзе|швили|ич|ман|берг)")
# The common ones, and those that end as surnames do.
_RUSSIAN_FIRST_NAMES = re.findall(
    r"\S+",
    """
    аделина аида аксинья алевтина александр александра алексей алена алина алиса алла альберт альбина амина
    анастасия анатолий ангелина андрей анна антон антонина аня арина аркадий арсений артем артур богдан борис вадим
    валентин валентина валерий валерия ваня варвара василий василина василиса вениамин вера вероника виктор виктория
    виталий владимир владислав вячеслав галина геннадий георгий герман глеб григорий даниил дарина дарья даша демьян
    денис диана дима дмитрий ева евгений евгения егор екатерина елена елизавета жанна зарина зоя иван игорь илья
    инна ирина карина каролина катерина катя кирилл константин кристина ксения лариса лев леонид лидия любовь
    людмила мадина максим мальвина маргарита марина мария марк мартин матвей маша миша михаил надежда настя наталия
    наталья никита николай нина оксана олег ольга павел петр полина регина роман руслан сабина саша светлана семен
    сергей софия софья станислав степан таисия тамара татьяна тимофей тимур ульяна фаина федор эвелина эдуард элина
    юлия юрий яков яна ярослав
    """,
)
# Letters that Unicode does not take apart into a plain letter and a mark.
_SORTED_AS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "є": "е", "і": "и", "ґ": "г", "-": " "}
)


class Listed(Struct, frozen=True):
    """A `name` in an alphabetical list, where it reads `surname_first`."""

    name: str
    surname_first: str


def by_surname(names: Iterable[str]) -> list[Listed]:
    """The names in order of surname. Accents and umlauts count for nothing, and nor does a small `von` or `de`.

    A comma settles which part is the surname. A Russian name that could be either way round follows the others.
    """
    names = list(names)
    known = [_russian_surname_leads(name.split()) for name in names if _is_russian(name) and "," not in name]
    usually_leads = known.count(True) >= known.count(False)
    parts = {name: _surname_and_rest(name, usually_leads=usually_leads) for name in names}
    ordered = sorted(names, key=lambda name: (*map(_sort_key, parts[name]), name))
    return [Listed(name, _joined(*parts[name])) for name in ordered]


def _joined(surname: str, rest: str) -> str:
    needs_comma = rest[:1].isalpha() and not _is_russian(surname) and not _SUFFIX.fullmatch(rest)
    return f"{surname}, {rest}" if needs_comma else f"{surname} {rest}".strip()


def _surname_and_rest(name: str, *, usually_leads: bool) -> tuple[str, str]:
    words, tail = _words_and_tail(name)
    before, comma, after = " ".join(words).partition(",")
    if comma and before:
        surname, rest = before.split(), after.split()
    else:
        start, end = _surname_span(words, usually_leads=usually_leads)
        surname, rest = words[start:end], words[:start] + words[end:]
    while len(surname) > 1 and surname[0] in _PARTICLES:
        rest.append(surname.pop(0))
    return " ".join(surname), " ".join(rest + tail)


def _words_and_tail(name: str) -> tuple[list[str], list[str]]:
    """The name proper, and what is put behind it: a title, `Jr.`, a number, a remark in brackets."""
    words, tail = _REMARK.sub("", name).split(), _REMARK.findall(name)
    while len(words) > 1 and _SUFFIX.fullmatch(words[-1]):
        tail.insert(0, words.pop())
        words[-1] = words[-1].removesuffix(",")
    titles = []
    while len(words) > 1 and _TITLE.fullmatch(words[0]):
        titles.append(words.pop(0))
    return words, titles + tail


def _surname_span(words: Sequence[str], *, usually_leads: bool) -> tuple[int, int]:
    """Where the surname starts and ends among the words of a name that has no comma."""
    if len(words) < 2 or _INITIALS.fullmatch(words[-1]):
        return 0, 1
    first_word = 1 + (words[0] in _PARTICLES)
    if _is_russian(words[0]):
        leads = _russian_surname_leads(words)
        if usually_leads if leads is None else leads:
            return 0, first_word
    elif _is_in_capitals(words[0]) and not words[-1].isupper():
        return 0, 1
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    return start, len(words)


def _is_in_capitals(word: str) -> bool:
    """Whether a word is a surname in capitals, as in `DUPONT Marie`. Two capitals are more often initials."""
    return len(word) > 2 and word.isalpha() and word.isupper()


def _is_russian(text: str) -> bool:
    return _CYRILLIC.search(folded(text)) is not None


def _russian_surname_leads(words: Sequence[str]) -> bool | None:
    """Whether the surname comes first. The answer is None if the words do not tell."""
    plain = [folded(word) for word in words]
    if len(plain) == 3:
        second, third = (_PATRONYMIC.fullmatch(word) is not None for word in plain[1:])
        if second or third:
            return not second
    first, last = _surname_likeness(plain[0]), _surname_likeness(plain[-1])
    return None if first == last else first > last


def _surname_likeness(word: str) -> int:
    if word in _RUSSIAN_FIRST_NAMES or _INITIALS.fullmatch(word):
        return -1
    return 1 if _RUSSIAN_SURNAME.fullmatch(word) else 0


def _sort_key(text: str) -> str:
    # Й is a letter of its own, and no И with an accent.
    letters = "".join(each if each == "й" else unicodedata.normalize("NFKD", each) for each in folded(text))
    plain = "".join(each for each in letters.translate(_SORTED_AS) if each.isalnum() or each == " ")
    return re.sub(r"\d+", lambda number: number[0].zfill(9), plain)
