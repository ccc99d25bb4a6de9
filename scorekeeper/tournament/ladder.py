"""The ranking over any number of games, from sums that can be cached for each tournament."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from msgspec import Struct

from scorekeeper.names import folded
from scorekeeper.tournament.meetings import Meeting
from scorekeeper.tournament.outcomes import Outcome, compared
from scorekeeper.tournament.standings import GameTotals, Standing, exact, game_totals, ranked

T = TypeVar("T")


class LazyList(Sequence[T]):
    """A list that is made when it is first read. The ladder's table needs only sums, and not every game."""

    def __init__(self, make: Callable[[], Sequence[T]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> Sequence[T]:
        return self._make()

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)


class PlayerTotals(Struct, array_like=True):
    """One player's sums over some games, with the days on which those were played."""

    name: str
    played: GameTotals
    days: set[str]


def totals_of(meetings: Sequence[Meeting]) -> list[PlayerTotals]:
    """Return each player's sums over the finished games among these, in the order of their first game."""
    finished = [meeting for meeting in meetings if meeting.scores]
    names = list(dict.fromkeys(name for meeting in finished for name in meeting.names))
    outcomes = _outcomes(finished, {name: number for number, name in enumerate(names)}.__getitem__)
    totals = []
    for number, name in enumerate(names):
        own = (finished[outcome.round - 1] for outcome in outcomes[number])
        # A tournament without a date took a day at least.
        days = {day for meeting in own if (day := meeting.day or meeting.tournament)}
        totals.append(PlayerTotals(name, game_totals(outcomes[number]), days))
    return totals


def _outcomes(meetings: Iterable[Meeting], number_of: Callable[[str], int]) -> Mapping[int, list[Outcome]]:
    """Return the outcomes by player number. An outcome's round is the position of its game, counted from 1."""
    by_player = defaultdict(list)
    for index, meeting in enumerate((meeting for meeting in meetings if meeting.scores), 1):
        players = list(map(number_of, meeting.names))
        departed = frozenset([players[seat] for seat in meeting.departed])
        for outcome in compared(index, dict(zip(players, meeting.scores or ())), departed=departed):
            by_player[outcome.player].append(outcome)
    return by_player


def ladder(parts: Iterable[PlayerTotals], meetings: Sequence[Meeting]) -> tuple[list[Standing], dict[int, int]]:
    """Return the standings that these sums add up to, and by player number the count of days on which each played.

    `meetings` are the games behind the sums. They are read only if somebody asks for a player's single outcomes.
    """
    key = cache(folded)
    players: dict[str, PlayerTotals] = {}
    for part in parts:
        if (whole := players.get(key(part.name))) is None:
            whole = players[key(part.name)] = PlayerTotals(part.name, GameTotals(), set())
        whole.played.add(part.played)
        whole.days |= part.days
    numbers = {name: number for number, name in enumerate(players)}
    every_outcome = cache(partial(_outcomes, meetings, lambda name: numbers[key(name)]))

    def standing(number: int, name: str, played: GameTotals) -> Standing:
        outcomes = LazyList(lambda: every_outcome()[number])
        record = exact(played.wins), exact(played.games - played.wins), exact(played.spread), played.points
        return Standing(number, name, None, outcomes, *record, exact(played.place_points), played)

    rows = [standing(number, whole.name, whole.played) for number, whole in enumerate(players.values())]
    days = {number: len(whole.days) for number, whole in enumerate(players.values()) if whole.days}
    return ranked(rows, ("wins", "spread")), days
