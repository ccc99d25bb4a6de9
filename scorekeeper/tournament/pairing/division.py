"""One division's round: its tables by the system in force, and what the director should be told."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import combinations
from random import Random

from msgspec import Struct

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.tournament import due_rounds
from scorekeeper.tournament.entries import System
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.proofs import Proofs, Reach
from scorekeeper.tournament.pairing import groups, matching
from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.large_tables import plans, swaps
from scorekeeper.tournament.pairing.round_robin import Cycle, RoundRobin
from scorekeeper.tournament.pairing.systems import TITLES, chosen_system, first_contenders_round, swiss_or_contenders
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event, Table

_BY_RECORD = ("swiss", "contenders", "king-of-the-hill")
_QUICK_WITHOUT_A_PLAN = 16
"""With more players, a crowded round that is off the plan takes seconds to pair."""
_LAST_ROUNDS = 2
"""In so many rounds at the end, the race for the prizes counts for more than a second bye."""
_LONGEST_RACE = 5
"""With more rounds left, hardly anybody wins them all, and it is too early to tell contenders from the rest."""


class PairingOptions(Struct, frozen=True):
    """What the director asks of a pairing. No `system` leaves the choice to `chosen_system`.

    `after_round` pairs from older standings. `fixed` tables stand whatever the system; one player is a bye.
    `division` is the only one to pair. `final` is how many of the best play a final, in place of a round for all.
    """

    system: System | None = None
    after_round: int | None = None
    fixed: Sequence[Sequence[int]] = ()
    seed: int = 0
    no_repeats: bool = False
    division: str | None = None
    final: int | None = None


class DivisionPairer:
    """The pairing of one division in one round. `order` is its free players, best first."""

    def __init__(
        self, event: Event, name: str, ranking: list[Standing], order: list[int], round_: int, options: PairingOptions
    ) -> None:
        self.event, self.name, self.ranking, self.round, self.options = event, name, ranking, round_, options
        self.order = order
        self.rounds, self.prizes = event.rounds_of(name), event.prize_places(name)
        self.field = Field(event, ranking, round_)
        self.fixed = [tuple(table) for table in options.fixed if event.players[table[0]].division == name]
        self.chance = Random(f"{options.seed} {round_} {name}")
        self.remarks: list[str] = []
        self.resting: list[int] = []
        """Those who sit the round out without a win."""
        self.stakes: dict[int, int] = {}
        self.reasons: dict[frozenset[int], str] = {}
        """Why the tables on which a prize depends were chosen."""
        self._for_the_race: set[frozenset[int]] = set()
        self.system = self._system_in_force()

    def awaited(self) -> list[Table]:
        """The tables whose results the pairing has to wait for."""
        if self.system not in _BY_RECORD or len(self.order) < 2:
            return []
        last = self._last_round_counted()
        return [
            table for table in self.event.tables if table.division == self.name and table.round <= last and table.is_out
        ]

    def pair(self) -> list[tuple[int, ...]]:
        """Tables in turn order. A table of one is a bye."""
        self._remark_on_a_missed_round()
        if (found := self._round_robin()) is None:
            found = self._by_another_system()
        self._remark_on_those_not_kept_apart(found)
        return found

    def _by_another_system(self) -> list[tuple[int, ...]]:
        if self.system == "manual":
            found = self._by_hand(self.order)
        else:
            found = self._in_turn_order([*self.fixed, *self._automatic(self.order)])
        self._remark_on_repeats(found)
        return found

    def _system_in_force(self) -> System:
        settings = self.event.settings
        system = self.options.system or settings.division_systems.get(self.name, settings.system)
        if system == "contenders":
            return self._contenders_or_swiss()
        if system != "groups-of-four":
            return system or self._choose_system()
        if settings.table_size > 2:
            raise Illegal(_("Groups of four play at tables of two."))
        if groups.rounds_done(self.event, self.name, self.round) < groups.ROUNDS:
            return system
        if swiss_or_contenders(self.event, self.name, self.round) == "contenders":
            return self._change_to_contenders()
        self.remarks.append(_("The groups have played their three rounds, so this one is Swiss."))
        return "swiss"

    def _contenders_or_swiss(self) -> System:
        if self.event.settings.table_size > 2:
            raise Illegal(_("Contenders are paired at tables of two."))
        first = max(2, self.rounds + 1 - _LONGEST_RACE)
        if self.round >= first:
            return "contenders"
        self.remarks.append(
            _("It is too early to tell the contenders before round {round}, so this one is Swiss.", round=first)
        )
        return "swiss"

    def _change_to_contenders(self) -> System:
        remark = _("From round {round}, Swiss changes to contenders: those who can win a prize meet their rivals.")
        self.remarks.append(remark.format(round=first_contenders_round(self.event, self.name)))
        return "contenders"

    def _in_turn_order(self, unordered: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
        return [self.field.in_turn_order(table, index) for index, table in enumerate(unordered)]

    def _choose_system(self) -> System:
        system = chosen_system(self.event, self.name, self.round)
        if system == "contenders":
            return self._change_to_contenders()
        self.remarks.append(
            _(
                "System chosen: {system} (players: {players}, rounds: {rounds}).",
                system=_(TITLES[system]),
                players=len(due_rounds.present(self.event, self.name)),
                rounds=self.rounds,
            )
        )
        return system

    def _avoids_repeats(self) -> bool:
        return self.system != "king-of-the-hill" or self.options.no_repeats

    def _round_robin(self) -> list[tuple[int, ...]] | None:
        """None for another system, and where a round robin cannot be planned. That is paired as if at random."""
        if self.system != "round-robin" or self.event.settings.table_size > 2 or not self.order:
            return None
        cycle = Cycle(self.event, self.name)
        planned = RoundRobin(self.event, cycle, self.field, self.round, self.fixed).pair(self.chance)
        if planned is None:
            return None
        fixed = self._in_turn_order(self.fixed)
        self._remark_on_repeats(fixed)
        self.resting = planned.resting
        if planned.resting:
            remark = _("No game in this round, and no win for it, since others get no such bye: {names}.")
            self.remarks.append(remark.format(names=", ".join(self.event.names(planned.resting))))
        if planned.last_round > self.rounds:
            if cycle.completed:
                remark = _("Not everybody can meet again by round {planned}. That would take until round {needed}.")
            else:
                remark = _("Not everybody can meet by round {planned}. That would take until round {needed}.")
            self.remarks.append(remark.format(planned=self.rounds, needed=planned.last_round))
        return [*fixed, *planned.games, *((player,) for player in planned.byes)]

    def _by_hand(self, order: list[int]) -> list[tuple[int, ...]]:
        """The fixed tables, and a bye if one player is left over."""
        if len(order) > 1:
            names = ", ".join(self.event.names(order))
            raise Illegal(_("These players have no table: {names}.", names=names), Remedy("seat-players"))
        return self.fixed + [(player,) for player in order]

    def _automatic(self, order: list[int]) -> Sequence[Sequence[int]]:
        if len(order) < 2:
            return [order] if order else []
        if self.system == "groups-of-four":
            prefer = groups.preference(self.event, self.name, self.round, order)
            return _as_tables(matching.match(order, self.field, prefer, stakes={}, looks_ahead=False))
        by_record = self.system in _BY_RECORD
        if not by_record:
            order = self._as_joined(order)
            self.chance.shuffle(order)
        size = self.event.settings.table_size
        if size == 2:
            return _as_tables(self._matched(order, by_record=by_record))
        if not self._avoids_repeats():
            return swaps.in_order_but_apart(order, size, self.field)
        is_plain_round_robin = self.system == "round-robin" and not self.field.teams
        if is_plain_round_robin or plans.is_needed(len(order), size, self.rounds):
            planned = plans.fresh_rounds(self.event, self.name, order, self.field)
            cost = partial(swaps.table_cost, size=size, field=self.field, by_record=by_record)
            if planned:
                best = min(planned, key=lambda round_: sum(map(cost, round_)))
                return self._better_than_planned(best, order, by_record=by_record) or best
        return swaps.with_fewest_repeats(order, size, self.field, self.chance, by_record=by_record)

    def _better_than_planned(
        self, planned: Sequence[Sequence[int]], order: list[int], *, by_record: bool
    ) -> list[list[int]] | None:
        """Tables that part the plan's team-mates, if it is sure that leaving the plan brings no repeat later."""
        size, rounds_after = self.event.settings.table_size, self.rounds - self.round
        pairs = (pair for table in planned for pair in combinations(table, 2))
        may_leave = rounds_after == 0 or (rounds_after == 1 and len(order) <= _QUICK_WITHOUT_A_PLAN)
        if not may_leave or not any(self.field.are_team_mates(*pair) for pair in pairs):
            return None
        found = swaps.without_fault(order, size, self.field, by_record=by_record)
        if found and rounds_after and not swaps.leaves_a_fresh_round(found, order, size, self.field):
            return None
        return found

    @cached_property
    def _must_repeat(self) -> bool:
        """Pairs are matched exactly, though groups and contenders come first. Larger tables need a proof."""
        if (size := self.event.settings.table_size) == 2:
            return self.system not in ("groups-of-four", "contenders")
        return swaps.must_repeat(self.order, size, self.field)

    def _matched(self, order: list[int], *, by_record: bool) -> matching.Pairs:
        clinched = self._clinched() if by_record else []
        if by_record:
            self.stakes = self._stakes(order) | dict.fromkeys(clinched, 0)
        if self.system == "contenders":
            return self._by_contenders(order)
        for name in self.event.names(player for player in clinched if player in order):
            self.remarks.append(_("{name} cannot be caught, and is kept away from the race for the prizes.", name=name))
        return matching.match(
            order,
            self.field,
            matching.swiss(order, self.field) if self.system == "swiss" else matching.neighbours,
            avoid_repeats=self._avoids_repeats(),
            clinched=set(clinched),
            out_of_prizes={player for player in order if clinched and self._reaches[player].best > self.prizes},
            stakes=self.stakes,
            looks_ahead=self.round < self.rounds,
        )

    def _by_contenders(self, order: list[int]) -> matching.Pairs:
        # Only this system needs to simulate.
        from scorekeeper.tournament.pairing.contenders import Contenders

        contenders = Contenders(self._remainder, self.field, order, self.fixed, self.round, self.options.seed)
        race = contenders.race
        self.stakes |= dict.fromkeys(race.safe, 0)
        for player in race.contenders:
            self.stakes[player] = 2 * self.prizes + 2 - race.aims.get(player, self.prizes + 1)
        pairs = contenders.pair(self.stakes)
        self._for_the_race = set(map(frozenset, contenders.chosen))
        proved = {player for player, reach in self._reaches.items() if reach.best == reach.worst}
        for pair in pairs:
            if matching.BYE not in pair and (reason := contenders.reason(*pair, proved)):
                self.reasons[frozenset(pair)] = reason
        return pairs

    def _last_round_counted(self) -> int:
        return self.round - 1 if self.options.after_round is None else self.options.after_round

    @cached_property
    def _remainder(self) -> Remainder:
        after_round = self.options.after_round
        return Remainder(self.event if after_round is None else self.event.after_round(after_round), self.ranking)

    @cached_property
    def _reaches(self) -> dict[int, Reach]:
        remainder = self._remainder
        return dict(zip(remainder.players, Proofs(remainder).reaches(range(len(self.ranking)), self.prizes)))

    def _stakes(self, order: list[int]) -> dict[int, int]:
        """How much each player has to play for, in the rounds in which that decides who has the bye."""
        is_near_the_end = self.rounds - self.round < _LAST_ROUNDS
        is_king_of_the_hill = self.system == "king-of-the-hill"
        if self.round == 1 or not (is_near_the_end or is_king_of_the_hill):
            return {}
        if self.event.settings.tie_breaks[:1] == ("wins",):
            found = {player: max(0, self._remainder.prizes + 1 - reach.best) for player, reach in self._reaches.items()}
        else:
            # Any lead in points can be made up, so those who hold the prizes now have most to play for.
            found = {standing.player: 1 for standing in self.ranking[: self.prizes] if is_near_the_end}
        if is_king_of_the_hill and is_near_the_end:
            # Among those with equal chances, the title game comes first.
            for player in order[:2]:
                found[player] = found.get(player, 0) + bool(found.get(player))
        return found

    def _clinched(self) -> list[int]:
        """The leaders whose prizes are certain. They must not decide the race of the others (Gibsonization)."""
        clinched = []
        for place, leader in enumerate(self.ranking[:-1][: self.prizes], 1):
            if self._reaches[leader.player].worst > place:
                break
            clinched.append(leader.player)
        return clinched

    def _remark_on_a_missed_round(self) -> None:
        """Somebody whom an import or a merge left without a seat is given no bye for it afterwards."""
        before = self.round - 1
        if all(table.final for table in self.event.in_round(before, self.name)):
            return
        if missed := [player for player in self.order if due_rounds.is_free(self.event, player, before)]:
            remark = _("No table and no bye in round {round}, which counts as nothing for them: {names}.")
            self.remarks.append(remark.format(round=before, names=", ".join(self.event.names(missed))))

    def _remark_on_another_bye(self, player: int) -> None:
        with_fewer = [other for other in self.order if self.field.byes[other] < self.field.byes[player]]
        if any(self.stakes.get(other, 0) > self.stakes.get(player, 0) for other in with_fewer):
            remark = _("{name} has another bye, so that the prizes are decided by games.")
        else:
            remark = _("{name} has another bye, which could not be avoided.")
        self.remarks.append(remark.format(name=self.event.players[player].name))

    def _remark_on_repeats(self, found: Sequence[Sequence[int]]) -> None:
        repeats_are_allowed = self.system == "manual" or not self._avoids_repeats()
        fixed = {frozenset(table) for table in self.fixed}
        for table in found:
            asked_for = frozenset(table) in fixed
            is_second_bye = len(table) == 1 and self.field.byes[table[0]] > 0
            if is_second_bye and not asked_for:
                self._remark_on_another_bye(table[0])
            for player, opponent in combinations(table, 2):
                if not self.field.met[player][opponent]:
                    continue
                one, other = self.event.names([player, opponent])
                if frozenset(table) in self._for_the_race:
                    remark = _("{one} and {other} meet again, since a prize depends on it.", one=one, other=other)
                elif repeats_are_allowed or asked_for or not self._must_repeat:
                    remark = _("{one} and {other} meet again.", one=one, other=other)
                else:
                    remark = _("{one} and {other} meet again, which could not be avoided.", one=one, other=other)
                self.remarks.append(remark)

    def _remark_on_those_not_kept_apart(self, found: Sequence[Sequence[int]]) -> None:
        asked_for = {frozenset(table) for table in self.fixed}
        pairs = [pair for table in found if frozenset(table) not in asked_for for pair in combinations(table, 2)]
        for pair in pairs:
            if pair[1] in self.field.apart[pair[0]]:
                one, other = self.event.names(pair)
                self.remarks.append(_("No seating was found that keeps {one} and {other} apart.", one=one, other=other))
        team_mates = [" – ".join(self.event.names(pair)) for pair in pairs if self.field.are_team_mates(*pair)]
        if team_mates:
            self.remarks.append(_("Team-mates meet: {names}.", names="; ".join(team_mates)))

    def _as_joined(self, players: Sequence[int]) -> list[int]:
        wanted = set(players)
        return [player for player in self.event.players if player in wanted]


def _as_tables(pairs: matching.Pairs) -> list[tuple[int, ...]]:
    """Whoever is paired with the bye is at a table of one."""
    return [tuple(player for player in pair if player != matching.BYE) for pair in pairs]
