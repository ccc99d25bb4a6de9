"""A log's events, the lines that start with `>`, as entries."""

import re
from collections import Counter

from msgspec.structs import replace

from scorekeeper.errors import Unreadable
from scorekeeper.game.entries import Adjust, Exchange, Pass, Play, TilePoints, Tiles, TurnEntry, Withdrawn
from scorekeeper.game.placement import Squares, lay
from scorekeeper.language import _
from scorekeeper.rules.alphabet import ForeignLetter, on_rack
from scorekeeper.rules.board import DOWN
from scorekeeper.rules.ruleset import RuleSet

# An optional part is written (?: ... | ), which matches much faster than (?: ... )?
EVENT = re.compile(
    r"""> \s* (?P<nick> [^:]* ) : \s*
    (?: (?P<rack> [^\s(\d+-][^\s\d]* ) \s+ | )
    (?: (?P<square> [0-9]{1,2}[^\W\d_] | [^\W\d_][0-9]{1,2} ) \s+ (?P<word> [^\s\d+-][^\s+]* )
      | (?P<other> --? | -[^\s+]+ | \([^)]*\) ) )
    (?: \s+ \+? (?P<score> -?[0-9]{1,5} ) (?: \s+ \+? (?P<total> -?[0-9]{1,5} ) | ) | )
    (?: \s*$ | \s*\#.* | \s+[^\W\d].* )  # cross-words or a remark
    """,
    re.VERBOSE,
)
_NO_RACK = frozenset(("UNKNOWN", "Unknown", "unknown"))

_ON_THE_BOARD = re.compile(r"\(([^)]*)\)")


class EventReader:
    """Reads one log's events in order. It follows the board, because a word does not say which of its tiles are new."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules.with_latin_squares(lettered_rows=False)
        """The rules, with the log's own names for the squares."""
        self._alphabet = rules.alphabet
        self._values = rules.values
        self._board: Squares = {}
        self._last_laid: Squares = {}

    def read(self, event: re.Match[str], player: int, line: int) -> TurnEntry:
        """The entry for a match of EVENT. Raises Unreadable, or Illegal for a word that cannot lie on the board."""
        _nick, rack_text, square, word, other, score_text, total_text = event.groups()
        rack = self._rack(rack_text) if rack_text else None
        score = int(score_text) if score_text else None
        total = int(total_text) if total_text else None
        if square:
            layout = self.rules.board
            start, step = layout.read(square)
            if "(" in word:
                word = _ON_THE_BOARD.sub(lambda letters: letters[1].upper(), word)
            tiles = lay(layout, self._board, start, step, self._alphabet.word(word, small_is_blank=True))
            if not tiles:
                raise Unreadable(_("{word} at {square} lays no new tile.", word=word, square=square))
            self._board |= tiles
            self._last_laid = tiles
            return Play(tiles, step == DOWN, player=player, announced=score, total=total, rack=rack, line=line)

        entry: TurnEntry
        if other == "--":
            entry = self._withdrawal(score)
        elif other.startswith("-"):
            if score and total is None:
                # A pass or an exchange scores nothing, so its only number is the total.
                score, total = None, score
            entry = replace(self._pass_or_exchange(other[1:]), announced=score)
        else:
            entry = self._in_brackets(other[1:-1].strip(), rack, score)
        return replace(entry, player=player, total=total, rack=rack, line=line)

    def _withdrawal(self, score: int | None) -> Withdrawn:
        for square in self._last_laid:
            del self._board[square]
        self._last_laid = {}
        return Withdrawn(announced=_as_loss(score))

    def _pass_or_exchange(self, put_back: str) -> Pass | Exchange:
        if put_back in ("", "0"):
            return Pass()
        if put_back.isdecimal():
            return Exchange(int(put_back[:2]))
        tiles = self._rack(put_back)
        return Exchange(len(tiles or ()), tiles)

    def _in_brackets(self, text: str, rack: Tiles | None, score: int | None) -> Adjust | TilePoints:
        """Read an event in brackets: points for a challenge, for time, or for leftover tiles."""
        if text in _NO_RACK:
            return self._unnamed_leftovers(score)
        if text.lower() not in ("challenge", "time") or _are_tiles_spelling_time(text, rack, score):
            return self._leftovers(self._alphabet.rack(text), rack, score)
        if score is None:
            raise Unreadable(_("The points are missing."))
        if text.lower() == "time":
            return Adjust(-abs(score), cause="overtime", announced=-abs(score))
        return Adjust(score, cause="challenge", announced=score)

    def _unnamed_leftovers(self, score: int | None) -> Adjust | TilePoints:
        """Read leftovers marked UNKNOWN. If one rack is off the board it is those tiles, or else just the points."""
        rest = Counter(self.rules.counts) - Counter(map(on_rack, self._board.values()))
        is_one_rack = self.rules.counts_known and 0 < rest.total() <= self.rules.rack
        if is_one_rack and (score is None or score >= 0):
            return TilePoints(tuple(rest.elements()), 2, announced=score)
        if score is None:
            raise Unreadable(_("The points are missing."))
        return Adjust(score, announced=score)

    def _leftovers(self, tiles: Tiles, rack: Tiles | None, score: int | None) -> TilePoints:
        """Read leftover tiles. A player's own tiles are a loss, and the opponent's tiles are a gain."""
        signed_as_loss = score is not None and score < 0
        same_as_rack = rack and sorted(rack) == sorted(tiles)
        # Some programs repeat the opponent's tiles as the finisher's rack. The score gives them away.
        face_value = sum(self._values.get(tile, 0) for tile in tiles)
        scored_as_own = not score or score == face_value
        if signed_as_loss or (same_as_rack and scored_as_own):
            return TilePoints(tiles, -1, announced=_as_loss(score))
        return TilePoints(tiles, 2, announced=score)

    def _rack(self, text: str) -> Tiles | None:
        if text in _NO_RACK:
            return None
        try:
            return self._alphabet.rack(text)
        except ForeignLetter:
            # Marks for tiles that nobody saw must not block, but foreign letters mean the wrong rules.
            return self._alphabet.rack("".join(filter(str.isalpha, text)))


def _as_loss(score: int | None) -> int | None:
    """Make a score negative. Some programs leave the sign off points that can only be a loss."""
    return None if score is None else -abs(score)


def _are_tiles_spelling_time(text: str, rack: Tiles | None, score: int | None) -> bool:
    """Whether `(TIME)` means the leftover tiles T, I, M and E, and not a time penalty."""
    if text != "TIME":
        return False
    gains_points = score is not None and score > 0
    return gains_points or not rack or sorted(rack) == sorted(text)
