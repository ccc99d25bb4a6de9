"""The mistakes that people make in scoring a play. Each is scored exactly as the player would have."""

from collections.abc import Iterator, Sequence

from scorekeeper.game.placement import Squares
from scorekeeper.game.scoring import ScoredWord, bonus_for, play_points, points_with, score_word
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.ruleset import RuleSet

Miscount = tuple[int, str]
"""The points by which a mistake changes the score, and a sentence that names the mistake."""

_USUAL_CHALLENGE_BONUSES = (10, 5)


def causes(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, announced: int, *, logged: bool) -> list[str]:
    """A sentence for each miscount that gives exactly the announced score, the likeliest first.

    `logged` says that the play comes from a program's log, which may have added a challenge bonus to its score.
    """
    right = play_points(rules, words, len(laid))
    miscounts = [
        _bonus(rules, laid),
        *_challenge_bonuses(rules, words, logged=logged),
        *_cross_words(words),
        *_premiums(rules, words, laid),
        *_blanks(rules, words, laid),
        *_swapped_digits(right),
    ]
    fitting = [why for off_by, why in miscounts if right + off_by == announced]
    return list(dict.fromkeys(fitting))


def _bonus(rules: RuleSet, laid: Squares) -> Miscount:
    if bonus := bonus_for(rules, len(laid)):
        return -bonus, _("The bonus of {points} was probably forgotten.", points=bonus)
    why = _(
        "The bonus of {points} was probably added, but it needs all {rack} tiles.", points=rules.bonus, rack=rules.rack
    )
    return rules.bonus, why


def _challenge_bonuses(rules: RuleSet, words: Sequence[ScoredWord], *, logged: bool) -> Iterator[Miscount]:
    bonuses = []
    if for_each_word := rules.failed_challenge.points_to_player:
        bonuses += [for_each_word * count for count in range(1, len(words) + 1)]
    if logged:
        bonuses += _USUAL_CHALLENGE_BONUSES
    for points in bonuses:
        yield points, _("A challenge bonus of {points} was probably folded into the score.", points=points)


def _cross_words(words: Sequence[ScoredWord]) -> Iterator[Miscount]:
    cross_words = words[1:]
    for word in cross_words:
        why = _("The cross-word {word} ({points}) was probably missed.", word=word.text, points=word.points)
        yield -word.points, why
    if len(cross_words) > 1:
        yield -sum(word.points for word in cross_words), _("All the cross-words were probably missed.")


def _premiums(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares) -> Iterator[Miscount]:
    covered = {square for word in words for square in word.squares if square in rules.board.premiums}
    for square in sorted(covered):
        holders = [word for word in words if square in word.squares]
        if square in laid:
            yield from _new_premium(rules, holders, square)
        else:
            why = _("The premium on {square} was probably counted, but it is spent.", square=rules.board.name(square))
            yield _counting(rules, holders, square), why
    if len(covered.intersection(laid)) > 1:
        yield sum(_rescored(rules, word, set()) for word in words), _("All the premiums were probably missed.")


def _new_premium(rules: RuleSet, holders: Sequence[ScoredWord], square: int) -> Iterator[Miscount]:
    """The miscounts of a premium under a new tile. `holders` are the one or two words that pass through the square."""
    name = rules.board.name(square)
    yield _missing(rules, holders, square), _("The premium on {square} was probably missed.", square=name)
    if len(holders) == 1:
        return
    if rules.plays.premium_once:
        in_both = _counting(rules, holders, square)
        yield in_both, _("The premium on {square} was probably counted in both words. It counts in one.", square=name)
        other = next(word for word in holders if square not in word.premiums)
        why = _(
            "The premium on {square} was probably counted in {word}, where it gives less.", square=name, word=other.text
        )
        yield in_both + _missing(rules, holders, square), why
    else:
        for word in holders:
            why = _("The premium on {square} was probably missed in {word}.", square=name, word=word.text)
            yield _missing(rules, [word], square), why


def _counting(rules: RuleSet, words: Sequence[ScoredWord], square: int) -> int:
    return sum(_rescored(rules, word, set(word.premiums) | {square}) for word in words)


def _missing(rules: RuleSet, words: Sequence[ScoredWord], square: int) -> int:
    return sum(_rescored(rules, word, set(word.premiums) - {square}) for word in words)


def _rescored(rules: RuleSet, word: ScoredWord, premiums: set[int]) -> int:
    """How far a word's score is off if these are the premiums counted."""
    return score_word(rules, word.squares, word.tiles, premiums).points - word.points


def _blanks(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares) -> Iterator[Miscount]:
    tiles = {square: tile for word in words for square, tile in zip(word.squares, word.tiles)}
    for square, tile in tiles.items():
        letter, name = word_of(tile), rules.board.name(square)
        if tile != letter and letter in rules.values:
            taken_for = letter
            why = _("The blank on {square} was probably counted as a real {letter}.", square=name, letter=letter)
        elif rules.blanks and square in laid:
            taken_for = letter + BLANK
            why = _("The {letter} on {square} is probably a blank that was not marked.", square=name, letter=letter)
        else:
            continue
        holders = [word for word in words if square in word.squares]
        yield sum(points_with(rules, word, square, taken_for) - word.points for word in holders), why


def _swapped_digits(right: int) -> Iterator[Miscount]:
    digits = str(right)
    for index in range(len(digits) - 1):
        swapped = digits[:index] + digits[index + 1] + digits[index] + digits[index + 2 :]
        if not swapped.startswith("0"):
            yield int(swapped) - right, _("Two digits were probably swapped.")
