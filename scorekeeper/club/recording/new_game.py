"""Beginning a game: its rules, its players and its word list."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from scorekeeper.club.recording.equipment import lexicon_for, with_list
from scorekeeper.club.recording.recording import Recording, players_in
from scorekeeper.club.recording.typed_files import enter_file
from scorekeeper.club.rule_files import Rules, named_rules
from scorekeeper.errors import Illegal, Remedy, Unreadable, on_line
from scorekeeper.formats.files import lines_of, read_text
from scorekeeper.formats.typed.entries import split_line
from scorekeeper.game.record import Game, seat_players
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.database import Database, NoDatabase
from scorekeeper.store.tile_values import with_remembered_values


def new_game(rules: Rules, *players: str, lexicon: str | None = None) -> Recording:
    """Return a game in memory, between players in turn order. `rules` is a preset's name or the path of a rule file.

    Raises Unreadable for unknown rules, and Illegal unless there are two to four different players.
    """
    db = NoDatabase()
    return Recording(db, unplayed_game(db, named_rules(rules), players, lexicon))


def unplayed_game(db: Database, rules: RuleSet, players: Sequence[str], lexicon: str | None) -> Game:
    """Return a game without entries. Its word list is the one that is named, or else the usual one for its rules."""
    return with_list(Game(rules, seat_players(players)), lexicon_for(db, rules, lexicon))


def read_typed_game(db: Database, path: Path, rules: RuleSet | None, lexicon: str | None) -> Recording:
    """Return the game in a file of typed entries, in memory.

    Raises for the first line that is refused, and names it.
    """
    # The rules that the file names tell its language, and so its code page.
    named = rules or Opening(folder=path.parent).completed(enumerate(lines_of(read_text(path)), 1))[0]
    lines = enumerate(lines_of(read_text(path, named)), 1)
    rules, players = Opening(rules, folder=path.parent).completed(lines)
    recording = Recording(db, unplayed_game(db, with_remembered_values(db, rules), players, lexicon))
    enter_file(recording, list(lines))
    return recording


class Opening(Struct):
    """What is known of a game's rules and players before its first turn. A rule file is looked for in `folder`."""

    rules: RuleSet | None = None
    players: Sequence[str] = ()
    folder: Path = Path()

    def completed(self, lines: Iterator[tuple[int, str]]) -> tuple[RuleSet, Sequence[str]]:
        """Take what is missing from the first of these numbered lines. Raises Unreadable if they do not give it."""
        while self.rules is None or not self.players:
            if (numbered := next(lines, None)) is None:
                raise self._incomplete()
            number, line = numbered
            with on_line(number):
                self._read(line)
        return self.rules, self.players

    def _read(self, line: str) -> None:
        keyword, rest = split_line(line)
        if keyword == "rules" and rest:
            rules = named_rules(rest, self.folder)
            if self.rules and self.rules.name != rules.name:
                message = _("This line names the rules {named}, but {given} were given.")
                raise Illegal(message.format(named=rules.name, given=self.rules.name))
            self.rules = rules
        elif keyword == "players":
            self.players = players_in(rest)
        elif keyword or rest:
            raise self._incomplete()

    def _incomplete(self) -> Unreadable:
        if self.rules is None:
            return Unreadable(_("The rules are missing."), Remedy("add-rules-line"))
        return Unreadable(_("The players are missing."), Remedy("add-players-line"))
