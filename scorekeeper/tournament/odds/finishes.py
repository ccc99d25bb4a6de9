"""Many finishes of a division at once: seating a round in each, and adding its results to the records."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from scorekeeper.tournament.odds.games_left import UNIT, Record, Remainder, RoundAhead, record_of
from scorekeeper.tournament.odds.model import Figures, lots
from scorekeeper.tournament.pairing.large_tables.swaps import table_sizes
from scorekeeper.tournament.pairing.protocol import Seating
from scorekeeper.tournament.standings import walkovers

Indexes = NDArray[np.intp]


class Seats(NamedTuple):
    """A round in every finish. Each array of `opponents` gives one opponent of each player, or else the player."""

    opponents: list[Indexes]
    bye: Indexes | None


class Meetings(NamedTuple):
    """One opponent for each player, with the result as 1, 0 or -1, and the twelfths of a game that it stands for."""

    opponents: Indexes
    results: Figures
    weights: Figures


class Start:
    """What all finishes begin with. Games of finals are kept apart, since they rank before everything else."""

    def __init__(self, remainder: Remainder) -> None:
        # Once a large block has been freed, glibc keeps the smaller ones for reuse. That saves a third of the time.
        np.empty(2**24, np.uint8)
        self.remainder = remainder
        self.order = remainder.event.settings.tie_breaks
        self.needs_meetings = bool({"head-to-head", "opponents-wins"}.intersection(self.order))
        self.final_rounds = {
            (round_, player) for final in remainder.finals for round_ in final.rounds for player in final.players
        }
        self.outcomes = [
            [outcome for outcome in own if (outcome.round, outcome.player) not in self.final_rounds]
            for own in remainder.outcomes
        ]
        wanted = {"wins", "losses", "spread", *(tie_break.replace("-", "_") for tie_break in self.order)}
        columns = zip(Record._fields, zip(*map(record_of, self.outcomes)))
        self.figures = {name: np.array([column], np.int32) for name, column in columns if name in wanted}

    @cached_property
    def meetings(self) -> list[Meetings]:
        """The games and forfeits so far, as one row that holds in every finish."""
        index_of = self.remainder.index_of
        met: list[list[tuple[int, int, int]]] = [[] for _player in index_of]
        for own, outcomes in zip(met, self.outcomes):
            for game in outcomes:
                own += [
                    (index_of[other], round(2 * game.won_against(other, score)) - 1, UNIT // len(game.against))
                    for other, score in game.against
                    if other in index_of
                ]
        for winner, loser in walkovers(self.remainder.tables):
            if winner in index_of and loser in index_of:
                met[index_of[winner]].append((index_of[loser], 1, 0))
                met[index_of[loser]].append((index_of[winner], -1, 0))
        found = []
        for turn in range(max(map(len, met))):
            row = [own[turn] if turn < len(own) else (index, 0, 0) for index, own in enumerate(met)]
            opponents, results, weights = np.array(row, np.int32).T[:, None]
            found.append(Meetings(opponents.astype(np.intp), results, weights))
        return found


class Finishes:
    """The records in `count` finishes, as far as they have been played."""

    def __init__(self, start: Start, count: int) -> None:
        self.start, self.count, self.players = start, count, len(start.remainder.players)
        self.figures = {name: row.repeat(count, axis=0) for name, row in start.figures.items()}
        self.meetings: list[Meetings] = []
        """The meetings of the simulated rounds, if a tie-break needs them."""
        self.finals: dict[int, dict[str, Figures]] = {}
        """The figures that the simulated finals gave, by round."""

    def copy(self) -> Self:
        """A copy of the finishes, which can be played on in another way."""
        other = copy(self)
        other.figures = {name: rows.copy() for name, rows in self.figures.items()}
        other.meetings, other.finals = list(self.meetings), dict(self.finals)
        return other

    def of_opponents(self, figures: NDArray[np.integer], opponents: Indexes) -> NDArray[np.integer]:
        """The figure of each player's opponent, in each finish."""
        if len(opponents) == 1:
            return figures.take(opponents.reshape(-1), axis=1)
        return figures.take(opponents + self._row_starts())

    def seat(self, ahead: RoundAhead, seating: Seating, chance: np.random.PCG64) -> Seats:
        """The round's known tables, and tables for its free players. One who is left over has the bye."""
        size = self.start.remainder.event.settings.table_size
        playing = len(ahead.free) - (len(ahead.free) % 2 if size == 2 else len(ahead.free) == 1)
        sizes = [2] * (playing // 2) if size == 2 or not playing else table_sizes(playing, size)
        opponents = _known_opponents(ahead.tables, self.players, max([2, *sizes, *map(len, ahead.tables)]))
        if not ahead.free:
            return Seats(opponents, None)
        order = self._in_order(ahead.free, seating, chance)
        cells = order + self._row_starts()
        opponents = [row.repeat(self.count, axis=0) for row in opponents]
        first = 0
        for own_size in dict.fromkeys(sizes):
            end = first + own_size * sizes.count(own_size)
            for seat in range(own_size):
                for step in range(1, own_size):
                    across = order[:, first + (seat + step) % own_size : end : own_size]
                    opponents[step - 1].reshape(-1)[cells[:, first + seat : end : own_size]] = across
            first = end
        return Seats(opponents, order[:, -1] if playing < len(ahead.free) else None)

    def play(self, ahead: RoundAhead, seats: Seats, scores: Figures) -> None:
        """Add a round with these scores, as `outcomes.compared` counts them."""
        gains, meetings = self._games(ahead, seats.opponents, scores)
        if seats.bye is not None:
            for name, gain in gains.items():
                gain[np.arange(self.count), seats.bye] = getattr(ahead.bye, name)
        for player, penalty in ahead.penalties.items():
            gains["spread"][:, player] += self._penalty(ahead, seats, scores, player, penalty)
        remainder = self.start.remainder
        finalists = remainder.indexes(player for round_, player in self.start.final_rounds if round_ == ahead.number)
        if finalists:
            self.finals[ahead.number] = gains
            others = np.isin(np.arange(self.players), finalists, invert=True)
            gains = {name: gain * others for name, gain in gains.items()}
            meetings = [Meetings(each.opponents, each.results * others, each.weights * others) for each in meetings]
        for name, gain in gains.items():
            self.figures[name] += gain
        self.meetings += meetings

    def _games(
        self, ahead: RoundAhead, opponents: Sequence[Indexes], scores: Figures
    ) -> tuple[dict[str, Figures], list[Meetings]]:
        """What the games add to each figure. A player who has none gets nothing."""
        is_opponent = [each != np.arange(self.players) for each in opponents]
        if len(opponents) == 1:
            plays = is_opponent[0].astype(np.int32)
            half_weight = plays * (UNIT // 2)
        else:
            met = np.sum(is_opponent, axis=0, dtype=np.int32)
            plays = np.sign(met)
            half_weight = np.array([0, UNIT // 2, UNIT // 4, UNIT // 6], np.int32).take(met)
        results, margins, meetings = np.zeros_like(scores), np.zeros_like(scores), []
        for each, is_real in zip(opponents, is_opponent):
            margin = scores - self.of_opponents(scores, each)
            result = np.sign(margin)
            results += result
            margins += margin if ahead.cap is None else margin.clip(-ahead.cap, ahead.cap)
            if self.start.needs_meetings:
                meetings.append(Meetings(each, result, 2 * half_weight * is_real))
        half, lead = plays * (UNIT // 2), results * half_weight
        gains = {"wins": half + lead, "losses": half - lead, "spread": margins * (2 * half_weight)}
        if "place_points" in self.figures:
            gains["place_points"] = 2 * half + 3 * gains["wins"]
        if "points" in self.figures:
            gains["points"] = scores * plays
        return gains, meetings

    def _penalty(self, ahead: RoundAhead, seats: Seats, scores: Figures, player: int, penalty: int) -> Figures:
        """How far a penalty moves the capped spread of a player's round."""
        margins = sum(scores[:, player] - self.of_opponents(scores, each)[:, player] for each in seats.opponents)
        met = sum(each[:, player] != player for each in seats.opponents)
        spread = np.where(met, UNIT * margins // np.maximum(met, 1), UNIT * self.start.remainder.event.bye_spread)
        cap = UNIT * (ahead.cap or 0)
        moved: Figures = ((spread + UNIT * penalty).clip(-cap, cap) - spread.clip(-cap, cap)).astype(np.int32)
        return moved

    def _in_order(self, free: list[int], seating: Seating, chance: np.random.PCG64) -> Indexes:
        """The free players in each finish, in the order in which they fill the tables."""

        def figure(name: str) -> NDArray[np.int64]:
            rows = self.figures[name]
            return (rows if len(free) == self.players else rows.take(free, axis=1)).astype(np.int64)

        if seating == "by-rank":
            names = [name.replace("-", "_") for name in self.start.order]
            first = next((name for name in names if name in self.figures), "wins")
            keys = (figure(first) << 20) + figure("spread")
        else:
            keys = lots(self.count, len(free), chance).astype(np.int64)
            if seating == "by-wins":
                # The lot is worth up to two wins, since those with equal wins have often met already.
                keys += figure("wins") * (2048 // UNIT)
        # Sorting keys that carry the player is several times as quick as argsort.
        bits = self.players.bit_length()
        keys *= -(1 << bits)
        keys += np.array(free)
        keys.sort(axis=1)
        keys &= (1 << bits) - 1
        return keys.astype(np.intp, copy=False)

    def _row_starts(self) -> Indexes:
        return np.arange(0, self.count * self.players, self.players)[:, None]


def _known_opponents(tables: Sequence[Sequence[int]], players: int, largest: int) -> list[Indexes]:
    opponents = [list(range(players)) for _step in range(1, largest)]
    for table in tables:
        for seat, player in enumerate(table):
            for step in range(1, len(table)):
                opponents[step - 1][player] = table[(seat + step) % len(table)]
    return [np.array([row], np.intp) for row in opponents]
