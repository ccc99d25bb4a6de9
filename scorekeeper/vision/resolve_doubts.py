"""Deciding unclear squares from what is usual: tiles are connected, make words and come from one set.

A square that was seen clearly stays as it was seen, because real boards do hold invalid words.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.board import ACROSS, DOWN
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.vision.scans import EMPTY, Reading, Scan
from scorekeeper.words.lexicon import Lexicon

CLEAR = 0.97
"""A reading with this chance is never overruled."""
SURE = 0.95
"""A reading with less than this chance in the end is doubtful."""
LEAST_CHANCE = 0.002

# Each cost is the logarithm of how much less likely it makes a position.
_NON_WORD = 1.5
_TILE_TOO_MANY = 2.0
_LOOSE_GROUP = 4.0
_A_BLANK = 1.0
_STEPS = (ACROSS, -ACROSS, DOWN, -DOWN)

Position = dict[int, str]


def weighed(seen: Mapping[int, Sequence[Reading]], suspect: set[int], rules: RuleSet, lexicon: Lexicon | None) -> Scan:
    """Make a scan from each square's readings, which are given with the likeliest first.

    The squares in `suspect` stay doubtful.
    """
    readings = dict(seen)
    tiles = {square: own[0].tile for square, own in seen.items() if own[0].tile != EMPTY}
    unclear = [square for square, own in seen.items() if own[0].chance < CLEAR]
    unclear.sort(key=lambda square: seen[square][0].chance)
    # There are two passes, because a change on one square may change another.
    for square in unclear * 2:
        readings[square] = _reweighted(square, seen[square], tiles, rules, lexicon)
        tiles = _with(tiles, square, readings[square][0].tile)

    unsure = {square for square in unclear if readings[square][0].chance < SURE}
    changed = {square for square in unclear if tiles.get(square, EMPTY) != seen[square][0].tile}
    faint = {square for square in unclear if square in tiles and seen[square][0].chance < 0.6}
    # A blank fits any word, so the word list is no evidence for a blank.
    faint |= {square for square in unclear if tiles.get(square) == BLANK and seen[square][0].chance < SURE}
    odd = _loose(tiles, rules) | _too_many(tiles, readings, rules)
    return Scan(readings, frozenset(suspect | unsure | changed | faint | odd))


def _with(tiles: Position, square: int, tile: str) -> Position:
    return {other: own for other, own in (tiles | {square: tile}).items() if own != EMPTY}


def _reweighted(
    square: int, seen: Sequence[Reading], tiles: Position, rules: RuleSet, lexicon: Lexicon | None
) -> list[Reading]:
    """A square's readings, given what lies on the others."""
    groups = {filled: len(_groups(_with(tiles, square, BLANK if filled else EMPTY))) for filled in (False, True)}
    others = Counter(tile for other, tile in tiles.items() if other != square)
    weights = {}
    for reading in seen:
        tile = reading.tile
        cost = _LOOSE_GROUP * groups[tile != EMPTY] + _A_BLANK * (tile == BLANK)
        if others[tile] >= rules.counts.get(tile, math.inf):
            cost += _TILE_TOO_MANY
        if lexicon is not None:
            words = _words_at(_with(tiles, square, tile), square)
            cost += _NON_WORD * sum(not _may_be_word(word, rules, lexicon) for word in words)
        weights[tile] = math.log(reading.chance) - cost
    best = max(weights.values())
    # The total chance stays the same, so the share that the picture gave to no reading is not handed out.
    scale = sum(reading.chance for reading in seen) / sum(math.exp(weight - best) for weight in weights.values())
    reweighted = [Reading(tile, math.exp(weight - best) * scale) for tile, weight in weights.items()]
    return sorted(reweighted, key=lambda reading: -reading.chance)


def _groups(tiles: Position) -> list[set[int]]:
    """The sets of squares whose tiles touch."""
    left, groups = set(tiles), []
    while left:
        group = [left.pop()]
        for square in group:
            touching = left.intersection(square + step for step in _STEPS)
            left -= touching
            group += touching
        groups.append(set(group))
    return groups


def _words_at(tiles: Position, square: int) -> list[list[str]]:
    """The words that run through a square, or end beside it if it is empty."""
    words = []
    for step in (ACROSS, DOWN):
        for start in [square] if square in tiles else [square - step, square + step]:
            if start in tiles:
                while start - step in tiles:
                    start -= step
                end = start
                while end in tiles:
                    end += step
                words.append([tiles[other] for other in range(start, end, step)])
    return [word for word in words if len(word) > 1]


def _may_be_word(word: list[str], rules: RuleSet, lexicon: Lexicon) -> bool:
    text = "".join(word)
    if BLANK not in word:
        return text in lexicon
    return word.count(BLANK) > 1 or any(text.replace(BLANK, letter) in lexicon for letter in rules.tiles)


def _loose(tiles: Position, rules: RuleSet) -> set[int]:
    """The squares that were probably misread: lone tiles, gaps between groups, and an empty centre."""
    groups = _groups(tiles)
    odd = {square for group in groups if len(group) == 1 for square in group}
    borders = Counter(other for group in groups for other in {square + step for square in group for step in _STEPS})
    odd |= {square for square, count in borders.items() if count > 1 and square in rules.board.kinds}
    if tiles and rules.board.centre not in tiles:
        odd.add(rules.board.centre)
    return odd


def _too_many(tiles: Position, readings: Mapping[int, Sequence[Reading]], rules: RuleSet) -> set[int]:
    """The squares of the least clear tiles of each letter that is on the board more often than the set has it."""
    odd: set[int] = set()
    for tile, count in Counter(tiles.values()).items():
        if count > rules.counts.get(tile, count):
            squares = [square for square in tiles if tiles[square] == tile]
            squares.sort(key=lambda square: readings[square][0].chance)
            odd.update(squares[: count - rules.counts[tile]])
    return odd
