"""Rebuilding a board from a score sheet that has words and scores but no squares.

A beam search keeps the likeliest boards after each word. A cost is roughly the negative logarithm
of a probability, so costs add up, and boards of similar cost are similarly likely.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from math import exp
from operator import itemgetter

from msgspec import Struct

from scorekeeper.game.entries import Play
from scorekeeper.game.locating import Word
from scorekeeper.game.placement import Squares, fits_in_line, run_through, runs_made
from scorekeeper.game.scoring import play_points, score_words
from scorekeeper.rules.alphabet import BLANK, on_rack, word_of
from scorekeeper.rules.board import ACROSS, DOWN
from scorekeeper.rules.ruleset import RuleSet

UNLISTED_PAIR = 3.5
UNLISTED_WORD = 5.5
BLANK_PLAYED = 3.5
BLANK_IN_BONUS = 1.5
SLIP = 7.0
SLIP_PER_POINT = 0.06
TILE_TOO_MANY = 9.0
UNPLACED = 20.0

WIDTH = 150
MARGIN = 16.0
CERTAINTY = 0.97
"""The share of the likelihood that must agree on a play's place."""


class Called(Struct, frozen=True):
    """A play as the sheet has it."""

    words: Sequence[Word]
    score: int | None


class _Option(Struct, frozen=True, gc=False):
    """One way to lay a word. The cost leaves out what depends on the rest of the board: the supply of tiles."""

    cost: float
    start: int
    step: int
    tiles: Squares


class _Guess(Struct):
    """One possible board."""

    cost: float
    board: Squares
    off_board: dict[str, int]
    line_keys: dict[range, int]
    """For each row and column, a hash of all that bears on a word laid in it."""
    plays: tuple[tuple[_Option, ...], ...]
    """For each turn so far, its words. The last may be incomplete."""


def rebuild(rules: RuleSet, called: Sequence[Called], lexicon: Container[str] | None) -> list[Play | None]:
    """The likeliest play for each one called, or None where there is no place for it."""
    search = _Search(rules, called, lexicon)
    guesses = search.run(WIDTH)
    if not all(guesses[0].plays):
        # More often the right board fell out of the beam than a word is miswritten.
        guesses = min(guesses, search.run(4 * WIDTH), key=lambda found: found[0].cost)
    return [_play(turn, guesses) for turn in range(len(called))]


def _play(turn: int, guesses: Sequence[_Guess]) -> Play | None:
    def squares(guess: _Guess) -> list[tuple[int, int]]:
        return [(option.start, option.step) for option in guess.plays[turn]]

    best = guesses[0]
    if not (options := best.plays[turn]):
        return None
    weights = [exp(best.cost - guess.cost) for guess in guesses]
    agreeing = sum(weight for weight, guess in zip(weights, guesses) if squares(guess) == squares(best))
    certain = agreeing >= CERTAINTY * sum(weights) and all(best.plays[:turn])
    return Play(_tiles(options), options[0].step == DOWN, certain)


def _tiles(options: Sequence[_Option]) -> Squares:
    return {square: tile for option in options for square, tile in option.tiles.items()}


