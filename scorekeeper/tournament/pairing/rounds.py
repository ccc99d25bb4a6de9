"""The next round of a tournament: who is free, which system, and what the director should be told."""

from collections.abc import Sequence
from itertools import chain, combinations
from random import Random
from typing import Literal

from msgspec import Struct

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import N_, _
from scorekeeper.tournament.entries import Bye, Entry, Pair
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.pairing import matching, round_robin, tables
from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.gibson import gibsonize
from scorekeeper.tournament.standings import Standing, standings

System = Literal["swiss", "round-robin", "king-of-the-hill", "random", "manual"]
_SYSTEMS = {
    "swiss": N_("Swiss"),
    "round-robin": N_("round robin"),
    "king-of-the-hill": N_("king of the hill"),
    "random": N_("random"),
    "manual": N_("manual"),
}


class Wishes(Struct, frozen=True):
    """What the director asks of a pairing. No `system` leaves the choice to `chosen_system`.

    `after_round` pairs from older standings. `fixed` tables stand whatever the system; one player is a bye.
    """

    system: System | None = None
    after_round: int | None = None
    fixed: Sequence[Sequence[int]] = ()
    seed: int = 0
    no_repeats: bool = False


class Pairing(Struct):
    """A round's tables and byes as entries for the log, and what the director should be told about them."""

    round: int
    entries: list[Entry]
    remarks: list[str]


def next_round(event: Event) -> int:
    """The first round in which somebody who is to play has neither a table nor a bye."""

    def first_free(player: int, round_: int) -> int:
        while (round_, player) in event.seats:
            round_ += 1
        return round_

    return min((first_free(player, since) for player, since in event.active.items()), default=event.last_paired + 1)


def pair_round(event: Event, wishes: Wishes) -> Pairing:
    """The next round, paired division by division. Nothing is stored.

    Raises Illegal if there are too few players or no round left, if the wishes cannot be met, or if the system needs
    results that are still out.
    """
    round_ = next_round(event)
    if len(event.active) < 2:
        raise Illegal(_("Pairing needs at least two players."), Remedy("add-players"))
    if round_ > event.settings.rounds:
        raise Illegal(_("Every round is paired."), Remedy("add-rounds", round_))
    if wishes.after_round is not None and wishes.after_round > event.last_paired:
        raise Illegal(_("There is no round {round}.", round=wishes.after_round))
    free = _left_to_pair(event, round_, wishes.fixed)
    everybody = standings(event, wishes.after_round)
    pairing = Pairing(round_, [], [])
    table_number = max((table.number for table in event.in_round(round_)), default=0)
    for name in event.divisions:
        own = [standing for standing in everybody if standing.division == name]
        division = _Division(event, name, own, round_, wishes)
        for players in division.pair([standing.player for standing in own if standing.player in free]):
            if len(players) == 1:
                pairing.entries.append(Bye(round_, players[0], by_pairing=True))
            else:
                table_number += 1
                pairing.entries.append(Pair(round_, table_number, players))
        label = f"{name}: " if len(event.divisions) > 1 else ""
        pairing.remarks += [label + remark for remark in division.remarks]
    return pairing


def _left_to_pair(event: Event, round_: int, fixed: Sequence[Sequence[int]]) -> set[int]:
    """Those who are to play in the round, and have neither a table nor a bye in it, nor are at a fixed table."""
    expected = (player for player, since in event.active.items() if since <= round_)
    free = {player for player in expected if (round_, player) not in event.seats}
    for player in chain.from_iterable(fixed):
        if player not in free:
            raise Illegal(
                _("{name} is not free to be seated in round {round}.", name=event.players[player].name, round=round_)
            )
        free.remove(player)
    return free


def chosen_system(players: int, rounds: int, round_: int, table_size: int) -> System:
    """Whole cycles of a round robin where they fit, with king of the hill in a last round left over. Else Swiss."""
    cycle = round_robin.cycle_length(players)
    if table_size > 2 or rounds < cycle:
        return "swiss"
    rounds_in_whole_cycles = rounds - rounds % cycle
    if round_ <= rounds_in_whole_cycles:
        return "round-robin"
    return "king-of-the-hill" if round_ == rounds else "swiss"


