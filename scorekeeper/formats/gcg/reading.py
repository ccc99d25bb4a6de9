"""Reading a log in any of the dialects that real programs and people write."""

import re

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Remedy, ScorekeeperError, Unreadable
from scorekeeper.formats.files import lines_of
from scorekeeper.formats.gcg.events import EVENT, EventReader
from scorekeeper.formats.gcg.notes import BEFORE_PLAY, CLOSING_NOTE, MORE_PRAGMAS, from_one_line
from scorekeeper.formats.gcg.placeholders import without_placeholders
from scorekeeper.game.entries import AsWritten, Entry, Note, TilePoints
from scorekeeper.game.record import Game, seat_players
from scorekeeper.language import _
from scorekeeper.names import folded, tidy
from scorekeeper.rules.alphabet import ForeignLetter
from scorekeeper.rules.loading import preset, preset_names
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.words.well_known import tiles_of_log

_RULES_PRAGMA = re.compile(r"\n#(tile-d\S+|board-l\S+|game-type|lexicon)[ \t]+(\S+)", re.IGNORECASE)
_LATIN_1 = re.compile(r"\s*#character-encoding[ \t]+(iso-?8859-1|latin-?1|windows-1252)\b", re.IGNORECASE)
_PLAYER_PRAGMAS = {"player1": 0, "player2": 1, "player3": 2, "player4": 3}
_RUNS_ON = ("note", "description")
"""The pragmas whose text may go on over the next lines."""


def declared_code_page(text: str) -> str:
    """Give the Western code page if the log's first line names it, and otherwise nothing."""
    return "cp1252" if _LATIN_1.match(text) else ""


def declared_rules(text: str) -> RuleSet:
    """The preset that a log's own pragmas point to, or English. Raises Unreadable if there is none for its tiles."""
    said = {key.lower(): value.lower() for key, value in _RULES_PRAGMA.findall("\n" + text)}
    name = "english"
    if "tile-distribution" in said:
        name = said["tile-distribution"].replace("_", "-")
    elif "lexicon" in said:
        name = tiles_of_log(said["lexicon"]) or name
    large_board = "super" in said.get("board-layout", "") or "super" in said.get("game-type", "")
    if large_board and "super" not in name:
        name += "-super"
    if name not in preset_names():
        raise Unreadable(_("The log is for the tiles '{tiles}'.", tiles=name), Remedy("name-rules"))
    return preset(name)


def read_gcg(text: str, rules: RuleSet) -> Game:
    """The game in a log, with its scores and totals as they are written. Only a replay checks them.

    Its rules name the squares as the log does, so every finding and every view of the game does too.
    Raises Unreadable, with the line at fault.
    """
    reader = _Reader(rules)
    for number, line in enumerate(lines_of(text), 1):
        try:
            reader.read(line.strip(), number)
        except ForeignLetter as error:
            raise Unreadable(error.message, Remedy("name-rules")).on_line(number) from error
        except ScorekeeperError as error:
            raise Unreadable(error.message).on_line(number) from error
        if len(reader.log) >= limits.ENTRIES:
            raise Unreadable(_("A game holds at most {most} entries.", most=limits.ENTRIES))
    return reader.game()


