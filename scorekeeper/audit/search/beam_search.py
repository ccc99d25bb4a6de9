"""The search: it keeps the likeliest boards after each turn, and looks wider only if the best one fits badly."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, permutations
from math import exp, inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.search import costs
from scorekeeper.audit.search.beam import Beam
from scorekeeper.audit.search.clues import Called
from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.guesses import Gap, Guess, Played, differ
from scorekeeper.audit.search.masks import mask_of
from scorekeeper.audit.search.missing_words import Gaps, Joining, after_play
from scorekeeper.audit.search.score_explanations import ScoreExplanation, ways
from scorekeeper.audit.search.search_board import Fit, SearchBoard, Spelling
from scorekeeper.audit.search.spellings import spellings
from scorekeeper.audit.search.stretches import Stretches
from scorekeeper.game.locating import Word
from scorekeeper.rules.board import DOWN

Watcher = Callable[[int, int], None]
"""Is told how many steps are done, and of how many."""

BEAMS = ((20, 8.5), (80, 20.0), (300, 25.0))
"""How many boards are kept, and how far behind the best, in each round of the search."""

_MOST_WORK = 330_000
"""In the steps of `Setting.work`. No wider round is begun that would go far beyond it."""
_WIDER_WITHIN_A_TURN = 4
"""Until a turn's last word no score tells the boards apart, so more are kept."""
_NARROWEST = 3
_WORTH_WIDENING = 1.0
_STUCK = 3.4
"""What a turn must add to the best cost, beyond its tiles, for far-fetched readings of it to be tried."""
_CLOSE = 1.0
_ROUNDING = 1e-6
_RIVALRY = 5.0
_RIVALRY_ON_A_BOARD = 8.5
"""How far behind the best a guess still bears on what is certain."""
_MOST_ORDERS = 6
_MOST_UNWRITTEN_WORDS = 3
_FEW_CANDIDATES = 150
_WORK_ON_A_GAP = 12_000
"""In one turn, after which no further guess is given its own search for the missing word."""


class Found(Struct, frozen=True):
    """The likeliest guesses, the best first. `crowded` says that some as good as the best were dropped on the way."""

    guesses: Sequence[Guess]
    crowded: bool


class _Partial(NamedTuple):
    """A guess, with the words of the next turn that are laid so far."""

    guess: Guess
    position: SearchBoard
    words: tuple[Fit, ...]


class _Next(NamedTuple):
    """A guess, and how its next turn was played. It has no `way` if that turn is not placed."""

    guess: Guess
    words: tuple[Fit, ...] = ()
    way: ScoreExplanation | None = None
    joining: Joining | None = None


_Slot = Sequence[Spelling] | None
"""What one word of a turn may be. None is any word of the final board."""


def search(setting: Setting, called: Sequence[Called], watcher: Watcher) -> Found:
    """The likeliest readings of the turns. Raises UnknownValue."""
    searcher = _Searcher(setting, called)
    best: Found | None = None
    for round_, (width, margin) in enumerate(BEAMS):
        work_before = setting.work
        ceilings = _ceilings(setting, best.guesses[0]) if best else [inf] * len(called)
        for done in searcher.run(width, margin, ceilings):
            watcher(round_ * len(called) + done, len(BEAMS) * len(called))
        found = searcher.found()
        gain = best.guesses[0].cost - found.guesses[0].cost if best else inf
        if best is None or gain > -_ROUNDING:
            best = found
        faults = _faults(setting, called, best.guesses[0])
        is_settled = faults <= round_ or (gain < _WORTH_WIDENING and not best.crowded)
        if is_settled or setting.work + 2 * (setting.work - work_before) > _MOST_WORK:
            break
    assert best is not None
    return best


def _ceilings(setting: Setting, best: Guess) -> list[float]:
    """For each turn, the cost above which a guess could not rival this one even by avoiding all its later faults."""
    after = [*best.trail[1:], best.cost]
    to_gain = _RIVALRY if setting.final is None else _RIVALRY_ON_A_BOARD
    to_gain += setting.cost_of_unlaid(best.position.tiles)
    ceilings = []
    for played, cost_before, cost_after in reversed(list(zip(best.turns, best.trail, after))):
        ceilings.append(cost_after + to_gain)
        if played is None or _is_faulty(played) or played.joins_gap:
            to_gain += cost_after - cost_before
    return ceilings[::-1]


