"""The places that each player can still end in, whatever the results and however the open rounds are paired.

Nothing here is an estimate. Where a tie-break cannot be bounded, it is taken to go against the claim.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from scorekeeper.tournament.odds.games_left import UNIT, Record, Remainder, RoundAhead, record_of
from scorekeeper.tournament.stages import main_stage

ANY_MARGIN = 10**9
"""A margin that is larger than any game can give."""

Key = tuple[int, ...]
"""A player's figures in the order of the tie-breaks. The greater key ranks higher."""
_Side = Literal[1, -1]
_BEST: _Side = 1
_WORST: _Side = -1


class Reach(NamedTuple):
    """A player ends no higher than `best` and no lower than `worst`. Two who share first place reach from 1 to 2."""

    best: int
    worst: int


class Duel(NamedTuple):
    """A player's next game, at a table of two. `cap` is the largest margin that counts."""

    opponent: int
    cap: int


class Proofs:
    """The best and the worst that can happen to each player of a division."""

    def __init__(self, remainder: Remainder) -> None:
        self._order = remainder.event.settings.tie_breaks
        self.duels: dict[int, Duel] = {}
        self._records: dict[_Side, list[Record]] = {}
        if remainder.finals or remainder.bracket or not any(ahead.players for ahead in remainder.rounds):
            reaches = _by_the_standings(remainder)
            self.best_keys: list[Key] = [(-reach.best,) for reach in reaches]
            self.worst_keys: list[Key] = [(-reach.worst,) for reach in reaches]
            return
        first = remainder.rounds[0]
        for one, other in (table for table in first.tables if len(table) == 2):
            self.duels[one] = Duel(other, first.cap or ANY_MARGIN)
            self.duels[other] = Duel(one, first.cap or ANY_MARGIN)
        settled = [record_of(own) for own in remainder.outcomes]
        self._records = {side: self._extremes(remainder, settled, side) for side in (_BEST, _WORST)}
        self.best_keys = [self.best_key(index, ANY_MARGIN) for index in range(len(settled))]
        self.worst_keys = [self.worst_key(index, -ANY_MARGIN) for index in range(len(settled))]

    def best_key(self, player: int, margin: int) -> Key:
        """The most that a player can end with, if their duel ends with this margin for them."""
        return self._key(self._after_duel(player, margin, _BEST), _BEST)

    def worst_key(self, player: int, margin: int) -> Key:
        """The least that a player can end with, if their duel ends with this margin for them."""
        return self._key(self._after_duel(player, margin, _WORST), _WORST)

    def reaches(self, among: Sequence[int], prizes: int) -> list[Reach]:
        """The places that each of these players can reach among them. Beyond the prizes, a reach may be too wide."""
        best_keys = sorted(self.best_keys[player] for player in among)
        worst_keys = sorted(self.worst_keys[player] for player in among)
        duels = self._duels_among(among)
        found = []
        for player in among:
            best = 1 + len(among) - bisect_right(worst_keys, self.best_keys[player])
            worst = len(among) - bisect_left(best_keys, self.worst_keys[player])
            if best <= prizes:
                elsewhere = [duel for duel in duels if player not in duel]
                best += sum(self._one_must_pass(*duel, self.best_keys[player]) for duel in elsewhere)
                if worst <= 2 * prizes:
                    worst -= sum(self._only_one_can_catch(*duel, self.worst_keys[player]) for duel in elsewhere)
            found.append(Reach(best, worst))
        return found

    def threats(self, player: int, margin: int, among: Sequence[int]) -> list[int]:
        """The rivals who can each end level with a player or ahead, if the player's duel ends with this margin."""
        own, duel = self.worst_key(player, margin), self.duels.get(player)

        def at_best(other: int) -> Key:
            return self.best_key(other, -margin) if duel and duel.opponent == other else self.best_keys[other]

        return [other for other in among if other != player and at_best(other) >= own]

    def is_sure_of(self, place: int, player: int, margin: int, among: Sequence[int]) -> bool:
        """Whether a duel that ends with this margin, or a better one, gives a player this place or a better one."""
        threats = self.threats(player, margin, among)
        if len(threats) >= 2 * place:
            return False
        own = self.worst_key(player, margin)
        return len(threats) - sum(self._only_one_can_catch(*duel, own) for duel in self._duels_among(threats)) < place

    def place_by_winning(self, player: int, table: Sequence[int], cap: int | None, among: Sequence[int]) -> int:
        """The worst place of a player who has the highest score, alone, at a larger table of the last round."""
        # In place of the worst game, a win by one point over each of the others.
        gain = Record(UNIT, -UNIT, 3 * UNIT, UNIT * (1 + (cap or ANY_MARGIN)))
        own = self._key(self._records[_WORST][player].plus(gain), _WORST)
        lost = UNIT // (len(table) - 1)
        beaten = Record(-lost, lost, -3 * lost)

        def at_best(other: int) -> Key:
            return (
                self._key(self._records[_BEST][other].plus(beaten), _BEST) if other in table else self.best_keys[other]
            )

        return 1 + sum(at_best(other) >= own for other in among if other != player)

    def _extremes(self, remainder: Remainder, settled: Sequence[Record], side: _Side) -> list[Record]:
        """Return each player's record if all their games but the duel go as well as can be, or as badly."""
        records = list(settled)
        for ahead in remainder.rounds:
            game = _game(side * (ahead.cap or ANY_MARGIN), side)
            for player in (player for table in ahead.tables for player in table):
                is_duel = ahead is remainder.rounds[0] and player in self.duels
                records[player] = records[player].plus(Record() if is_duel else game)
            if side == _WORST and _may_rest(remainder, ahead):
                game = game._replace(place_points=0)
            for player in ahead.free:
                records[player] = records[player].plus(game)
            for player, penalty in ahead.penalties.items():
                if penalty * side > 0:
                    records[player] = records[player].plus(Record(spread=UNIT * penalty))
        return records

    def _after_duel(self, player: int, margin: int, side: _Side) -> Record:
        record = self._records[side][player]
        if (duel := self.duels.get(player)) is None:
            return record
        return record.plus(_game(max(-duel.cap, min(duel.cap, margin)), side))

    def _key(self, record: Record, side: _Side) -> Key:
        key: list[int] = []
        for tie_break in self._order:
            match tie_break:
                case "wins":
                    key += [record.wins, -record.losses]
                case "place-points":
                    key.append(record.place_points)
                case "spread":
                    key.append(record.spread)
                case "points":
                    key.append(record.points)
                case "head-to-head" | "opponents-wins":
                    key.append(side)
        return tuple(key)

    def _duels_among(self, players: Collection[int]) -> list[tuple[int, int]]:
        inside = set(players)
        duels = ((player, self.duels[player].opponent) for player in players if player in self.duels)
        return [(one, other) for one, other in duels if one < other and other in inside]

    def _margins(self, player: int) -> range:
        return range(-self.duels[player].cap, self.duels[player].cap + 1)

    def _only_one_can_catch(self, one: int, other: int, key: Key) -> bool:
        """Whether each of two opponents can reach a key, but no result of their duel lets both."""
        if min(self.best_keys[one], self.best_keys[other]) < key:
            return False
        margins = self._margins(one)
        least = margins[bisect_left(margins, key, key=lambda margin: self.best_key(one, margin))]
        return self.best_key(other, -least) < key

    def _one_must_pass(self, one: int, other: int, key: Key) -> bool:
        """Whether each of two opponents can stay at a key or below, but no result of their duel keeps both there."""
        if max(self.worst_keys[one], self.worst_keys[other]) > key:
            return False
        if max(self.best_keys[one], self.best_keys[other]) <= key:
            return False
        margins = self._margins(one)
        most = margins[bisect_right(margins, key, key=lambda margin: self.worst_key(one, margin)) - 1]
        return self.worst_key(other, -most) > key


