"""How many rounds each division plays. The event is always as long as its longest division."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scorekeeper.tournament.entries import Configure, Pair, Settings
from scorekeeper.tournament.event import in_force
from scorekeeper.tournament.stages import Final, finals, stage_kind_of
from scorekeeper.tournament.state import Event, Table


def with_rounds(event: Event, rounds: Mapping[str, int]) -> Settings:
    """The settings in which these divisions play so many rounds, and the others as many as before."""
    if len(event.divisions) == 1:
        return replace(event.settings, rounds=max(rounds.values()), division_rounds={})
    planned = {name: rounds.get(name, event.rounds_of(name)) for name in event.divisions}
    longest = max(planned.values())
    with_own_plan = {*rounds, *event.settings.division_rounds}
    own = {name: count for name, count in planned.items() if count < longest or name in with_own_plan}
    return replace(event.settings, rounds=longest, division_rounds=own)


def without_finals(event: Event, tables: Sequence[Table]) -> Settings:
    """The settings in which divisions have the rounds that they had before any final among these tables."""
    final_rounds = {table.division: table.round for final in finals(tables)[::-1] for table in final.tables[::-1]}
    log = in_force(event.tournament.log) if final_rounds else []
    steps = {
        player.division: entry.step
        for entry in log
        if isinstance(entry, Pair) and stage_kind_of(entry) == Final.kind
        if (player := event.players.get(entry.players[0])) and final_rounds.get(player.division) == entry.round
    }
    before = {entry.step: entry.was for entry in log if isinstance(entry, Configure) and entry.was}
    rounds = {
        name: before[step].division_rounds.get(name, before[step].rounds)
        for name, step in steps.items()
        if step in before
    }
    return with_rounds(event, rounds) if rounds else event.settings
