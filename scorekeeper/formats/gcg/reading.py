"""Reading a log in any of the dialects that real programs and people write."""

import re
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Remedy, ScorekeeperError, Unreadable
from scorekeeper.formats.files import lines_of
from scorekeeper.game import entries
from scorekeeper.game.entries import Entry, Tiles
from scorekeeper.game.placement import Squares, lay
from scorekeeper.game.record import Game, seat_players
from scorekeeper.language import _
from scorekeeper.names import folded, tidy
from scorekeeper.rules.alphabet import ForeignLetter
from scorekeeper.rules.board import DOWN, Board
from scorekeeper.rules.loading import preset, preset_names
from scorekeeper.rules.ruleset import RuleSet

_EVENT = re.compile(
    r"""> \s* ([^:]*) : \s*
    (?: ([^\s(\d+-][^\s\d]*) \s+ )??                                       # rack
    (?: ([0-9]{1,2}[^\W\d_] | [^\W\d_][0-9]{1,2}) \s+ ([^\s\d+-][^\s+]*)   # square and word
      | (--? | -[^\s+]+ | \([^)]*\)) )                                     # or anything else
    (?: \s+ \+? (-?[0-9]{1,5}) (?: \s+ \+? (-?[0-9]{1,5}) )? )?            # score and total
    (?: \s*$ | \s*\#.* | \s+[^\W\d].* )                                    # cross-words or a remark
    """,
    re.VERBOSE,
)
CLOSING_NOTE = "The game is over."
"""The format cannot say so of a game that ends without leftovers."""

_THROUGH = re.compile(r"\(([^)]*)\)")
_RUNS_ON = ("note", "description")
_BY_LEXICON = {
    "german": "german",
    "rd": "german",
    "deutsch": "german",
    "ods": "french",
    "fra": "french",
    "osps": "polish",
    "nsf": "norwegian",
    "fise": "spanish",
    "disc": "catalan",
}


@cache
def log_squares(size: int, *, lettered_rows: bool = False) -> Board:
    """Logs name squares in Latin letters with numbered rows, whatever is printed on the board."""
    return Board(("." * size,) * size, lettered_rows=lettered_rows)


def declared_rules(text: str) -> RuleSet:
    """The preset that a log's own pragmas point to, or English."""
    said = {
        key.lower(): value.lower()
        for key, value in re.findall(r"(?im)^#(tile-d\S+|board-l\S+|game-type|lexicon) +(\S+)", text)
    }
    if tiles := said.get("tile-distribution", "").replace("_", "-"):
        if tiles not in preset_names():
            raise Unreadable(_("The log is for the tiles '{tiles}'.", tiles=tiles), Remedy("name-rules"))
    else:
        tiles = _BY_LEXICON.get(re.split("[^a-z]", said.get("lexicon", ""))[0], "english")
    large = "super" in said.get("board-layout", "") + said.get("game-type", "")
    return preset("english-super" if tiles == "english" and large else tiles)


def read_gcg(text: str, rules: RuleSet) -> Game:
    reader = _Reader(rules)
    for number, line in enumerate(lines_of(text), 1):
        try:
            reader.read(line.strip(), number)
        except ForeignLetter as error:
            raise Unreadable(error.message, Remedy("name-rules")).on_line(number) from error
        except ScorekeeperError as error:
            raise Unreadable(error.message).on_line(number) from error
    return reader.game()


