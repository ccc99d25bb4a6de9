"""Where a row of results belongs: in the current tournament, in another, or on the ladder."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.stored_games import Played, StoredGames
from scorekeeper.club.ladder.tournament_days import is_scheduled
from scorekeeper.errors import Illegal, Remedy, Unreadable
from scorekeeper.formats.spreadsheets.results import Slip
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.versions import versions_that_count


class Places:
    """Knows the tournaments by name, and by their days and results."""

    def __init__(self, club: ClubFile, stored: StoredGames, slips: Sequence[Slip]) -> None:
        self.stored, self.current, self.is_named = stored, club.tournament, bool(club.named_tournament)
        self.events = stored.ledger.events
        counted = {event.tournament.id for event in versions_that_count(self.events.values())}

        def merit(number: int) -> tuple[bool, bool]:
            return number == self.current, self.events[number].tournament.id in counted

        self.numbers = {folded(self.events[number].settings.name): number for number in sorted(self.events, key=merit)}
        self._tables: dict[tuple[str, ...], list[tuple[Event, Played]]] = defaultdict(list)
        """By their players, the games of all tournaments."""
        for game in stored.left_over:
            if game.seat:
                self._tables[game.players].append((game.seat[0], game))
        told_of = {event.tournament.id for slip in slips if (event := self._dated_in(slip))}
        self._others = [number for number, event in self.events.items() if event.tournament.id in told_of]
        """The tournaments besides the current one that the file has games of."""

    def tournament_of(self, slip: Slip) -> int | None:
        """None for a casual game. Raises Unreadable if that depends on a date that is not understood."""
        if slip.round and slip.date and self._is_of_another_day(slip):
            for other in self._others:
                if self.stored.is_during(self.events[other], slip.date):
                    return other
        number = self._named(slip.tournament) if slip.tournament else self.current
        if number is None or slip.round:
            return number
        is_exported_casual = slip.game is not None and not slip.tournament and slip.origin == "export"
        if is_exported_casual:
            return None
        if slip.date_fault:
            raise Unreadable(slip.date_fault)
        is_outside = slip.date is not None and not self.stored.is_during(self.events[number], slip.date)
        return None if is_outside else number

    def same_elsewhere(self, slip: Slip, number: int) -> Played | None:
        """Another tournament's game with the row's players and scores, unless this one has it too or the day tells."""
        row, here = _told(slip), self.events[number]
        same = [(event, game) for event, game in self._tables.get(row.players, ()) if game.by_name == row.by_name]
        if slip.tournament or any(event.tournament.family == here.tournament.family for event, _game in same):
            return None
        is_of_these_days = slip.date is not None and self.stored.is_during(here, slip.date)
        for event, game in same:
            if self.stored.may_be_of(event, slip.date) or not is_of_these_days:
                return game
        return None

    def _is_of_another_day(self, slip: Slip) -> bool:
        """Whether nobody has said where the row belongs, and its date speaks against the current tournament."""
        if self.current is None or self.is_named or slip.tournament or slip.date is None:
            return False
        return not self.stored.is_during(self.events[self.current], slip.date)

    def _dated_in(self, slip: Slip) -> Event | None:
        """The other tournament in which the row's players met on the row's day, in its round or with its scores."""
        if not (self.current and slip.round and slip.date and self._is_of_another_day(slip)):
            return None
        row, current, day = _told(slip), self.events[self.current], date.fromisoformat(slip.date)
        for event, game in self._tables.get(row.players, ()):
            is_that_game = game.by_name == row.by_name or game.round == slip.round
            if is_that_game and is_scheduled(event, day) and event.tournament.family != current.tournament.family:
                return event
        return None

    def _named(self, name: str) -> int | None:
        if (number := self.numbers.get(folded(name))) or self.is_named or not self.current:
            return number or self.current
        raise Illegal(_("There is no tournament {name}.", name=name), Remedy("name-tournament"))


def _told(slip: Slip) -> Played:
    return Played(slip.names, slip.scores or (), slip.date)
