"""A spreadsheet whose header has been found: its rows, and its columns by what they mean."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Literal, TypeVar

from msgspec import Struct

from scorekeeper.errors import Damaged, ScorekeeperError, Unreadable
from scorekeeper.formats.spreadsheets.headings import Heading
from scorekeeper.language import _
from scorekeeper.names import read_name

Kind = Literal["score sheet", "results", "roster"]
T = TypeVar("T")


class Row(Struct, frozen=True):
    """A row that is not empty. Where cells were split `by_commas`, a comma in a name may have made one too many."""

    line: int
    cells: Sequence[str]
    by_commas: bool = False
    without_value: Sequence[int] = ()
    """The columns whose formulas have no stored value. Their cells are empty."""
    truths: Sequence[tuple[int, bool]] = ()
    """The columns in which Excel has made a truth value of a word, each with that value."""

    def written(self, column: int | None) -> str:
        """What a cell shows, which is nothing if there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def text(self, column: int | None) -> str:
        """What a cell shows. Raises Unreadable for a formula with no stored value."""
        if column is not None and column in self.without_value:
            from openpyxl.utils import get_column_letter

            message = _("The formula in cell {cell} has no stored value. Open the workbook, check it and save it.")
            raise Unreadable(message.format(cell=f"{get_column_letter(column + 1)}{self.line}")).on_line(self.line)
        return self.written(column)

    def name(self, *columns: int | None) -> str:
        """The name that these cells spell together. Raises ScorekeeperError if it cannot be a player's."""
        return read_name(" ".join(map(self.text, columns)))

    def number(self, column: int | None) -> int | None:
        """The cell as `read_number` takes it."""
        return read_number(self.text(column))


def read_number(cell: str) -> int | None:
    """A whole number, as spreadsheets and people write one. None for an empty cell or a dash. Raises Unreadable."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").lstrip("'")
    if not text.strip("-–—"):
        return None
    if re.fullmatch(r"[+-]?[0-9][.,]000", text):
        raise Unreadable(_("'{text}' could be two numbers. Write it without the separator.", text=text))
    if re.fullmatch(r"-?[0-9](\.[0-9]{1,15})?[eE]\+?0?[0-4]", text) and (exact := Decimal(text)) == int(exact):
        return int(exact)
    found = re.fullmatch(r"([+-]? ?(?:[0-9]{1,5}|[0-9][.,' ’][0-9]{3}))(?:[.,]0*)?", text)
    if not found:
        raise Unreadable(_("'{text}' is not a whole number.", text=text[:30]))
    return int(re.sub("[^0-9-]", "", found[1]))


class Spreadsheet(Struct, frozen=True):
    """The rows `above` a header and the `rows` below it. `headings` has the columns that mean something."""

    kind: Kind
    header: Row
    headings: dict[int, Heading]
    above: Sequence[Row]
    rows: Sequence[Row] = ()
    worksheets: Sequence[str] = ()
    """The titles of all worksheets, if it is from a workbook."""

    def columns(self, meaning: str) -> list[int]:
        """The columns with this meaning, by the seats that their headings name, or else from left to right."""
        found = [column for column, heading in self.headings.items() if heading.meaning == meaning]
        plain = [column for column in found if not self.headings[column].owner]
        return sorted(plain or found, key=lambda column: self.headings[column].seat or 0)

    def column(self, meaning: str) -> int | None:
        """The first of `columns`, or None."""
        return next(iter(self.columns(meaning)), None)

    @property
    def word_columns(self) -> list[int]:
        """The columns of the words played. Score sheets often have the player's name for the heading "Word"."""
        if self.kind != "score sheet" or self.columns("word"):
            return self.columns("word")
        figures = self.columns("score") or self.columns("total")
        beside = [column - 1 for column in figures if column and column - 1 not in self.headings]
        return beside if len(beside) == len(figures) > (1 if self.columns("name") else 0) else []

    @property
    def ignored(self) -> list[str]:
        """The headings that mean nothing here."""
        return [text for column, text in enumerate(self.header.cells) if text and column not in self.headings]

    @property
    def _may_have_further_columns(self) -> bool:
        """Results may, if a comma in a name would push text into a column of scores, where it is noticed."""
        names = self.columns("name") + self.columns("opponent")
        scores = self.columns("score") + self.columns("against")
        return self.kind == "results" and max(names) < max(scores)

    def each(self, read: Callable[[Row], T | None]) -> list[T]:
        """What `read` makes of each row, unless that is None. Raises Damaged, with every row's fault."""
        found, faults, may_be_wider = [], [], self._may_have_further_columns
        for row in self.rows:
            try:
                if row.by_commas and not may_be_wider and any(row.cells[len(self.header.cells) :]):
                    raise Unreadable(_("The row has more cells than the header. A name with a comma needs quotes."))
                if (reading := read(row)) is not None:
                    found.append(reading)
            except ScorekeeperError as error:
                faults.append(error.on_line(row.line))
        if faults:
            raise Damaged(faults)
        return found
