"""One division's round before it is paired. This is all that a pairing system is given."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from msgspec import Struct

from scorekeeper.tournament.entries import System
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.proofs import Proofs, Reach
from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event, Table


class PairingOptions(Struct, frozen=True):
    """What the director asks of a pairing. With no `system`, the tournament's own is used, or one is chosen.

    `after_round` pairs from older standings. `fixed` tables stand whatever the system, and a table of one is a bye.
    `division` is the only one to pair. `final` is how many of the best play a final, in place of a round for all.
    """

    system: System | None = None
    after_round: int | None = None
    fixed: Sequence[Sequence[int]] = ()
    seed: int = 0
    no_repeats: bool = False
    division: str | None = None
    final: int | None = None


class RoundToPair:
    """One round of one division. `ranking` is the division's standings, and `order` its free players, best first."""

    def __init__(
        self,
        event: Event,
        division: str,
        round_: int,
        ranking: list[Standing],
        order: list[int],
        options: PairingOptions,
    ) -> None:
        self.event, self.division, self.round = event, division, round_
        self.ranking, self.order, self.options = ranking, order, options
        self.rounds, self.prizes = event.rounds_of(division), event.prize_places(division)
        self.table_size = event.settings.table_size
        self.field = Field(event, ranking, round_)
        self.fixed = [tuple(table) for table in options.fixed if event.players[table[0]].division == division]
        self.chance = Random(f"{options.seed} {round_} {division}")

    def tables_out(self) -> list[Table]:
        """The tables whose results are still missing from the standings that the round is paired from."""
        last = self.round - 1 if self.options.after_round is None else self.options.after_round
        own = (table for table in self.event.tables if table.division == self.division)
        return [table for table in own if table.round <= last and table.is_out]

    def with_fixed_tables(self, tables: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
        """The director's tables and then these, each in turn order."""
        return [self.field.in_turn_order(table, index) for index, table in enumerate([*self.fixed, *tables])]

    @cached_property
    def remainder(self) -> Remainder:
        """The games that are still to come, as they were after the round that the pairing is made from."""
        after_round = self.options.after_round
        return Remainder(self.event if after_round is None else self.event.after_round(after_round), self.ranking)

    @cached_property
    def reaches(self) -> dict[int, Reach]:
        """The best and the worst place that each player can still end in, by player number."""
        remainder = self.remainder
        return dict(zip(remainder.players, Proofs(remainder).reaches(range(len(self.ranking)), self.prizes)))
