"""Which round each division is to play next. Nobody is paired, or given a bye, in a round that the rest have played."""

from collections import Counter
from itertools import count

from scorekeeper.tournament.entries import Bye, Join, Pair, Rejoin
from scorekeeper.tournament.event import in_force
from scorekeeper.tournament.stages import finals
from scorekeeper.tournament.state import Event


def present(event: Event, division: str) -> list[int]:
    """A division's players who have not withdrawn, in the order in which they joined."""
    return [
        number for number, player in event.players.items() if player.division == division and number in event.active
    ]


def is_free(event: Event, player: int, round_: int) -> bool:
    """Whether a player is to play in a round, and has neither a table nor a bye in it."""
    is_expected = player in event.active and event.active[player] <= round_
    return is_expected and (round_, player) not in event.seats


def due_rounds(event: Event, named: str | None = None) -> dict[str, int]:
    """The next round of the division named, or of each, if it has two players or more."""
    divisions = [name for name in ([named] if named else event.divisions) if len(present(event, name)) > 1]
    return {name: _due_round(event, name, is_named=bool(named)) for name in divisions}


def last_seated_in(event: Event, division: str) -> int:
    """The last round in which a division has a table, or a bye that came with the pairings. 0 before the first."""
    byes = (seat for seat in event.seats.values() if isinstance(seat, Bye) and seat.by_pairing)
    own = (bye.round for bye in byes if event.players[bye.number].division == division)
    return max([event.last_paired_in(division), *own])


def _due_round(event: Event, division: str, *, is_named: bool) -> int:
    if division in event.play_offs:
        return max(event.play_offs[division].start.round, event.last_paired_in(division) + 1)
    players = present(event, division)
    tables = [table for table in event.tables if table.division == division]
    seated = Counter(table.round for table in tables for _player in table.players)
    in_play = {table.round for table in tables if table.is_out}
    last_paired = last_seated_in(event, division)

    def is_due(round_: int) -> bool:
        free = sum(is_free(event, player, round_) for player in players)
        if round_ > last_paired:
            return free > 0
        # Those left over in a round that was paired in part can still play, unless most have finished it.
        return free > 1 and (round_ in in_play or free >= seated[round_])

    earliest = max((table.round for table in tables if table.scores), default=1)
    earliest = max([earliest, *(final.last_round + 1 for final in finals(tables))])
    runs_apart = is_named or division in event.settings.division_rounds
    if not runs_apart and _has_stood_still(event, division, players):
        earliest = max(earliest, _round_of_the_hall(event))
    return next(round_ for round_ in count(earliest) if is_due(round_))


def _round_of_the_hall(event: Event) -> int:
    """The last round paired while it is being played, and then the one after it."""
    is_being_played = any(table.is_out for table in event.in_round(event.last_paired))
    return event.last_paired if is_being_played else event.last_paired + 1


def _has_stood_still(event: Event, division: str, players: list[int]) -> bool:
    """Whether a division is new, or has two players again. One that is merely slower makes up its rounds."""
    log = in_force(event.tournament.log)
    seatings = [entry for entry in log if isinstance(entry, Pair) and (entry.round, entry.players[0]) in event.seats]
    if not seatings:
        return False
    own = [entry for entry in seatings if event.players[entry.players[0]].division == division]
    step = own[-1].step if own else seatings[0].step
    came_since = {entry.number for entry in log if isinstance(entry, Join | Rejoin) and entry.step > step}
    return len(set(players) - came_since) < 2
