"""The pairing systems, and which of them a division gets when the director names none."""

from scorekeeper.language import N_
from scorekeeper.tournament.entries import Configure, Pair, Settings, System
from scorekeeper.tournament.event import in_force
from scorekeeper.tournament.pairing.circle import cycle_length
from scorekeeper.tournament.pairing.round_robin import Cycle
from scorekeeper.tournament.state import Event

TITLES = {
    "swiss": N_("Swiss"),
    "contenders": N_("contenders"),
    "round-robin": N_("round robin"),
    "king-of-the-hill": N_("king of the hill"),
    "groups-of-four": N_("groups of four"),
    "random": N_("random"),
    "manual": N_("manual"),
}

_CONTENDERS_ROUNDS = 3


def first_contenders_round(event: Event, division: str) -> int:
    """When a Swiss event changes to pairing its contenders: for the last three rounds, but less than half of all."""
    rounds = event.rounds_of(division)
    return rounds + 1 - min(_CONTENDERS_ROUNDS, (rounds - 1) // 2)


def swiss_or_contenders(event: Event, division: str, round_: int) -> System:
    """What a round is paired by in a Swiss event whose director has not insisted on Swiss."""
    changes = event.settings.table_size == 2 and round_ >= first_contenders_round(event, division)
    return "contenders" if changes else "swiss"


def chosen_system(event: Event, division: str, round_: int) -> System:
    """Whole cycles of a round robin where they fit, with king of the hill in a last round left over.

    Else Swiss, with contenders in the last rounds. Whether a cycle fits is settled when it begins, so that a change
    of the roster does not change the system.
    """
    first = min((table.round for table in event.tables if table.division == division), default=round_)
    if event.settings.table_size > 2 or not _cycle_fits(event, division, first):
        return swiss_or_contenders(event, division, round_)
    cycle = Cycle(event, division)
    if not cycle.completed or _cycle_fits(event, division, cycle.began_in() or round_):
        return "round-robin"
    return "king-of-the-hill" if round_ == event.rounds_of(division) else "swiss"


def _cycle_fits(event: Event, division: str, start: int) -> bool:
    """Whether those who were there in a round could all meet in the rounds that were planned then."""
    players = {player for player, since in event.active.items() if since <= start}
    players.update(player for round_, player in event.seats if round_ == start)
    own = sum(event.players[player].division == division for player in players)
    return start + cycle_length(own) - 1 <= _rounds_planned_in(event, division, start)


def _rounds_planned_in(event: Event, division: str, round_: int) -> int:
    """The number of a division's rounds when this one was paired, or now if it has not been."""

    def plan(settings: Settings) -> int:
        return settings.division_rounds.get(division, settings.rounds)

    planned = when_paired = event.rounds_of(division)
    if not event.in_round(round_, division):
        return planned
    own = {number for number, player in event.players.items() if player.division == division}
    for entry in in_force(event.tournament.log):
        if isinstance(entry, Configure) and (entry.was is None or plan(entry.was) != plan(entry.settings)):
            planned = plan(entry.settings)
        elif isinstance(entry, Pair) and entry.round == round_ and entry.players[0] in own:
            when_paired = planned
    return when_paired
