"""Team against team: another system pairs the teams as if they were players, and then their boards are seated."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import fmean

from msgspec.structs import replace

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.tournament import entries
from scorekeeper.tournament.due_rounds import is_free, present
from scorekeeper.tournament.entries import Bye, Configure, Entry, Player
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.protocol import Draw, Outlook, PairingSystem
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.pairing.wording import with_names
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.team_matches import Team, board_count, team_matches, teams_of
from scorekeeper.tournament.teams import match_standings


class TeamAgainstTeam(PairingSystem):
    """Seats board against board. `system` pairs the `league`, which is the event with each team as one player."""

    seats_everybody = False

    def __init__(self, system: PairingSystem, league: Event) -> None:
        self._system, self._league = system, league
        self.name, self.title, self.needs_results = system.name, system.title, system.needs_results

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Pair the teams, and seat their best free players. Raises Illegal if somebody has no team, or no opponent."""
        event, division = to_pair.event, to_pair.division
        if alone := [player for player in present(event, division) if not event.players[player].team]:
            message = _("These players have no team: {names}.", names=", ".join(event.names(alone)))
            raise Illegal(message, Remedy("name-team"))
        teams, boards = teams_of(event, division), board_count(event, division)
        free = [[player for player in team.players if is_free(event, player, to_pair.round)] for team in teams]
        if sum(map(bool, free)) < 2:
            raise Illegal(_("Pairing needs at least two teams."), Remedy("name-team"))
        draw = self._system.pair(self._teams_to_pair(to_pair, teams))
        remarks = [with_names(self._league, remark) for remark in draw.remarks]
        if not event.last_paired_in(division) and len({len(team.players) for team in teams}) > 1:
            remarks.append(Remark("boards-in-a-match", details={"count": boards}))
        tables: list[tuple[int, ...]] = []
        numbers = {}
        for match in draw.tables:
            line_ups = [free[team][:boards] for team in match]
            for number, players in enumerate(zip_longest(*line_ups), 1):
                seated = tuple(player for player in players if player is not None)
                tables.append(seated if number % 2 else seated[::-1])
                numbers[tables[-1]] = number
            remarks += _remarks_on_a_match([teams[team] for team in match], line_ups)
        playing = {player for table in tables for player in table}
        reserves = [player for own in free for player in own if player not in playing]
        return Draw(tables, remarks, reserves, boards=numbers)

    def _teams_to_pair(self, to_pair: RoundToPair, teams: Sequence[Team]) -> RoundToPair:
        """The round of the league. A table that the director has fixed stands for the teams of its players."""
        team_of = {player: team.number for team in teams for player in team.players}
        fixed = [[team_of[player] for player in table] for table in to_pair.fixed]
        named = [team for match in fixed for team in match]
        if len(set(named)) < len(named) or any(len(match) > 2 for match in fixed):
            raise Illegal(_("A match has two teams, and a team has one match in a round."))
        last = to_pair.round - 1 if to_pair.options.after_round is None else to_pair.options.after_round
        rows = [_as_a_player(row) for row in match_standings(to_pair.event, to_pair.division, last)]
        rows.sort(key=lambda row: (row.rank, -(self._league.players[row.player].rating or 0)))
        return RoundToPair(self._league, to_pair.division, to_pair.round, rows, replace(to_pair.options, fixed=fixed))

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """The boards follow the way in which the teams are paired."""
        return self._system.outlook(self._league, division, round_)


def _as_a_player(team: Standing) -> Standing:
    """A team's record with its matches as its wins."""
    return replace(team, wins=(team.match_points or 0) / 2, outcomes=[])


def _remarks_on_a_match(teams: Sequence[Team], line_ups: Sequence[Sequence[int]]) -> Iterator[Remark]:
    if len(teams) == 1:
        yield Remark("team-has-the-bye", details={"team": teams[0].name})
    for team, line_up in zip(teams, line_ups):
        if missing := max(map(len, line_ups)) - len(line_up):
            yield Remark("missing-boards", details={"team": team.name, "count": missing})


def league_of(event: Event, division: str, round_: int) -> Event:
    """The division before a round as an event in which each team is a player, and each match is a game."""
    teams, boards = teams_of(event, division), board_count(event, division)
    first = next(entry for entry in event.tournament.log if isinstance(entry, Configure))
    settings = entries.Settings(event.settings.name, event.rounds_of(division), prizes=event.prize_places(division))
    # The lot comes from the first settings.
    log: list[Entry] = [Configure(first.settings), Configure(settings)]
    history = [*_played(event, division), *_without_a_match(event, division, teams, round_)]
    for team in teams:
        since = [event.active[player] for player in team.players if player in event.active]
        ratings = [event.players[player].rating or 0 for player in team.players[:boards]]
        log.append(
            entries.Join(team.number, Player(team.name, division, round(fmean(ratings)) or None), min(since or [1]))
        )
        history += [] if since else [entries.Withdraw(team.number)]
    return play_through(replace(event.tournament, log=(*log, *history)))


def _played(event: Event, division: str) -> Iterator[Entry]:
    for table, match in enumerate(team_matches(event, division), 1):
        teams = tuple(team.number for team in match.teams)
        if len(teams) == 1:
            yield Bye(match.round, teams[0], by_pairing=True)
            continue
        yield entries.Pair(match.round, table, teams)
        if not match.is_out:
            yield entries.Result(match.round, teams, (round(2 * match.games_won(0)), round(2 * match.games_won(1))))


def _without_a_match(event: Event, division: str, teams: Sequence[Team], round_: int) -> Iterator[Bye]:
    """The rounds in which all of a team's players sit out, because the pairing said so or because they are away."""
    for team in teams:
        for each in range(1, max(round_, event.rounds_of(division)) + 1):
            seats = [event.seats.get((each, player)) for player in team.players]
            byes = [seat for seat in seats if isinstance(seat, Bye) and seat.counts_as != "bye"]
            has_a_free_player = any(is_free(event, player, each) for player in team.players)
            if byes and len(byes) == sum(seat is not None for seat in seats) and not has_a_free_player:
                yield Bye(each, team.number, "absent", by_pairing=any(bye.by_pairing for bye in byes))
