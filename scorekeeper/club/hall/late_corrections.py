"""Corrections that a table makes to its finished game after its round is over.

Pairings or prizes may rest on the result by then. So entries that change it stay out of the game's log, and wait for
the director as a sent result does. The table sees its game with those entries, and can add to them.
"""

from scorekeeper.errors import Illegal
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.store import games, logs, sent_slips
from scorekeeper.store.database import Database
from scorekeeper.store.sent_slips import Correction, SentSlip
from scorekeeper.tournament.state import Event, Table


def is_round_over(event: Event, table: Table) -> bool:
    """Return whether the table's round has all its results in this division, or a later round is paired."""
    is_out = any(other.is_out for other in event.in_round(table.round, table.division))
    return not is_out or event.last_paired_in(table.division) > table.round


def fits(correction: Correction, number: int | None, game: Game) -> bool:
    """Return whether the game of this number is still as it was when the correction was made."""
    return (correction.game, correction.log_length) == (number, len(game.log))


def store_or_send(db: Database, tournament: int, number: int, stored: Game, corrected: Game, state: GameState) -> bool:
    """Store a corrected game if its result is the same, and otherwise send it to the director.

    `state` is the replay of the corrected game. Return whether the correction waits.
    """
    assert stored.seating
    round_, players = stored.seating.round, stored.seating.players
    entries = logs.stamped(corrected.log[len(stored.log) :])
    for earlier in sent_slips.slips_of_player(db, tournament, round_, players[0]):
        if earlier.correction and not earlier.settled:
            sent_slips.settle(db, earlier.number, "replaced")
    if _result(state) == _result(replay(stored)):
        games.extend_game(db, number, stored, *entries, state=state)
        return False
    correction = Correction(number, len(stored.log), entries, state.finished)
    sent_slips.add_sent_slip(db, tournament, round_, dict(zip(players, state.official)), correction)
    return True


def _result(state: GameState) -> object:
    return state.finished, list(state.official), set(state.departed)


def accept_correction(db: Database, slip: SentSlip, table: Table | None) -> None:
    """Add the entries of a waiting correction to its game. Raises Illegal if they could not give the result shown."""
    correction = slip.correction
    assert correction
    if reason := why_outdated(db, correction, table):
        raise Illegal(reason)
    games.extend_game(db, correction.game, games.load_game(db, correction.game), *correction.entries)


def why_outdated(db: Database, correction: Correction, table: Table | None) -> str | None:
    """Return the reason why a correction can no longer be accepted, or None if it can."""
    number = table.recorded.game if table and table.recorded and not table.slip else None
    if fits(correction, number, games.load_game(db, correction.game)):
        return None
    return _("The game or its result has been changed since the table corrected it. Reject this correction.")
