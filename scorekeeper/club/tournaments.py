"""Starting tournaments, choosing among them, and their settings and history."""

import datetime
from collections.abc import Sequence
from typing import Any, TypedDict, Unpack, get_args

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.club.amending import amend, amending, current_event, enter, follow_counting_version, refuse_if_closed
from scorekeeper.club.club import Club
from scorekeeper.club.equipment import own_values
from scorekeeper.club.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.club.rule_files import Rules, named_rules
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.names import as_list, find_name, folded, read_name
from scorekeeper.store import logs, tournaments
from scorekeeper.store.tile_values import with_remembered_values
from scorekeeper.store.word_lists import open_lexicon
from scorekeeper.tournament import history
from scorekeeper.tournament.entries import Close, Configure, Settings, TieBreak, Tournament
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.versions import counting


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
    closed: bool
    counts: bool
    """False for a version that another has replaced."""


class Happening(Struct, frozen=True):
    """A line of a history. `at` is its time in ISO form."""

    at: str | None
    message: str


class Tournaments:
    """The tournaments in a club's file. A call about "the" tournament raises ScorekeeperError if there is none."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def new(self, name: str, rules: Rules, rounds: int, **options: Unpack[Options]) -> list[Notice]:
        """Start a tournament with its tile values fixed, and make it the current one.

        `options` are date, table_size, tie_breaks, spread_caps, bye_spread, prizes and lexicon, as `Options` has them.
        Raises Illegal if its name is taken.
        """
        db = self._club.db
        settings = self._changed(Settings(read_name(name), rounds, datetime.date.today().isoformat()), options)
        rule_set = named_rules(rules)
        # Official play has official tiles, whatever box a casual game was played with.
        rule_set = rule_set if rule_set.words.tournament else with_remembered_values(db, rule_set)
        tournament = logs.storable(Tournament(rule_set, (Configure(settings),)), Tournament)
        with db.writing():
            self._refuse_taken(settings.name)
            return self.use(tournaments.add_tournament(db, tournament)) + own_values(rule_set)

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
            changes["date"] = datetime.date.fromisoformat(str(changes["date"])[:10]).isoformat()
        if "tie_breaks" in changes:
            known = get_args(TieBreak)
            order = [known[find_name(name, known)] for name in as_list(changes["tie_breaks"]) or ["wins"]]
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
        """Make a tournament the current one. Raises as `find` does, and Illegal if it is closed."""
        number = self.find(str(name))
        event = tournaments.load_event(self._club.db, number)
        refuse_if_closed(self._club, event)
        tournaments.make_current(self._club.db, number)
        return [Notice("stored", _("{name} is the current tournament.", name=event.settings.name))]

    def close(self) -> list[Notice]:
        """The tournament takes no more entries, and is no longer current. Raises Illegal if it is closed already."""
        with amending(self._club) as event:
            refuse_if_closed(self._club, event)
            remedy = Remedy("view-tournament", self._club.tournament)
            enter(self._club, event, [Close()])
        notices = [Notice("stored", _("The tournament {name} is closed.", name=event.settings.name), remedy)]
        if out := sum(table.is_out for table in event.tables):
            notices.append(Notice("not-counted", _("Tables that never got a result: {count}.", count=out)))
        return notices

    def reopen(self) -> list[Notice]:
        """Open the tournament that the club names, or the newest closed one, and make it current.

        Raises Illegal if there is no such closed tournament.
        """
        closed = [listed.number for listed in self.listed() if listed.closed]
        number = self._club.tournament if self._club.named_tournament else max(closed, default=None)
        if number is None or number not in closed:
            raise Illegal(_("There is no such closed tournament."))
        with self._club.db.writing():
            return amend(self._club.at(number), lambda event: [Close(closed=False)]) + self.use(number)

    def event(self) -> Event:
        """The tournament as it stands."""
        return current_event(self._club)

    def history(self) -> list[Happening]:
        """Everything that was entered into the tournament."""
        event = self.event()
        reasons = {id(aside.entry): aside.reason for aside in event.set_aside}
        return [
            Happening(entry.at, f"{text} ({_('set aside')}: {reasons[id(entry)]})" if id(entry) in reasons else text)
            for entry, text in history.in_words(event.tournament)
        ]

    def undo(self) -> list[Notice]:
        """Take back the last call that changed the tournament. Raises Illegal if there is none."""
        with amending(self._club):
            return amend(self._club, history.undo_last) + follow_counting_version(self._club)

    def redo(self) -> list[Notice]:
        """Take back the last undo. Raises Illegal if there is none, or something has been entered since."""
        with amending(self._club):
            return amend(self._club, history.redo_last) + follow_counting_version(self._club)

    def listed(self) -> list[ListedTournament]:
        """Every tournament in the file."""
        events, current, found = Ledger(self._club.db).events, self._club.tournament, []
        counted = {event.tournament.id for event in counting(events.values())}
        for number, event in events.items():
            listed = ListedTournament(
                current=number == current,
                number=number,
                name=event.settings.name,
                rules=event.tournament.rules.name,
                players=len(event.players),
                paired=event.last_paired,
                rounds=event.settings.rounds,
                closed=event.closed,
                counts=event.tournament.id in counted,
            )
            found.append(listed)
        return found
