"""What a play scores, word by word."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from msgspec import Struct

from scorekeeper.errors import Choice, Illegal, Question, Remedy, Typed
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of
from scorekeeper.rules.ruleset import RuleSet


class UnknownValue(Question, Illegal):
    """The value of the tile `letter` is needed, and only the recorder can see it. The answer is typed."""

    def __init__(self, letter: str) -> None:
        self.letter = letter
        typed = Typed(lambda points: {"before": [f"value {letter} {points}"]}, is_number=True)
        super().__init__(
            _("The value of {letter} is not known.", letter=letter),
            Remedy("give-value", words=(letter,)),
            choices=[Choice(_("Points"), typed=typed)],
            question=_("What number is printed on the tile {letter}?", letter=letter),
        )


class ScoredWord(Struct, frozen=True, gc=False):
    """A word of a play. `premiums` are the squares whose premiums counted in it."""

    squares: range
    tiles: list[str]
    premiums: list[int]
    points: int

    @property
    def text(self) -> str:
        """The letters of the word, with no mark for a blank."""
        return word_of(self.tiles)


def score_word(rules: RuleSet, squares: range, tiles: list[str], live: Iterable[int]) -> ScoredWord:
    """Score a word, with letter premiums before word premiums. `live` are the premium squares that are not spent.

    Raises UnknownValue.
    """
    values = rules.values
    points = 0
    try:
        for tile in tiles:
            points += values[tile]
    except KeyError as error:
        raise UnknownValue(error.args[0]) from None
    times = 1
    counted = []
    for square in live:
        if square in squares:
            letter_times, word_times = rules.board.premiums[square]
            points += values[tiles[squares.index(square)]] * (letter_times - 1)
            times *= word_times
            counted.append(square)
    return ScoredWord(squares, tiles, counted, points * times)


def points_with(rules: RuleSet, word: ScoredWord, square: int, tile: str) -> int:
    """Return what a word would score with another tile on one square."""
    tiles = [tile if at == square else old for at, old in zip(word.squares, word.tiles)]
    return score_word(rules, word.squares, tiles, word.premiums).points


def score_words(
    rules: RuleSet, board: Mapping[int, str], new: Mapping[int, str], runs: Sequence[range]
) -> list[ScoredWord]:
    """Score the words on these runs. The board already has the new tiles. Raises UnknownValue."""
    # This runs for every play, and before Python 3.12 a loop is quicker than a comprehension.
    premiums = rules.board.premiums
    live = []
    for square in new:
        if square in premiums:
            live.append(square)
    words = []
    for run in runs:
        tiles = []
        for square in run:
            tiles.append(board[square])
        words.append(score_word(rules, run, tiles, live))
    return _each_premium_once(rules, words) if rules.plays.premium_once else words


def _each_premium_once(rules: RuleSet, words: list[ScoredWord]) -> list[ScoredWord]:
    """Give each premium to one of its two words. Premiums multiply each other, so every choice is tried."""
    holders: dict[int, list[int]] = {}
    for index, word in enumerate(words):
        for square in sorted(word.premiums):
            holders.setdefault(square, []).append(index)
    if all(len(indexes) == 1 for indexes in holders.values()):
        return words

    def shared_out(owners: tuple[int, ...]) -> list[ScoredWord]:
        rescored = []
        for index, word in enumerate(words):
            own = [square for square, owner in zip(holders, owners) if owner == index]
            rescored.append(score_word(rules, word.squares, word.tiles, own))
        return rescored

    return max(map(shared_out, product(*holders.values())), key=lambda choice: sum(word.points for word in choice))


def bonus_for(rules: RuleSet, tiles_laid: int) -> int:
    """Return the bonus for laying a whole rack, or 0."""
    return rules.bonus if tiles_laid == rules.rack else 0


def play_points(rules: RuleSet, words: Sequence[ScoredWord], tiles_laid: int) -> int:
    """Return what a play scores: its words and its bonus."""
    points = bonus_for(rules, tiles_laid)
    for word in words:
        points += word.points
    return points


def worth(rules: RuleSet, tiles: Sequence[str]) -> int:
    """Return the face value of loose tiles. Raises UnknownValue."""
    try:
        return sum(rules.values[tile] for tile in tiles)
    except KeyError as error:
        raise UnknownValue(error.args[0]) from None
