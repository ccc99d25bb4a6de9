"""A round robin at tables of two: all who remain meet each other once before any two of them meet again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, combinations
from random import Random

from msgspec import Struct

from scorekeeper.tournament.due_rounds import is_free, present
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.pairing import timetable
from scorekeeper.tournament.pairing.circle import circle, cycle_length
from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.lot import equals_by_lot
from scorekeeper.tournament.pairing.matching import Pairs, cheapest
from scorekeeper.tournament.state import Event

_LARGEST_TIMETABLE = 120
"""Planning the whole cycle of a larger field takes too long, and no event plays one."""

_WAITS_TRIED = 3
"""The search for a timetable that puts games off is given up after so many tries, each with a shorter wait."""

# What counts in choosing a round's games. Each outweighs any sum of the ones after it, and of the byes so far.
_MOST_GAMES_LEFT = 10**9
_APART = 10**6
_TEAM_MATES = 10**4


class Cycle:
    """How far a division's present players have got in meeting each other. A forfeited game has had its turn."""

    def __init__(self, event: Event, division: str) -> None:
        self.division = division
        self.players = present(event, division)
        self.rounds = event.rounds_of(division)
        self.rounds_met: dict[frozenset[int], list[int]] = defaultdict(list)
        """The rounds in which two players met, for each two who have met."""
        remaining = set(self.players)
        for table in sorted(event.tables, key=lambda table: table.round):
            for pair in combinations(remaining.intersection(table.players), 2):
                self.rounds_met[frozenset(pair)].append(table.round)
        all_have_met = len(self.rounds_met) == len(self.players) * (len(self.players) - 1) // 2
        self.completed = min(map(len, self.rounds_met.values()), default=0) if all_have_met else 0
        """The number of times that everybody has met everybody."""
        self.played = {pair for pair, rounds in self.rounds_met.items() if len(rounds) > self.completed}
        """The pairs who have met in the cycle that is not completed yet."""

    def began_in(self) -> int | None:
        """The round in which they began to meet again after a completed cycle. None if they have not."""
        ended = max(rounds[self.completed - 1] for rounds in self.rounds_met.values())
        return min((round_ for rounds in self.rounds_met.values() for round_ in rounds if round_ > ended), default=None)


class CycleRound(Struct, frozen=True):
    """The games of a round, starter first, and those without one: a bye is a win, and a rest counts as nothing.

    `last_round` is the one in which the cycle can be completed.
    """

    games: list[tuple[int, ...]]
    byes: list[int]
    resting: list[int]
    last_round: int


