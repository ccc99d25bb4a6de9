"""Finding a missing word from the plays that join it.

Thousands of words make any one score. They are tried only when a later play needs one, and a guess then carries all
those that allow that play, so that each further play can narrow them down.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil, log
from operator import itemgetter
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.search import costs
from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.guesses import Candidate, Gap, Guess
from scorekeeper.audit.search.masks import beside, mask_of
from scorekeeper.audit.search.score_explanations import ScoreExplanation, ways
from scorekeeper.audit.search.search_board import Fit, SearchBoard, Spelling
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.scoring import bonus_for
from scorekeeper.rules.board import DOWN

if TYPE_CHECKING:
    from scorekeeper.audit.search.words_by_score import Vocabulary

_MOST_TRIED = 1200
_WORK_OF_LISTING = 25_000

_Place = tuple[int, int, frozenset[tuple[int, str]]]


class Joining(Struct, frozen=True):
    """A play that joins the missing word, with what is then known of that word."""

    cost: float
    fit: Fit
    way: ScoreExplanation
    candidates: Sequence[Candidate]
    shown: Squares


class Gaps:
    """The search for missing words, with a cache. Guesses that differ only in their blanks share its results."""

    def __init__(self, setting: Setting, *, opens_across: bool) -> None:
        self._setting, self._opens_across = setting, opens_across
        self._candidates: dict[tuple[int, int], list[Candidate]] = {}
        self._joinings: dict[tuple[int, ...], list[Joining]] = {}

    @cached_property
    def _vocabulary(self) -> "Vocabulary":
        from scorekeeper.audit.search.words_by_score import Vocabulary

        lexicon = self._setting.lexicon
        return Vocabulary(self._setting, lexicon if isinstance(lexicon, Iterable) else ())

    def known_joinings(self, guess: Guess) -> list[Joining] | None:
        """Return the cached result of `joinings` for a guess with the same squares taken, or None if there is none."""
        return self._joinings.get(_key(guess))

    def joinings(self, guess: Guess, gap: Gap, spelling: Spelling, scores: Sequence[int]) -> list[Joining]:
        """Return the placements in which the next word makes its score with the help of the missing word."""
        candidates = still_possible(gap, self._all_for(gap) if gap.candidates is None else gap.candidates)
        allowing: dict[_Place, list[Candidate]] = defaultdict(list)
        cheapest: dict[_Place, tuple[Fit, ScoreExplanation]] = {}
        for candidate in _sample(candidates):
            for fit, way, pinned in _plays_joining(guess.position, candidate, spelling, scores):
                place = fit.start, fit.step, frozenset(way.tiles.items())
                allowing[place].append(replace(candidate, pinned=candidate.pinned | pinned))
                if place not in cheapest or way.cost < cheapest[place][1].cost:
                    cheapest[place] = fit, way
        found = []
        everything = sum(candidate.weight for candidate in candidates)
        by_squares = _by_squares(candidates)
        for place, (fit, way) in cheapest.items():
            alike = _alike(allowing[place], by_squares)
            self._setting.work += len(alike) // 4
            share = sum(candidate.weight for candidate in alike) / everything
            cost = way.cost + costs.BESIDE_MISSING_WORD - costs.RARITY_OF_MISSING_WORD * log(share)
            found.append(Joining(cost, fit, way, alike, _shown_by(fit, alike[0])))
        self._joinings[_key(guess)] = found
        return found

    def _all_for(self, gap: Gap) -> list[Candidate]:
        key = gap.turn, gap.before.taken
        if key not in self._candidates:
            self._candidates[key] = self._listed_for(gap)
        return self._candidates[key]

    def _listed_for(self, gap: Gap) -> list[Candidate]:
        """Return every listed word and placement that gives the gap's score.

        The plays with each number of tiles have the same total weight, though the list has far more long words.
        """
        self._setting.work += _WORK_OF_LISTING
        position = gap.before
        found = []
        for squares, words in self._vocabulary.scoring(position, gap.score):
            if position.taken or squares.step != DOWN or not self._opens_across:
                mask = mask_of(squares) & ~position.taken
                found += [(word, squares, mask) for word in words if self._scores(gap, word, squares)]
        sizes = Counter(mask.bit_count() for _word, _squares, mask in found)
        return [Candidate(word, squares, mask, 1 / sizes[mask.bit_count()]) for word, squares, mask in found]

    def _scores(self, gap: Gap, word: Sequence[str], squares: range) -> bool:
        """Return whether a word really makes the gap's score.

        The vocabulary counts a premium in both of its words, which not all rules do.
        """
        rules = self._setting.rules
        if not rules.plays.premium_once:
            return True
        fit = gap.before.fit_at(Spelling(word, word), squares.start, squares.step)
        return fit is not None and fit.points + bonus_for(rules, len(fit.tiles)) == gap.score


def _key(guess: Guess) -> tuple[int, ...]:
    assert guess.gap
    return len(guess.turns), guess.position.taken, guess.gap.clear, len(guess.gap.candidates or ())


def _by_squares(candidates: Iterable[Candidate]) -> dict[range, list[Candidate]]:
    found = defaultdict(list)
    for candidate in candidates:
        found[candidate.squares].append(candidate)
    return found


def _sample(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the candidates that there is time to try.

    Some are left out only on the squares that have the most words.
    """
    groups = _by_squares(candidates).values()
    most = max(map(len, groups), default=1)
    while most > 1 and sum(min(len(group), most) for group in groups) > _MOST_TRIED:
        most = most * 3 // 4
    return [candidate for group in groups for candidate in group[:: ceil(len(group) / most)]]


