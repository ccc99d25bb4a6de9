"""What each round gave each player."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from scorekeeper.language import N_
from scorekeeper.tournament.entries import Bye, ByeKind
from scorekeeper.tournament.hall import Event, Table

UNPLAYED = {
    "bye": N_("bye"),
    "forfeit": N_("forfeit"),
    "half": N_("half bye"),
    "absent": N_("absent"),
    "penalty": N_("penalty"),
}
# The wins, the losses, and the sign of the spread.
_WORTH: dict[ByeKind, tuple[float, float, int]] = {
    "bye": (1, 0, 1),
    "forfeit": (0, 1, -1),
    "half": (0.5, 0.5, 0),
    "absent": (0, 0, 0),
}


class Outcome(Struct, frozen=True, gc=False):
    """What one round gave one player. `against` has each opponent's score. `spread` is capped, if there is a cap."""

    round: int
    player: int
    kind: Literal["game", "penalty"] | ByeKind
    wins: float
    losses: float
    spread: float
    points: int = 0
    against: tuple[tuple[int, int], ...] = ()

    @property
    def bye(self) -> ByeKind | None:
        """The kind of bye. None for a game or a penalty."""
        return None if self.kind == "game" or self.kind == "penalty" else self.kind


def won(own: int, other: int) -> float:
    """What a score is worth against another: 1 for a win, a half for a tie, 0 for a loss."""
    return 1 if own > other else 0.5 if own == other else 0


def compared(round_: int, scores: Mapping[int, int], cap: int | None = None) -> Iterator[Outcome]:
    """Each player against each of the others at the table, as the mean of those comparisons."""
    for player, own in scores.items():
        against = tuple([item for item in scores.items() if item[0] != player])
        wins = spread = 0.0
        for _opponent, other in against:
            wins += won(own, other)
            spread += _capped(own - other, cap)
        count = len(against)
        yield Outcome(round_, player, "game", wins / count, 1 - wins / count, spread / count, own, against)


def outcomes(event: Event, after_round: int | None = None) -> list[Outcome]:
    """Every game, bye, forfeit and penalty that counts, in round order."""
    last = event.rounds_begun if after_round is None else min(after_round, event.rounds_begun)
    found: list[Outcome] = []
    for table in event.tables:
        if scores := table.scores:
            found += compared(table.round, scores, event.spread_cap(table.division, table.round))
    found += unplayed_outcomes(event)
    found += [Outcome(penalty.round, penalty.number, "penalty", 0, 0, penalty.spread) for penalty in event.penalties]
    return sorted((outcome for outcome in found if outcome.round <= last), key=lambda outcome: outcome.round)


def unplayed_outcomes(event: Event, *, capped: bool = True) -> list[Outcome]:
    """The byes and forfeits that count. One that was given ahead counts only once its round has begun."""

    def unplayed(round_: int, player: int, kind: ByeKind, spread: int | None = None) -> Outcome:
        wins, losses, sign = _WORTH[kind]
        if spread is None:
            spread = sign * event.bye_spread
        cap = event.spread_cap(event.players[player].division, round_) if capped else None
        return Outcome(round_, player, kind, wins, losses, _capped(spread, cap))

    found = []
    for table in event.tables:
        for player in table.forfeited:
            found.append(unplayed(table.round, player, "forfeit"))
        if (winner := left_alone(table)) is not None:
            found.append(unplayed(table.round, winner, "bye"))
    rounds_in_play = {table.round for table in event.tables if table.is_out}
    byes = (bye for bye in event.seats.values() if isinstance(bye, Bye))
    for bye in byes:
        still_waiting = bye.waits and bye.round in rounds_in_play
        if not still_waiting:
            found.append(unplayed(bye.round, bye.number, bye.counts_as, bye.spread))
    rounds_begun = event.rounds_begun
    return [outcome for outcome in found if outcome.round <= rounds_begun]


def left_alone(table: Table) -> int | None:
    """The player who wins because all the others forfeited."""
    return table.playing[0] if len(table.players) - len(table.forfeited) == 1 else None


def _capped(spread: int, cap: int | None) -> int:
    return spread if cap is None else max(-cap, min(cap, spread))
