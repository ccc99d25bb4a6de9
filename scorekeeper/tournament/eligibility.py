"""Who can win a place or a class prize. The prize of a player who cannot passes down to the next."""

from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.stages import finals
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event, Table


def is_eligible(event: Event, row: Standing) -> bool:
    """Whether a player can win a place or a class prize: they have played a game, and have not left early."""
    return bool(row.games) and not has_left_early(event, row.player)


def has_left_early(event: Event, player: int) -> bool:
    """Whether a player withdrew after fewer than half of their rounds. A disqualification counts as that at any time.

    A player's rounds are those of the main stage, from the first in which they had a table or a bye.
    """
    if player in event.active:
        return False
    if player in event.disqualified:
        return True
    division = event.players[player].division
    last = event.last_paired_in(division) if event.closed else event.rounds_of(division)
    if entrants := event.play_offs.get(division):
        last = entrants.start.round - 1
    own_finals = finals(table for table in event.tables if table.division == division)
    rounds = set(range(1, last + 1)).difference(*(final.rounds for final in own_finals))
    seats = [seat for round_ in sorted(rounds) if (seat := event.seats.get((round_, player)))]
    theirs = [round_ for round_ in rounds if not seats or round_ >= seats[0].round]
    return 2 * sum(_has_taken_part(seat, player) for seat in seats) < len(theirs)


def _has_taken_part(seat: Table | Bye, player: int) -> bool:
    return seat.counts_as in ("bye", "half") if isinstance(seat, Bye) else player not in seat.forfeited