def prize_reaches(remainder: Remainder) -> list[Reach]:
    """The prize places that each player can reach. A player who is not eligible is behind all prizes."""
    eligible = remainder.eligible
    found = dict(zip(eligible, Proofs(remainder).reaches(eligible, remainder.prizes)))
    behind = max(len(eligible), remainder.prizes) + 1
    without_prize = Reach(behind, max(behind, len(remainder.players)))
    return [found.get(index, without_prize) for index in range(len(remainder.players))]


def _game(margin: int, side: _Side) -> Record:
    """A game with this margin against everybody at the table. Its points have no bound."""
    wins = UNIT if margin > 0 else UNIT // 2 if margin == 0 else 0
    return Record(wins, UNIT - wins, UNIT + 3 * wins, UNIT * margin, side * ANY_MARGIN)


def _may_rest(remainder: Remainder, ahead: RoundAhead) -> bool:
    """Whether a round may count as nothing, as in a round robin. That gives fewer place points than a loss."""
    return remainder.event.settings.table_size == 2 or len(ahead.free) == 1


def _by_the_standings(remainder: Remainder) -> list[Reach]:
    """The reaches when only finals, a play-off or nothing is left. Ranks stand, except where a match is out."""
    if remainder.bracket:
        open_places = remainder.bracket.open_places if remainder.rounds else {}
        return [Reach(*open_places.get(row.player, (row.rank, row.rank))) for row in remainder.ranking]
    last_final: dict[int, frozenset[int]] = {}
    for final in remainder.finals:
        last_final |= dict.fromkeys(final.players, frozenset(final.players))
    out = [] if remainder.event.closed else [table for table in remainder.tables if table.is_out]
    if any(ahead.free for ahead in remainder.rounds) or main_stage(out).tables:
        in_a_final, others = Reach(1, len(last_final)), Reach(len(last_final) + 1, len(remainder.players))
        return [in_a_final if player in last_final else others for player in remainder.players]
    open_finals = {frozenset(table.players) for table in out}
    places = defaultdict(list)
    for place, player in enumerate(remainder.players, 1):
        if last_final.get(player) in open_finals:
            places[last_final[player]].append(place)
    reaches = []
    for row in remainder.ranking:
        own = places.get(last_final.get(row.player, frozenset()), [row.rank])
        reaches.append(Reach(min(own), max(own)))
    return reaches
