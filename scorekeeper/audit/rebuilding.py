"""Rebuilding a board from a score sheet that has words and scores but no squares.

A beam search keeps the likeliest boards after each word. A cost is roughly the negative logarithm
of a probability, so costs add up, and boards of similar cost are similarly likely.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from math import exp, inf
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.entries import Play
from scorekeeper.game.fitting import fits_in_line
from scorekeeper.game.locating import Word
from scorekeeper.game.placement import Squares, run_through, runs_made
from scorekeeper.game.scoring import play_points, points_with, score_words
from scorekeeper.rules.alphabet import BLANK, on_rack, word_of
from scorekeeper.rules.board import ACROSS, DOWN
from scorekeeper.rules.ruleset import RuleSet

UNLISTED_PAIR = 3.5
UNLISTED_WORD = 5.5
BLANK_PLAYED = 3.5
BLANK_IN_BONUS = 1.5
MISCOUNT = 7.0
MISCOUNT_PER_POINT = 0.06
TILE_TOO_MANY = 9.0
UNPLACED = 20.0

BEAMS = ((40, 11.0), (150, 15.0), (600, 20.0))
"""How many boards are kept, and how far behind the best. A wider beam is tried only if the narrower one fits badly."""
CERTAINTY = 0.97
"""The share of the likelihood that must agree on a play's placement."""

_WORTH_WIDENING = 1.0
"""What a wider beam must take off the cost for a still wider one to be tried."""
_FAULTS_IF_UNPLACED = 3
_WIDER_WITHIN_A_TURN = 8
"""Until a turn's last word no score tells the boards apart, so more are kept."""


class Called(Struct, frozen=True):
    """A play as the score sheet has it."""

    words: Sequence[Word]
    score: int | None


class _Option(Struct, frozen=True, gc=False):
    """One way to lay a word. The cost leaves out what depends on the rest of the board: the supply of tiles."""

    cost: float
    start: int
    step: int
    tiles: Squares
    misfit: bool = False
    """Whether the written score is wrong if the word lies here."""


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
    """The likeliest play for each one called, or None where it fits nowhere."""
    search = _Search(rules, called, lexicon)
    guesses: list[_Guess] = []
    for tolerated, (width, margin) in enumerate(BEAMS, 1):
        found = search.run(width, margin)
        gain = guesses[0].cost - found[0].cost if guesses else inf
        if gain >= 0:
            guesses = found
        if gain < _WORTH_WIDENING or _faults(guesses[0]) <= tolerated:
            break
    return [_play(turn, guesses) for turn in range(len(called))]


def _faults(guess: _Guess) -> int:
    misfits = sum(option.misfit for play in guess.plays for option in play)
    return misfits + _FAULTS_IF_UNPLACED * guess.plays.count(())


def _play(turn: int, guesses: Sequence[_Guess]) -> Play | None:
    def squares(guess: _Guess) -> list[tuple[int, int]]:
        return [(option.start, option.step) for option in guess.plays[turn]]

    best = guesses[0]
    if not (options := best.plays[turn]):
        return None
    weights = [exp(best.cost - guess.cost) for guess in guesses]
    agreeing = sum(weight for weight, guess in zip(weights, guesses) if squares(guess) == squares(best))
    earlier_all_placed = all(best.plays[:turn])
    certain = agreeing >= CERTAINTY * sum(weights) and earlier_all_placed
    return Play(_tiles(options), options[0].step == DOWN, certain)


def _tiles(options: Sequence[_Option]) -> Squares:
    return {square: tile for option in options for square, tile in option.tiles.items()}


