"""What was at stake at the tables of a round that is paired already."""

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.tournament.entries import FIRST_STEP, Pair
from scorekeeper.tournament.event import in_force, play_through
from scorekeeper.tournament.pairing.division import PairingOptions, RoundToPair
from scorekeeper.tournament.pairing.rounds import Reason
from scorekeeper.tournament.pairing.systems.contenders import Contenders
from scorekeeper.tournament.pairing.wording import sentences
from scorekeeper.tournament.stages import main_stage
from scorekeeper.tournament.standings import standings
from scorekeeper.tournament.state import Event


def reasons_in(event: Event, division: str, round_: int) -> list[Reason]:
    """The reasons for a division's tables, from the tournament as it stood when they were paired.

    There are reasons only in the rounds that contenders can pair, and none for a table whose seats were changed since.
    """
    tables = {frozenset(table.players): table for table in main_stage(event.in_round(round_, division)).tables}
    log = in_force(event.tournament.log)
    entries = [entry for entry in log if isinstance(entry, Pair) and entry.round == round_]
    step = max((entry.step for entry in entries if frozenset(entry.players) in tables), default=FIRST_STEP)
    if step == FIRST_STEP or event.settings.team_matches:
        return []
    earlier = replace(event.tournament, log=tuple(entry for entry in log if entry.step < step))
    before = play_through(earlier, [table.recorded for table in event.tables if table.recorded])
    try:
        system = Contenders().for_round(before, division, round_).system
    except Illegal:
        return []
    ranking = [row for row in standings(before) if row.division == division]
    to_pair = RoundToPair(before, division, round_, ranking, PairingOptions())
    free = set(to_pair.order)
    games = [entry.players for entry in entries if entry.step == step and free.issuperset(entry.players)]
    found = system.reasons(to_pair, games) if games else {}
    return [
        Reason(division, table.number, sentences(event, found[players]), found[players])
        for players, table in tables.items()
        if players in found
    ]
