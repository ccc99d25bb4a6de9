"""The next round of a tournament: who is free, which system, and what the director should be told."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Literal

from msgspec import Struct

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import N_, _
from scorekeeper.tournament.entries import Bye, Entry, Pair
from scorekeeper.tournament.event import Event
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
    """`after_round` pairs from older standings. `fixed` tables stand whatever the system; one player is a bye."""

    system: System | None = None
    after_round: int | None = None
    fixed: Sequence[Sequence[int]] = ()
    seed: int = 0
    no_repeats: bool = False


class Pairing(Struct):
    round: int
    entries: list[Entry]
    remarks: list[str]


def next_round(event: Event) -> int:
    """The first round in which somebody who is to play has no seat."""

    def first_free(player: int, round_: int) -> int:
        while (round_, player) in event.seats:
            round_ += 1
        return round_

    return min((first_free(player, since) for player, since in event.active.items()), default=event.last_paired + 1)


def pair_round(event: Event, wishes: Wishes) -> Pairing:
    round_ = next_round(event)
    if len(event.active) < 2:
        raise Illegal(_("Pairing needs at least two players."), Remedy("add-players"))
    if round_ > event.settings.rounds:
        raise Illegal(_("Every round is paired."), Remedy("add-rounds", round_))
    free = {player for player, since in event.active.items() if since <= round_ and (round_, player) not in event.seats}
    for player in (player for table in wishes.fixed for player in table):
        if player not in free:
            raise Illegal(
                _("{name} is not free to be seated in round {round}.", name=event.players[player].name, round=round_)
            )
        free.remove(player)
    pairing, ranking = Pairing(round_, [], []), standings(event, wishes.after_round)
    number = max((table.number for table in event.in_round(round_)), default=0)
    for name in event.divisions:
        division = _Division(event, name, [row for row in ranking if row.division == name], round_, wishes)
        for players in division.seated([row.player for row in division.rows if row.player in free]):
            number += len(players) > 1
            pairing.entries.append(
                Pair(round_, number, players) if players[1:] else Bye(round_, players[0], by_pairing=True)
            )
        pairing.remarks += [f"{name}: {remark}" if len(event.divisions) > 1 else remark for remark in division.remarks]
    return pairing


def chosen_system(players: int, rounds: int, round_: int, table_size: int) -> System:
    """Whole cycles of a round robin where they fit, and Swiss otherwise."""
    cycle = round_robin.cycle_length(players)
    if table_size > 2 or rounds < cycle:
        return "swiss"
    if round_ <= rounds - rounds % cycle:
        return "round-robin"
    return "king-of-the-hill" if round_ == rounds else "swiss"


class _Division:
    def __init__(self, event: Event, name: str, rows: list[Standing], round_: int, wishes: Wishes) -> None:
        self.event, self.name, self.rows, self.round, self.wishes = event, name, rows, round_, wishes
        self.field = Field(event, rows)
        self.remarks: list[str] = []
        self.chance = Random(f"{wishes.seed} {round_} {name}")

    def seated(self, order: list[int]) -> list[tuple[int, ...]]:
        """Tables in turn order. A table of one is a bye."""
        settings, system = self.event.settings, self.wishes.system
        fixed = [tuple(table) for table in self.wishes.fixed if table[0] in self.field.wins]
        if not order and not fixed:
            return []
        if system is None:
            count = sum(row.player in self.event.active for row in self.rows)
            system = chosen_system(count, settings.rounds, self.round, settings.table_size)
            self.remarks.append(
                _(
                    "System chosen: {system} (players: {players}, rounds: {rounds}).",
                    system=_(_SYSTEMS[system]),
                    players=count,
                    rounds=settings.rounds,
                )
            )
        if system == "manual":
            if len(order) > 1:
                raise Illegal(
                    _("These players have no table: {names}.", names=", ".join(self.event.names(order))),
                    Remedy("seat-players"),
                )
            found = fixed + [(player,) for player in order]
        elif system == "round-robin" and settings.table_size == 2 and not fixed and (pairs := self._circle(order)):
            return [tuple(player for player in pair if player != matching.BYE) for pair in pairs]
        else:
            unordered = [*fixed, *self._automatic(order, system)]
            found = [self.field.in_turn_order(table, index) for index, table in enumerate(unordered)]
        self._remark_on_repeats(found, by_choice=system == "manual" or not self._avoids_repeats(system), fixed=fixed)
        return found

    def _avoids_repeats(self, system: System) -> bool:
        return system != "king-of-the-hill" or self.wishes.no_repeats

    def _circle(self, order: list[int]) -> matching.Pairs | None:
        return round_robin.circle(sorted(order), self.field, self.round) if len(order) > 1 else None

    def _automatic(self, order: list[int], system: System) -> Sequence[Sequence[int]]:
        size, by_record = self.event.settings.table_size, system in ("swiss", "king-of-the-hill")
        if len(order) < 2:
            return [order] if order else []
        if by_record:
            self._refuse_if_results_are_out()
        else:
            order = sorted(order)
            self.chance.shuffle(order)
        if size > 2 and not self._avoids_repeats(system):
            return tables.in_order(order, size)
        if size > 2:
            return tables.seat(order, size, self.field, self.chance, by_record=by_record)
        clinched, out_of_prizes = self._gibsonized(order) if by_record else ([], [])
        pairs = matching.match(
            order,
            self.field,
            matching.swiss(order, self.field) if system == "swiss" else matching.neighbours,
            avoid_repeats=self._avoids_repeats(system),
            clinched=set(clinched),
            out_of_prizes=set(out_of_prizes),
            last_round=self.round == self.event.settings.rounds,
        )
        return [[player for player in pair if player != matching.BYE] for pair in pairs]

    def _refuse_if_results_are_out(self) -> None:
        basis = self.round - 1 if self.wishes.after_round is None else self.wishes.after_round
        out = [
            table
            for table in self.event.tables
            if table.is_out and table.division == self.name and table.round <= basis
        ]
        if out:
            raise Illegal(
                _(
                    "Round {round} still has tables out: {tables}.",
                    round=out[0].round,
                    tables=", ".join(str(table.number) for table in out if table.round == out[0].round),
                ),
                Remedy("pair-after-round", out[0].round - 1),
            )

    def _gibsonized(self, order: list[int]) -> tuple[list[int], list[int]]:
        settings = self.event.settings
        if settings.tie_breaks[:1] != ("wins",):
            return [], []
        basis = self.round - 1 if self.wishes.after_round is None else min(self.wishes.after_round, self.round - 1)
        games_left = {row.player: (settings.rounds - basis) * (row.player in self.event.active) for row in self.rows}
        clinched, out_of_prizes = gibsonize(self.rows, games_left, settings.prizes)
        for name in self.event.names(player for player in clinched if player in order):
            self.remarks.append(_("{name} cannot be caught, and is kept away from the race for the prizes.", name=name))
        return clinched, out_of_prizes

    def _remark_on_repeats(
        self, found: Sequence[Sequence[int]], *, by_choice: bool, fixed: Sequence[Sequence[int]]
    ) -> None:
        names, chosen = self.event.names, {frozenset(table) for table in fixed}
        for table in found:
            asked_for = frozenset(table) in chosen
            if len(table) == 1 and self.field.byes[table[0]] and not asked_for:
                self.remarks.append(_("{name} has another bye, which could not be avoided.", name=names(table)[0]))
            for one, other in map(names, (pair for pair in combinations(table, 2) if self.field.met[pair[0]][pair[1]])):
                if by_choice or asked_for:
                    self.remarks.append(_("{one} and {other} meet again.", one=one, other=other))
                else:
                    self.remarks.append(
                        _("{one} and {other} meet again, which could not be avoided.", one=one, other=other)
                    )