class _Search:
    def __init__(self, rules: RuleSet, called: Sequence[Called], lexicon: Container[str] | None) -> None:
        self.rules, self.called, self.lexicon = rules, called, lexicon
        self.word_costs = {word_of(word.tiles): 0.0 for play in called for word in play.words}
        layout = rules.board
        symmetric = layout.rows == tuple(map("".join, zip(*layout.rows)))
        # A board and its mirror image are the same game, unless the score sheet gives a square.
        self.opens_across = symmetric and all(word.start is None for play in called for word in play.words)

    def run(self, width: int, margin: float) -> list[_Guess]:
        guesses = [_Guess(0.0, {}, dict(self.rules.counts), dict.fromkeys(self.rules.board.lines, 0), ())]
        for play in self.called:
            guesses = [replace(guess, plays=(*guess.plays, ())) for guess in guesses]
            skipped = [replace(guess, cost=guess.cost + UNPLACED) for guess in guesses]
            for index in range(len(play.words)):
                is_last_word = index == len(play.words) - 1
                kept = width if is_last_word else width * _WIDER_WITHIN_A_TURN
                guesses = self._extend(guesses, play, index, kept, margin)
            guesses = sorted(guesses + skipped, key=lambda guess: guess.cost)[:width]
            guesses = [guess for guess in guesses if guess.cost <= guesses[0].cost + margin]
        return guesses

    def _extend(self, guesses: Sequence[_Guess], play: Called, index: int, width: int, margin: float) -> list[_Guess]:
        """The best boards after one more word of a play."""
        # The boards in the beam differ in a few places, so most of their lines give the same options.
        known: dict[tuple[range, int, int], list[_Option]] = {}
        fits: dict[tuple[range, int], list[_Option]] = {}
        ranked: list[tuple[float, _Guess, _Option]] = []
        limit = min((guess.cost for guess in guesses), default=0) + UNPLACED + margin
        for guess in guesses:
            if guess.cost > limit:
                break
            earlier = _tiles(guess.plays[-1])
            turn_so_far = hash(tuple(earlier.items()))
            for line, key in guess.line_keys.items():
                if (line, key) not in fits:
                    fits[line, key] = list(self._fits(guess.board, line, play.words[index]))
                if not fits[line, key]:
                    continue
                options = known.get((line, key, turn_so_far))
                if options is None:
                    # Later boards cost more and the limit only falls, so none of them has more to spend.
                    scored = self._options(guess.board, earlier, fits[line, key], play, index, limit - guess.cost)
                    options = known[line, key, turn_so_far] = sorted(scored, key=lambda option: option.cost)
                for option in options:
                    if (cost := guess.cost + option.cost) > limit:
                        break
                    if (cost := cost + self._supply_cost(guess, option)) <= limit:
                        ranked.append((cost, guess, option))
                        limit = min(limit, cost + margin)
            if len(ranked) > 2 * width:
                ranked = sorted(ranked, key=itemgetter(0))[:width]
                limit = min(limit, ranked[-1][0])
        ranked = sorted(ranked, key=itemgetter(0))[:width]
        return [self._laid(cost, guess, option) for cost, guess, option in ranked if cost <= limit]

    def _fits(self, board: Squares, line: range, word: Word) -> Iterator[_Option]:
        """Where a word can lie in a line, at the cost of its cross-words alone."""
        if word.start and (word.start not in line or word.step != line.step):
            return
        opens_down = not board and line.step == DOWN
        if opens_down and self.opens_across:
            return
        for start, tiles in fits_in_line(board, line, word.tiles, self.rules.board.centre):
            if len(tiles) <= self.rules.rack and word.start in (None, start):
                cost = sum([self._cross_word_cost(board, square, tiles[square], line.step) for square in tiles])
                yield _Option(cost, start, line.step, tiles)

    def _options(
        self, board: Squares, earlier: Squares, fits: Sequence[_Option], play: Called, index: int, budget: float
    ) -> Iterator[_Option]:
        """The fits with their blanks. The score can be compared only at the turn's last word."""
        for fit in fits:
            tiles = fit.tiles
            if fit.cost > budget or len(earlier) + len(tiles) > self.rules.rack:
                continue
            if index < len(play.words) - 1:
                for blanks in self._blank_choices(tiles, 1):
                    yield _Option(fit.cost + BLANK_PLAYED * len(blanks), fit.start, fit.step, tiles | blanks)
                continue
            scorings = self._scorings(board | tiles, earlier | tiles, tiles, play.score, budget - fit.cost)
            for blanks, price, gap in scorings:
                yield _Option(fit.cost + price, fit.start, fit.step, tiles | blanks, gap != 0)

    def _cross_word_cost(self, board: Squares, square: int, tile: str, step: int) -> float:
        aside = ACROSS + DOWN - step
        if self.lexicon is None or not (square - aside in board or square + aside in board):
            return 0.0
        run = run_through(board, square, aside)
        word = word_of([board.get(other, tile) for other in run])
        if word not in self.word_costs:
            if_unlisted = UNLISTED_PAIR if len(run) == 2 else UNLISTED_WORD
            self.word_costs[word] = 0.0 if word in self.lexicon else if_unlisted
        return self.word_costs[word]

    def _blank_choices(self, tiles: Squares, most: int) -> Iterator[Squares]:
        plain = [square for square, tile in tiles.items() if not tile.endswith(BLANK)]
        for count in range(min(most, self.rules.blanks) + 1):
            for squares in combinations(plain, count):
                yield {square: tiles[square] + BLANK for square in squares}

    def _scorings(
        self, board: Squares, new: Squares, tiles: Squares, score: int | None, budget: float
    ) -> Iterator[tuple[Squares, float, int]]:
        """Which tiles may be blanks, what each choice costs, and how far its score is from the written one."""
        rules, runs = self.rules, runs_made(board, new)
        words = score_words(rules, board, new, runs)
        over = 0 if score is None else play_points(rules, words, len(new)) - score
        blank_cost = BLANK_IN_BONUS if len(new) == rules.rack else BLANK_PLAYED
        # A blank only lowers a score. Where the face value is too low already, it takes a miscount as well.
        too_low_for_a_blank = score is not None and over <= 0
        spare = budget - MISCOUNT if too_low_for_a_blank else budget
        affordable = max(0, int(spare / blank_cost))
        most_blanks = min(affordable, 2 if over > 0 else 1)
        saves: dict[int, int] = {}
        for blanks in self._blank_choices(tiles, most_blanks):
            if len(blanks) == 1:
                [(square, blank)] = blanks.items()
                saves[square] = sum(
                    word.points - points_with(rules, word, square, blank) for word in words if square in word.squares
                )
            gap = 0 if score is None else abs(over - sum(map(saves.__getitem__, blanks)))
            price = blank_cost * len(blanks) + (MISCOUNT + MISCOUNT_PER_POINT * min(gap, 50) if gap else 0)
            far_fetched = gap and len(blanks) > 1
            if price <= budget and not far_fetched:
                yield blanks, price, gap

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