class _Search:
    def __init__(self, rules: RuleSet, called: Sequence[Called], lexicon: Container[str] | None) -> None:
        self.rules, self.called, self.lexicon = rules, called, lexicon
        self.word_costs = {word_of(word.tiles): 0.0 for play in called for word in play.words}
        layout = rules.board
        symmetric = layout.rows == tuple(map("".join, zip(*layout.rows)))
        # A board and its mirror image are the same game, unless the sheet gives a square.
        self.opens_across = symmetric and all(word.start is None for play in called for word in play.words)

    def run(self, width: int) -> list[_Guess]:
        guesses = [_Guess(0.0, {}, dict(self.rules.counts), dict.fromkeys(self.rules.board.lines, 0), ())]
        for play in self.called:
            before = guesses
            guesses = [_Guess(g.cost, g.board, g.off_board, g.line_keys, (*g.plays, ())) for g in before]
            skipped = [_Guess(g.cost + UNPLACED, g.board, g.off_board, g.line_keys, g.plays) for g in guesses]
            for place in range(len(play.words)):
                guesses = self._extend(guesses, play, place, width * (1 if place == len(play.words) - 1 else 2))
            guesses = sorted(guesses + skipped, key=lambda guess: guess.cost)[:width]
            guesses = [guess for guess in guesses if guess.cost <= guesses[0].cost + MARGIN]
        return guesses

    def _extend(self, guesses: Sequence[_Guess], play: Called, place: int, width: int) -> list[_Guess]:
        # The boards in the beam differ in a few places, so most of their lines give the same options.
        known: dict[tuple[range, int, int], list[_Option]] = {}
        ranked: list[tuple[float, _Guess, _Option]] = []
        limit = float("inf")
        for guess in guesses:
            if guess.cost > limit:
                break
            turn_so_far = hash(tuple(_tiles(guess.plays[-1]).items()))
            for line, key in guess.line_keys.items():
                options = known.get((line, key, turn_so_far))
                if options is None:
                    options = sorted(self._options(guess, line, play, place), key=lambda option: option.cost)
                    known[line, key, turn_so_far] = options
                for option in options:
                    if (cost := guess.cost + option.cost) > limit:
                        break
                    if (cost := cost + self._supply_cost(guess, option)) <= limit:
                        ranked.append((cost, guess, option))
                        limit = min(limit, cost + MARGIN)
            if len(ranked) > 2 * width:
                ranked = sorted(ranked, key=itemgetter(0))[:width]
                limit = min(limit, ranked[-1][0])
        ranked = sorted(ranked, key=itemgetter(0))[:width]
        return [self._laid(cost, guess, option) for cost, guess, option in ranked if cost <= limit]

    def _options(self, guess: _Guess, line: range, play: Called, place: int) -> Iterator[_Option]:
        rules, word, earlier = self.rules, play.words[place], _tiles(guess.plays[-1])
        if (word.start and (word.start not in line or word.step != line.step)) or (
            not guess.board and self.opens_across and line.step == DOWN
        ):
            return
        for start, tiles in fits_in_line(guess.board, line, word.tiles, rules.board.centre):
            new = earlier | tiles
            if len(new) > rules.rack or word.start not in (None, start):
                continue
            board = guess.board | tiles
            crossing = DOWN if line.step == ACROSS else ACROSS
            cost = sum(self._word_cost(board, run_through(board, square, crossing)) for square in tiles)
            if cost > MARGIN and word.start is None:
                continue
            if place < len(play.words) - 1:
                for blanks in self._blank_choices(tiles, 1):
                    yield _Option(cost + BLANK_PLAYED * len(blanks), start, line.step, tiles | blanks)
            else:
                for blanks, score_cost in self._scorings(board, new, tiles, play.score):
                    yield _Option(cost + score_cost, start, line.step, tiles | blanks)

    def _word_cost(self, board: Squares, run: range) -> float:
        if len(run) < 2 or self.lexicon is None:
            return 0.0
        word = word_of([board[square] for square in run])
        if word not in self.word_costs:
            self.word_costs[word] = 0.0 if word in self.lexicon else UNLISTED_PAIR if len(run) == 2 else UNLISTED_WORD
        return self.word_costs[word]

    def _blank_choices(self, tiles: Squares, most: int) -> Iterator[Squares]:
        plain = [square for square, tile in tiles.items() if not tile.endswith(BLANK)]
        for count in range(min(most, self.rules.blanks) + 1):
            for squares in combinations(plain, count):
                yield {square: tiles[square] + BLANK for square in squares}

    def _scorings(
        self, board: Squares, new: Squares, tiles: Squares, score: int | None
    ) -> Iterator[tuple[Squares, float]]:
        """Which tiles may be blanks, and how badly the written score fits each choice."""
        rules, runs = self.rules, runs_made(board, new)
        face = play_points(rules, score_words(rules, board, new, runs), len(new))
        blank_cost = BLANK_IN_BONUS if len(new) == rules.rack else BLANK_PLAYED
        saves: dict[int, int] = {}
        # A blank only lowers a score. Where the face value is too low already, one is worth trying only in a bonus.
        for blanks in self._blank_choices(tiles, 2 if score is None or face > score else int(len(new) == rules.rack)):
            if len(blanks) == 1:
                as_blank = play_points(rules, score_words(rules, board | blanks, new, runs), len(new))
                saves[next(iter(blanks))] = face - as_blank
            gap = 0 if score is None else abs(face - sum(map(saves.__getitem__, blanks)) - score)
            if not gap or len(blanks) < 2:
                yield blanks, blank_cost * len(blanks) + (SLIP + SLIP_PER_POINT * min(gap, 50) if gap else 0)

    def _supply_cost(self, guess: _Guess, option: _Option) -> float:
        needed = Counter(map(on_rack, option.tiles.values()))
        if needed[BLANK] > max(0, guess.off_board[BLANK]):
            return UNPLACED
        return TILE_TOO_MANY * sum(count > guess.off_board.get(tile, count) for tile, count in needed.items())

    def _laid(self, cost: float, guess: _Guess, option: _Option) -> _Guess:
        board, off_board, keys = guess.board | option.tiles, dict(guess.off_board), dict(guess.line_keys)
        layout = self.rules.board
        for tile in map(on_rack, option.tiles.values()):
            if tile in off_board:
                off_board[tile] -= 1
        for run in {run_through(board, square, step) for square in option.tiles for step in (ACROSS, DOWN)}:
            # A run bears on every line that crosses it, or passes one of its ends.
            content = (run, *map(board.get, run))
            first = (run.start // DOWN if run.step == DOWN else run.start % DOWN) - 1
            crossing = layout.lines[: layout.size] if run.step == DOWN else layout.lines[layout.size :]
            for line in crossing[max(0, first - 1) : first + len(run) + 1]:
                keys[line] = hash((keys[line], content))
        return _Guess(cost, board, off_board, keys, (*guess.plays[:-1], (*guess.plays[-1], option)))
