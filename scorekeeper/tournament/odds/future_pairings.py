"""The tables that a division's open rounds will have, as far as that is known before their results."""

from contextlib import suppress
from copy import deepcopy

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.tournament.apply import apply
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.pairing.choice import outlook
from scorekeeper.tournament.pairing.protocol import Seating
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.state import Event

_MOST_SEATS = 1_000
"""The most seats that the rounds which are paired ahead may have together."""
_LONGEST_FORESIGHT = 5
"""The most rounds left at which the next round's tables still move the odds, unless they are planned."""


def with_foreseen_tables(remainder: Remainder) -> Event:
    """A copy of the event in which the next round is paired, and all later rounds that its system has planned."""
    event = remainder.event
    event = replace(event, tables=[*event.tables], seats={**event.seats}, table_numbers=deepcopy(event.table_numbers))
    event.play_offs = {**event.play_offs}
    to_pair = [ahead for ahead in remainder.rounds if ahead.free]
    if not to_pair or remainder.bracket:
        return event
    if not outlook(event, remainder.division, to_pair[0].number).planned:
        to_pair = to_pair[:1] if len(to_pair) <= _LONGEST_FORESIGHT else []
    # A pairing is refused where it has to wait for results, or for the director.
    with suppress(Illegal):
        for _ahead in to_pair[: max(1, _MOST_SEATS // len(remainder.players))]:
            for entry in pair_round(event, PairingOptions(division=remainder.division)).entries:
                apply(event, entry)
    return event


def seatings(remainder: Remainder) -> list[Seating]:
    """The simple seating that is most like the real system, for each round ahead."""
    event, division = remainder.event, remainder.division
    return [outlook(event, division, ahead.number).seating if ahead.free else "by-lot" for ahead in remainder.rounds]
