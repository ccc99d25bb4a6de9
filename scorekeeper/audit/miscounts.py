"""The mistakes that people make in scoring a play. Each is scored exactly as the player would have."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scorekeeper.game.placement import Squares
from scorekeeper.game.scoring import ScoredWord, bonus_for, play_points, points_with, score_word
from scorekeeper.language import N_, _
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.ruleset import RuleSet

Cause = Literal[
    "bonus-forgotten", "bonus-added", "challenge-bonus", "cross-word", "all-cross-words", "premium", "all-premiums",
    "spent-premium", "premium-in-one-word", "premium-in-both-words", "premium-in-lesser-word", "blank-counted",
    "blank-unmarked", "digits",
]  # fmt: skip

SENTENCES: dict[Cause, str] = {
    "bonus-forgotten": N_("The bonus of {points} was probably forgotten."),
    "bonus-added": N_("The bonus of {points} was probably added, but it needs all {rack} tiles."),
    "challenge-bonus": N_("A challenge bonus of {points} was probably folded into the score."),
    "cross-word": N_("The cross-word {word} ({points}) was probably missed."),
    "all-cross-words": N_("All the cross-words were probably missed."),
    "premium": N_("The premium on {square} was probably missed."),
    "all-premiums": N_("All the premiums were probably missed."),
    "spent-premium": N_("The premium on {square} was probably counted, but it is spent."),
    "premium-in-one-word": N_("The premium on {square} was probably missed in {word}."),
    "premium-in-both-words": N_("The premium on {square} was probably counted in both words. It counts in one."),
    "premium-in-lesser-word": N_("The premium on {square} was probably counted in {word}, where it gives less."),
    "blank-counted": N_("The blank on {square} was probably counted as a real {letter}."),
    "blank-unmarked": N_("The {letter} on {square} is probably a blank that was not marked."),
    "digits": N_("Two digits were probably swapped."),
}
_USUAL_CHALLENGE_BONUSES = (10, 5)


class Miscount(NamedTuple):
    """One mistake, and the points by which it changes the score. The other fields are what its sentence names."""

    cause: Cause
    off_by: int
    square: int | None = None
    word: ScoredWord | None = None
    letter: str = ""

    def sentence(self, rules: RuleSet) -> str:
        """Return the sentence that names the mistake."""
        square, word = self.square and rules.board.name(self.square), self.word and self.word.text
        return _(SENTENCES[self.cause]).format(
            points=abs(self.off_by), rack=rules.rack, square=square, word=word, letter=self.letter
        )


def miscounts(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, *, logged: bool = False) -> list[Miscount]:
    """Return every mistake that can be made in scoring a play, the likeliest first.

    `logged` says that the play comes from a program's log, which may have added a challenge bonus to its score.
    """
    bonus = bonus_for(rules, len(laid))
    return [
        Miscount("bonus-forgotten", -bonus) if bonus else Miscount("bonus-added", rules.bonus),
        *_challenge_bonuses(rules, words, logged=logged),
        *_cross_words(words),
        *_premiums(rules, words, laid),
        *_blanks(rules, words, laid),
        *_swapped_digits(play_points(rules, words, len(laid))),
    ]


def explaining(
    rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, announced: int, *, logged: bool = False
) -> list[Miscount]:
    """Return the mistakes that give exactly the announced score, the likeliest first."""
    off_by = announced - play_points(rules, words, len(laid))
    return [miscount for miscount in miscounts(rules, words, laid, logged=logged) if miscount.off_by == off_by]


def causes(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares, announced: int, *, logged: bool) -> list[str]:
    """Return a sentence for each mistake that gives exactly the announced score, the likeliest first."""
    fitting = explaining(rules, words, laid, announced, logged=logged)
    return list(dict.fromkeys(miscount.sentence(rules) for miscount in fitting))


def _challenge_bonuses(rules: RuleSet, words: Sequence[ScoredWord], *, logged: bool) -> Iterator[Miscount]:
    bonuses = []
    if for_each_word := rules.failed_challenge.points_to_player:
        bonuses += [for_each_word * count for count in range(1, len(words) + 1)]
    if logged:
        bonuses += _USUAL_CHALLENGE_BONUSES
    for points in bonuses:
        yield Miscount("challenge-bonus", points)


def _cross_words(words: Sequence[ScoredWord]) -> Iterator[Miscount]:
    cross_words = words[1:]
    for word in cross_words:
        yield Miscount("cross-word", -word.points, word=word)
    if len(cross_words) > 1:
        yield Miscount("all-cross-words", -sum(word.points for word in cross_words))


def _premiums(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares) -> Iterator[Miscount]:
    covered = {square for word in words for square in word.squares if square in rules.board.premiums}
    for square in sorted(covered):
        holders = [word for word in words if square in word.squares]
        if square in laid:
            yield from _new_premium(rules, holders, square)
        else:
            yield Miscount("spent-premium", _counting(rules, holders, square), square)
    if len(covered.intersection(laid)) > 1:
        yield Miscount("all-premiums", sum(_rescored(rules, word, set()) for word in words))


def _new_premium(rules: RuleSet, holders: Sequence[ScoredWord], square: int) -> Iterator[Miscount]:
    """Yield the miscounts of a premium under a new tile. `holders` are the one or two words through the square."""
    missed = _missing(rules, holders, square)
    yield Miscount("premium", missed, square)
    if len(holders) == 1:
        return
    if rules.plays.premium_once:
        in_both = _counting(rules, holders, square)
        yield Miscount("premium-in-both-words", in_both, square)
        other = next(word for word in holders if square not in word.premiums)
        yield Miscount("premium-in-lesser-word", in_both + missed, square, other)
    else:
        for word in holders:
            yield Miscount("premium-in-one-word", _missing(rules, [word], square), square, word)


def _counting(rules: RuleSet, words: Sequence[ScoredWord], square: int) -> int:
    return sum(_rescored(rules, word, set(word.premiums) | {square}) for word in words)


def _missing(rules: RuleSet, words: Sequence[ScoredWord], square: int) -> int:
    return sum(_rescored(rules, word, set(word.premiums) - {square}) for word in words)


def _rescored(rules: RuleSet, word: ScoredWord, premiums: set[int]) -> int:
    """Return how far a word's score is off if these are the premiums counted."""
    return score_word(rules, word.squares, word.tiles, premiums).points - word.points


def _blanks(rules: RuleSet, words: Sequence[ScoredWord], laid: Squares) -> Iterator[Miscount]:
    if not rules.blanks:
        return
    tiles = {square: tile for word in words for square, tile in zip(word.squares, word.tiles)}
    for square, tile in tiles.items():
        letter = word_of(tile)
        cause: Cause
        if tile != letter and letter in rules.values:
            cause, taken_for = "blank-counted", letter
        elif square in laid:
            cause, taken_for = "blank-unmarked", letter + BLANK
        else:
            continue
        holders = [word for word in words if square in word.squares]
        off_by = sum(points_with(rules, word, square, taken_for) - word.points for word in holders)
        yield Miscount(cause, off_by, square, letter=letter)


def _swapped_digits(right: int) -> Iterator[Miscount]:
    digits = str(right)
    for index in range(len(digits) - 1):
        swapped = digits[:index] + digits[index + 1] + digits[index] + digits[index + 2 :]
        if not swapped.startswith("0"):
            yield Miscount("digits", int(swapped) - right)
