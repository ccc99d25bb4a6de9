"""The beam search. It keeps the likeliest boards after each turn, and keeps more only if the best one fits badly."""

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
"""A progress callback. It gets the number of steps done, and the total."""

BEAMS = ((20, 8.5), (80, 20.0), (300, 25.0))
"""The beam of each round of the search: how many boards are kept, and how much more than the best they may cost."""

_MOST_WORK = 330_000
"""The budget of a search, in the steps of `Setting.work`. No wider round begins if it would go far beyond this."""
_WIDER_WITHIN_A_TURN = 4
"""How many times more boards are kept within a turn. No score tells them apart before the turn's last word."""
_NARROWEST = 3
_WORTH_WIDENING = 1.0
_POOR_FIT = 3.4
"""Unlikely readings of a turn are tried if it adds more than this to the best cost, apart from its tiles."""
_CLOSE = 1.0
_ROUNDING = 1e-6
_RIVAL_MARGIN = 5.0
_RIVAL_MARGIN_ON_A_BOARD = 8.5
"""How much more than the best a guess may cost, and still affect what is certain."""
_MOST_ORDERS = 6
_MOST_UNWRITTEN_WORDS = 3
_FEW_CANDIDATES = 150
_WORK_ON_A_GAP = 12_000
"""The budget for a missing word in one turn. When it is used up, no further guess gets its own search."""


class Found(Struct, frozen=True):
    """The likeliest guesses, the best first. `truncated` says that the beam dropped some that were as good."""

    guesses: Sequence[Guess]
    truncated: bool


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
"""The possible spellings of one word of a turn. None stands for any word of the final board."""


def search(setting: Setting, called: Sequence[Called], watcher: Watcher, *, quick: bool = False) -> Found:
    """Return the likeliest readings of the turns. A `quick` search has only one round. Raises UnknownValue."""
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
        is_settled = faults <= round_ or (gain < _WORTH_WIDENING and not best.truncated)
        if quick or is_settled or setting.work + 2 * (setting.work - work_before) > _MOST_WORK:
            break
    assert best is not None
    return best


def _ceilings(setting: Setting, best: Guess) -> list[float]:
    """Return the highest useful cost after each turn.

    A guess that costs more could not compete with `best`, even if it avoided all the later faults of `best`.
    """
    after = [*best.earlier_costs[1:], best.cost]
    to_gain = _RIVAL_MARGIN if setting.final is None else _RIVAL_MARGIN_ON_A_BOARD
    to_gain += setting.cost_of_unlaid(best.position.tiles)
    ceilings = []
    for played, cost_before, cost_after in reversed(list(zip(best.turns, best.earlier_costs, after))):
        ceilings.append(cost_after + to_gain)
        if played is None or _is_faulty(played) or played.joins_gap:
            to_gain += cost_after - cost_before
    return ceilings[::-1]


def _is_faulty(played: Played) -> bool:
    return played.way.miscounted or any(word.spelling.written for word in played.words)