class _Division:
    """The pairing of one division in one round. `order` is its free players, best first or shuffled."""

    def __init__(self, event: Event, name: str, ranking: list[Standing], round_: int, wishes: Wishes) -> None:
        self.event, self.name, self.ranking, self.round, self.wishes = event, name, ranking, round_, wishes
        self.field = Field(event, ranking)
        self.fixed = [tuple(table) for table in wishes.fixed if event.players[table[0]].division == name]
        self.chance = Random(f"{wishes.seed} {round_} {name}")
        self.remarks: list[str] = []

    def pair(self, order: list[int]) -> list[tuple[int, ...]]:
        """Tables in turn order. A table of one is a bye."""
        if not order and not self.fixed:
            return []
        system = self.wishes.system or self._choose_system()
        if system == "round-robin" and (pairs := self._circle(order)):
            return _as_tables(pairs)
        if system == "manual":
            found = self._by_hand(order)
        else:
            unordered = [*self.fixed, *self._automatic(order, system)]
            found = [self.field.in_turn_order(table, index) for index, table in enumerate(unordered)]
        self._remark_on_repeats(found, system)
        return found

    def _choose_system(self) -> System:
        settings = self.event.settings
        players = sum(standing.player in self.event.active for standing in self.ranking)
        system = chosen_system(players, settings.rounds, self.round, settings.table_size)
        self.remarks.append(
            _(
                "System chosen: {system} (players: {players}, rounds: {rounds}).",
                system=_(_SYSTEMS[system]),
                players=players,
                rounds=settings.rounds,
            )
        )
        return system

    def _avoids_repeats(self, system: System) -> bool:
        return system != "king-of-the-hill" or self.wishes.no_repeats

    def _circle(self, order: list[int]) -> matching.Pairs | None:
        """None where the circle does not serve. Repeats are then avoided as in a random pairing."""
        only_free_pairs = self.event.settings.table_size == 2 and not self.fixed
        if only_free_pairs and len(order) > 1:
            return round_robin.circle(self._as_joined(order), self.field, self.round)
        return None

    def _by_hand(self, order: list[int]) -> list[tuple[int, ...]]:
        """The fixed tables, and a bye if one player is left over."""
        if len(order) > 1:
            names = ", ".join(self.event.names(order))
            raise Illegal(_("These players have no table: {names}.", names=names), Remedy("seat-players"))
        return self.fixed + [(player,) for player in order]

    def _automatic(self, order: list[int], system: System) -> Sequence[Sequence[int]]:
        if len(order) < 2:
            return [order] if order else []
        by_record = system in ("swiss", "king-of-the-hill")
        if by_record:
            self._refuse_if_results_are_out()
        else:
            order = self._as_joined(order)
            self.chance.shuffle(order)
        size = self.event.settings.table_size
        if size == 2:
            return _as_tables(self._matched(order, system, by_record=by_record))
        if self._avoids_repeats(system):
            return tables.with_fewest_repeats(order, size, self.field, self.chance, by_record=by_record)
        return tables.in_order(order, size)

    def _matched(self, order: list[int], system: System, *, by_record: bool) -> matching.Pairs:
        clinched, out_of_prizes = self._gibsonized(order) if by_record else ([], [])
        return matching.match(
            order,
            self.field,
            matching.swiss(order, self.field) if system == "swiss" else matching.neighbours,
            avoid_repeats=self._avoids_repeats(system),
            clinched=set(clinched),
            out_of_prizes=set(out_of_prizes),
            last_round=self.round == self.event.settings.rounds,
        )

    def _last_round_counted(self) -> int:
        return self.round - 1 if self.wishes.after_round is None else self.wishes.after_round

    def _refuse_if_results_are_out(self) -> None:
        last = self._last_round_counted()
        counted = [table for table in self.event.tables if table.division == self.name and table.round <= last]
        out = [table for table in counted if table.is_out]
        if out:
            round_ = out[0].round
            numbers = ", ".join(str(table.number) for table in out if table.round == round_)
            message = _("Round {round} still has tables out: {tables}.", round=round_, tables=numbers)
            raise Illegal(message, Remedy("pair-after-round", round_ - 1))

    def _gibsonized(self, order: list[int]) -> tuple[list[int], list[int]]:
        settings = self.event.settings
        if settings.tie_breaks[:1] != ("wins",):
            return [], []
        rounds_left = settings.rounds - min(self._last_round_counted(), self.round - 1)
        players = [standing.player for standing in self.ranking]
        games_left = {player: rounds_left if player in self.event.active else 0 for player in players}
        clinched, out_of_prizes = gibsonize(self.ranking, games_left, settings.prizes)
        for name in self.event.names(player for player in clinched if player in order):
            self.remarks.append(_("{name} cannot be caught, and is kept away from the race for the prizes.", name=name))
        return clinched, out_of_prizes

    def _remark_on_repeats(self, found: Sequence[Sequence[int]], system: System) -> None:
        repeats_are_allowed = system == "manual" or not self._avoids_repeats(system)
        fixed = {frozenset(table) for table in self.fixed}
        for table in found:
            asked_for = frozenset(table) in fixed
            is_second_bye = len(table) == 1 and self.field.byes[table[0]] > 0
            if is_second_bye and not asked_for:
                name = self.event.players[table[0]].name
                self.remarks.append(_("{name} has another bye, which could not be avoided.", name=name))
            for player, opponent in combinations(table, 2):
                if not self.field.met[player][opponent]:
                    continue
                one, other = self.event.names([player, opponent])
                if repeats_are_allowed or asked_for:
                    remark = _("{one} and {other} meet again.", one=one, other=other)
                else:
                    remark = _("{one} and {other} meet again, which could not be avoided.", one=one, other=other)
                self.remarks.append(remark)

    def _as_joined(self, players: Sequence[int]) -> list[int]:
        wanted = set(players)
        return [player for player in self.event.players if player in wanted]


def _as_tables(pairs: matching.Pairs) -> list[tuple[int, ...]]:
    """Whoever is paired with the bye is at a table of one."""
    return [tuple(player for player in pair if player != matching.BYE) for pair in pairs]
