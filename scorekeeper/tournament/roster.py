"""Changes to the roster, as entries for the log."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament.entries import Amend, Entry, Forfeit, Join, Player, Rejoin, Withdraw
from scorekeeper.tournament.event import Event


def first_open_round(event: Event, division: str) -> int:
    return 1 + max((table.round for table in event.tables if table.division == division), default=0)


def usual_division(event: Event) -> str:
    return event.divisions[0] if len(event.divisions) == 1 else "A"


def player_line(player: Player) -> str:
    details = [str(detail) for detail in (player.division, player.rating, player.club) if detail]
    return f"{player.name} ({', '.join(details)})"


def join(event: Event, players: Sequence[Player]) -> list[Entry]:
    """A division is spelt as it was the first time, whatever its case since."""
    spelt = {folded(name): name for name in reversed([*event.divisions, *(player.division for player in players)])}
    rounds = {key: first_open_round(event, name) for key, name in spelt.items()}
    return [Join(replace(p, division=spelt[folded(p.division)]), rounds[folded(p.division)]) for p in players]


def amend(event: Event, number: int, player: Player) -> list[Entry]:
    spelt = {folded(name): name for name in event.divisions}
    player = replace(player, division=spelt.get(folded(player.division), player.division))
    if player.division != event.players[number].division and any(number in table.players for table in event.tables):
        raise Illegal(_("{name} has been paired already, and cannot change division.", name=player.name))
    return [Amend(number, player)]


def withdraw(event: Event, number: int) -> list[Entry]:
    """Whatever games the player still has open are forfeited."""
    if number not in event.active:
        raise Illegal(_("{name} has withdrawn already.", name=event.players[number].name))
    open_tables = [table for table in event.tables if table.is_out and number in table.playing]
    return [Withdraw(number), *(Forfeit(table.round, number) for table in open_tables)]


def rejoin(event: Event, number: int) -> list[Entry]:
    if number in event.active:
        raise Illegal(_("{name} has not withdrawn.", name=event.players[number].name))
    return [Rejoin(number, first_open_round(event, event.players[number].division))]