def _is_faulty(played: Played) -> bool:
    return played.way.miscounted or any(word.spelling.written for word in played.words)


def _faults(setting: Setting, called: Sequence[Called], guess: Guess) -> int:
    """How much of a guess a better one might explain."""
    faults = 2 * bool(_unexplained(setting, guess))
    for clue, played in zip(called, guess.turns):
        if played:
            faults += _is_faulty(played)
        elif clue.words or (setting.final and not clue.optional):
            faults += 2
    return faults


def _unexplained(setting: Setting, guess: Guess) -> int:
    return len((setting.final or {}).keys() - guess.position.tiles.keys() - setting.doubtful)


class _Searcher:
    def __init__(self, setting: Setting, called: Sequence[Called]) -> None:
        self._setting, self._called = setting, called
        self._stretches = Stretches(setting) if setting.final is not None else None
        self._spellings: dict[tuple[int, bool], list[Spelling]] = {}
        layout = setting.rules.board
        is_symmetric = layout.rows == tuple(map("".join, zip(*layout.rows)))
        names_a_square = any(word.start is not None for clue in called for word in clue.words)
        # A board and its mirror image are the same game, unless the evidence tells them apart.
        self._opens_across = is_symmetric and not names_a_square and setting.final is None and not setting.laid
        self._gaps = Gaps(setting, opens_across=self._opens_across)
        self._guesses: list[Guess] = []
        self._crowded = False

    def run(self, width: int, margin: float, ceilings: Sequence[float]) -> Iterator[int]:
        """Goes through the game once, and yields the number of turns done."""
        self._guesses, self._crowded = [Guess(0.0, SearchBoard(self._setting).after(self._setting.laid))], False
        for done, (clue, ceiling) in enumerate(zip(self._called, ceilings), 1):
            is_overdue = self._setting.work > _MOST_WORK * (1 + done / len(self._called)) / 2
            first = self._guesses[0]
            beam: Beam[_Next] = Beam(_NARROWEST if is_overdue else width, margin, ceiling)
            self._take_turn(clue, beam, is_overdue=is_overdue)
            if not self._guesses:
                # Nothing is below the ceiling, so this round is lost. It still has to reach the end.
                self._guesses = [self._advanced(clue, first.cost + costs.UNPLACED, _Next(first))]
            yield done

    def found(self) -> Found:
        """The guesses of the last run."""
        guesses = [
            replace(guess, cost=guess.cost + self._setting.cost_of_unlaid(guess.position.tiles))
            for guess in self._guesses
        ]
        return Found(sorted(guesses, key=lambda guess: guess.cost), self._crowded)

    def _take_turn(self, clue: Called, beam: Beam[_Next], *, is_overdue: bool) -> None:
        tiles_cost = self._tiles_cost(clue)
        for guess in self._guesses:
            beam.offer(guess.cost + tiles_cost + self._unplaced_cost(clue, guess), _Next(guess))
        for slots, cost in self._readings(clue):
            self._lay(clue, slots, cost, beam)
        is_stuck = beam.best > self._guesses[0].cost + tiles_cost + _STUCK
        if clue.words and not is_overdue:
            if is_stuck:
                for slots, cost in self._far_readings(clue):
                    self._lay(clue, slots, cost, beam)
            self._join_gaps(clue, beam, is_stuck=is_stuck)
        self._guesses = _merged(self._advanced(clue, cost, next_) for cost, next_ in beam.kept())
        self._note_crowding(beam.crowded_at - beam.best)

    def _note_crowding(self, behind_the_best: float) -> None:
        self._crowded |= behind_the_best < _CLOSE

    def _tiles_cost(self, clue: Called) -> float:
        """About what the turn's tiles cost wherever they lie."""
        if self._setting.final is not None:
            return 0.0
        return costs.TILE_LAID * min(self._setting.rules.rack, sum(len(word.tiles) - 1 for word in clue.words))

    def _unplaced_cost(self, clue: Called, guess: Guess) -> float:
        if self._setting.final is not None:
            return 0.0 if clue.optional else costs.UNPLACED
        if not clue.words:
            return 0.0
        if guess.in_the_dark:
            return costs.UNPLACED_IN_THE_DARK
        return costs.MISSING_WORD_UNLISTED + costs.UNPLACED_IN_THE_DARK if guess.gap else costs.UNPLACED

    def _readings(self, clue: Called) -> Iterator[tuple[Sequence[_Slot], float]]:
        """What the turn's words may be, each reading with its cost."""
        if not clue.words:
            yield from self._read_off_the_board(costs.OUT_OF_TURN if clue.optional else 0.0)
        for words in filter(None, (clue.words, clue.other_words)):
            yield [self._spelt(word, far=False) for word in words], 0.0

    def _far_readings(self, clue: Called) -> Iterator[tuple[Sequence[_Slot], float]]:
        slots = [self._spelt(word, far=False) for word in clue.words]
        for order in islice(permutations(slots), 1, _MOST_ORDERS):
            yield order, costs.OUT_OF_ORDER
        for index, word in enumerate(clue.words):
            if further := [spelling for spelling in self._spelt(word, far=True) if spelling not in slots[index]]:
                yield [*slots[:index], further, *slots[index + 1 :]], 0.0
        yield from self._read_off_the_board(costs.OTHER_WORD)

    def _read_off_the_board(self, cost: float) -> Iterator[tuple[Sequence[_Slot], float]]:
        if self._stretches:
            for further in range(_MOST_UNWRITTEN_WORDS if self._setting.rules.plays.several_words else 1):
                yield [None] * (1 + further), cost + costs.FURTHER_WORD * further

    def _spelt(self, word: Word, *, far: bool) -> list[Spelling]:
        key = id(word), far
        if key not in self._spellings:
            self._spellings[key] = spellings(self._setting, word, far=far)
        return self._spellings[key]

    def _lay(self, clue: Called, slots: Sequence[_Slot], cost: float, beam: Beam[_Next]) -> None:
        """Offer every way to lay the words, one after the other, on every guess."""
        partials: Iterable[tuple[float, _Partial]]
        # If the first word is missing, the next one cannot open the game in its place.
        guesses = (guess for guess in self._guesses if guess.position.taken or not guess.gap)
        partials = ((guess.cost + cost, _Partial(guess, guess.position, ())) for guess in guesses)
        for index, slot in enumerate(slots[:-1], 1):
            partials = self._lay_earlier_word(clue, partials, slot, len(slots) - index, beam)
        scores = clue.scores
        for so_far, partial in partials:
            if so_far > beam.limit:
                break
            for fit in self._fits(partial.position, slots[-1], beam.limit - so_far):
                for way in ways(partial.position, fit, scores, beam.limit - so_far):
                    beam.offer(so_far + way.cost, _Next(partial.guess, (*partial.words, fit), way))

    def _lay_earlier_word(
        self, clue: Called, partials: Iterable[tuple[float, _Partial]], slot: _Slot, to_come: int, beam: Beam[_Next]
    ) -> Iterator[tuple[float, _Partial]]:
        rules = self._setting.rules
        kept: Beam[tuple[float, _Partial, Fit]] = Beam(beam.width * _WIDER_WITHIN_A_TURN, beam.margin, beam.limit)
        most_points = max(clue.scores, default=inf) - 2 * to_come
        if_too_many = costs.BLANK_PLAYED if rules.blanks else costs.MISCOUNT
        for so_far, partial in partials:
            if so_far > kept.limit:
                break
            for fit in self._fits(partial.position, slot, kept.limit - so_far):
                # What is sure to be charged at the turn's end counts already in choosing what to keep.
                foreseen = if_too_many if fit.points > most_points else 0.0
                kept.offer(so_far + fit.cost + foreseen, (so_far + fit.cost, partial, fit))
        chosen = [candidate for _cost, candidate in kept.kept()]
        self._note_crowding(kept.crowded_at - kept.best)
        for cost, (guess, position, words), fit in sorted(chosen, key=lambda candidate: candidate[0]):
            yield cost, _Partial(guess, position.after(fit.tiles, fit.points), (*words, fit))

    def _fits(self, position: SearchBoard, slot: _Slot, budget: float) -> Iterator[Fit]:
        if slot is None:
            assert self._stretches
            yield from (fit for fit in self._stretches.fits(position) if fit.cost <= budget)
            return
        for spelling in slot:
            if spelling.cost > budget:
                return
            if position.turn_words and "".join(spelling.letters) in position.turn_words:
                # A cross-word that was written down as well lays no tile of its own.
                yield Fit(spelling.cost, spelling, 0, 0, position.turn_tiles, position.turn_points, 0)
            for fit in position.fits(spelling, budget):
                if position.taken or fit.step != DOWN or not self._opens_across:
                    yield fit

    def _join_gaps(self, clue: Called, beam: Beam[_Next], *, is_stuck: bool) -> None:
        """Offer the plays that need a missing word. Many candidates are tried only if nothing else fits well."""
        slot = self._spelt(clue.words[0], far=False)
        if len(clue.words) > 1 or not slot or not clue.scores:
            return
        enough = self._setting.work + _WORK_ON_A_GAP
        for guess in self._guesses:
            gap = guess.gap
            if gap is None or guess.cost + costs.BESIDE_MISSING_WORD > beam.limit:
                continue
            joinings = self._gaps.known_joinings(guess)
            has_few = gap.candidates is not None and len(gap.candidates) <= _FEW_CANDIDATES
            if joinings is None and (is_stuck or has_few) and self._setting.work < enough:
                joinings = self._gaps.joinings(guess, gap, slot[0], clue.scores)
            for joining in joinings or ():
                beam.offer(guess.cost + joining.cost, _Next(guess, (joining.fit,), joining.way, joining))

    def _advanced(self, clue: Called, cost: float, next_: _Next) -> Guess:
        guess, words, way, joining = next_
        trail = (*guess.trail, guess.cost)
        if way is None:
            return self._past_unplaced(clue, replace(guess, cost=cost, turns=(*guess.turns, None), trail=trail))
        played = Played(way, mask_of(way.tiles), words, joins_gap=joining is not None)
        position = guess.position.after(way.tiles | joining.shown if joining else way.tiles)
        gap, in_the_dark = guess.gap, guess.in_the_dark
        if gap and joining:
            shown = gap.shown | joining.shown
            gap = replace(gap, clear=gap.clear | played.mask, candidates=joining.candidates, shown=shown)
        elif gap:
            gap = after_play(gap, position, way.tiles)
            if gap.candidates is not None and not gap.candidates and not in_the_dark:
                cost, in_the_dark = cost + costs.MISSING_WORD_UNLISTED, True
        return Guess(cost, position, (*guess.turns, played), gap, in_the_dark, guess.rivals, trail)

    def _past_unplaced(self, clue: Called, guess: Guess) -> Guess:
        if clue.optional:
            return guess
        is_first_missing_word = not clue.words and guess.gap is None and self._setting.final is None
        if is_first_missing_word and clue.score is not None:
            return replace(guess, gap=Gap(len(guess.turns) - 1, guess.position, clue.score))
        return replace(guess, in_the_dark=True)


def _merged(guesses: Iterable[Guess]) -> list[Guess]:
    """Of guesses with the same board only the cheapest goes on, and it remembers where the others differed."""
    by_board: dict[tuple[int, bool], Guess] = {}
    for guess in sorted(guesses, key=lambda guess: guess.cost):
        key = guess.position.key, guess.in_the_dark
        first = by_board.setdefault(key, guess)
        if first is guess:
            continue
        weight, rivals = exp(first.cost - guess.cost), dict(first.rivals)
        for turn, (own, other) in enumerate(zip(first.turns, guess.turns)):
            if share := 1.0 if own is not other and differ(own, other) else guess.rivals.get(turn):
                rivals[turn] = rivals.get(turn, 0.0) + weight * share
        by_board[key] = replace(first, rivals=rivals)
    return list(by_board.values())
