"""A score sheet: a row a turn, or the players side by side as on paper."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.audit.rebuilding import Called, rebuild
from scorekeeper.errors import Remedy, Unreadable
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.formats.typed.plays import plain_or_marked
from scorekeeper.game import entries
from scorekeeper.game.locating import Word
from scorekeeper.game.record import Game, seat_players
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.alphabet import ForeignLetter, word_of
from scorekeeper.rules.board import ACROSS, SQUARE_NAME
from scorekeeper.rules.ruleset import RuleSet


class _Side(Struct, frozen=True):
    """The columns of one player's turns, or of everybody's if `name` is a column."""

    owner: str
    name: int | None
    word: int
    score: int | None
    total: int | None
    square: int | None


class _Written(Struct, frozen=True):
    line: int
    name: str
    text: str
    words: list[Word]
    score: int | None
    total: int | None


def read_score_sheet(spreadsheet: Spreadsheet, rules: RuleSet, lexicon: Container[str] | None) -> Game:
    """The game on a score sheet. `lexicon` helps to find the squares. Raises Unreadable."""
    sides = _sides(spreadsheet)
    turns = [turn for row in spreadsheet.each(lambda row: list(_turns(row, sides, rules))) for turn in row]
    if len(turns) > limits.SHEET_TURNS or not any(turn.words for turn in turns):
        raise Unreadable(_("A score sheet needs at least one word, and at most {most} turns.", most=limits.SHEET_TURNS))
    names = _players(sides, turns)
    players = seat_players(list(names.values()))
    turns = _without_withdrawn(turns)
    plays = iter(rebuild(rules, [Called(turn.words, turn.score) for turn in turns if turn.words], lexicon))
    log: list[entries.Entry] = []
    for turn in turns:
        entry: entries.TurnEntry
        if turn.words:
            entry = next(plays) or entries.Unplaced(tuple(word_of(word.tiles) for word in turn.words))
        else:
            entry = entries.Adjust(turn.score, turn.text.strip("-–—")) if turn.score else entries.Pass()
        seat = list(names).index(_key(turn.name))
        log.append(replace(entry, player=seat, announced=turn.score, total=turn.total, line=turn.line))
    return Game(rules, players, (*log, entries.AsWritten(whole=True)))


def _key(name: str) -> str:
    return folded(unicodedata.normalize("NFKC", name)).strip(" .:")


def _players(sides: list[_Side], turns: list[_Written]) -> dict[str, str]:
    """By key, in turn order. A misspelt name must not become a third player who takes a turn's points."""
    names: dict[str, str] = {}
    for name in [*(side.owner for side in sides if side.name is None), *(turn.name for turn in turns)]:
        names.setdefault(_key(name), name)
    counts = Counter(_key(turn.name) for turn in turns)
    for turn in turns:
        if len(names) > 2 and 2 * counts[_key(turn.name)] < max(counts.values()) - 1:
            message = _("{name} has far fewer turns than the others. Is the name misspelt?", name=turn.name)
            raise Unreadable(message).on_line(turn.line)
    return names


def _sides(spreadsheet: Spreadsheet) -> list[_Side]:
    scores, words = spreadsheet.columns("score"), spreadsheet.word_columns
    if len(words) == 1 and spreadsheet.columns("name"):
        return [_Side("", spreadsheet.column("name"), words[0], *map(spreadsheet.column, ("score", "total", "square")))]
    if len(words) != len(scores) or len(words) < 2:
        raise Unreadable(_("A score sheet needs Player, Word and Score."))

    def own(meaning_: str, seat: int) -> int | None:
        columns = spreadsheet.columns(meaning_)
        return columns[seat] if len(columns) == len(words) else None

    above = next(
        (cells for row in reversed(spreadsheet.above) if len(cells := list(filter(None, row.cells))) == len(words)),
        None,
    )
    sides = []
    for seat, word in enumerate(words):
        head = spreadsheet.headings.get(word)
        owner = head.owner if head else spreadsheet.header.text(word)
        owner = owner or (above[seat] if above else _("Player {number}", number=seat + 1))
        sides.append(_Side(owner, own("name", seat), word, scores[seat], own("total", seat), own("square", seat)))
    return sides


def _turns(row: Row, sides: list[_Side], rules: RuleSet) -> Iterator[_Written]:
    for side in sides:
        text, score, name = row.text(side.word), row.number(side.score), row.text(side.name) or side.owner
        if text or score is not None:
            if not name:
                raise Unreadable(_("The player's name is missing."))
            words = _words(text, row.text(side.square), score, rules)
            yield _Written(row.line, name, text, words, score, row.number(side.total))


def _words(text: str, square: str, score: int | None, rules: RuleSet) -> list[Word]:
    """None for a turn without a play, and for points that are taken as given."""
    if not text or text[0] in "-–—+(" or (score or 0) < 0:
        return []
    if not score and (meaning(text.split()[0]) in ("pass", "exchange") or text.lower().startswith(("exch", "xch"))):
        return []
    words: list[Word] = []
    index = rules.board.read(square) if square.strip("-–—") else (None, ACROSS)
    for token in re.findall(r"[^\s,;/+]+", re.sub("[()]", "", text)):
        if SQUARE_NAME.fullmatch(token):
            index = rules.board.read(token)
            continue
        try:
            words.append(Word(plain_or_marked(token, rules), *index))
        except ForeignLetter as error:
            error.remedy = Remedy("name-rules")
            raise
        index = None, ACROSS
    # Where a turn is one line, any further words are its cross-words.
    return words[: rules.rack if rules.plays.several_words else 1]


def _without_withdrawn(turns: list[_Written]) -> list[_Written]:
    """A play whose points the player's next row takes back was challenged off, and never stayed on the board."""

    def taken_back(index: int, turn: _Written) -> bool:
        later = next((other for other in turns[index + 1 :] if _key(other.name) == _key(turn.name)), None)
        return bool(later and turn.score and later.score == -turn.score)

    return [replace(turn, words=[]) if taken_back(index, turn) else turn for index, turn in enumerate(turns)]
