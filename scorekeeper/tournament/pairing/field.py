"""What the pairing systems need to know about the players of one division."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.outcomes import left_alone
from scorekeeper.tournament.standings import Standing


class Field:
    """The players of one division: their wins, and whom they have met, their byes and their starts so far."""

    def __init__(self, event: Event, standings: Sequence[Standing]) -> None:
        self.wins = {standing.player: standing.wins for standing in standings}
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        """How often each player has had each opponent."""
        self.byes: Counter[int] = Counter()
        self.starts: dict[int, float] = defaultdict(float)
        """Starts beyond a fair share. Between two players, half of firsts less seconds."""
        self.last_start: dict[int, int] = defaultdict(int)
        """The latest round in which each player started, or 0."""
        self.started_against: Counter[tuple[int, int]] = Counter()
        """How often one player started against another."""
        self.sizes: Counter[tuple[int, int]] = Counter()
        """How often each player sat at a table of each size."""
        for bye in event.seats.values():
            if isinstance(bye, Bye) and bye.counts_as == "bye":
                self.byes[bye.number] += 1
        for table in event.tables:
            if (winner := left_alone(table)) is not None:
                self.byes[winner] += 1
            elif table.playing and table.players[0] in self.wins:
                self._count_game(table.round, table.playing, starter_known=table.starter_known)

    def _count_game(self, round_: int, players: Sequence[int], *, starter_known: bool) -> None:
        for one, other in permutations(players, 2):
            self.met[one][other] += 1
        self.sizes.update((player, len(players)) for player in players)
        if starter_known:
            self.last_start[players[0]] = max(round_, self.last_start[players[0]])
            self.starts[players[0]] += 1
            for player in players:
                self.starts[player] -= 1 / len(players)
                self.started_against[players[0], player] += 1

    def in_turn_order(self, players: Iterable[int], table_index: int) -> tuple[int, ...]:
        """Whoever is owed a start gets it. Where nothing decides, the higher rank starts at every other table."""
        seated = list(players)
        shift = table_index % len(seated)

        def claim(player: int) -> tuple[float, int, int]:
            against = sum(self.started_against[player, other] for other in seated if other != player)
            return round(self.starts[player], 6), against, self.last_start[player]

        return tuple(sorted(seated[shift:] + seated[:shift], key=claim))