class CyclePlanner:
    """The planner of a cycle's next round. `fixed` are the director's tables and byes, not yet in the event."""

    def __init__(self, event: Event, cycle: Cycle, field: Field, round_: int, fixed: Sequence[Sequence[int]]) -> None:
        self._event, self._cycle, self._field, self._round, self._fixed = event, cycle, field, round_, fixed
        # Those who have left are in the draw too, so that a withdrawal moves nobody else.
        roster = [number for number, player in event.players.items() if player.division == cycle.division]
        self._players = [player for player in equals_by_lot(event, roster) if player in event.active]
        self._played = cycle.played | {frozenset(pair) for table in fixed for pair in combinations(table, 2)}
        horizon = range(cycle.rounds - round_ + 1)
        self._away = {
            (index, player)
            for index in horizon
            for player in self._players
            if not is_free(event, player, round_ + index)
        }
        self._away.update((0, player) for player in chain.from_iterable(fixed))
        self._extras = self._count_extras()

    def pair(self, chance: Random) -> CycleRound | None:
        """Plan the round. The result is None if the roster has changed in a field too large for a timetable."""
        has_timetable = len(self._players) <= _LARGEST_TIMETABLE
        puts_games_off = has_timetable and any(map(self._reluctance, self._missing()))
        if not puts_games_off and (found := self._by_circle()):
            games, length = found
            seated = [self._with_starters_swapped(*game) for game in games]
        elif has_timetable:
            games, length = self._by_timetable(chance)
            seated = [self._field.in_turn_order(game, index) for index, game in enumerate(games)]
        else:
            return None
        playing = set(chain.from_iterable(games))
        idle = [player for player in self._players if player not in playing and (0, player) not in self._away]
        share = self._fair_share(length)
        byes = [player for player in idle if self._extras[player] < share]
        return CycleRound(seated, byes, [player for player in idle if player not in byes], self._round + length - 1)

    def _missing(self) -> Pairs:
        return [pair for pair in combinations(self._players, 2) if frozenset(pair) not in self._played]

    def _reluctance(self, game: tuple[int, int]) -> int:
        """The cost of playing a game now. It is highest for players who are kept apart, and next for team-mates."""
        one, other = game
        return _APART * (other in self._field.apart[one]) + _TEAM_MATES * self._field.are_mates(one, other)

    def _by_circle(self) -> tuple[Pairs, int] | None:
        """The games, and the rounds left in the cycle. None unless all has gone by the circle, and can go on so."""
        done = len(self._played) // (len(self._players) // 2)
        length = cycle_length(len(self._players)) - done
        if length < 1 or any(index < length for index, _player in self._away):
            return None
        so_far = {frozenset(game) for index in range(done) for game in circle(self._players, index)}
        return (circle(self._players, done), length) if so_far == self._played else None

    def _with_starters_swapped(self, first: int, second: int) -> tuple[int, ...]:
        """Put a game in turn order, so that the player who went second in one cycle starts in the next."""
        started = self._field.started_against
        return (second, first) if started[first, second] > started[second, first] else (first, second)

    def _by_timetable(self, chance: Random) -> tuple[Pairs, int]:
        """The games, and the fewest rounds that hold all the missing ones."""
        missing = self._missing()
        rounds = timetable.shortest(missing, self._away, chance)
        fullest = self._most_games(missing, set())
        late = [game for game in missing if self._reluctance(game)]
        if late and (games := self._putting_off(late, missing, fullest, len(rounds), chance)):
            return games, len(rounds)
        rest = [game for game in missing if game not in fullest]
        if timetable.within(rest, range(1, len(rounds)), self._away, chance) is not None:
            return fullest, len(rounds)
        can_swap_rounds = not any(index < len(rounds) for index, _player in self._away)
        games = min(rounds, key=lambda own: sum(map(self._reluctance, own))) if can_swap_rounds else rounds[0]
        # Bringing a later game forward for two who would sit idle never costs a round.
        return games + self._most_games(missing, set(chain.from_iterable(games))), len(rounds)

    def _putting_off(self, late: Pairs, missing: Pairs, fullest: Pairs, length: int, chance: Random) -> Pairs | None:
        """The round's games, such that the `late` games wait for as many rounds as they can. None if they cannot wait.

        `fullest` is the round with most games, and `length` is the number of rounds that the cycle still needs.
        """
        rounds_left = self._cycle.rounds - self._round + 1
        if rounds_left < length and not any(map(self._reluctance, fullest)):
            # The cycle will be cut short, so the late games may not have to be played at all.
            others = timetable.shortest([game for game in missing if not self._reluctance(game)], self._away, chance)
            if rounds_left <= len(others):
                is_full = 2 * len(others[0]) == sum((0, player) not in self._away for player in self._players)
                return others[0] if is_full else fullest
        waits = [wait for wait in range(1, length) if timetable.has_room(late, range(wait, length), self._away)]
        for wait in waits[::-1][:_WAITS_TRIED]:
            earliest = dict.fromkeys(map(frozenset, late), wait)
            if rounds := timetable.within(missing, range(length), self._away, chance, earliest):
                early = [game for game in missing if frozenset(game) not in earliest]
                return rounds[0] + self._most_games(early, set(chain.from_iterable(rounds[0])))
        return None

    def _most_games(self, missing: Pairs, busy: set[int]) -> Pairs:
        """Choose as many games as this round can hold. Players with most games to come, then most byes, play first."""
        games_left = Counter(chain.from_iterable(missing))
        most = max(games_left.values(), default=0)
        free = [player for player in self._players if player not in busy and (0, player) not in self._away]
        index_of = {player: index for index, player in enumerate(free)}
        claims = {player: _MOST_GAMES_LEFT * (games_left[player] == most) + self._extras[player] for player in free}
        costs = {
            (index_of[one], index_of[other]): self._reluctance((one, other)) - claims[one] - claims[other]
            for one, other in missing
            if one in claims and other in claims
        }
        return [(free[one], free[other]) for one, other in cheapest(costs)]

    def _count_extras(self) -> Counter[int]:
        """Count each player's byes and games with leavers, which count beside the games among those who remain."""
        remaining = set(self._players)
        extras = Counter(table[0] for table in self._fixed if len(table) == 1)
        for (_round, player), seat in self._event.seats.items():
            if player not in remaining:
                continue
            if isinstance(seat, Bye):
                extras[player] += seat.counts_as != "absent"
            else:
                extras[player] += len(remaining.intersection(seat.players)) == 1
        return extras

    def _fair_share(self, length: int) -> int:
        """The extras that a bye may bring a player up to: as many as somebody has had, or as everybody will have."""
        games_played = Counter(chain.from_iterable(self._played))
        rounds_away = Counter(player for index, player in self._away if index < length)

        def in_the_end(player: int) -> int:
            games_left = len(self._players) - 1 - games_played[player]
            return self._extras[player] + length - rounds_away[player] - games_left

        share = max(max(self._extras.values(), default=0), min(map(in_the_end, self._players)))
        # In a cycle that is cut short, a rest would cost a game that others get. So a first bye is a win.
        is_cut_short = self._round + length - 1 > self._cycle.rounds
        return max(share, 1) if is_cut_short else share
