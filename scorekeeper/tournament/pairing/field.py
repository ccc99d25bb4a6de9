"""What the pairing systems need to know about the players of one division."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

from scorekeeper.names import team_key
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.outcomes import left_alone
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event


class Field:
    """The players of one division: their wins, and whom they have met, their byes and their starts so far."""

    def __init__(self, event: Event, standings: Sequence[Standing], round_: int) -> None:
        self.wins = {standing.player: standing.wins for standing in standings}
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        """How often each player has had each opponent."""
        self.byes: Counter[int] = Counter()
        self.starts: dict[int, float] = defaultdict(float)
        """The players' starts beyond a fair share. At tables of two, that is half of their firsts less seconds."""
        self.last_start: dict[int, int] = defaultdict(int)
        """The latest round in which each player started, or 0."""
        self.started_against: Counter[tuple[int, int]] = Counter()
        """How often one player started against another."""
        self.sizes: Counter[tuple[int, int]] = Counter()
        """How often each player sat at a table of each size."""
        self.apart: dict[int, set[int]] = defaultdict(set)
        """The opponents that each player must not meet: the director said so, or both have fixed tables."""
        self._teams = {player: team_key(team) for player in self.wins if (team := event.players[player].team)}
        with_club = self.wins if round_ <= (event.settings.clubs_apart or 0) else {}
        self._clubs = {player: team_key(club) for player in with_club if (club := event.players[player].club)}
        self.affiliations = self._clubs | self._teams
        """The players' teams, or else their clubs while club-mates are kept apart."""
        self._note_who_is_apart(event, round_)
        for bye in event.seats.values():
            if isinstance(bye, Bye) and bye.counts_as == "bye":
                self.byes[bye.number] += 1
        for table in event.tables:
            if (winner := left_alone(table)) is not None:
                self.byes[winner] += 1
            elif table.playing and table.players[0] in self.wins:
                self._count_game(table.round, table.playing, starter_known=table.starter_known)

    def _note_who_is_apart(self, event: Event, round_: int) -> None:
        pairs = [tuple(pair) for pair, until in event.apart.items() if until is None or round_ <= until]
        fixed = {player: table for player in self.wins if (table := event.players[player].fixed_table)}
        pairs += [(one, other) for one, other in combinations(fixed, 2) if fixed[one] != fixed[other]]
        for one, other in pairs:
            self.apart[one].add(other)
            self.apart[other].add(one)

    def are_team_mates(self, one: int, other: int) -> bool:
        """Whether two players are in the same team. Players without a team have no team-mates."""
        return one in self._teams and self._teams[one] == self._teams.get(other)

    def are_mates(self, one: int, other: int) -> bool:
        """Whether two players should not meet because they are in one team, or in the first rounds in one club."""
        return self.are_team_mates(one, other) or (one in self._clubs and self._clubs[one] == self._clubs.get(other))

    def would_unbalance_starts(self, one: int, other: int) -> bool:
        """Whether a game would leave a player three starts ahead or behind, because both are at two already."""
        return round(2 * self.starts[one]) * round(2 * self.starts[other]) >= 2 * 2

    def _count_game(self, round_: int, players: Sequence[int], *, starter_known: bool) -> None:
        for one, other in permutations(players, 2):
            self.met[one][other] += 1
        for player in players:
            self.sizes[player, len(players)] += 1
        if starter_known:
            self.last_start[players[0]] = max(round_, self.last_start[players[0]])
            self.starts[players[0]] += 1
            for player in players:
                self.starts[player] -= 1 / len(players)
                self.started_against[players[0], player] += 1

    def in_turn_order(self, players: Iterable[int], table_index: int) -> tuple[int, ...]:
        """Put a table in turn order. The player who is owed a start gets it, or else the higher rank at odd tables."""
        seated = list(players)
        shift = table_index % len(seated)

        def claim(player: int) -> tuple[float, int, int]:
            against = sum(self.started_against[player, other] for other in seated if other != player)
            return round(self.starts[player], 6), against, self.last_start[player]

        return tuple(sorted(seated[shift:] + seated[:shift], key=claim))
