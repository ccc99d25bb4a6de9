"""Comparing a placement with the written score: the score is right, is right with blanks, or is a miscount."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from scorekeeper.audit.search import costs
from scorekeeper.audit.search.search_board import Fit, SearchBoard
from scorekeeper.game.placement import Squares
from scorekeeper.game.scoring import bonus_for, points_with
from scorekeeper.rules.alphabet import BLANK

_MOST_BLANKS = 3


class ScoreExplanation(Struct, frozen=True, gc=False):
    """One way in which a whole turn was played. `blanks` are the squares of the blanks that nobody marked."""

    cost: float
    tiles: Squares
    points: int
    miscounted: bool
    blanks: tuple[int, ...] = ()


def ways(position: SearchBoard, fit: Fit, scores: Sequence[int], budget: float) -> Iterator[ScoreExplanation]:
    """Yield the explanations of the score of a turn that ends with this word, as far as they are within the budget.

    `scores` are the scores that were written.
    """
    rules = position.setting.rules
    bonus = bonus_for(rules, len(fit.tiles))
    points = fit.points + bonus
    spare = budget - fit.cost
    if points in scores or not scores or spare >= costs.MISCOUNT:
        cost = fit.cost + _score_cost(points, bonus, scores) + _supply_cost(position, fit.tiles)
        if cost <= budget:
            yield ScoreExplanation(cost, fit.tiles, points, bool(scores) and points not in scores)
    if not rules.blanks:
        return
    each = costs.BLANK_IN_BONUS if len(fit.tiles) == rules.rack else costs.BLANK_PLAYED
    if position.setting.final is not None and not rules.plays.swap_blanks:
        each += costs.BLANK_AGAINST_BOARD
    may_be_miscounted_too = not scores or spare >= each + costs.MISCOUNT
    if spare < each or not (may_be_miscounted_too or points > min(scores)):
        return
    savings = _savings(position, fit)
    blanks_left = rules.blanks if rules.plays.swap_blanks else position.off_board[BLANK]
    for count in range(1, int(min(spare / each, blanks_left, _MOST_BLANKS)) + 1):
        for blanks, saved in zip(combinations(savings, count), map(sum, combinations(savings.values(), count))):
            is_right = points - saved in scores
            if not is_right and (count > 1 or not may_be_miscounted_too):
                continue
            tiles = fit.tiles | {square: fit.tiles[square] + BLANK for square in blanks}
            cost = fit.cost + each * count + _score_cost(points - saved, bonus, scores) + _supply_cost(position, tiles)
            if cost <= budget:
                yield ScoreExplanation(cost, tiles, points - saved, bool(scores) and not is_right, blanks)


def forgone(points: int) -> float:
    """Return the cost of a placement that scores this little."""
    return costs.POINT_FORGONE * max(0, costs.BEST_PLAY - points)


def _score_cost(points: int, bonus: int, scores: Sequence[int]) -> float:
    if points in scores:
        return 0.0
    if not scores:
        return forgone(points)
    if points - bonus in scores or (10 < points < 100 and points % 10 * 10 + points // 10 in scores):
        return costs.MISCOUNT
    off_by = min([abs(points - score) for score in scores])
    return costs.MISCOUNT + costs.MISCOUNT_PER_POINT * min(off_by, costs.LARGEST_MISCOUNT)


def _supply_cost(position: SearchBoard, tiles: Squares) -> float:
    """Return the cost of the letters of which a turn uses more tiles than the set has left.

    The position has already counted the turn's earlier words as they were written, so those tiles are put back.
    """
    off_board = position.off_board
    if len(off_board) == 1 and not position.setting.rules.blanks:
        return 0.0
    held = [BLANK if tile[-1] == BLANK else tile for tile in tiles.values()]
    counted = [BLANK if tile[-1] == BLANK else tile for tile in position.turn_tiles.values()]
    cost = 0.0
    for tile in set(held):
        if tile in off_board and held.count(tile) > off_board[tile] + counted.count(tile):
            cost += costs.TILE_TOO_MANY
    return cost


def _savings(position: SearchBoard, fit: Fit) -> dict[int, int]:
    """Return the points that the turn loses if a real tile is a blank, for each such tile."""
    rules = position.setting.rules
    real = {square: tile for square, tile in fit.tiles.items() if tile[-1] != BLANK}
    savings = dict.fromkeys(real, 0)
    if not fit.times:
        for word in position.scored(fit.tiles):
            for square in real.keys() & word.squares:
                savings[square] += word.points - points_with(rules, word, square, real[square] + BLANK)
        return savings
    crosses, premiums = position.crosses[fit.step], rules.board.premiums
    for square, tile in real.items():
        letter_times, word_times = premiums.get(square, (1, 1))
        savings[square] = rules.values[tile] * letter_times * (fit.times + (word_times if square in crosses else 0))
    return savings
