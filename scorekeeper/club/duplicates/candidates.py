"""An index that finds the few games worth comparing with a given one. It decides nothing."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from scorekeeper.club.duplicates.comparison import DAYS_OFF
from scorekeeper.club.duplicates.facts import GameFacts
from scorekeeper.store.marks import play_keys
from scorekeeper.tournament.members import name_words

_MOST_FOR_A_KEY = 200
"""The most games that one key gives, the latest ones. No real file has more, and the time stays linear."""


@lru_cache(maxsize=16_384)
def player_keys(members: tuple[str, ...]) -> list[frozenset[str]]:
    """Return keys of which two games share one if two of their players have the same names, or shorter forms."""
    words = map(name_words, members)
    return [frozenset((word, other)) for own, others in combinations(words, 2) for word in own for other in others]


def score_key(scores: Sequence[int]) -> tuple[int, ...]:
    """Return a key that is equal for the same scores in any order."""
    return tuple(sorted(scores))


class Candidates:
    """Finished games, by their scores, their players and their plays."""

    def __init__(self, games: Iterable[GameFacts] = ()) -> None:
        self._by_key: dict[Hashable, list[GameFacts]] = defaultdict(list)
        for game in games:
            self.add(game)

    def add(self, game: GameFacts) -> None:
        """Index one more game."""
        for key in self._keys_of(game):
            self._by_key[key].append(game)

    def near(self, game: GameFacts) -> list[GameFacts]:
        """Return the indexed games that may be this one, each once."""
        return self._under(self._keys_near(game))

    def with_result(self, game: GameFacts) -> list[GameFacts]:
        """Return all the indexed games that have this one's players and scores, in the order in which they came."""
        return self._by_key.get(game.result, [])

    def _under(self, keys: Iterable[Hashable]) -> list[GameFacts]:
        by_key = self._by_key
        return list(dict.fromkeys(game for key in keys if key in by_key for game in by_key[key][-_MOST_FOR_A_KEY:]))

    def _keys_of(self, game: GameFacts) -> Iterator[Hashable]:
        yield from (game.result, score_key(game.scores or ()), *play_keys(game.members, game.plays))
        for key in player_keys(tuple(game.members)):
            yield key, game.origin if game.origin in ("record", "table") else game.day and game.day.toordinal()
            if not game.plays:
                yield key, "no plays"

    def _keys_near(self, game: GameFacts) -> Iterator[Hashable]:
        yield from (game.result, score_key(game.scores or ()), *play_keys(game.members, game.plays))
        days = range(game.day.toordinal() - DAYS_OFF, game.day.toordinal() + DAYS_OFF + 1) if game.day else ()
        for key in player_keys(tuple(game.members)):
            if game.plays:
                yield key, "no plays"
            else:
                yield from ((key, kind) for kind in ("record", "table", *days))


class CorrectionCandidates(Candidates):
    """An index that also finds the games which a new result may correct in several ways at once, or on any day."""

    def _keys_of(self, game: GameFacts) -> Iterator[Hashable]:
        yield from super()._keys_of(game)
        yield from product(game.members, game.scores or ())
        yield from ((key, "any day") for key in player_keys(tuple(game.members)))

    def _keys_near(self, game: GameFacts) -> Iterator[Hashable]:
        yield from super()._keys_near(game)
        if game.origin == "row":
            yield from product(game.members, game.scores or ())
            yield from ((key, None if game.day else "any day") for key in player_keys(tuple(game.members)))
