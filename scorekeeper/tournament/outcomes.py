"""What each round gave each player."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import Literal, TypeVar

from msgspec import Struct

from scorekeeper.language import N_
from scorekeeper.tournament.entries import Away, Bye, ByeKind
from scorekeeper.tournament.stages import main_stage
from scorekeeper.tournament.state import Event, Table

Spread = TypeVar("Spread", int, float)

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
    departed: frozenset[int] = frozenset()
    """The players at the table who left during the game."""

    def won_against(self, opponent: int, score: int) -> float:
        """What the game is worth against one opponent, who had this score."""
        return _won_at_table(self.player, self.points, opponent, score, self.departed)

    @property
    def bye(self) -> ByeKind | None:
        """The kind of bye. None for a game or a penalty."""
        return None if self.kind == "game" or self.kind == "penalty" else self.kind


def won(own: int, other: int) -> float:
    """What a score is worth against another: 1 for a win, a half for a tie, 0 for a loss."""
    return 1 if own > other else 0.5 if own == other else 0


def _won_at_table(player: int, own: int, opponent: int, other: int, departed: frozenset[int]) -> float:
    """What a game is worth against one opponent. A player who left beats nobody, and loses to all who stayed."""
    if player in departed:
        return 0
    return 1 if opponent in departed else won(own, other)


def compared(
    round_: int, scores: Mapping[int, int], cap: int | None = None, departed: frozenset[int] = frozenset()
) -> Iterator[Outcome]:
    """The outcome of a game for each player: the mean of the comparisons with each of the others at the table."""
    for player, own in scores.items():
        against = tuple([item for item in scores.items() if item[0] != player])
        wins = spread = 0.0
        for opponent, other in against:
            wins += _won_at_table(player, own, opponent, other, departed)
            spread += _capped(own - other, cap)
        count = len(against)
        yield Outcome(round_, player, "game", wins / count, 1 - wins / count, spread / count, own, against, departed)


def outcomes(event: Event, after_round: int | None = None, *, capped: bool = True) -> list[Outcome]:
    """Every game, bye, forfeit and penalty that counts, in round order. A bye counts once its round has begun."""
    begun = {division: event.rounds_begun_in(division) for division in event.divisions}
    if after_round is not None:
        begun = {division: min(after_round, round_) for division, round_ in begun.items()}
    last = {number: begun[player.division] for number, player in event.players.items()}
    found = _games(event, capped=capped) + unplayed_outcomes(event, capped=capped) + _penalties(event, capped=capped)
    counted = [outcome for outcome in found if outcome.round <= last[outcome.player]]
    return sorted(counted, key=lambda outcome: outcome.round)


def outcomes_in_the_end(event: Event, to_pair: Collection[int]) -> list[Outcome]:
    """The outcomes that are known to count once all tables are in and the rounds `to_pair` are played, in no order."""
    return _games(event, capped=True) + unplayed_outcomes(event, to_pair=to_pair) + _penalties(event, to_pair=to_pair)


def _games(event: Event, *, capped: bool) -> list[Outcome]:
    found: list[Outcome] = []
    for table in event.tables:
        if scores := table.scores:
            cap = event.spread_cap(table.division, table.round) if capped else None
            found += compared(table.round, scores, cap, table.departed)
    return found


def outcomes_at(event: Event, table: Table) -> list[Outcome]:
    """What one table has given its players so far: their game, or the forfeits and the win for the one who came."""
    cap = event.spread_cap(table.division, table.round)
    return [*compared(table.round, table.scores or {}, cap, table.departed), *_forfeits_at(event, table, capped=True)]


def _forfeits_at(event: Event, table: Table, *, capped: bool) -> list[Outcome]:
    found = [unplayed(event, table.round, player, "forfeit", capped=capped) for player in table.forfeited]
    if (winner := left_alone(table)) is not None:
        found.append(unplayed(event, table.round, winner, "bye", capped=capped))
    return found


def _penalties(event: Event, *, capped: bool = True, to_pair: Collection[int] | None = None) -> list[Outcome]:
    if capped and event.penalties and event.settings.cap_includes_penalties:
        return list(_penalties_within_cap(event, to_pair))
    return [Outcome(each.round, each.number, "penalty", 0, 0, each.spread) for each in event.penalties]


def _penalties_within_cap(event: Event, to_pair: Collection[int] | None) -> Iterator[Outcome]:
    """The penalties as outcomes. Each is worth as much as it moves the capped spread of its round."""
    rounds = _games(event, capped=False) + unplayed_outcomes(event, capped=False, to_pair=to_pair)
    spreads = {(outcome.round, outcome.player): outcome.spread for outcome in rounds}
    for penalty in event.penalties:
        cap = event.spread_cap(event.players[penalty.number].division, penalty.round)
        before = spreads.get((penalty.round, penalty.number), 0)
        after = spreads[penalty.round, penalty.number] = before + penalty.spread
        yield Outcome(penalty.round, penalty.number, "penalty", 0, 0, _capped(after, cap) - _capped(before, cap))


def unplayed(
    event: Event, round_: int, player: int, kind: ByeKind, spread: int | None = None, *, capped: bool = True
) -> Outcome:
    """What a round without a game gives. No `spread` means the tournament's."""
    settings = event.settings
    if spread is None:
        spread = _WORTH[kind][2] * event.bye_spread
    if kind == "bye" and spread == 0:
        kind = settings.zero_byes or kind
    wins, losses, _sign = _WORTH["half" if kind == "bye" and settings.byes_tie else kind]
    cap = event.spread_cap(event.players[player].division, round_) if capped else None
    return Outcome(round_, player, kind, wins, losses, _capped(spread, cap), spread if settings.byes_score else 0)


