"""What each round gave each player."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from scorekeeper.language import N_
from scorekeeper.tournament.entries import Bye, ByeKind
from scorekeeper.tournament.event import Event, Table

UNPLAYED = {
    "bye": N_("bye"),
    "forfeit": N_("forfeit"),
    "half": N_("half bye"),
    "absent": N_("absent"),
    "penalty": N_("penalty"),
}
_WORTH: dict[ByeKind, tuple[float, float, int]] = {
    "bye": (1, 0, 1),
    "forfeit": (0, 1, -1),
    "half": (0.5, 0.5, 0),
    "absent": (0, 0, 0),
}


class Outcome(Struct, frozen=True, gc=False):
    """`against` has each opponent's score. `spread` is capped, if the tournament caps it."""

    round: int
    player: int
    kind: Literal["game", "penalty"] | ByeKind
    wins: float
    losses: float
    spread: float
    points: int = 0
    against: tuple[tuple[int, int], ...] = ()


def won(own: int, other: int) -> float:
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


def outcomes(event: Event, after_round: int | None = None, *, capped: bool = True) -> list[Outcome]:
    """In round order. A bye that was given ahead counts only once its round has begun."""
    last = event.rounds_begun if after_round is None else min(after_round, event.rounds_begun)
    found: list[Outcome] = []

    def cap(player: int, round_: int) -> int | None:
        return event.spread_cap(event.players[player].division, round_) if capped else None

    def unplayed(round_: int, player: int, kind: ByeKind, spread: int | None = None) -> None:
        wins, losses, sign = _WORTH[kind]
        spread = sign * event.bye_spread if spread is None else spread
        found.append(Outcome(round_, player, kind, wins, losses, _capped(spread, cap(player, round_))))

    for table in event.tables:
        if scores := table.scores:
            found += compared(table.round, scores, cap(table.players[0], table.round))
        for player in table.forfeited:
            unplayed(table.round, player, "forfeit")
        if (winner := left_alone(table)) is not None:
            unplayed(table.round, winner, "bye")
    in_play = {table.round for table in event.tables if table.is_out}
    for seat in event.seats.values():
        if isinstance(seat, Bye) and not (seat.waits and seat.round in in_play):
            unplayed(seat.round, seat.number, seat.counts_as, seat.spread)
    found += [Outcome(penalty.round, penalty.number, "penalty", 0, 0, penalty.spread) for penalty in event.penalties]
    return sorted((outcome for outcome in found if outcome.round <= last), key=lambda outcome: outcome.round)


def left_alone(table: Table) -> int | None:
    """The player who wins because all the others forfeited."""
    return table.playing[0] if len(table.players) - len(table.forfeited) == 1 else None


def _capped(spread: int, cap: int | None) -> int:
    return spread if cap is None else max(-cap, min(cap, spread))