def _alike(tried: Iterable[Candidate], by_squares: dict[range, list[Candidate]]) -> list[Candidate]:
    """Return the candidates that were tried, and all others with the same letters where those matter."""
    wanted: dict[tuple[range, int], list[Candidate]] = defaultdict(list)
    for candidate in tried:
        wanted[candidate.squares, candidate.pinned].append(candidate)
    found = []
    for (squares, pinned), models in wanted.items():
        pinned_letters = itemgetter(*(index for index, square in enumerate(squares) if pinned >> square & 1))
        allowed = {pinned_letters(model.letters) for model in models}
        found += [
            replace(other, pinned=pinned) for other in by_squares[squares] if pinned_letters(other.letters) in allowed
        ]
    return found


def _plays_joining(
    position: SearchBoard, candidate: Candidate, spelling: Spelling, scores: Sequence[int]
) -> Iterator[tuple[Fit, ScoreExplanation, int]]:
    """Yield the plays that join a candidate, each with a mask of the candidate's squares in the play's words."""
    hidden = candidate.mask & ~position.taken
    if not hidden:
        return
    with_word, squares = position.after(candidate.tiles), candidate.squares
    ends = 1 << squares.start - squares.step | 1 << squares[-1] + squares.step
    for fit in with_word.fits(spelling, costs.TILE_LAID * (len(spelling.letters) + 1), near=beside(hidden) | ends):
        for way in ways(with_word, fit, scores, fit.cost + costs.BLANK_PLAYED):
            runs = runs_made(with_word.tiles | way.tiles, way.tiles)
            if pinned := mask_of(square for run in runs for square in run) & candidate.mask:
                yield fit, way, pinned


def _shown_by(fit: Fit, candidate: Candidate) -> Squares:
    """Return the tiles of the missing word that a later word runs through."""
    squares = range(fit.start, fit.start + len(fit.spelling.letters) * fit.step, fit.step)
    return {square: tile for square, tile in candidate.tiles.items() if square in squares}


def still_possible(gap: Gap, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """Return the candidates that cover no square known to be empty.

    If that is all of them, the same list is returned.
    """
    left = [candidate for candidate in candidates if not candidate.mask & gap.clear]
    return candidates if len(left) == len(candidates) else left


def after_play(gap: Gap, position: SearchBoard, tiles: Squares) -> Gap:
    """Return the gap after a play that did not join the missing word. `position` has the play's tiles."""
    ends = [end for run in runs_made(position.tiles, tiles) for end in (run.start - run.step, run.stop)]
    laid = mask_of(tiles)
    gap = replace(gap, clear=gap.clear | laid | (beside(laid) | mask_of(ends)) & ~position.taken)
    return gap if gap.candidates is None else replace(gap, candidates=still_possible(gap, gap.candidates))