def _faults(setting: Setting, called: Sequence[Called], guess: Guess) -> int:
    """Return the number of faults in a guess that a better guess might avoid.

    A play that is not placed counts as two.
    """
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
        names_a_square = any(word.start is not None for clue in called for word in (*clue.words, *clue.as_recorded))
        # A board and its mirror image are the same game, unless the evidence tells them apart.
        self._opens_across = is_symmetric and not names_a_square and setting.final is None and not setting.laid
        self._gaps = Gaps(setting, opens_across=self._opens_across)
        self._guesses: list[Guess] = []
        self._truncated = False

    def run(self, width: int, margin: float, ceilings: Sequence[float]) -> Iterator[int]:
        """Search through the whole game once, and yield the number of turns done after each turn."""
        self._guesses, self._truncated = [Guess(0.0, SearchBoard(self._setting).after(self._setting.laid))], False
        for done, (clue, ceiling) in enumerate(zip(self._called, ceilings), 1):
            is_over_budget = self._setting.work > _MOST_WORK * (1 + done / len(self._called)) / 2
            first = self._guesses[0]
            beam: Beam[_Next] = Beam(_NARROWEST if is_over_budget else width, margin, ceiling)
            self._take_turn(clue, beam, is_over_budget=is_over_budget)
            if not self._guesses:
                # Nothing is below the ceiling, so this round cannot beat the last one. It still has to reach the end.
                self._guesses = [self._advanced(clue, first.cost + costs.UNPLACED, _Next(first))]
            yield done

    def found(self) -> Found:
        """Return the guesses of the last run."""
        guesses = [
            replace(guess, cost=guess.cost + self._setting.cost_of_unlaid(guess.position.tiles))
            for guess in self._guesses
        ]
        return Found(sorted(guesses, key=lambda guess: guess.cost), self._truncated)

    def _take_turn(self, clue: Called, beam: Beam[_Next], *, is_over_budget: bool) -> None:
        tiles_cost = self._tiles_cost(clue)
        for guess in self._guesses:
            beam.offer(guess.cost + tiles_cost + self._unplaced_cost(clue, guess), _Next(guess))
        for slots, cost in self._readings(clue):
            self._lay(clue, slots, cost, beam)
        fits_poorly = beam.best > self._guesses[0].cost + tiles_cost + _POOR_FIT
        if clue.words and not is_over_budget:
            if fits_poorly:
                for slots, cost in self._unlikely_readings(clue):
                    self._lay(clue, slots, cost, beam)
            self._join_gaps(clue, beam, fits_poorly=fits_poorly)
        self._guesses = _merged(self._advanced(clue, cost, next_) for cost, next_ in beam.kept())
        self._note_truncation(beam.truncated_at - beam.best)

    def _note_truncation(self, behind_the_best: float) -> None:
        self._truncated |= behind_the_best < _CLOSE

    def _tiles_cost(self, clue: Called) -> float:
        """Return the approximate cost of the turn's tiles, wherever they lie."""
        if self._setting.final is not None:
            return 0.0
        return costs.TILE_LAID * min(self._setting.rules.rack, sum(len(word.tiles) - 1 for word in clue.words))

    def _unplaced_cost(self, clue: Called, guess: Guess) -> float:
        if self._setting.final is not None:
            return 0.0 if clue.optional else costs.UNPLACED
        if not clue.words:
            return 0.0
        if guess.has_unknown_tiles:
            return costs.UNPLACED_AFTER_UNKNOWN
        return costs.MISSING_WORD_UNLISTED + costs.UNPLACED_AFTER_UNKNOWN if guess.gap else costs.UNPLACED

    def _readings(self, clue: Called) -> Iterator[tuple[Sequence[_Slot], float]]:
        """Yield what the turn's words may be, each reading with its cost."""
        if not clue.words:
            yield from self._read_off_the_board(costs.OUT_OF_TURN if clue.optional else 0.0)
        if clue.as_recorded:
            yield [self._spelt(word, far=False) for word in clue.as_recorded], 0.0
        for words in filter(None, (clue.words, clue.other_words, *clue.other_blanks)):
            yield [self._spelt(word, far=False) for word in words], costs.MISPLACED if clue.as_recorded else 0.0

    def _unlikely_readings(self, clue: Called) -> Iterator[tuple[Sequence[_Slot], float]]:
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
                # A cost that is sure to come at the turn's end already counts in choosing what to keep.
                foreseen = if_too_many if fit.points > most_points else 0.0
                kept.offer(so_far + fit.cost + foreseen, (so_far + fit.cost, partial, fit))
        chosen = [candidate for _cost, candidate in kept.kept()]
        self._note_truncation(kept.truncated_at - kept.best)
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

    def _join_gaps(self, clue: Called, beam: Beam[_Next], *, fits_poorly: bool) -> None:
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
            if joinings is None and (fits_poorly or has_few) and self._setting.work < enough:
                joinings = self._gaps.joinings(guess, gap, slot[0], clue.scores)
            for joining in joinings or ():
                beam.offer(guess.cost + joining.cost, _Next(guess, (joining.fit,), joining.way, joining))

    def _advanced(self, clue: Called, cost: float, next_: _Next) -> Guess:
        guess, words, way, joining = next_
        earlier_costs = (*guess.earlier_costs, guess.cost)
        if way is None:
            return self._past_unplaced(
                clue, replace(guess, cost=cost, turns=(*guess.turns, None), earlier_costs=earlier_costs)
            )
        played = Played(way, mask_of(way.tiles), words, joins_gap=joining is not None)
        position = guess.position.after(way.tiles | joining.shown if joining else way.tiles)
        gap, has_unknown_tiles = guess.gap, guess.has_unknown_tiles
        if gap and joining:
            shown = gap.shown | joining.shown
            gap = replace(gap, clear=gap.clear | played.mask, candidates=joining.candidates, shown=shown)
        elif gap:
            gap = after_play(gap, position, way.tiles)
            if gap.candidates is not None and not gap.candidates and not has_unknown_tiles:
                cost, has_unknown_tiles = cost + costs.MISSING_WORD_UNLISTED, True
        return Guess(cost, position, (*guess.turns, played), gap, has_unknown_tiles, guess.rivals, earlier_costs)

    def _past_unplaced(self, clue: Called, guess: Guess) -> Guess:
        if clue.optional:
            return guess
        is_first_missing_word = not clue.words and guess.gap is None and self._setting.final is None
        if is_first_missing_word and clue.score is not None:
            return replace(guess, gap=Gap(len(guess.turns) - 1, guess.position, clue.score))
        return replace(guess, has_unknown_tiles=True)


def _merged(guesses: Iterable[Guess]) -> list[Guess]:
    """Return the cheapest guess for each board. Its `rivals` record the turns in which the other guesses differed."""
    by_board: dict[tuple[int, bool], Guess] = {}
    for guess in sorted(guesses, key=lambda guess: guess.cost):
        key = guess.position.key, guess.has_unknown_tiles
        first = by_board.setdefault(key, guess)
        if first is guess:
            continue
        weight, rivals = exp(first.cost - guess.cost), dict(first.rivals)
        for turn, (own, other) in enumerate(zip(first.turns, guess.turns)):
            if share := 1.0 if own is not other and differ(own, other) else guess.rivals.get(turn):
                rivals[turn] = rivals.get(turn, 0.0) + weight * share
        by_board[key] = replace(first, rivals=rivals)
    return list(by_board.values())
