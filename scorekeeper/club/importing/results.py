"""Storing a spreadsheet of results: each row in a tournament or on the ladder. Any row at fault stops them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorekeeper.club.club import Club
from scorekeeper.club.importing.casual_rows import CasualRows
from scorekeeper.club.importing.options import ImportOptions
from scorekeeper.club.importing.reporting import RowReport
from scorekeeper.club.importing.tournament_rows import TournamentRows
from scorekeeper.club.notices import Notice
from scorekeeper.club.played import StoredGames
from scorekeeper.errors import Illegal, Remedy, Unreadable
from scorekeeper.formats.spreadsheets.results import Slip
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import tournaments
from scorekeeper.tournament import results
from scorekeeper.tournament.versions import counting


def store_results(slips: Sequence[Slip], rules: RuleSet, options: ImportOptions, club: Club) -> Iterator[Notice]:
    """Raises Damaged, with every row at fault. The caller's transaction then takes back what was stored."""
    stored, report = StoredGames(club.db), RowReport(rules)
    places = _Places(club, stored)
    by_tournament: dict[int | None, list[Slip]] = defaultdict(list)
    for slip in slips:
        with report.on(slip):
            if wrong := results.impossible(rules, slip.scores or [slip.spread or 0]):
                raise Illegal(_("{score} is too far from any real score.", score=wrong[0]))
            number = places.tournament_of(slip)
            by_tournament[number].append(slip)
    casual = by_tournament[None]
    for number in filter(None, by_tournament):
        rows = TournamentRows(club, tournaments.load_event(club.db, number), stored, options, report)
        rows.store(by_tournament[number])
        casual += rows.casual
    CasualRows(club, stored, options.resembling, report).store(casual)
    yield from report.notices
    yield Notice("stored", _("Rows read: {rows}. New or changed: {changed}.", rows=len(slips), changed=report.changed))


class _Places:
    def __init__(self, club: Club, stored: StoredGames) -> None:
        self.stored, self.current, self.is_named = stored, club.tournament, bool(club.named_tournament)
        self.events = stored.ledger.events
        counted = {event.tournament.id for event in counting(self.events.values())}

        def merit(number: int) -> tuple[bool, bool]:
            return number == self.current, self.events[number].tournament.id in counted

        self.numbers = {folded(self.events[number].settings.name): number for number in sorted(self.events, key=merit)}

    def tournament_of(self, slip: Slip) -> int | None:
        """None for a casual game. Raises Unreadable if that depends on a date that is not understood."""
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

    def _named(self, name: str) -> int | None:
        if (number := self.numbers.get(folded(name))) or self.is_named or not self.current:
            return number or self.current
        raise Illegal(_("There is no tournament {name}.", name=name), Remedy("name-tournament"))
