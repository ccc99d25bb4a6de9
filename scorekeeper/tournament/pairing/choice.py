"""Which system pairs a round: the one that the director names, or else one that fits the field and the rounds."""

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.tournament.due_rounds import present
from scorekeeper.tournament.entries import Configure, Pair, Settings, System
from scorekeeper.tournament.event import in_force
from scorekeeper.tournament.pairing.circle import cycle_length
from scorekeeper.tournament.pairing.cycles import Cycle
from scorekeeper.tournament.pairing.protocol import Choice, Outlook, PairingSystem
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.pairing.systems.by_lot import ByLot
from scorekeeper.tournament.pairing.systems.contenders import Contenders, swiss_or_contenders
from scorekeeper.tournament.pairing.systems.groups_of_four import GroupsOfFour
from scorekeeper.tournament.pairing.systems.king_of_the_hill import KingOfTheHill
from scorekeeper.tournament.pairing.systems.knock_out import KnockOut
from scorekeeper.tournament.pairing.systems.manual import Manual
from scorekeeper.tournament.pairing.systems.round_robin import RoundRobin
from scorekeeper.tournament.pairing.systems.swiss import Swiss
from scorekeeper.tournament.pairing.systems.team_against_team import TeamAgainstTeam, league_of
from scorekeeper.tournament.state import Event

_ALL: list[PairingSystem] = [
    Swiss(),
    Contenders(),
    RoundRobin(),
    KingOfTheHill(),
    GroupsOfFour(),
    KnockOut(),
    ByLot(),
    Manual(),
]
SYSTEMS = {system.name: system for system in _ALL}
"""The systems that a director can name, by name."""


def system_for_round(event: Event, division: str, round_: int, named: System | None = None) -> Choice:
    """The system that pairs a round. Raises Illegal if the system named does not fit the event."""
    if division in event.play_offs:
        return Choice(KnockOut())
    if event.settings.team_matches:
        return _system_for_teams(event, division, round_, named or _system_in_settings(event, division))
    if name := named or _system_in_settings(event, division):
        return SYSTEMS[name].for_round(event, division, round_)
    return chosen_system(event, division, round_)


def _system_for_teams(event: Event, division: str, round_: int, named: System | None) -> Choice:
    """Teams are paired as players are, except that Swiss does not change to contenders."""
    league = league_of(event, division, round_)
    if named:
        refuse_unless_for_teams(named)
        return Choice(TeamAgainstTeam(SYSTEMS[named], league))
    system = chosen_system(league, division, round_).system
    system = system if system.pairs_teams else Swiss()
    details: dict[str, int | str] = {"system": system.title, "teams": len(league.active), "rounds": league.rounds}
    return Choice(TeamAgainstTeam(system, league), [Remark("system-chosen-for-teams", details=details)])


def refuse_unless_for_teams(name: System) -> None:
    """Check that a system can pair teams. Raises Illegal if it cannot."""
    if not SYSTEMS[name].pairs_teams:
        names = ", ".join(str(system.name) for system in _ALL if system.pairs_teams)
        raise Illegal(_("Team matches are paired by one of these systems: {systems}.", systems=names))


def outlook(event: Event, division: str, round_: int) -> Outlook:
    """How a later round will be paired, unless the director names another system for it."""
    if division in event.play_offs or event.settings.team_matches:
        return system_for_round(event, division, round_).system.outlook(event, division, round_)
    name = _system_in_settings(event, division)
    system = SYSTEMS[name] if name else chosen_system(event, division, round_).system
    return system.outlook(event, division, round_)


def _system_in_settings(event: Event, division: str) -> System | None:
    return event.settings.division_systems.get(division, event.settings.system)


def chosen_system(event: Event, division: str, round_: int) -> Choice:
    """The system for a director who names none.

    It is a round robin where whole cycles fit, with king of the hill in a last round that is left over. Otherwise it
    is Swiss, with contenders in the last rounds. Whether a cycle fits is settled when the cycle begins, so that a
    change of the roster does not change the system.
    """

    def remark_on(system: PairingSystem) -> Remark:
        players, rounds = len(present(event, division)), event.rounds_of(division)
        return Remark("system-chosen", details={"system": system.title, "players": players, "rounds": rounds})

    first = min((table.round for table in event.tables if table.division == division), default=round_)
    if event.settings.table_size > 2 or not _cycle_fits(event, division, first):
        return swiss_or_contenders(event, division, round_, remark_on(Swiss()))
    cycle = Cycle(event, division)
    system: PairingSystem
    if not cycle.completed or _cycle_fits(event, division, cycle.began_in() or round_):
        system = RoundRobin()
    else:
        system = KingOfTheHill() if round_ == event.rounds_of(division) else Swiss()
    return Choice(system, [remark_on(system)])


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