def unplayed_outcomes(event: Event, *, capped: bool = True, to_pair: Collection[int] | None = None) -> list[Outcome]:
    """The byes and forfeits, also in rounds that have not begun, less the byes that wait for their round to end.

    With `to_pair`, they are as they will be once those rounds and all others are over.
    """
    outcome = partial(unplayed, event, capped=capped)
    found = [each for table in event.tables if table.forfeited for each in _forfeits_at(event, table, capped=capped)]
    rounds_in_play = {(table.division, table.round) for table in event.tables if table.is_out and to_pair is None}
    byes = (bye for bye in event.seats.values() if isinstance(bye, Bye))
    for bye in byes:
        still_waiting = bye.waits and (event.players[bye.number].division, bye.round) in rounds_in_play
        if not still_waiting:
            found.append(outcome(bye.round, bye.number, bye.counts_as, bye.spread))
    for player, details in event.players.items():
        if away := details.away:
            kind = kind_of_bye(away.spread, event.settings.zero_byes)
            rounds = _rounds_away(event, player, away, to_pair or ())
            found += [outcome(round_, player, kind, away.spread) for round_ in rounds]
    return found


def kind_of_bye(spread: int, at_zero: ByeKind | None) -> ByeKind:
    """What a round without a game counts as, where only its spread tells. With none, it is `at_zero` or nothing."""
    if spread == 0:
        return at_zero or "absent"
    return "bye" if spread > 0 else "forfeit"


def _rounds_away(event: Event, player: int, away: Away, to_pair: Collection[int]) -> Iterator[int]:
    """The rounds that the player's division was paired in without them, until they came back."""
    division = event.players[player].division
    paired = main_stage(table for table in event.tables if table.division == division).rounds
    for round_ in sorted(round_ for round_ in paired.union(to_pair) if round_ >= away.since):
        seat = event.seats.get((round_, player))
        was_paired = seat is not None and (isinstance(seat, Table) or seat.by_pairing)
        has_rejoined = player in event.active and event.active[player] <= round_
        if was_paired or has_rejoined:
            return
        if seat is None:
            yield round_


def left_alone(table: Table) -> int | None:
    """The player who wins because all the others forfeited."""
    return table.playing[0] if len(table.players) - len(table.forfeited) == 1 else None


def _capped(spread: Spread, cap: int | None) -> Spread:
    return spread if cap is None else max(-cap, min(cap, spread))
