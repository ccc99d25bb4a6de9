"""Starting tournaments, choosing among them, and their settings and history."""

import datetime
from collections.abc import Sequence
from typing import Any, TypedDict, Unpack, get_args

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.club.amending import amend, amending, current_event, enter
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.club.rule_files import Rules, named_rules
from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.names import find_name, folded, read_name
from scorekeeper.store import tournaments
from scorekeeper.store.word_lists import open_lexicon
from scorekeeper.tournament import history
from scorekeeper.tournament.entries import Configure, Settings, TieBreak, Tournament
from scorekeeper.tournament.event import Event


class Options(TypedDict, total=False):
    """The settings that a tournament may be given besides its name and rounds. None leaves one as it is."""

    date: datetime.date | None
    table_size: int | None
    tie_breaks: Sequence[str] | None
    spread_caps: Sequence[int] | None
    bye_spread: int | None
    prizes: int | None
    lexicon: str | None


class ListedTournament(Struct, frozen=True):
    """A tournament in brief. `paired` of its `rounds` have been paired."""

    current: bool
    number: int
    name: str
    rules: str
    players: int
    paired: int
    rounds: int


class Happening(Struct, frozen=True):
    """A line of a history. `at` is its time in ISO form."""

    at: str | None
    message: str


class Tournaments:
    """The tournaments in a club's file. A call about "the" tournament raises ScorekeeperError if there is none."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def new(self, name: str, rules: Rules, rounds: int, **options: Unpack[Options]) -> list[Notice]:
        """Start a tournament, and make it the current one. Raises Illegal if its name is taken."""
        db = self._club.db
        settings = self._changed(Settings(read_name(name), rounds, datetime.date.today().isoformat()), options)
        tournament = Tournament(named_rules(rules), (Configure(settings),))
        with db.writing():
            self._refuse_taken(settings.name)
            return self.use(tournaments.add_tournament(db, tournament))

    def change(self, name: str | None = None, rounds: int | None = None, **options: Unpack[Options]) -> Settings:
        """Change the settings, and give them all. Raises Illegal for fewer rounds than are paired."""
        with amending(self._club) as event:
            old = event.settings
            renamed = replace(old, name=read_name(name) if name else old.name, rounds=rounds or old.rounds)
            settings = self._changed(renamed, options)
            if folded(settings.name) != folded(old.name):
                self._refuse_taken(settings.name)
            if settings.rounds < event.last_paired:
                raise Illegal(_("Round {round} is paired already.", round=event.last_paired))
            if settings != old:
                enter(self._club, event, [Configure(settings)])
        return settings

    def _changed(self, settings: Settings, options: Options) -> Settings:
        changes: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
        if "date" in changes:
            changes["date"] = f"{changes['date']:%Y-%m-%d}"
        if "tie_breaks" in changes:
            known = get_args(TieBreak)
            order = [known[find_name(name, known)] for name in changes["tie_breaks"] or ["wins"]]
            changes["tie_breaks"] = tuple(dict.fromkeys(order))
        if "spread_caps" in changes:
            changes |= {"spread_caps": tuple(changes["spread_caps"]), "division_caps": {}}
        if "lexicon" in changes:
            changes["lexicon"] = open_lexicon(self._club.db, changes["lexicon"]).name
        return replace(settings, **changes)

    def _refuse_taken(self, name: str) -> None:
        if folded(name) in map(folded, tournaments.tournament_names(self._club.db).values()):
            raise Illegal(_("There is a tournament called {name} already. Add the year to the name.", name=name))

    def find(self, name: str) -> int:
        """The number of the tournament with this name, part of a name or number. Raises Unreadable if none has."""
        known = tournaments.tournament_names(self._club.db)
        if name in map(str, known):
            return int(name)
        # The newest first, because yearly events share their names.
        numbers = sorted(known, reverse=True)
        return numbers[find_name(name, [known[number] for number in numbers])]

    def use(self, name: str | int) -> list[Notice]:
        """Make a tournament the current one. Raises as `find` does."""
        number = self.find(str(name))
        tournaments.make_current(self._club.db, number)
        name = tournaments.tournament_names(self._club.db)[number]
        return [Notice("stored", _("{name} is the current tournament.", name=name))]

    def event(self) -> Event:
        """The tournament as it stands."""
        return current_event(self._club)

    def history(self) -> list[Happening]:
        """Everything that was entered into the tournament."""
        tournament = self.event().tournament
        return [Happening(entry.at, text) for entry, text in zip(tournament.log, history.in_words(tournament))]

    def undo(self) -> list[Notice]:
        """Take back the last call that changed the tournament. Raises Illegal if there is none."""
        return amend(self._club, history.undo_last)

    def listed(self) -> list[ListedTournament]:
        """Every tournament in the file."""
        db, current, found = self._club.db, self._club.tournament, []
        for number in tournaments.tournament_ids(db):
            event = tournaments.load_event(db, number)
            listed = ListedTournament(
                current=number == current,
                number=number,
                name=event.settings.name,
                rules=event.tournament.rules.name,
                players=len(event.players),
                paired=event.last_paired,
                rounds=event.settings.rounds,
            )
            found.append(listed)
        return found
