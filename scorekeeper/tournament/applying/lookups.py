"""Finding the players and the table that an entry names, with the errors for those that are not there."""

from collections.abc import Iterable, Sequence

from scorekeeper.errors import Illegal
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.tournament.entries import Player
from scorekeeper.tournament.state import Event, Table


def one_division(event: Event, players: Sequence[int]) -> str:
    """The division of these players. Raises Illegal if they are in several, or one is not on the roster."""
    divisions = {player_in(event, player).division for player in players}
    if len(divisions) > 1:
        raise Illegal(_("{names} are not in one division.", names=", ".join(event.names(players))))
    return divisions.pop()


def player_in(event: Event, number: int) -> Player:
    """Return the player of a number. Raises Illegal if they are not on the roster."""
    if number not in event.players:
        raise Illegal(_("The player is not on the roster."))
    return event.players[number]


def table_with(event: Event, round_: int, players: Iterable[int], *, exactly: bool = False) -> Table | None:
    """Return the table of these players in a round. Unless `exactly`, it may have further players."""
    wanted = set(players)
    table = event.seats.get((round_, min(wanted)))
    if not isinstance(table, Table):
        return None
    return table if wanted == set(table.players) or (wanted < set(table.players) and not exactly) else None


def not_paired() -> Illegal:
    """Return the error for players who have no table together."""
    return Illegal(_("These players are not paired."))


def already_seated(event: Event, round_: int, player: int) -> Illegal:
    """Return the error for a player who has a table or a bye in the round."""
    name = event.players[player].name
    return Illegal(_("{name} already has a table or a bye in round {round}.", name=name, round=round_))


def has_another_result(event: Event, table: Table) -> Illegal:
    """Return the error for a table that has another slip or a forfeit."""
    if table.slip is None:
        return Illegal(_("A forfeit was entered before."))
    scores = scoreline(event.names(table.slip), list(table.slip.values()))
    return Illegal(_("Another result was entered before: {scores}.", scores=scores))
