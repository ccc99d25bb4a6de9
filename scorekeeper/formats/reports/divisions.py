"""A tournament division by division, since each may be at a round of its own."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.formats.reports.lists import Season, day
from scorekeeper.language import _
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.results import paired_round


def tables_of(event: Event, divisions: Collection[str]) -> Event:
    """A copy to report from, with the tables, byes and penalties of these divisions alone. The roster stays whole."""
    if set(divisions) >= set(event.divisions):
        return event
    own = {number for number, player in event.players.items() if player.division in divisions}
    tables = [table for table in event.tables if table.division in divisions]
    numbers: dict[int, set[int]] = {}
    for table in tables:
        numbers.setdefault(table.round, set()).add(table.number)
    return replace(
        event,
        tables=tables,
        table_numbers=numbers,
        seats={(round_, player): seat for (round_, player), seat in event.seats.items() if player in own},
        penalties=[penalty for penalty in event.penalties if penalty.number in own],
    )


def season_of(season: Season, division: str) -> Season:
    """A tournament's season with the players and games of one division alone."""
    standings = [standing for standing in season.standings if standing.division == division]
    names = {standing.name for standing in standings}
    return replace(
        season,
        event=season.event and tables_of(season.event, [division]),
        standings=standings,
        meetings=[meeting for meeting in season.meetings if meeting.division == division],
        feats=[feat for feat in season.feats if feat.name in names],
    )


def title_of(event: Event, division: str) -> str:
    """The event's name, with the division's if there are several."""
    if len(event.divisions) == 1:
        return event.settings.name
    return f"{event.settings.name} · {_('Division')} {division}"


def printed_day(event: Event, round_: int) -> str | None:
    """The day of a round as the language writes it. None if it is not known."""
    if when := day(event.round_date(round_)):
        return _("{year}-{month}-{day}", year=when.year, month=f"{when.month:02}", day=f"{when.day:02}")
    return None


def with_day(text: str, event: Event, round_: int) -> str:
    """The text, and after it the day of the round if that is known."""
    return " · ".join(filter(None, [text, printed_day(event, round_)]))


class DivisionRound(Struct, frozen=True):
    """One round of one division. `event` has that division's tables alone."""

    event: Event
    division: str
    round: int

    @property
    def title(self) -> str:
        """The event and the division."""
        return title_of(self.event, self.division)

    @property
    def when(self) -> str:
        """The round and its day."""
        return with_day(_("Round {round}", round=self.round), self.event, self.round)


def rounds_to_hand_out(event: Event, round_: int | None) -> list[DivisionRound]:
    """The round named, in each division that has it, or else the latest of each division that is still playing.

    Raises Illegal for a round that has not been paired.
    """
    paired_round(event, round_)
    found = []
    for division in event.divisions:
        own = tables_of(event, [division])
        if (wanted := round_ or own.last_paired) in own.table_numbers:
            found.append(DivisionRound(own, division, wanted))
    playing = [each for each in found if any(table.is_out for table in each.event.tables)]
    return found if round_ else playing or found


class Division(Struct, frozen=True):
    """A division's results up to `round`. `season` and `event` have its players and tables alone."""

    name: str
    season: Season
    event: Event
    round: int

    @property
    def title(self) -> str:
        """The event and the division."""
        return title_of(self.event, self.name)

    @property
    def rounds(self) -> int:
        """How many it is to play."""
        return max(self.event.rounds_of(self.name), self.event.last_paired)

    @property
    def seats(self) -> int:
        """How many sit at its largest table."""
        return max((len(table.players) for table in self.event.tables), default=2)

    @property
    def is_final(self) -> bool:
        """Whether no further result is to come."""
        last = self.event.last_paired if self.event.closed else self.rounds
        return 0 < last <= self.round and not self._has_tables_out

    @property
    def _has_tables_out(self) -> bool:
        return any(table.is_out for table in self.event.tables if table.round <= self.round)

    @property
    def stage(self) -> str:
        """How far it has got, in words."""
        if not self.round:
            return _("Before round 1")
        if self.is_final:
            return _("Final standings after round {round}", round=self.round)
        if self._has_tables_out:
            return _("Round {round} of {rounds}, with results to come", round=self.round, rounds=self.rounds)
        return _("After round {round} of {rounds}", round=self.round, rounds=self.rounds)

    @property
    def when(self) -> str:
        """How far it has got, and on which day."""
        return with_day(self.stage, self.event, self.round)

    def marked_name(self, player: int) -> str:
        """A player's name, which says so if they have withdrawn."""
        name = self.event.players[player].name
        return name if player in self.event.active else f"{name} ({_('withdrawn')})"


def divisions_of(season: Season) -> list[Division]:
    """Those that have players in the standings. A ladder has none."""
    found = []
    for name in dict.fromkeys(standing.division for standing in season.standings):
        if name is not None and (own := season_of(season, name)).event:
            counted = max((each.outcomes[-1].round for each in own.standings if each.outcomes), default=0)
            # A bye may be booked for a round that only another division has reached.
            found.append(Division(name, own, own.event, min(counted, own.event.last_paired)))
    return found
