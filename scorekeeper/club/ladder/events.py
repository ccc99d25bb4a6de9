"""The events that count for the season's points: those that are over, each once."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations

from scorekeeper.club.duplicates.count_once import Copies
from scorekeeper.store.tournament_cache import EventGames


def typed_twice(tournaments: Mapping[int, EventGames], repeated: Iterable[Copies]) -> set[int]:
    """Return the numbers of the tournaments that repeat another one, because most of their games are the same.

    Of two such tournaments, one that is over counts, or else the one with more games.
    """
    shared: Counter[tuple[int, int]] = Counter()
    for copies in repeated:
        numbers = {copy.at_table.number for copy in copies if copy.at_table}
        shared.update(combinations(sorted(numbers & tournaments.keys()), 2))

    def games(number: int) -> int:
        return sum(table.scores is not None for table in tournaments[number].results.tables)

    def claim(number: int) -> tuple[bool, int, str]:
        return tournaments[number].season_points is not None, games(number), tournaments[number].results.family

    return {min(pair, key=claim) for pair, count in shared.items() if 2 * count > min(map(games, pair))}


def last_day(tournament: EventGames) -> str | None:
    """Return the day of a tournament's last round, if that is known."""
    return max((round_.date for round_ in tournament.results.rounds.values() if round_.date), default=None)
