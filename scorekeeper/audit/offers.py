"""The likeliest placements of one turn's words on a known board, ranked by the same table of costs as a recount."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import islice, permutations
from math import inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.miscounts import Miscount, explaining
from scorekeeper.audit.search import costs
from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.score_explanations import ScoreExplanation, forgone, ways
from scorekeeper.audit.search.search_board import Fit, SearchBoard, Spelling
from scorekeeper.audit.search.spellings import as_written
from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Play
from scorekeeper.game.locating import Word, lay_words, new_tiles
from scorekeeper.game.placement import check_placement, runs_made
from scorekeeper.game.racks import in_supply
from scorekeeper.game.scoring import ScoredWord, bonus_for
from scorekeeper.game.state import GameState
from scorekeeper.rules.alphabet import BLANK

_KEPT = 24
"""How many placements of a turn's earlier words are kept. No score tells them apart before the last word."""
_MOST_ORDERS = 6
_HIGHEST_MISCOUNT_COST = costs.MISCOUNT + costs.MISCOUNT_PER_POINT * (costs.LARGEST_MISCOUNT + 1)
_MARGIN = costs.UNLISTED_WORD + 1
"""How much more than the best a placement of several words may cost, and still be kept."""
_MOST_EXPLAINED = 12
"""How many of the cheapest placements are checked for known mistakes."""
_NEAR_THE_FIRST = 4.0


class Offer(Struct, frozen=True):
    """One way to lay a turn. Its `words` have their squares, and are in the order in which they were called."""

    cost: float
    words: Sequence[Word]
    play: Play
    made: list[ScoredWord]
    points: int
    unlisted: list[str]
    """The words that the play makes and the list lacks, apart from the called words."""
    blanks: Sequence[tuple[int, ...]]
    """The sets of squares on which unmarked blanks would give the announced score, if blanks are needed."""
    miscount: Miscount | None = None
    """The known mistake that would give the announced score. With `blanks`, it needs them too."""


class _Explained(NamedTuple):
    """The likeliest explanation of the announced score on one placement. Placements are offered by their `order`."""

    order: float
    way: ScoreExplanation
    miscount: Miscount | None = None


class _Laid(NamedTuple):
    """Some of a turn's words, by their index in the turn. `before` is the position without the `last` of them."""

    cost: float
    before: SearchBoard
    words: dict[int, Word]
    last: Fit
    all_listed: bool
    """Whether the words so far make only listed words, so that only their tiles have a cost."""


