"""Games that are still to be played, spread over as few rounds as can be.

This is colouring the edges of a graph, for which no quick and certain way is known. The search swaps two rounds
along a chain of games (a Kempe chain), and takes one round more when it has tried for long enough.
Rounds are indexes here, and 0 is the one that is being paired.
"""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from itertools import chain, count
from random import Random

from scorekeeper.tournament.pairing.matching import Pairs

Away = Set[tuple[int, int]]
"""The rounds in which players cannot be given a game, each as the round's index and the player."""
Earliest = Mapping[frozenset[int], int]
"""The index of the first round in which a game may be played, for the games that have to wait."""

_LEAST_TRIES = 3000
_TRIES_A_GAME = 10


def shortest(games: Pairs, away: Away, chance: Random) -> list[Pairs]:
    """The games of each round. There is at least one round."""
    attempts = (within(games, range(length), away, chance) for length in count(1))
    return next(rounds for rounds in attempts if rounds is not None)


def within(
    games: Pairs, indexes: Sequence[int], away: Away, chance: Random, earliest: Earliest | None = None
) -> list[Pairs] | None:
    """The games of each of these rounds. The result is None if no way was found to fit them in."""
    if not has_room(games, indexes, away):
        return None
    timetable = _Timetable(indexes, away, chance, earliest or {})
    waiting = list(games)
    for _try in range(_LEAST_TRIES + _TRIES_A_GAME * len(games)):
        if not waiting:
            break
        waiting += timetable.add(*waiting.pop())
    return None if waiting else timetable.rounds()


def has_room(games: Pairs, indexes: Sequence[int], away: Away) -> bool:
    """Whether each player has rounds enough, and the rounds have tables enough."""
    games_left = Counter(chain.from_iterable(games))
    there = [[player for player in games_left if (index, player) not in away] for index in indexes]
    rounds_left = Counter(chain.from_iterable(there))
    return games_left <= rounds_left and len(games) <= sum(len(players) // 2 for players in there)


class _Timetable:
    """The players' opponents in each round, as far as the games have been fitted in."""

    def __init__(self, indexes: Sequence[int], away: Away, chance: Random, earliest: Earliest) -> None:
        self._away, self._chance, self._earliest = away, chance, earliest
        self._opponents: dict[int, dict[int, int]] = {index: {} for index in indexes}

    def rounds(self) -> list[Pairs]:
        """The games of each round."""
        return [sorted(game for game in own.items() if game[0] < game[1]) for own in self._opponents.values()]

    def add(self, one: int, other: int) -> Pairs:
        """Fit a game in, and give the games that are left without a round by that."""
        if self._chance.random() < 0.5:
            one, other = other, one
        own, theirs = self._free_rounds(one), self._free_rounds(other)
        own = [index for index in own if not self._is_too_early(index, one, other)]
        if not own:
            return self._force(one, other)
        if shared := set(own).intersection(theirs):
            self._seat(min(shared), one, other)
            return []
        index = self._chance.choice(own)
        if (index, other) in self._away:
            return self._force(one, other)
        if self._swap_chain(other, index, self._chance.choice(theirs)) and one not in self._opponents[index]:
            self._seat(index, one, other)
            return []
        return self._force(one, other)

    def _force(self, one: int, other: int) -> Pairs:
        """Put a game in the place of others, if need be. Always taking the cheapest place would go in circles."""
        possible = [index for index in self._opponents if not {(index, one), (index, other)} & self._away]
        possible = [index for index in possible if not self._is_too_early(index, one, other)]
        if not possible:
            return [(one, other)]
        cheap = [index for index in possible if one not in self._opponents[index]]
        index = self._chance.choice(cheap if cheap and self._chance.random() < 0.95 else possible)
        displaced = [
            (player, self._unseat(index, player)) for player in (one, other) if player in self._opponents[index]
        ]
        self._seat(index, one, other)
        return displaced

    def _swap_chain(self, player: int, busy: int, free: int) -> bool:
        """Move a player's game from one round to another, and each game that is in the way in turn.

        The result is False, with nothing changed, if a game would move to a round in which it cannot be played.
        """
        moves = []
        while player in self._opponents[busy]:
            opponent = self._opponents[busy][player]
            if (free, opponent) in self._away or self._is_too_early(free, player, opponent):
                return False
            moves.append((busy, free, player, opponent))
            player, busy, free = opponent, free, busy
        for old, _new, player, _opponent in moves:
            self._unseat(old, player)
        for _old, new, player, opponent in moves:
            self._seat(new, player, opponent)
        return True

    def _is_too_early(self, index: int, one: int, other: int) -> bool:
        return bool(self._earliest) and index < self._earliest.get(frozenset((one, other)), 0)

    def _free_rounds(self, player: int) -> list[int]:
        return [
            index for index, own in self._opponents.items() if player not in own and (index, player) not in self._away
        ]

    def _seat(self, index: int, one: int, other: int) -> None:
        self._opponents[index] |= {one: other, other: one}

    def _unseat(self, index: int, player: int) -> int:
        opponent = self._opponents[index].pop(player)
        del self._opponents[index][opponent]
        return opponent
