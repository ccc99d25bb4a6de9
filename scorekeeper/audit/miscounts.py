"""The slips that people make in scoring a play. Each is scored exactly as the player would have."""

from collections.abc import Callable, Iterator, Sequence

from scorekeeper.game.placement import Squares
from scorekeeper.game.scoring import ScoredWord, bonus_for, points_with, score_word
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.ruleset import RuleSet

Miscount = tuple[int, str]
"""The score that a slip gives, and a sentence that names it."""

_USUAL_CHALLENGE_BONUSES = (10, 5)


def causes(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, announced: int, *, logged: bool) -> list[str]:
    """The slips that give exactly the announced score, the likeliest first."""
    return list(dict.fromkeys(why for score, why in miscounts(rules, words, laid, logged=logged) if score == announced))


def miscounts(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, *, logged: bool) -> Iterator[Miscount]:
    """`logged` is for a written record, whose program may have folded a challenge bonus into the play."""
    bonus = bonus_for(rules, len(laid))
    right = sum(word.points for word in words) + bonus

    def rescored(change: Callable[[ScoredWord], int]) -> int:
        return sum(map(change, words)) + bonus

    if bonus:
        yield right - bonus, _("The bonus of {points} was probably forgotten.", points=bonus)
    else:
        why = _(
            "The bonus of {points} was probably added, but it needs all {rack} tiles.",
            points=rules.bonus,
            rack=rules.rack,
        )
        yield right + rules.bonus, why
    own = rules.failed_challenge.points_to_player
    for points in [own * n for n in range(1, len(words) + 1) if own] + [*_USUAL_CHALLENGE_BONUSES] * logged:
        yield right + points, _("A challenge bonus of {points} was probably folded into the score.", points=points)
    for word in words[1:]:
        why = _("The cross-word {word} ({points}) was probably missed.", word=word.text, points=word.points)
        yield right - word.points, why
    if len(words) > 2:
        yield words[0].points + bonus, _("All the cross-words were probably missed.")
    yield from _premium_miscounts(rules, words, laid, rescored)
    yield from _blank_miscounts(rules, words, laid, rescored)
    digits = str(right)
    for index in range(len(digits) - 1):
        swapped = digits[:index] + digits[index + 1] + digits[index] + digits[index + 2 :]
        if swapped[0] != "0":
            yield int(swapped), _("Two digits were probably swapped.")


Rescore = Callable[[Callable[[ScoredWord], int]], int]


def _premium_miscounts(
    rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, rescored: Rescore
) -> Iterator[Miscount]:
    def with_live(live: Callable[[ScoredWord], set[int]]) -> int:
        return rescored(lambda word: score_word(rules, word.squares, word.tiles, live(word)).points)

    def without(square: int, only_in: ScoredWord | None = None) -> int:
        return with_live(lambda w: set(w.premiums) - ({square} if only_in in (None, w) else set()))

    def counting(square: int) -> int:
        return with_live(lambda w: {*w.premiums, square})

    covered = sorted({square for word in words for square in word.squares} & rules.board.premiums.keys())
    for square in covered:
        name = rules.board.name(square)
        if square not in laid:
            yield counting(square), _("The premium on {square} was probably counted, but it is spent.", square=name)
            continue
        yield without(square), _("The premium on {square} was probably missed.", square=name)
        sharing = [word for word in words if square in word.squares]
        if len(sharing) > 1 and rules.plays.premium_once:
            why = _("The premium on {square} was probably counted in both words. It counts in one.", square=name)
            yield counting(square), why
            other = next(word for word in sharing if square not in word.premiums)
            why = _(
                "The premium on {square} was probably counted in {word}, where it gives less.",
                square=name,
                word=other.text,
            )
            yield counting(square) + without(square) - with_live(lambda w: set(w.premiums)), why
        elif len(sharing) > 1:
            for word in sharing:
                why = _("The premium on {square} was probably missed in {word}.", square=name, word=word.text)
                yield without(square, word), why
    if len(laid.keys() & covered) > 1:
        yield with_live(lambda word: set()), _("All the premiums were probably missed.")


def _blank_miscounts(
    rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, rescored: Rescore
) -> Iterator[Miscount]:
    def with_tile(square: int, tile: str) -> int:
        return rescored(lambda word: points_with(rules, word, square, tile))

    for square, tile in {at: tile for word in words for at, tile in zip(word.squares, word.tiles)}.items():
        letter, name = word_of(tile), rules.board.name(square)
        if tile != letter and letter in rules.values:
            why = _("The blank on {square} was probably counted as a real {letter}.", square=name, letter=letter)
            yield with_tile(square, letter), why
        elif rules.blanks and square in laid:
            why = _("The {letter} on {square} is probably a blank that was not marked.", square=name, letter=letter)
            yield with_tile(square, letter + BLANK), why