class Offers:
    """The placements of a turn's words, the likeliest first.

    A word that has a square stays on it. At least one word must have none. Raises Illegal if a word runs off the board,
    and UnknownValue if a tile has no value.
    """

    def __init__(
        self, state: GameState, words: Sequence[Word], announced: int | None, lexicon: Container[str] | None
    ) -> None:
        self._state, self._words = state, words
        self._scores = () if announced is None else (announced,)
        self._setting = Setting(state.rules, lexicon, state.allowed, laid=state.board)
        self._position = SearchBoard(self._setting).after(state.board)
        self.exhaustive = True
        """Whether the search kept every placement that makes only listed words."""
        self._ranked = self._with_known_mistakes([(self._explained(laid), laid) for laid in self._search()], announced)
        self._ranked.sort(key=lambda pair: (pair[0].order, pair[1].last.step, pair[1].last.start))

    def __iter__(self) -> Iterator[Offer]:
        return self._distinct(self._ranked, _tiles_of)

    def differing_in(self, index: int) -> Iterator[Offer]:
        """Return the best offer for each placement of one of the words."""
        if len(self._words) == 1:
            return iter(self)
        return self._distinct(self._ranked, lambda laid: laid.words[index].squares)

    def scoring_as_announced(self) -> Iterator[Offer]:
        """Return the offers that need no unmarked blank and no tile too many, and make only listed cross-words."""
        ranked = [pair for pair in self._ranked if not self._scores or self._points(pair[1]) in self._scores]
        offers = self._distinct(ranked, _tiles_of)
        return (offer for offer in offers if not offer.unlisted and in_supply(self._state, offer.play))

    def _distinct(
        self, ranked: Iterable[tuple[_Explained, _Laid]], key: Callable[[_Laid], Hashable]
    ) -> Iterator[Offer]:
        seen = set()
        for explained, laid in ranked:
            if key(laid) not in seen and (offer := self._offer(explained, laid)):
                seen.add(key(laid))
                yield offer

    def _search(self) -> list[_Laid]:
        """Find the placements of the words that have no square.

        The words with squares are laid first and all at once, because a word without one may connect them to the board.
        """
        located = {index: word for index, word in enumerate(self._words) if word.start is not None}
        position = self._position
        if tiles := new_tiles(self._state.rules.board, self._state.board, list(located.values())):
            position = position.after(tiles, sum(word.points for word in position.scored(tiles)))
        free = [
            (index, as_written(self._setting, word)) for index, word in enumerate(self._words) if word.start is None
        ]
        spellings = [(index, spelling) for index, spelling in free if spelling]
        if len(spellings) < len(free):
            return []
        found: list[_Laid] = []
        # Any word may be the first to touch the board, but most are called in the order in which they were laid.
        for number, order in enumerate(islice(permutations(spellings), _MOST_ORDERS)):
            cost = costs.TILE_LAID * len(tiles) + (costs.OUT_OF_ORDER if number else 0.0)
            ceiling = min((laid.cost for laid in found), default=inf)
            found += self._in_order(position, located, order, cost, ceiling)
            if any(laid.all_listed for laid in found):
                break
        return found

    def _in_order(
        self,
        position: SearchBoard,
        located: dict[int, Word],
        order: Sequence[tuple[int, Spelling]],
        cost: float,
        ceiling: float,
    ) -> list[_Laid]:
        (index, spelling), *later = order
        found = [
            _Laid(cost + fit.cost, position, located | {index: _word(fit)}, fit, _makes_listed_words(position, fit))
            for fit in position.fits(spelling, ceiling - cost)
        ]
        for index, spelling in later:
            found.sort(key=lambda laid: laid.cost)
            self.exhaustive &= not any(laid.all_listed for laid in found[_KEPT:])
            kept, found, limit = found[:_KEPT], [], ceiling
            for laid in kept:
                if laid.cost > limit:
                    break
                position = laid.before.after(laid.last.tiles, laid.last.points)
                for fit in position.fits(spelling, limit - laid.cost):
                    all_listed = laid.all_listed and _makes_listed_words(position, fit)
                    found.append(
                        _Laid(laid.cost + fit.cost, position, laid.words | {index: _word(fit)}, fit, all_listed)
                    )
                    limit = min(limit, laid.cost + fit.cost + _MARGIN)
        return found

    def _explained(self, laid: _Laid) -> _Explained:
        """Return why the announced score may have been given for a placement, apart from the known mistakes."""
        way = self._likeliest_way(laid, self._scores)
        if not self._scores:
            return _Explained(way.cost, way)
        has_bonus = len(laid.last.tiles) == self._state.rules.rack
        discount = costs.BLANK_DISCOUNT if way.blanks and not has_bonus else 0.0
        return _Explained(way.cost + forgone(way.points) - discount, way)

    def _with_known_mistakes(
        self, ranked: list[tuple[_Explained, _Laid]], announced: int | None
    ) -> list[tuple[_Explained, _Laid]]:
        """Return the placements, with a better order for those whose score a known mistake explains.

        Looking for mistakes is slow, so it is done only for the placements that could then be near the first.
        """
        if announced is None or not ranked:
            return ranked
        limit = min(explained.order for explained, _laid in ranked) + _NEAR_THE_FIRST - costs.KNOWN_MISCOUNT
        if_right = [laid.cost + forgone(self._points(laid)) for _explained, laid in ranked]
        for index in nsmallest(_MOST_EXPLAINED, range(len(ranked)), key=if_right.__getitem__):
            plain, laid = ranked[index]
            if if_right[index] <= limit and self._points(laid) != announced:
                ranked[index] = min([plain, *self._mistakes(plain, laid, announced)], key=lambda each: each.order), laid
        return ranked

    def _mistakes(self, plain: _Explained, laid: _Laid, announced: int) -> Iterator[_Explained]:
        """Yield the ways in which a mistake in counting gives the announced score for a placement."""
        points, way = self._points(laid), plain.way
        if_right = self._likeliest_way(laid, (points,)).cost + forgone(points)
        if abs(points - announced) <= costs.SMALL_MISCOUNT_POINTS:
            yield _Explained(if_right + costs.SMALL_MISCOUNT, way)
        if miscount := self._known_mistake(laid, announced):
            # Unmarked blanks that give the score are still asked about.
            yield _Explained(if_right + costs.KNOWN_MISCOUNT, way, miscount if way.miscounted else None)
        if bonus := bonus_for(self._state.rules, len(laid.last.tiles)):
            with_bonus = self._likeliest_way(laid, (announced + bonus,))
            if not with_bonus.miscounted:
                order = with_bonus.cost + forgone(with_bonus.points) + costs.BONUS_FORGOTTEN
                yield _Explained(order, with_bonus, Miscount("bonus-forgotten", -bonus))

    def _known_mistake(self, laid: _Laid, announced: int) -> Miscount | None:
        """Return the likeliest mistake in counting that gives the announced score. An unmarked blank is none."""
        first = laid.words[0]
        made = self._position.scored(laid.last.tiles)
        made.sort(key=lambda word: word.squares != first.squares)
        fitting = explaining(self._state.rules, made, laid.last.tiles, announced)
        return next((miscount for miscount in fitting if miscount.cause != "blank-unmarked"), None)

    def _likeliest_way(self, laid: _Laid, scores: Sequence[int]) -> ScoreExplanation:
        """Return the likeliest explanation of a score without a known mistake, with the cost of the whole turn."""
        fit = laid.last
        # Trying blanks and a miscount together is slow, and matters only where a tile has run out.
        tried = list(ways(laid.before, fit, scores, fit.cost + _HIGHEST_MISCOUNT_COST))
        way = min(tried or ways(laid.before, fit, scores, inf), key=lambda way: way.cost)
        too_many = len(fit.tiles) > self._state.rack_sizes[self._state.to_move]
        return replace(way, cost=way.cost - fit.cost + laid.cost + costs.TILE_TOO_MANY * too_many)

    def _points(self, laid: _Laid) -> int:
        return laid.last.points + bonus_for(self._state.rules, len(laid.last.tiles))

    def _offer(self, explained: _Explained, laid: _Laid) -> Offer | None:
        """Return the offer for a placement, or None if the turn is illegal, as when one word lengthens another."""
        rules, board = self._state.rules, self._state.board
        words = [word for _index, word in sorted(laid.words.items())]
        try:
            play = lay_words(rules.board, board, words)
            after = board | play.tiles
            check_placement(rules, after, play.tiles, runs_made(after, play.tiles, play.down))
        except Illegal:
            return None
        made = self._position.scored(play.tiles, down=play.down)
        called = [word.squares for word in words]
        unlisted = [word.text for word in made if word.squares not in called and self._setting.word_costs[word.text]]
        _order, way, miscount = explained
        return Offer(way.cost, words, play, made, self._points(laid), unlisted, self._blanks(way, laid), miscount)

    def _blanks(self, best: ScoreExplanation, laid: _Laid) -> list[tuple[int, ...]]:
        if not best.blanks or best.miscounted or not self._scores:
            return []
        right = [way for way in ways(laid.before, laid.last, (best.points,), inf) if not way.miscounted]
        return [way.blanks for way in sorted(right, key=lambda way: way.cost) if len(way.blanks) == len(best.blanks)]


def _word(fit: Fit) -> Word:
    return Word(fit.spelling.tiles, fit.start, fit.step)


def _tiles_of(laid: _Laid) -> frozenset[tuple[int, str]]:
    return frozenset(laid.last.tiles.items())


def _makes_listed_words(position: SearchBoard, fit: Fit) -> bool:
    new = len(fit.tiles) - len(position.turn_tiles)
    return fit.cost - costs.TILE_LAID * new < costs.UNLISTED_PAIR / 2


def with_blanks(words: Sequence[Word], squares: Container[int]) -> list[Word]:
    """Return the words, with blanks on these squares."""
    marked = []
    for word in words:
        tiles = [tile + BLANK if square in squares else tile for square, tile in zip(word.squares, word.tiles)]
        marked.append(Word(tiles, word.start, word.step))
    return marked
