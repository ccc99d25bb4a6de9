"""What the cells of one turn on a score sheet mean: a play, a turn without one, or points that are just given."""

import re
import unicodedata

from scorekeeper.audit.recount.sheets import Written, WrittenKind
from scorekeeper.errors import Remedy
from scorekeeper.formats.spreadsheets.spreadsheet import read_number
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.formats.typed.plays import plain_or_marked
from scorekeeper.game.entries import Exchange
from scorekeeper.game.locating import Word
from scorekeeper.rules.alphabet import BLANK, ForeignLetter
from scorekeeper.rules.board import ACROSS, SQUARE_NAME
from scorekeeper.rules.ruleset import RuleSet

_DASHES = "-–—"
_SUM = re.compile(r"=?[0-9]{1,3}( ?\+ ?[0-9]{1,3}){1,12}")
_BONUS = re.compile(r"\(?\+ ?([0-9]{1,3})\)?")
_CHALLENGE = re.compile(r"\(?(ch|chal+|challenge|anzw\w*|осп\w*|протест)\.?\)?( ?\+? ?(?P<points>[0-9]{1,2}))?", re.I)
_NO_PLAY = re.compile(
    r"[x×х✗]|(ex|exch|exchange|xch|xchg|change|swap|pass|tausch|getauscht|обм|обмен|пас)(\.|\b)[^+]*"
    r"|lost turn|lost|missed turn|ausgesetzt|пропуск хода",
    re.I,
)
_EXCHANGE = re.compile(
    r"((ex|exch|xch|change|swap|getauscht|обм)(?![^\W\d])|[-–—](?=(?-i:[1-9]|[A-ZÄÖÜА-ЯЁ?]+)$))(?P<what>.*)", re.I
)
_LEFTOVERS = re.compile(r"(left|leftovers?|tiles|rack|out|time|overtime|rest|zeit|остаток|время)\b.*", re.I)
_ILLEGIBLE = re.compile(r"[?*_…]+|\.{2,}")
_MOST_STRAY_SIGNS = 1


def read_turn(name: str, text: str, square: str, points: str, rules: RuleSet) -> Written:
    """The turn in these cells, as far as they tell by themselves. Raises Unreadable, or Illegal for a square."""
    score, added = _score(points)
    if bonus := _BONUS.fullmatch(text):
        return Written(name, "challenge", score or int(bonus[1]), text=text)
    if (challenge := _CHALLENGE.fullmatch(text)) and not _may_be_played(text, score):
        if score := score or int(challenge["points"] or 0):
            return Written(name, "challenge", score, text=text)
        return Written(name, "points", 0, text=text)
    if kind := _kind_without_play(text, score):
        exchange = (_exchange(text, rules) or _exchange(points, rules)) if kind == "no-play" else None
        return Written(name, kind, score, text=text, exchange=exchange)
    if not text.strip(_DASHES) or _ILLEGIBLE.fullmatch(text):
        return Written(name, "unclear" if text.startswith(tuple(_DASHES)) else "play", score, text=text, added=added)
    return Written(name, "play", score, _words(text, square, rules), text=text, added=added)


def is_remark(text: str) -> bool:
    """Whether a word is also what people write beside a bonus, a penalty or leftover tiles."""
    return bool(_CHALLENGE.fullmatch(text) or _LEFTOVERS.fullmatch(text))


def _score(cell: str) -> tuple[int | None, int]:
    """Read a score cell. Gives the whole score, and its last part if it is written as a sum."""
    text = unicodedata.normalize("NFKC", cell)
    if _SUM.fullmatch(text):
        parts = [int(part) for part in re.findall("[0-9]+", text)]
        return sum(parts), parts[-1]
    return (0 if _NO_PLAY.fullmatch(text) else read_number(cell)), 0


def _may_be_played(text: str, score: int | None) -> bool:
    """Whether CH or CHALLENGE is a word played. A bonus is a multiple of five, and a remark is seldom in capitals."""
    return text.isalpha() and bool(score) and (text.isupper() or (score or 0) % 5 != 0)


def _kind_without_play(text: str, score: int | None) -> WrittenKind | None:
    """Tell the kind of a turn that lays no tiles, or None for a play. Text beside a score of 0 is only a remark."""
    if score == 0:
        return "no-play"
    if score is None:
        is_keyword = bool(text) and meaning(text.split()[0]) in ("pass", "exchange")
        is_jotting = is_keyword or text.startswith(tuple(_DASHES)) or _NO_PLAY.fullmatch(text)
        return "no-play" if is_jotting else None
    is_in_brackets = text.startswith("(") and text.find(")") == len(text) - 1
    is_signed = text.startswith(("+", *_DASHES)) and bool(text.strip(_DASHES))
    return "points" if score < 0 or is_in_brackets or is_signed else None


def _exchange(text: str, rules: RuleSet) -> Exchange | None:
    """Return the exchange that a remark such as `ex 3`, `Tausch QV` or `-QV` names, or None for any other remark."""
    first, _space, rest = text.partition(" ")
    if found := _EXCHANGE.fullmatch(text):
        rest = found["what"]
    elif meaning(first) != "exchange":
        return None
    what = rest.strip(" .:()" + _DASHES)
    if re.fullmatch("[0-9]{1,2}", what) and int(what) <= rules.rack:
        return Exchange(int(what))
    # Small letters are more often a remark, such as "all", than tiles.
    tiles = tuple(what)
    are_tiles = 0 < len(tiles) <= rules.rack and all(tile in rules.tiles or tile == BLANK for tile in tiles)
    return Exchange(len(tiles), tiles) if are_tiles else Exchange(0)


def _words(text: str, square: str, rules: RuleSet) -> list[Word]:
    words: list[Word] = []
    start, step = rules.board.read(square) if square.strip(_DASHES) else (None, ACROSS)
    tokens = re.findall(r"[^\s,;/+]+", re.sub("[()]", "", text))
    for index, token in enumerate(tokens, 1):
        if SQUARE_NAME.fullmatch(token) and len(tokens) > 1:
            start, step = rules.board.read(token)
            if index == len(tokens) and words and words[-1].start is None:
                words[-1] = Word(words[-1].tiles, start, step)
        elif not token.isdigit():
            words.append(Word(_tiles(token, rules), start, step))
            start, step = None, ACROSS
    # Where a turn is one line, any further words are its cross-words.
    return words[: rules.rack if rules.plays.several_words else 1]


def _tiles(token: str, rules: RuleSet) -> list[str]:
    """Read a word's tiles. One stray sign is kept for the search to correct. Foreign letters raise ForeignLetter."""
    try:
        return plain_or_marked(token, rules)
    except ForeignLetter as error:
        letters = [rules.alphabet.spellings.get(sign, sign) for sign in token.upper()]
        strays = [sign for sign in letters if sign not in rules.tiles]
        is_a_slip = all(not sign.isalpha() or _script(sign) != _script(next(iter(rules.tiles))[0]) for sign in strays)
        if is_a_slip and len(strays) <= _MOST_STRAY_SIGNS < len(letters) - 1:
            return letters
        error.remedy = Remedy("name-rules")
        raise


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