class _Reader:
    def __init__(self, rules: RuleSet) -> None:
        self.events = EventReader(rules)
        self.names: dict[int, str] = {}
        self.seats: dict[str, int] = {}
        """The seat of each nickname."""
        self.log: list[Entry] = []
        self.pragmas: list[tuple[str, str]] = []
        self.running_on = ""
        """The pragma that a line of plain text would continue."""

    def read(self, line: str, number: int) -> None:
        if event := EVENT.fullmatch(line):
            nick = event[1]
            player = self.seats[nick] if nick in self.seats else self._seat(nick)
            self.log.append(self.events.read(event, player, number))
            self.running_on = ""
        elif line.startswith("#"):
            key, _space, value = line[1:].replace("\t", " ").partition(" ")
            self._pragma(key.lower(), value.strip())
        elif line:
            self._refuse_broken_turn(line)
            self._plain_text(line)

    def _refuse_broken_turn(self, line: str) -> None:
        """Raise Unreadable for a line that is a damaged turn. Reading it as a note would lose a move."""
        names_a_player = line.removeprefix(">").partition(":")[0] in self.seats
        if line.startswith(">"):
            if names_a_player or not self.running_on:
                raise Unreadable(_("This turn cannot be read. A play looks like: >ann: AEINRST 8D RETAINS +66 66"))
            return
        reads_as_a_scored_turn = "+" in line and EVENT.fullmatch(">" + line)
        if names_a_player and reads_as_a_scored_turn:
            raise Unreadable(_("This looks like a turn, but does not start with >."))

    def _plain_text(self, line: str) -> None:
        if self.running_on == "note" and isinstance(note := self.log[-1], Note):
            self.log[-1] = Note(f"{note.text}\n{line}")
        elif self.running_on:
            key, value = self.pragmas[-1]
            self.pragmas[-1] = (key, f"{value}\n{line}")
        else:
            self._pragma("note", line)

    def _pragma(self, key: str, value: str) -> None:
        self.running_on = key if key in _RUNS_ON else ""
        if key == "note":
            for text in from_one_line(value):
                if text == MORE_PRAGMAS:
                    self.running_on = ""
                elif self.log and (turn := without_placeholders(self.log[-1], text, self.events.rules.alphabet)):
                    self.log[-1], self.running_on = turn, ""
                else:
                    self.log.append(Note(text))
        elif key == "description":
            self._description(value)
        elif key in _PLAYER_PRAGMAS and value:
            nick, _space, name = tidy(value).partition(" ")
            self.seats[nick] = seat = _PLAYER_PRAGMAS[key]
            self.names[seat] = name or nick
        elif key == "orientation":
            self.events.rules = self.events.rules.with_latin_squares(lettered_rows=value.lower() == "lettered-rows")
        elif key != "character-encoding":
            self.pragmas.append((key, value))

    def _description(self, value: str) -> None:
        for text in from_one_line(value):
            if text.startswith(BEFORE_PLAY):
                self.log.append(Note(text.removeprefix(BEFORE_PLAY)))
                self.running_on = "note"
            else:
                self.pragmas.append(("description", text))
                self.running_on = "description"

    def _seat(self, nick: str) -> int:
        """The seat for a nickname that no #player line has in that spelling. A new name takes a free one."""
        known = {folded(name): seat for seat, name in self.names.items()}
        known |= {folded(other): seat for other, seat in self.seats.items()}
        seat = known.get(folded(nick.strip()))
        if seat is None:
            free = [seat for seat in (0, 1) if seat not in self.names]
            if not free:
                raise Unreadable(_("{name} is not named in a #player line.", name=nick))
            seat = free[0]
            self.names[seat] = nick.strip().replace("_", " ")
        self.seats[nick] = seat
        return seat

    def game(self) -> Game:
        names = self._player_names()
        log = self.log
        _settle_going_out(log)
        said_to_be_over = bool(log) and log[-1] == Note(CLOSING_NOTE)
        if said_to_be_over:
            log.pop()
        log.append(AsWritten(whole=said_to_be_over))
        return Game(self.events.rules, seat_players(names), tuple(log), pragmas=tuple(self.pragmas))

    def _player_names(self) -> list[str]:
        """Give the players' names in seat order. Namesakes get numbers."""
        seats = sorted(self.names)
        if len(seats) < 2 or seats != list(range(len(seats))):
            raise Unreadable(_("This is no game log: it does not name two players."))
        names = [self.names[seat] for seat in seats]
        if len(set(map(folded, names))) < len(names):
            return [f"{name} ({number})" for number, name in enumerate(names, 1)]
        return names


def _settle_going_out(log: list[Entry]) -> None:
    """Count the tiles for going out once, and not twice, if the log also deducts them from the opponent."""
    lines = {index: entry for index, entry in enumerate(log) if type(entry) is TilePoints}
    if any(entry.times < 0 for entry in lines.values()):
        for index, entry in lines.items():
            if entry.times > 0:
                log[index] = replace(entry, times=1)
