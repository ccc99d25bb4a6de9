"""A typed play: its squares, words, blanks and announced score."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.formats.typed.placing import only_placement, play_line
from scorekeeper.formats.typed.questions import Ambiguous, Choice
from scorekeeper.game.entries import Play
from scorekeeper.game.locating import Word, lay_words
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.board import ACROSS, DOWN, SQUARE_NAME
from scorekeeper.rules.ruleset import RuleSet

_STEPS: dict[str | None, int] = {"across": ACROSS, "down": DOWN}


class _Part(Struct, frozen=True):
    """What stands between two commas: a word, a score, or both."""

    spelling: str
    start: int | None
    step: int
    score: int | None


def read_play(text: str, state: GameState, lexicon: Container[str] | None) -> Play:
    """The play that one or more words make. The word list only orders the choices of a question.

    Raises Unreadable, Illegal if the words do not fit the board, and Ambiguous if squares or blanks are in doubt.
    """
    rules = state.rules
    parts = [_part(piece.split(), rules) for piece in re.split("[,;]", text) if piece.strip()]
    announced = _announced(parts)
    called = [part for part in parts if part.spelling]
    if not 0 < len(called) <= 2 * limits.RACK:
        raise _not_a_play(rules)
    words = [Word(plain_or_marked(part.spelling, rules), part.start, part.step) for part in called]

    for index, part in enumerate(called):
        if marked := _reading_with_blanks(part.spelling, words[index], state):
            with_blanks = words.copy()
            with_blanks[index] = marked
            choices = [
                Choice(play_line(rules, words, announced), _("no")),
                Choice(play_line(rules, with_blanks, announced), _("yes")),
            ]
            raise Ambiguous(_("Are the small letters in {word} blanks?", word=part.spelling), choices)

    if all(word.start is not None for word in words):
        play = lay_words(rules.board, state.board, words)
    else:
        play = only_placement(state, words, announced, lexicon).play
    return replace(play, announced=announced)


def _part(tokens: list[str], rules: RuleSet) -> _Part:
    score = whole_number(tokens[-1])
    if score is not None:
        tokens.pop()
    start, step = _take_square(tokens, rules)
    spelling = "".join(tokens)
    square_without_word = start is not None and not tokens
    has_digits = any(map(str.isdigit, spelling))
    if len(tokens) > 1 or square_without_word or has_digits:
        raise _not_a_play(rules)
    return _Part(re.sub("[()]", "", spelling), start, step, score)


def _take_square(tokens: list[str], rules: RuleSet) -> tuple[int | None, int]:
    """Takes the square out of the tokens, with a direction that follows it, and gives the start and the step."""
    index = next((index for index, token in enumerate(tokens) if SQUARE_NAME.fullmatch(token)), None)
    if index is None:
        return None, ACROSS
    start, step = rules.board.read(tokens.pop(index))
    # DOWN is a word as well, so it is a direction only if there is another word.
    may_be_direction = len(tokens) == 2 and index < len(tokens)
    if may_be_direction and meaning(tokens[index]) in _STEPS:
        step = _STEPS[meaning(tokens.pop(index))]
    return start, step


def _not_a_play(rules: RuleSet) -> Unreadable:
    square = rules.board.name(rules.board.centre, ACROSS)
    return Unreadable(
        _("This is no entry. A play is written: {square} WORD 24. For the rest, type: help", square=square)
    )


def _announced(parts: Sequence[_Part]) -> int | None:
    scores = [part.score for part in parts if part.score is not None]
    if not scores:
        return None
    one_after_each = len(scores) == len(parts)
    one_at_the_end = len(scores) == 1 and parts[-1].score is not None
    if not (one_after_each or one_at_the_end):
        raise Unreadable(_("Give one score at the end, or one after each word."))
    if not 0 <= sum(scores) <= limits.SCORE:
        raise Unreadable(_("A play cannot score {score}.", score=sum(scores)))
    return sum(scores)


def _is_capitalised(spelling: str) -> bool:
    """Like `Haus`: the way that prose is written, which says nothing about blanks."""
    return spelling[0].isupper() and spelling[1:].replace("ß", "").islower()


def plain_or_marked(spelling: str, rules: RuleSet) -> list[str]:
    """The tiles of a word. Small letters are blanks only among capitals, as in `HAuS`. Raises Unreadable."""
    among_capitals = spelling != spelling.lower() and not _is_capitalised(spelling)
    return rules.alphabet.word(spelling, small_is_blank=among_capitals)


def _reading_with_blanks(spelling: str, plain: Word, state: GameState) -> Word | None:
    """The other reading of a word like `Qi`, if the blanks are there to be played."""
    if not _is_capitalised(spelling) or "ß" in spelling:
        return None
    marked = replace(plain, tiles=state.rules.alphabet.word(spelling, small_is_blank=True))
    board = state.board if plain.start else {}
    new_blanks = 0
    lays_other_tiles = False
    for square, as_plain, as_marked in zip(plain.squares, plain.tiles, marked.tiles):
        if not as_marked.endswith(BLANK):
            continue
        if square not in board:
            new_blanks += 1
            lays_other_tiles |= as_marked != as_plain
        elif not board[square].endswith(BLANK):
            return None
    return marked if lays_other_tiles and new_blanks <= state.blanks_left else None
