"""Where a row of results belongs: in the current tournament, in another, or on the ladder."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.comparison import compare
from scorekeeper.club.duplicates.facts import GameFacts
from scorekeeper.club.duplicates.stored_games import StoredGames
from scorekeeper.club.importing.casual_rows import facts_of_row
from scorekeeper.club.ladder.tournament_days import is_during, is_scheduled
from scorekeeper.errors import Illegal, Remedy, Unreadable
from scorekeeper.formats.spreadsheets.results import Slip
from scorekeeper.language import _
from scorekeeper.names import folded


class RowDestinations:
    """Finds a row's tournament by its name, or by its days and results."""

    def __init__(self, club: ClubFile, stored: StoredGames, slips: Sequence[Slip]) -> None:
        self.stored, self.current, self.is_named = stored, club.tournament, bool(club.named_tournament)
        self._tournaments = tournaments = stored.ledger.tournament_results

        def merit(number: int) -> tuple[bool, bool]:
            return number == self.current, number in stored.ledger.counting_results

        self._numbers = {folded(tournaments[number].name): number for number in sorted(tournaments, key=merit)}
        self._others = sorted({number for slip in slips if (number := self._dated_in(slip))})
        """The tournaments besides the current one that the file has games of."""

    def tournament_of(self, slip: Slip) -> int | None:
        """Return a row's tournament, or None for a casual game. Raises Unreadable if its date is not understood."""
        if slip.round and slip.date and self._is_of_another_day(slip):
            for other in self._others:
                if self._is_during(other, slip.date):
                    return other
        number = self._named(slip.tournament) if slip.tournament else self.current
        if number is None or slip.round:
            return number
        is_exported_casual = slip.game is not None and not slip.tournament and slip.origin == "export"
        if is_exported_casual:
            return None
        if slip.date_fault:
            raise Unreadable(slip.date_fault)
        is_outside = slip.date is not None and not self._is_during(number, slip.date)
        return None if is_outside else number

    def same_elsewhere(self, slip: Slip, number: int) -> GameFacts | None:
        """Return another tournament's game that the row may be, unless this tournament has that result too."""
        # Every tournament has a round of each number, so only the day can tell which is meant.
        row, family = replace(facts_of_row(self.stored.ledger, slip), round=None), self._tournaments[number].family
        same = [game for game in self.stored.tables_of(row) if game.result == row.result]
        if slip.tournament or any(game.at_table and game.at_table.tournament.family == family for game in same):
            return None
        is_of_these_days = slip.date is not None and self._is_during(number, slip.date)
        return next((game for game in same if compare(row, game).is_exact or not is_of_these_days), None)

    def _is_during(self, number: int, day: str) -> bool:
        return is_during(self._tournaments[number], date.fromisoformat(day))

    def _is_of_another_day(self, slip: Slip) -> bool:
        """Whether nobody has said where the row belongs, and its date speaks against the current tournament."""
        if self.current is None or self.is_named or slip.tournament or slip.date is None:
            return False
        return not self._is_during(self.current, slip.date)

    def _dated_in(self, slip: Slip) -> int | None:
        """The other tournament in which the row's players met on the row's day, in its round or with its scores."""
        if not (self.current and slip.round and slip.date and self._is_of_another_day(slip)):
            return None
        row, current = facts_of_row(self.stored.ledger, slip), self._tournaments[self.current]
        for game in self.stored.tables_of(row):
            at, is_that_game = game.at_table, game.result == row.result or game.round == slip.round
            is_elsewhere = at and at.tournament.family != current.family
            if at and is_that_game and is_elsewhere and is_scheduled(at.tournament, date.fromisoformat(slip.date)):
                return at.number
        return None

    def _named(self, name: str) -> int | None:
        if (number := self._numbers.get(folded(name))) or self.is_named or not self.current:
            return number or self.current
        raise Illegal(_("There is no tournament {name}.", name=name), Remedy("name-tournament"))
