"""Finding a missing word from the plays that join it.

Thousands of words make any one score. They are tried only when a later play needs one, and a guess then carries all
those that allow that play, so that each further play can narrow them down.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil, log
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.evidence import costs
from scorekeeper.audit.evidence.guesses import Candidate, Gap, Guess
from scorekeeper.audit.evidence.masks import beside, mask_of
from scorekeeper.audit.evidence.position import Fit, Position, Spelling
from scorekeeper.audit.evidence.setting import Setting
from scorekeeper.audit.evidence.ways import Way, ways
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.scoring import bonus_for

if TYPE_CHECKING:
    from scorekeeper.audit.evidence.vocabulary import Vocabulary

_MOST_CANDIDATES = 1500
_BUDGET = 5.0
"""For a play that joins a candidate: enough for a blank or an unlisted pair, and too little for a miscount."""


class Joining(Struct, frozen=True):
    """A play that joins the missing word, with what is then known of that word."""

    cost: float
    fit: Fit
    way: Way
    candidates: Sequence[Candidate]
    shown: Squares


class Gaps:
    """Guesses that differ only in their blanks share the work."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._candidates: dict[tuple[int, int], list[Candidate]] = {}
        self._joinings: dict[tuple[int, ...], list[Joining]] = {}

    @cached_property
    def _vocabulary(self) -> "Vocabulary":
        from scorekeeper.audit.evidence.vocabulary import Vocabulary

        lexicon = self._setting.lexicon
        return Vocabulary(self._setting, lexicon if isinstance(lexicon, Iterable) else ())

    def known_joinings(self, guess: Guess) -> list[Joining] | None:
        """What `joinings` gave for a guess with the same squares taken, if it was asked."""
        return self._joinings.get(_key(guess))

    def joinings(self, guess: Guess, gap: Gap, spelling: Spelling, scores: Sequence[int]) -> list[Joining]:
        """Each place where the next word makes its score with the help of the missing one."""
        candidates = still_possible(gap, self._all_for(gap) if gap.candidates is None else gap.candidates)
        allowing: dict[tuple[int, int, frozenset[tuple[int, str]]], list[Candidate]] = defaultdict(list)
        cheapest: dict[tuple[int, int, frozenset[tuple[int, str]]], tuple[Fit, Way]] = {}
        for candidate in candidates:
            for fit, way in _plays_joining(guess.position, candidate, spelling, scores):
                place = fit.start, fit.step, frozenset(way.tiles.items())
                allowing[place].append(candidate)
                if place not in cheapest or way.cost < cheapest[place][1].cost:
                    cheapest[place] = fit, way
        found = []
        everything = sum(candidate.weight for candidate in candidates)
        for place, (fit, way) in cheapest.items():
            share = sum(candidate.weight for candidate in allowing[place]) / everything
            cost = way.cost + costs.BESIDE_MISSING_WORD - costs.RARITY_OF_MISSING_WORD * log(share)
            found.append(Joining(cost, fit, way, allowing[place], _shown_by(fit, allowing[place][0])))
        self._joinings[_key(guess)] = found
        return found

    def _all_for(self, gap: Gap) -> list[Candidate]:
        key = gap.turn, gap.before.taken
        if key not in self._candidates:
            self._candidates[key] = self._listed_for(gap)
        return self._candidates[key]

    def _listed_for(self, gap: Gap) -> list[Candidate]:
        """Plays of each number of tiles weigh the same together, though the list has far more long words."""
        self._setting.work += 25_000
        position = gap.before
        stretches = [words for words in self._vocabulary.scoring(position, gap.score, gap.clear) if words]
        most = _share_of_each([len(words) for words in stretches])
        fits = []
        for words in stretches:
            for spelling in words[:: ceil(len(words) / most)]:
                fit = position.fit_at(spelling, spelling.start or 0, spelling.step)
                if fit and fit.points + bonus_for(self._setting.rules, len(fit.tiles)) == gap.score:
                    fits.append(fit)
        sizes = Counter(len(fit.tiles) for fit in fits)
        return [Candidate(fit, mask_of(fit.tiles), 1 / sizes[len(fit.tiles)] / len(sizes)) for fit in fits]


def _key(guess: Guess) -> tuple[int, ...]:
    assert guess.gap
    return len(guess.turns), guess.position.taken, guess.gap.clear, len(guess.gap.candidates or ())


def _share_of_each(counts: Sequence[int]) -> int:
    """How many words each stretch may keep. Only those with the most are thinned out."""
    most = max(counts, default=1)
    while most > 1 and sum(min(count, most) for count in counts) > _MOST_CANDIDATES:
        most = most * 3 // 4
    return most


def _plays_joining(
    position: Position, candidate: Candidate, spelling: Spelling, scores: Sequence[int]
) -> Iterator[tuple[Fit, Way]]:
    hidden = candidate.mask & ~position.taken
    if not hidden:
        return
    with_word = position.after(candidate.fit.tiles)
    word, step = candidate.fit.spelling.letters, candidate.fit.step
    ends = 1 << candidate.fit.start - step | 1 << candidate.fit.start + len(word) * step
    budget = _BUDGET + costs.TILE_LAID * len(spelling.letters)
    for fit in with_word.fits(spelling, costs.UNLISTED_PAIR - 0.01, near=beside(hidden) | ends):
        for way in ways(with_word, fit, scores, budget):
            if not way.miscounted:
                yield fit, way


def _shown_by(fit: Fit, candidate: Candidate) -> Squares:
    """The tiles of the missing word that a later word runs through."""
    squares = range(fit.start, fit.start + len(fit.spelling.letters) * fit.step, fit.step)
    return {square: tile for square, tile in candidate.fit.tiles.items() if square in squares}


def still_possible(gap: Gap, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """Those that keep off the squares which are known to have been empty. The very same list, if all do."""
    left = [candidate for candidate in candidates if not candidate.mask & gap.clear]
    return candidates if len(left) == len(candidates) else left


def after_play(gap: Gap, position: Position, tiles: Squares) -> Gap:
    """The gap after a play that did without it. `position` has the play's tiles."""
    ends = [end for run in runs_made(position.tiles, tiles) for end in (run.start - run.step, run.stop)]
    laid = mask_of(tiles)
    gap = replace(gap, clear=gap.clear | laid | (beside(laid) | mask_of(ends)) & ~position.taken)
    return gap if gap.candidates is None else replace(gap, candidates=still_possible(gap, gap.candidates))
