"""Team against team: who is in each team, which boards make up each match, and who won it.

A match is not stored. It is the tables of one round at which the players of two teams meet.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from scorekeeper.names import team_key
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.outcomes import Outcome, outcomes_at, unplayed
from scorekeeper.tournament.stages import main_stage
from scorekeeper.tournament.state import Event, Table


class Team(Struct, frozen=True):
    """A team of one division. `number` is its position on the roster, and `players` are in the order of the boards."""

    number: int
    name: str
    players: tuple[int, ...]


class Board(Struct, frozen=True):
    """One game of a match. `players` follow the order of the match's teams, with None for a player who is missing."""

    number: int
    players: tuple[int | None, int | None]
    table: Table | None
    outcomes: Sequence[Outcome]
    """What the board gave each of the two teams. It is empty while the table is out."""


class TeamMatch(Struct, frozen=True):
    """Two teams in one round, or one team that has the bye. The first team starts on the first board."""

    round: int
    division: str
    teams: tuple[Team, ...]
    boards: list[Board]

    @property
    def is_out(self) -> bool:
        """Whether a board's result is still to come."""
        return not all(board.outcomes for board in self.boards)

    def outcomes(self, side: int) -> list[Outcome]:
        """What the finished boards gave one of the teams, which is 0 or 1."""
        return [board.outcomes[side] for board in self.boards if board.outcomes]

    def games_won(self, side: int) -> float:
        """The boards that one of the teams has won so far. A tie is half."""
        return sum(outcome.wins for outcome in self.outcomes(side))

    def match_points(self, side: int) -> int:
        """A team's 2, 1 or 0 points by games won. There are none until all boards are in, or if neither team came."""
        own, other = self.games_won(side), self.games_won(1 - side) if self.teams[1:] else 0
        return 0 if self.is_out or not own else 2 if own > other else int(own == other)


def teams_of(event: Event, division: str) -> list[Team]:
    """A division's teams, with those who have withdrawn. Boards go as the director ordered them, and then by rating."""
    members: dict[str, list[int]] = defaultdict(list)
    for number, player in event.players.items():
        if player.team and player.division == division:
            members[team_key(player.team)].append(number)
    return [
        Team(number, event.players[own[0]].team or "", _in_board_order(event, own))
        for number, own in enumerate(members.values())
    ]


def _in_board_order(event: Event, players: Sequence[int]) -> tuple[int, ...]:
    """Players who were given a board sit there, as far as the team reaches. The others fill the gaps by rating."""
    by_rating = sorted(players, key=lambda player: -(event.players[player].rating or 0))
    boards = {player: board for player in by_rating if (board := event.players[player].board)}
    order = [player for player in by_rating if player not in boards]
    position = -1
    for player in sorted(boards, key=boards.__getitem__):
        position = max(position + 1, boards[player] - 1)
        order.insert(position, player)
    return tuple(order)


def board_count(event: Event, division: str) -> int:
    """The number of boards in a match: as set, or as in the first round, or else the most usual size of a team."""
    if event.settings.boards:
        return event.settings.boards
    first_round = min(event.table_numbers.get(division, ()), default=0)
    if played := team_matches(event, division, first_round):
        return max(len(match.boards) for match in played)
    sizes = Counter(len(team.players) for team in teams_of(event, division))
    return min(sizes, key=lambda size: (-sizes[size], size), default=1)


def team_matches(event: Event, division: str, round_: int | None = None) -> list[TeamMatch]:
    """A division's matches in one round or in all, by round and table. There are none unless teams play matches."""
    if not event.settings.team_matches:
        return []
    team_of = {player: team for team in teams_of(event, division) for player in team.players}
    tables: dict[int, list[Table]] = defaultdict(list)
    for table in main_stage(event.tables).tables:
        if table.division == division and round_ in (None, table.round):
            tables[table.round].append(table)
    return [match for own in sorted(tables) for match in _matches_in(event, own, tables[own], team_of)]


def _matches_in(event: Event, round_: int, tables: Sequence[Table], team_of: dict[int, Team]) -> Iterator[TeamMatch]:
    by_teams: dict[frozenset[Team], list[Table]] = defaultdict(list)
    for table in sorted(tables, key=lambda table: table.number):
        teams = frozenset(team_of[player] for player in table.players if player in team_of)
        if len(teams) == len(table.players) == 2:
            by_teams[teams].append(table)
    unopposed: dict[Team, list[Bye]] = defaultdict(list)
    for player, team in team_of.items():
        if isinstance(seat := event.seats.get((round_, player)), Bye) and seat.counts_as == "bye":
            unopposed[team].append(seat)
    division = tables[0].division
    for own in by_teams.values():
        first = min(own, key=lambda table: table.board or len(own) + 1)
        sides = tuple(team_of[player] for player in first.players)
        yield TeamMatch(
            round_, division, sides, _boards(event, sides, own, [unopposed.pop(each, []) for each in sides])
        )
    for team, byes in unopposed.items():
        yield TeamMatch(round_, division, (team,), _boards(event, [team], [], [byes]))


def _boards(event: Event, teams: Sequence[Team], tables: Sequence[Table], byes: Sequence[Sequence[Bye]]) -> list[Board]:
    """The boards of a match. A player who has a bye wins a board, which the other team loses by forfeit."""
    taken = {table.board for table in tables}
    spare = (number for number in count(1) if number not in taken)
    boards = []
    for table in tables:
        one, other = table.players if table.players[0] in teams[0].players else table.players[::-1]
        found = {outcome.player: outcome for outcome in outcomes_at(event, table)}
        results = [] if table.is_out else [found[one], found[other]]
        boards.append(Board(table.board or next(spare), (one, other), table, results))
    for side, own in enumerate(byes):
        for bye in own:
            results = [unplayed(event, bye.round, bye.number, "bye", bye.spread)]
            results += [unplayed(event, bye.round, team.players[0], "forfeit") for team in teams if team != teams[side]]
            if side:
                boards.append(Board(next(spare), (None, bye.number), None, results[::-1]))
            else:
                boards.append(Board(next(spare), (bye.number, None), None, results))
    return sorted(boards, key=lambda board: board.number)


def games_by_board(event: Event, division: str, last_round: int) -> dict[int, dict[int, list[Outcome]]]:
    """The games that were really played up to a round, by board and by player."""
    found: dict[int, dict[int, list[Outcome]]] = defaultdict(lambda: defaultdict(list))
    for match in team_matches(event, division):
        for board in match.boards if match.round <= last_round else ():
            for outcome in board.outcomes:
                if outcome.kind == "game":
                    found[board.number][outcome.player].append(outcome)
    return dict(sorted(found.items()))
