"""The arithmetic of one player's scorecard: the totals after each round, and the record against each opponent."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from scorekeeper.tournament.outcomes import Outcome
from scorekeeper.tournament.standings import Standing, exact, head_to_head, place_points, wins_against


class RunningTotal(Struct, frozen=True, gc=False):
    """One game, bye or penalty, and the player's totals after it."""

    outcome: Outcome
    wins: float
    losses: float
    place_points: float
    spread: float


class RecordAgainst(Struct, frozen=True):
    """A player's record in all games against one opponent. The spread has no cap."""

    opponent: str
    wins: float
    losses: float
    spread: int


def running_totals(standing: Standing) -> Iterator[RunningTotal]:
    """A player's totals after each of their outcomes, in round order."""
    wins = losses = points = spread = 0.0
    for outcome in standing.outcomes:
        wins += outcome.wins
        losses += outcome.losses
        points += place_points(outcome)
        spread += outcome.spread
        yield RunningTotal(outcome, wins, losses, points, spread)


def place_at_table(game: Outcome) -> int:
    """The player's place in one game, from 1. Players with equal scores share the higher place."""
    return 1 + sum(game.won_against(opponent, score) == 0 for opponent, score in game.against)


def records_against(standing: Standing, others: Iterable[Standing]) -> list[RecordAgainst]:
    """A player's record against each of the others whom they have met, in the order of `others`."""
    met, records = head_to_head(standing), []
    for other in others:
        if games := met.get(other.player):
            wins = exact(sum(wins_against(standing, other.player)))
            spread = sum(own - theirs for own, theirs in games)
            records.append(RecordAgainst(other.name, wins, exact(len(games) - wins), spread))
    return records
