"""The high words in a table of results: one for each player, or one for the game with the name of its player."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from scorekeeper.errors import Unreadable
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet
from scorekeeper.formats.typed.results import TypedPlay, read_high_word
from scorekeeper.language import _

_WITH_POINTS = re.compile(r"(.+?)[ ,:(]+([0-9]{1,5})\)?")


class HighWordColumns:
    """Reads the high words of a row. `names` are the columns of the players, in the order of their seats."""

    def __init__(self, table: Spreadsheet, names: Sequence[int]) -> None:
        words = table.columns("high word")
        self._columns = list(zip_longest(words, table.columns("high points"), table.columns("high player")))[
            : len(words)
        ]
        self._owners: list[int | None] = []
        """The column of the player to whom each column of words belongs, where the header tells."""
        for index, column in enumerate(words):
            seat = table.headings[column].seat
            if seat is None and len(words) == len(names):
                seat = index
            self._owners.append(names[seat] if seat is not None and seat < len(names) else None)

    def plays(self, row: Row) -> list[TypedPlay]:
        """Return the row's high words. Raises Unreadable for one without its points or its player."""
        plays = []
        for (word_column, points_column, player_column), owner in zip(self._columns, self._owners):
            word, points = row.text(word_column).strip("-–— "), row.number(points_column)
            if not word and not points:
                continue
            if points is None and (found := _WITH_POINTS.fullmatch(word)):
                word, points = found[1], int(found[2])
            *before, word = word.split() or [""]
            name = row.text(player_column) or row.text(owner) or " ".join(before).rstrip(":,")
            if not (word and points and name):
                raise Unreadable(_("A high word needs its player, the word and its points, such as: Anna QUIZ 98"))
            plays.append(read_high_word(name, word, points))
        return plays
