"""The check-in at the door: who has come, who is still expected, and leaving those out."""

from collections.abc import Collection, Sequence
from typing import Literal

from scorekeeper.errors import Choice, Illegal, Question, Remedy
from scorekeeper.language import _
from scorekeeper.tournament import roster
from scorekeeper.tournament.entries import CheckIn, Entry, LeaveOut
from scorekeeper.tournament.state import Event

CheckInAnswer = Literal["leave-out", "pair"]

_MOST_NAMED = 12


class NotCheckedIn(Question):
    """Some players are checked in, but those in `names` are not. Pair again with `not_checked_in` as the answer."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        choices = [
            Choice(_("Leave them out. They can join later"), {"not_checked_in": "leave-out"}),
            Choice(_("They are here, so pair them too"), {"not_checked_in": "pair"}),
        ]
        named = "; ".join([*names[:_MOST_NAMED], *["…"] * (len(names) > _MOST_NAMED)])
        message = _("Not checked in ({count}): {names}.", count=len(names), names=named)
        super().__init__(message, Remedy("close-check-in"), choices=choices)


def expected(event: Event, division: str | None = None) -> list[int]:
    """Return the players who are due in their division's first round and are not checked in.

    A player who has a bye or an absence in round 1 is not expected yet.
    """
    not_begun = {name for name in ([division] if division else event.divisions) if not event.last_paired_in(name)}
    due = (number for number, player in event.players.items() if player.division in not_begun)
    return [
        number
        for number in due
        if number in event.active and number not in event.checked_in and (1, number) not in event.seats
    ]


def is_here(event: Event, number: int) -> bool:
    """Return whether a player needs no check-in: they have one, or they have had a table, and they have not left."""
    has_come = number in event.checked_in or any(number in table.players for table in event.tables)
    return has_come and number in event.active


def check_in(event: Event, number: int) -> list[Entry]:
    """Return the entries that mark a player as here. One who was not to be paired joins from the next round."""
    is_back = number not in event.active and number not in event.left_out
    since = roster.first_open_round(event, event.players[number].division)
    return [*(roster.rejoin(event, number) if is_back else []), CheckIn(number, since)]


def cancel(event: Event, number: int) -> list[Entry]:
    """Return the entry that takes a check-in back. Raises Illegal if there is none, or if it is too late."""
    player = event.players[number]
    if number not in event.checked_in:
        raise Illegal(_("{name} is not checked in.", name=player.name))
    if any(number in table.players for table in event.tables):
        raise Illegal(_("{name} has been paired already, and can only withdraw.", name=player.name))
    is_latecomer = event.last_paired_in(player.division) > 0
    return [CheckIn(number, cancelled=True), *([LeaveOut(number)] if is_latecomer else [])]


def close(event: Event, division: str | None = None) -> list[Entry]:
    """Return the entries that leave out everybody who is still expected. Raises Illegal if nobody is checked in."""
    if not event.checked_in:
        raise Illegal(_("Nobody is checked in, so everybody would be left out."), Remedy("check-in"))
    return [LeaveOut(number) for number in expected(event, division)]


def before_pairing(
    event: Event, division: str | None, seated: Collection[int], answer: CheckInAnswer | None
) -> list[Entry]:
    """Return the entries that settle an open check-in. Players whom the director has `seated` by hand are here.

    Raises NotCheckedIn if players are still expected and there is no `answer`.
    """
    missing = [number for number in expected(event, division) if number not in seated] if event.checked_in else []
    if missing and answer is None:
        raise NotCheckedIn(event.names(missing))
    return [LeaveOut(number) if answer == "leave-out" else CheckIn(number) for number in missing]
