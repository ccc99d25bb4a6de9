"""The words, squares and score of a typed play, before they are compared with the board."""

import re
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.errors import Remedy, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.language import _
from scorekeeper.rules.board import ACROSS, DOWN, SQUARE_NAME
from scorekeeper.rules.ruleset import RuleSet

_STEPS: dict[str | None, int] = {"across": ACROSS, "down": DOWN}
_POINTS = re.compile("( [0-9]+) (?:points?|pts|punkte?|очко|очка|очков)$", re.IGNORECASE)


class Part(Struct, frozen=True):
    """A word as it was typed, a score, or both."""

    spelling: str
    start: int | None
    step: int
    score: int | None


def read_call(text: str, rules: RuleSet) -> tuple[list[Part], int | None]:
    """Return the parts that have a word, and the turn's announced score. Raises Unreadable."""
    pieces = [piece.split() for piece in re.split("[,;]", _POINTS.sub(r"\1", text)) if piece.strip()]
    if rules.plays.several_words:
        pieces = [tokens for piece in pieces for tokens in _one_word_each(piece)]
    parts = [_part(tokens, rules) for tokens in pieces]
    announced = _announced(parts)
    called = [part for part in parts if part.spelling]
    if not 0 < len(called) <= 2 * limits.RACK:
        raise _not_a_play(rules)
    return called, announced


def _one_word_each(tokens: Sequence[str]) -> list[list[str]]:
    """Split the tokens where a comma was left out.

    A square goes with the next word, unless the last word has one after it.
    """
    named = [token for token in tokens if whole_number(token) is None and meaning(token) not in _STEPS]
    squares_follow = bool(named) and bool(SQUARE_NAME.fullmatch(named[-1]))
    pieces: list[list[str]] = [[]]
    has_word = False
    for before, token in zip(["", *tokens], tokens):
        is_square = bool(SQUARE_NAME.fullmatch(token))
        is_direction = meaning(token) in _STEPS and bool(SQUARE_NAME.fullmatch(before))
        is_word = not (is_square or is_direction) and whole_number(token) is None
        if has_word and (is_word or (is_square and not squares_follow)):
            pieces.append([])
            has_word = False
        pieces[-1].append(token)
        has_word |= is_word
    return pieces


def _part(tokens: list[str], rules: RuleSet) -> Part:
    score = whole_number(tokens[-1])
    if score is not None:
        tokens.pop()
    start, step = _take_square(tokens, rules)
    spelling = "".join(tokens)
    square_without_word = start is not None and not tokens
    has_digits = any(map(str.isdigit, spelling))
    if len(tokens) > 1 or square_without_word or has_digits:
        raise _not_a_play(rules)
    return Part(re.sub("[()]", "", spelling), start, step, score)


def _take_square(tokens: list[str], rules: RuleSet) -> tuple[int | None, int]:
    """Take the square out of the tokens, with a direction that follows it. Return the start and the step."""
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
    return Unreadable(_("This is no entry."), Remedy("show-help", words=(square,)))


def _announced(parts: Sequence[Part]) -> int | None:
    scores = [part.score for part in parts if part.score is not None]
    if not scores:
        return None
    one_after_each = len(scores) == len(parts)
    one_at_the_end = len(scores) == 1 and parts[-1].score is not None
    if not (one_after_each or one_at_the_end):
        raise Unreadable(_("Give one score at the end, or one after each word."))
    return checked_score(sum(scores))


def checked_score(score: int) -> int:
    """Return the score of a play. Raises Unreadable if no play could have it."""
    if not 0 <= score <= limits.SCORE:
        raise Unreadable(_("A play cannot score {score}.", score=score))
    return score
