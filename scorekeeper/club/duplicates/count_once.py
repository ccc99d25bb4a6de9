"""Counting a game once that reached the file in two ways: as a slip or a row of results, and as a record.

Such a pair has the same players with the same scores, which two different games practically never have.
"""

from collections import defaultdict

from msgspec.structs import replace

from scorekeeper.club.ladder.tournament_days import day_of, is_during
from scorekeeper.names import name_key
from scorekeeper.store.summaries import Summary
from scorekeeper.tournament.meetings import Meeting
from scorekeeper.tournament.members import Identities
from scorekeeper.tournament.state import Event


def day_played(game: Summary) -> str | None:
    """The day in ISO form. None if it is not known: a time on an imported game is only that of its import."""
    if game.started is None or (game.imported and "T" in game.started):
        return None
    return game.started[:10]


class CountedOnce:
    """Gathers `meetings`: the tournaments' tables first, and then the casual games."""

    def __init__(self, identities: Identities) -> None:
        self._identities = identities
        self.meetings: list[Meeting] = []
        self._origins: list[Event | Summary] = []
        self._single: dict[frozenset[tuple[str, int]], list[int]] = defaultdict(list)
        """By their players and scores, the indexes of the meetings that may yet turn out to have a twin."""

    def add_table(self, meeting: Meeting, event: Event) -> None:
        """A table always counts."""
        self._add(meeting, event)

    def add_casual(self, game: Summary) -> None:
        """A twin is not added. If it has turns, it becomes the record of the result that is there."""
        scores = [score.official for score in game.scores] if game.finished else None
        names, day = [score.name for score in game.scores], day_played(game)
        departed = tuple(seat for seat, score in enumerate(game.scores) if score.departed)
        meeting = Meeting(names, scores, game.number, game.started, key=game.family, departed=departed, day=day)
        alike = self._single.get(self._by_name(meeting), []) if scores else []
        twin = next((index for index in alike if self._are_twins(index, game)), None)
        if twin is None:
            self._add(meeting, game)
            return
        alike.remove(twin)
        result = self.meetings[twin] = replace(self.meetings[twin], day=self.meetings[twin].day or day)
        if game.turns:
            seats = list(map(name_key, result.names))
            departed = tuple(seats.index(name_key(names[seat])) for seat in departed)
            self.meetings[twin] = replace(result, game=game.number, departed=departed)

    def _add(self, meeting: Meeting, origin: Event | Summary) -> None:
        if meeting.scores:
            self._single[self._by_name(meeting)].append(len(self.meetings))
        self.meetings.append(meeting)
        self._origins.append(origin)

    def _are_twins(self, index: int, game: Summary) -> bool:
        other, origin = self.meetings[index], self._origins[index]
        day = day_played(game)
        if isinstance(origin, Summary):
            # Two records, or two bare results, were compared when the second was stored.
            one_of_each = bool(origin.turns) != bool(game.turns)
            return one_of_each and (None in (day, day_played(origin)) or day == day_played(origin))
        if game.turns and other.game:
            return False
        typed_as_casual = not (game.turns or game.imported)
        played = day_of(day)
        may_be_that_day = played is None or other.day in (None, day) or is_during(origin, played)
        return may_be_that_day and not typed_as_casual

    def _by_name(self, meeting: Meeting) -> frozenset[tuple[str, int]]:
        return frozenset(zip((name_key(self._identities.name(name)) for name in meeting.names), meeting.scores or ()))
