"""Finding the stored games that arriving results are, or may be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property

from scorekeeper.club.duplicates.candidates import CorrectionCandidates
from scorekeeper.club.duplicates.comparison import Comparison, compare
from scorekeeper.club.duplicates.count_once import Copies
from scorekeeper.club.duplicates.facts import GameFacts
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.tournament.results import slips_by_player


class StoredGames:
    """The finished games of a file, as far as they bear on the results that are `arriving`.

    A game is given by its copy that counts. It is taken by the first result that turns out to be it.
    """

    def __init__(self, ledger: Ledger, arriving: Sequence[GameFacts]) -> None:
        self.ledger = ledger
        counted = ledger.counted_games(arriving)
        set_aside = {game.family: game for game in ledger.casual_games if game.void and game.finished}
        void = list(map(ledger.facts.of_game, set_aside.values()))
        self._copies = counted.copies | {game: [game] for game in void}
        # Those that were set aside come last, so that a result is taken for one of them only if no other is left.
        self._index = CorrectionCandidates([*sorted(counted.compared, key=_order_of_storing), *void])
        self._taken: Counter[GameFacts] = Counter()
        self._by_number = {game.game.number: copies[0] for game, copies in self._copies.items() if game.game}
        self._at_tables = {
            (at.number, at.table.round, at.table.number): copies[0]
            for game, copies in self._copies.items()
            if (at := game.at_table)
        }

    def copies_of(self, game: GameFacts) -> Copies:
        """Return all that the file holds of a game."""
        return self._copies.get(game, [game])

    def casual_game(self, number: int) -> GameFacts | None:
        """Return the finished casual game that the stored game of this number is a copy of."""
        game = self._by_number.get(number)
        return game if game and game.game else None

    def is_taken(self, game: GameFacts) -> bool:
        """Whether results have used a game up. A game that two rows of a file told of takes two rows again."""
        rows = sum(copy.origin == "row" for copy in self.copies_of(game))
        return self._taken[game] >= max(rows, 1)

    def take(self, game: GameFacts) -> None:
        """Note that a result is this game."""
        self._taken[game] += 1

    def take_table(self, tournament: int, round_: int, table: int) -> None:
        """Note that a row has been put at this table."""
        if game := self._at_tables.get((tournament, round_, table)):
            self.take(game)

    def same_as(self, result: GameFacts, *, casual_only: bool = False) -> GameFacts | None:
        """Return a game that is this result and is not taken. One with the result's very day comes first."""
        same = [
            copy
            for copy in self._index.with_result(result)
            if not (casual_only and self._copies[copy][0].at_table) and not self.is_taken(self._copies[copy][0])
            if compare(result, copy).verdict == "same"
        ]
        best = min(same, key=lambda copy: (is_void(copy), copy.day != result.day, not copy.at_table), default=None)
        return self._copies[best][0] if best else None

    def take_same(self, result: GameFacts, *, casual_only: bool = False) -> GameFacts | None:
        """Take the game that `same_as` finds, and return it."""
        if game := self.same_as(result, casual_only=casual_only):
            self.take(game)
        return game

    def similar_to(
        self, result: GameFacts, is_expected: Callable[[GameFacts], bool] = lambda _game: False
    ) -> list[tuple[Comparison, GameFacts]]:
        """Return the games that count and are, or may be, this result. The closest and then the latest come first."""
        found: dict[GameFacts, Comparison] = {}
        for copy in self._index.near(result):
            comparison, game = compare(result, copy, expected=is_expected(copy)), self._copies[copy][0]
            if comparison.distance < found.get(game, Comparison.DIFFERENT).distance and not is_void(game):
                found[game] = comparison
        latest_first = sorted(found, key=_order_of_storing, reverse=True)
        return sorted(((found[game], game) for game in latest_first), key=lambda pair: pair[0].distance)

    def corrected_by(self, rows: Iterable[GameFacts]) -> dict[GameFacts, GameFacts]:
        """Pair rows that are no stored game with games that their file lacks. The closest pairs are made first."""
        taken = [copy.game.number for game in self._taken for copy in self.copies_of(game) if copy.game]
        beside_the_taken = range(min(taken) - 1, max(taken) + 2) if taken else range(0)
        pairs = []
        for row in rows:

            def is_expected(game: GameFacts, day: date | None = row.day) -> bool:
                """A file should have the games of its days, and those that were imported among its other games."""
                if day and game.day:
                    return day == game.day
                return game.game is not None and game.game.imported and game.game.number in beside_the_taken

            alike = [pair for pair in self.similar_to(row, is_expected) if not self._taken[pair[1]]]
            pairs += [(comparison, row, game) for comparison, game in alike]
        found: dict[GameFacts, GameFacts] = {}
        used = set()
        for _comparison, row, game in sorted(pairs, key=lambda pair: pair[0].distance):
            if row not in found and game not in used:
                found[row] = game
                used.add(game)
        return found

    def tables_of(self, result: GameFacts) -> list[GameFacts]:
        """Return the tournaments' games between a result's players."""
        return self._tables_by_players.get(result.players, [])

    @cached_property
    def _tables_by_players(self) -> dict[frozenset[str], list[GameFacts]]:
        by_players = defaultdict(list)
        for game in self._copies:
            if game.at_table:
                by_players[game.players].append(game)
        return by_players

    def was_on_a_slip(self, game: GameFacts, result: GameFacts) -> bool:
        """Whether a tournament's game had this result before it was corrected."""
        if (at := game.at_table) is None:
            return False
        event = self.ledger.event(at.number)
        slips = slips_by_player(event).get((at.table.round, at.table.players[0]), [])
        own = [slip for slip in slips if set(slip.players) <= set(at.table.players)]
        earlier = (self.ledger.facts.of_result("typed", event.names(slip.players), slip.scores, None) for slip in own)
        return any(slip.result == result.result for slip in earlier)


def is_void(game: GameFacts) -> bool:
    """Whether a game was set aside."""
    return game.game is not None and game.game.void


def _order_of_storing(game: GameFacts) -> tuple[int, int, int]:
    if game.at_table:
        return 0, game.at_table.number, game.at_table.table.round
    return 1, game.game.number if game.game else 0, 0