class _Reader:
    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.alphabet = rules, rules.alphabet
        self.squares = log_squares(rules.board.size)
        self.board: Squares = {}
        self.last_laid: Squares = {}
        self.names: dict[int, str] = {}
        self.seats: dict[str, int] = {}
        self.log: list[Entry] = []
        self.pragmas: list[tuple[str, str]] = []
        self.running_on = ""

    def read(self, line: str, number: int) -> None:
        if not line:
            return
        if line[0] == ">":
            event = _EVENT.fullmatch(line)
            if event:
                self.running_on = ""
                self.log.append(self._event(number, *event.groups()))
                return
            if not self.running_on or line[1:].partition(":")[0] in self.seats:
                raise Unreadable(_("This turn cannot be read. A play looks like: >ann: AEINRST 8D RETAINS +66 66"))
        if line[0] == "#":
            key, _space, value = line[1:].replace("\t", " ").partition(" ")
            self._pragma(key.lower(), value.strip())
        elif line.partition(":")[0] in self.seats and _EVENT.fullmatch(">" + line) and "+" in line:
            raise Unreadable(_("This looks like a turn, but does not start with >."))
        elif self.running_on == "note" and isinstance(note := self.log[-1], entries.Note):
            self.log[-1] = entries.Note(f"{note.text}\n{line}")
        elif self.running_on:
            self.pragmas[-1] = (self.running_on, f"{self.pragmas[-1][1]}\n{line}")
        else:
            self._pragma("note", line)

    def _pragma(self, key: str, value: str) -> None:
        self.running_on = key if key in _RUNS_ON else ""
        if key == "note":
            self.log.append(entries.Note(value))
        elif key in ("player1", "player2", "player3", "player4") and value:
            nick, _space, name = tidy(value).partition(" ")
            self.seats[nick] = seat = int(key[-1]) - 1
            self.names[seat] = name or nick
        elif key == "orientation":
            self.squares = log_squares(self.rules.board.size, lettered_rows=value.lower() == "lettered-rows")
        elif key != "character-encoding":
            self.pragmas.append((key, value))

    def _seat(self, nick: str) -> int:
        known = {folded(name): seat for seat, name in self.names.items()}
        known |= {folded(other): seat for other, seat in self.seats.items()}
        if (seat := known.get(folded(nick.strip()))) is None:
            free = [seat for seat in (0, 1) if seat not in self.names]
            if not free:
                raise Unreadable(_("{name} is not named in a #player line.", name=nick))
            seat = free[0]
            self.names[seat] = nick.strip().replace("_", " ")
        self.seats[nick] = seat
        return seat

    def _event(
        self,
        line: int,
        nick: str,
        held: str | None,
        square: str | None,
        word: str,
        other: str,
        points: str | None,
        sum_: str | None,
    ) -> entries.TurnEntry:
        player = self.seats[nick] if nick in self.seats else self._seat(nick)
        rack = self._rack(held) if held else None
        score, total = None if points is None else int(points), None if sum_ is None else int(sum_)
        if square:
            start, step = self.squares.read(square)
            if "(" in word:
                word = _THROUGH.sub(lambda through: through[1].upper(), word)
            tiles = self.last_laid = lay(
                self.squares, self.board, start, step, self.alphabet.word(word, small_is_blank=True)
            )
            if not tiles:
                raise Unreadable(_("{word} at {square} lays no new tile.", word=word, square=square))
            self.board.update(tiles)
            return entries.Play(tiles, step == DOWN, player=player, announced=score, total=total, rack=rack, line=line)
        entry, score = self._other_event(other, rack, score)
        if score and total is None and isinstance(entry, entries.Pass | entries.Exchange):
            # These score nothing, so their only number is the total.
            score, total = None, score
        return replace(entry, player=player, announced=score, total=total, rack=rack, line=line)

    def _other_event(self, text: str, rack: Tiles | None, score: int | None) -> tuple[entries.TurnEntry, int | None]:
        """Some programs leave the sign off points that can only be a loss."""
        loss = None if score is None else -abs(score)
        if text == "--":
            for square in self.last_laid:
                del self.board[square]
            self.last_laid = {}
            return entries.Withdrawn(), loss
        if text in ("-", "-0"):
            return entries.Pass(), score
        if text[0] == "-":
            tiles = None if text[1:].isdecimal() else self._rack(text[1:])
            return entries.Exchange(
                len(tiles) if tiles else int(text[1:3]) if text[1:].isdecimal() else 0, tiles
            ), score
        inside = text[1:-1].strip()
        # T, I, M and E can also be leftover tiles.
        may_be_tiles = inside == "TIME" and ((score or 0) > 0 or sorted(rack or inside) == sorted(inside))
        if inside.lower() in ("challenge", "time") and not may_be_tiles:
            if score is None or loss is None:
                raise Unreadable(_("The points are missing."))
            if inside.lower() == "time":
                return entries.Adjust(loss, cause="overtime"), loss
            return entries.Adjust(score, cause="challenge"), score
        tiles = self.alphabet.rack(inside)
        if (score or 0) < 0 or (rack and sorted(rack) == sorted(tiles) and not self._went_out(score, tiles)):
            return entries.TilePoints(tiles, -1), loss
        return entries.TilePoints(tiles, 2), score

    def _went_out(self, score: int | None, tiles: Sequence[str]) -> bool:
        """Some programs repeat the opponent's tiles as the finisher's rack."""
        return bool(score) and score != sum(self.rules.values.get(tile, 0) for tile in tiles)

    def _rack(self, text: str) -> Tiles | None:
        if text == "UNKNOWN":
            return None
        try:
            return self.alphabet.rack(text)
        except ForeignLetter:
            # Marks for tiles that nobody saw must not block, but foreign letters mean the wrong rules.
            return self.alphabet.rack("".join(filter(str.isalpha, text)))

    def game(self) -> Game:
        if len(self.names) < 2 or sorted(self.names) != list(range(len(self.names))):
            raise Unreadable(_("This is no game log: it does not name two players."))
        if len(self.log) >= limits.ENTRIES:
            raise Unreadable(_("A game holds at most {most} entries.", most=limits.ENTRIES))
        names = [self.names[seat] for seat in range(len(self.names))]
        if len(set(map(folded, names))) < len(names):
            names = [f"{name} ({seat})" for seat, name in enumerate(names, 1)]
        endings = [index for index, entry in enumerate(self.log) if type(entry) is entries.TilePoints]
        if any(getattr(self.log[index], "times", 0) < 0 for index in endings):
            # The log deducts the tiles as well, so going out counts them once.
            for index in endings:
                if isinstance(entry := self.log[index], entries.TilePoints) and entry.times > 0:
                    self.log[index] = replace(entry, times=1)
        whole = self.log[-1:] == [entries.Note(CLOSING_NOTE)]
        self.log[len(self.log) - whole :] = [entries.AsWritten(whole)]
        return Game(self.rules, seat_players(names), tuple(self.log), pragmas=tuple(self.pragmas))
