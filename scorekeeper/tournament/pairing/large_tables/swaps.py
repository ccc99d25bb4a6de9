"""Tables of three and four, by swapping players until no swap lessens the repeats."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations, islice
from random import Random

from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.large_tables.exhaustive import ExhaustiveSearch

# What a table costs: two who are kept apart, two who meet again, two team-mates, a gap in wins, and each earlier
# game at a table of the same odd size.
_APART = 1_000_000_000
_REPEAT = 1_000_000
_TEAM_MATES = 300_000
_GAP_IN_WINS = 10
_ODD_SIZE_AGAIN = 5

_NEARBY_TABLES = 12
_SHAKES = 300
_SMALL_FIELD = 30


def table_sizes(players: int, size: int) -> list[int]:
    """The sizes of the tables: threes and fours, mostly of `size`. Only two or five players need a table of two."""
    if players in (1, 2):
        return [players]
    if players == 5:
        return [3, 2]
    if size == 4:
        threes = -players % 4
        return [4] * ((players - 3 * threes) // 4) + [3] * threes
    fours = players % 3
    return [3] * ((players - 4 * fours) // 3) + [4] * fours


def in_order(order: Sequence[int], size: int) -> list[list[int]]:
    """Tables filled from the top of the order, whoever has met before."""
    waiting = iter(order)
    return [list(islice(waiting, count)) for count in table_sizes(len(order), size)]


def in_order_but_apart(order: Sequence[int], size: int, field: Field) -> list[list[int]]:
    """Fill tables from the top. A player who is kept apart from another changes places with the nearest who fits."""
    tables = in_order(order, size)
    seats = [(table, index) for table in tables for index in range(len(table))]

    def clashes(*some: list[int]) -> int:
        return sum(other in field.apart[one] for table in some for one, other in combinations(table, 2))

    for position, (table, index) in enumerate(seats):
        if field.apart[table[index]].isdisjoint(table[:index]):
            continue
        for other, other_index in [*seats[position + 1 :], *reversed(seats[:position])]:
            before = clashes(table, other)
            table[index], other[other_index] = other[other_index], table[index]
            if clashes(table, other) < before:
                break
            table[index], other[other_index] = other[other_index], table[index]
    return tables


def with_fewest_repeats(
    order: Sequence[int], size: int, field: Field, chance: Random, *, by_record: bool
) -> list[list[int]]:
    """Tables with as few repeats as the search finds, listed as in `order`. `by_record` keeps equal wins together."""
    search = _Search(_with_teams_spread(order, size, field), size, field, by_record)
    search.settle(range(len(search.tables)))
    best, least_cost = search.snapshot()
    unavoidable = _TEAM_MATES * _fewest_team_meetings(order, len(search.tables), field)
    # Swaps alone get stuck, so shake a table that has a repeat and settle again.
    for _shake in range(_shakes(len(order), has_teams=bool(field.affiliations), teams_must_meet=unavoidable > 0)):
        if least_cost < unavoidable + _TEAM_MATES:
            break
        repeating = [index for index, cost in enumerate(search.costs) if cost >= _TEAM_MATES]
        if not repeating or len(search.tables) == 1:
            break
        search.shake(chance.choice(repeating), chance)
        if sum(search.costs) < least_cost:
            best, least_cost = search.snapshot()
    if least_cost >= _TEAM_MATES and (faultless := without_fault(order, size, field, by_record=by_record)):
        return faultless
    if least_cost >= _REPEAT and (fresh := _without_repeats(order, size, field).tables):
        search = _Search(fresh, size, field, by_record)
        search.settle(range(len(fresh)))
        if sum(search.costs) < least_cost:
            best = search.tables
    return _listed(best, order)


def without_fault(order: Sequence[int], size: int, field: Field, *, by_record: bool) -> list[list[int]] | None:
    """Tables with no repeat, no team-mates and nobody who is kept apart. None unless the search finds some."""

    def clash(one: int, other: int) -> bool:
        return _must_not_meet(field, one, other) or field.are_mates(one, other)

    if not (found := ExhaustiveSearch(order, table_sizes(len(order), size), clash).tables):
        return None
    search = _Search(found, size, field, by_record)
    search.settle(range(len(found)))
    return _listed(search.tables, order)


def leaves_a_fresh_round(tables: Sequence[Sequence[int]], order: Sequence[int], size: int, field: Field) -> bool:
    """Whether a round with no repeat is found to follow these tables."""
    table_of = {player: index for index, table in enumerate(tables) for player in table}

    def clash(one: int, other: int) -> bool:
        return table_of[one] == table_of[other] or _must_not_meet(field, one, other)

    return ExhaustiveSearch(sorted(order), table_sizes(len(order), size), clash).tables is not None


def must_repeat(order: Sequence[int], size: int, field: Field) -> bool:
    """Whether it is proved that every seating has a repeat, or two who are kept apart."""
    return _without_repeats(order, size, field).is_impossible


def _without_repeats(order: Sequence[int], size: int, field: Field) -> ExhaustiveSearch:
    """Search for tables without repeats. It ignores rank, so it finds what `leaves_a_fresh_round` found before."""
    return ExhaustiveSearch(sorted(order), table_sizes(len(order), size), partial(_must_not_meet, field))


def _must_not_meet(field: Field, one: int, other: int) -> bool:
    return other in field.apart[one] or field.met[one][other] > 0


def _listed(tables: Sequence[Sequence[int]], order: Sequence[int]) -> list[list[int]]:
    index_of = {player: index for index, player in enumerate(order)}
    in_rank_order = [sorted(table, key=index_of.__getitem__) for table in tables]
    return sorted(in_rank_order, key=lambda table: index_of[table[0]])


def _shakes(players: int, *, has_teams: bool, teams_must_meet: bool) -> int:
    """How often to disturb a search that is stuck. Teams need more tries, but those are slow in a large field."""
    if teams_must_meet:
        return _SHAKES // max(1, players // _SMALL_FIELD)
    return 5 * _SHAKES if has_teams and players <= _SMALL_FIELD else _SHAKES


def _with_teams_spread(order: Sequence[int], size: int, field: Field) -> list[list[int]]:
    """Fill tables from the top, each seat with the next player who has fewest team-mates at that table."""
    if not field.affiliations:
        return in_order(order, size)
    sizes, waiting = table_sizes(len(order), size), list(order)
    tables: list[list[int]] = []
    unseated = Counter(field.affiliations.get(player) for player in order)

    def objection(table: Sequence[int], player: int) -> tuple[int, bool]:
        """A team with a player for every table that is left goes first, or its last ones would sit together."""
        team = field.affiliations.get(player)
        can_wait = team is None or unseated[team] < len(sizes) - len(tables)
        return sum(field.are_mates(player, other) for other in table), can_wait

    for count in sizes:
        table: list[int] = []
        for _seat in range(count):
            player = min(waiting, key=partial(objection, table))
            table.append(player)
            waiting.remove(player)
            unseated[field.affiliations.get(player)] -= 1
        tables.append(table)
    return tables


def _fewest_team_meetings(order: Sequence[int], tables: int, field: Field) -> int:
    """A team that is larger than the number of tables has to share some."""
    teams = Counter(field.affiliations[player] for player in order if player in field.affiliations)
    return sum(member // tables for members in teams.values() for member in range(members))


class _Search:
    """Tables that are being improved, each with its cost. `one` and `other` are indexes of tables throughout."""

    def __init__(self, tables: list[list[int]], size: int, field: Field, by_record: bool) -> None:
        self.tables = tables
        self._size, self._field, self._by_record = size, field, by_record
        self._known_costs: dict[frozenset[int], int] = {}
        self.costs = [self._cost(table) for table in tables]

    def snapshot(self) -> tuple[list[list[int]], int]:
        """A copy of the tables as they are now, and what they cost in all."""
        return [list(table) for table in self.tables], sum(self.costs)

    def shake(self, one: int, chance: Random) -> None:
        """Swap any player of this table with any nearby, whatever it costs, and settle from there."""
        other = chance.choice(self._nearby(one))
        seat = chance.randrange(len(self.tables[one]))
        other_seat = chance.randrange(len(self.tables[other]))
        self._swap(one, seat, other, other_seat)
        self.settle([other, one], kept_apart={one, other})

    def settle(self, indexes: Iterable[int], kept_apart: set[int] | None = None) -> None:
        """Swap until none of these tables, nor any that a swap touched, can be improved.

        The first swap is not between the two that are `kept_apart`, which would only undo a shake.
        """
        waiting = list(indexes)
        while waiting:
            one = waiting.pop()
            for other in self._nearby(one):
                if {one, other} != kept_apart and self._improve(one, other):
                    waiting += [other, one]
                    kept_apart = None
                    break

    def _improve(self, one: int, other: int) -> bool:
        """Make the first swap between two tables that lowers their cost, and say whether there was one."""
        before = self.costs[one] + self.costs[other]
        if before == 0:
            return False
        for seat in range(len(self.tables[one])):
            for other_seat in range(len(self.tables[other])):
                self._swap(one, seat, other, other_seat)
                if self.costs[one] + self.costs[other] < before:
                    return True
                self._swap(one, seat, other, other_seat)
        return False

    def _nearby(self, one: int) -> list[int]:
        start = max(0, one - _NEARBY_TABLES)
        end = min(len(self.tables), one + _NEARBY_TABLES + 1)
        return [other for other in range(start, end) if other != one]

    def _swap(self, one: int, seat: int, other: int, other_seat: int) -> None:
        first, second = self.tables[one], self.tables[other]
        first[seat], second[other_seat] = second[other_seat], first[seat]
        self.costs[one], self.costs[other] = self._cost(first), self._cost(second)

    def _cost(self, table: Sequence[int]) -> int:
        players = frozenset(table)
        if players not in self._known_costs:
            self._known_costs[players] = table_cost(table, self._size, self._field, by_record=self._by_record)
        return self._known_costs[players]


def table_cost(table: Sequence[int], size: int, field: Field, *, by_record: bool) -> int:
    """The cost of one table, in an event with tables of `size`. A lower cost is a better table."""
    pairs = list(combinations(table, 2))
    cost = 0
    for player, opponent in pairs:
        # A third game between two players costs more than a second between two others.
        games = field.met[player].get(opponent, 0)
        cost += _REPEAT * (games * (games + 1) // 2)
        if opponent in field.apart[player]:
            cost += _APART
        if field.are_mates(player, opponent):
            cost += _TEAM_MATES
    if by_record:
        gaps = [field.wins[player] - field.wins[opponent] for player, opponent in pairs]
        cost += round(_GAP_IN_WINS * sum(gap**2 for gap in gaps))
    if len(table) != size:
        cost += _ODD_SIZE_AGAIN * sum(field.sizes[player, len(table)] for player in table)
    return cost
