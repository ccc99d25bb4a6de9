"""The tables that a division's open rounds will have, as far as that is known before their results."""

from contextlib import suppress
from copy import deepcopy

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.tournament.apply import apply
from scorekeeper.tournament.entries import System
from scorekeeper.tournament.odds.finishes import Seating
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.pairing.systems import chosen_system, swiss_or_contenders
from scorekeeper.tournament.state import Event

_MOST_SEATS = 1_000
"""No more rounds are paired ahead than have this many seats together."""
_LONGEST_FORESIGHT = 5
"""With more rounds left, the next round's tables hardly move the odds, unless they are planned."""


def with_foreseen_tables(remainder: Remainder) -> Event:
    """A copy of the event in which the next round is paired, and in a round robin or groups as many as are planned."""
    event = remainder.event
    event = replace(event, tables=[*event.tables], seats={**event.seats}, table_numbers=deepcopy(event.table_numbers))
    to_pair = [ahead for ahead in remainder.rounds if ahead.free]
    if not to_pair:
        return event
    is_planned = _system(remainder, to_pair[0].number) in ("round-robin", "groups-of-four")
    if event.settings.table_size > 2 or not is_planned:
        to_pair = to_pair[:1] if len(to_pair) <= _LONGEST_FORESIGHT else []
    # A pairing is refused where it has to wait for results, or for the director.
    with suppress(Illegal):
        for _ahead in to_pair[: max(1, _MOST_SEATS // len(remainder.players))]:
            for entry in pair_round(event, PairingOptions(division=remainder.division)).entries:
                apply(event, entry)
    return event


def seatings(remainder: Remainder) -> list[Seating]:
    """For each round ahead, the simple seating that is most like its system's."""
    return [_seating(remainder, ahead.number) if ahead.free else "by-lot" for ahead in remainder.rounds]


def _seating(remainder: Remainder, round_: int) -> Seating:
    system = _system(remainder, round_)
    if system == "groups-of-four":
        system = swiss_or_contenders(remainder.event, remainder.division, round_)
    if system in ("round-robin", "random"):
        return "by-lot"
    return "by-rank" if system in ("king-of-the-hill", "contenders") else "by-wins"


def _system(remainder: Remainder, round_: int) -> System:
    event, division = remainder.event, remainder.division
    return event.settings.division_systems.get(division, event.settings.system) or chosen_system(
        event, division, round_
    )
