"""A spreadsheet whose header has been found: its rows, and its columns by what they mean."""

import re
import unicodedata
from collections.abc import Callable, Container, Sequence
from decimal import Decimal
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Damaged, ScorekeeperError, Unreadable
from scorekeeper.formats.spreadsheets.headings import Heading
from scorekeeper.language import _
from scorekeeper.names import read_name

Kind = Literal["score sheet", "results", "roster", "prize list"]
T = TypeVar("T")


class Row(Struct, frozen=True):
    """A row that is not empty. In a row that was split `by_commas`, a comma in a name may have made an extra cell."""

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
            message = _("The formula in cell {cell} has no stored value. Open the workbook, check it and save it.")
            raise Unreadable(message.format(cell=f"{column_letter(column)}{int(self.line)}")).on_line(self.line)
        return self.written(column)

    def name(self, *columns: int | None) -> str:
        """The name that these cells spell together. Raises ScorekeeperError if it cannot be a player's."""
        return read_name(" ".join(map(self.text, columns)))

    def number(self, column: int | None) -> int | None:
        """Read a cell as a whole number, or None if it is empty. Raises Unreadable for anything else."""
        return read_number(self.text(column))

    def within(self, columns: Container[int]) -> "Row":
        """Give the row with every cell outside these columns empty."""
        return replace(
            self,
            cells=[text if column in columns else "" for column, text in enumerate(self.cells)],
            without_value=[column for column in self.without_value if column in columns],
            truths=[(column, truth) for column, truth in self.truths if column in columns],
        )

    @property
    def lone_text(self) -> str:
        """The text of the row's only filled cell, or "" if it has several."""
        filled = list(filter(None, self.cells))
        return filled[0] if len(filled) == 1 else ""


def column_letter(column: int) -> str:
    """Give a column's name in a spreadsheet program. Column 0 is A, and column 26 is AA."""
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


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
    """The titles of all worksheets, if the table is from a workbook."""
    worksheet: str = ""
    """The title of the table's own worksheet."""
    span: range | None = None
    """The table's own columns, if other tables stand beside it."""

    def within(self, span: range) -> "Spreadsheet":
        """Give the table with its header and the rows above it cut down to these columns."""
        return replace(self, header=self.header.within(span), above=[row.within(span) for row in self.above], span=span)

    @property
    def has_one_column(self) -> bool:
        """Whether the header has only one filled cell."""
        return bool(self.header.lone_text)

    def columns(self, meaning: str) -> list[int]:
        """The columns with this meaning, by the seats that their headings name, or else from left to right."""
        found = [column for column, heading in self.headings.items() if heading.meaning == meaning]
        plain = [column for column in found if not self.headings[column].owner]
        return sorted(plain or found, key=lambda column: self.headings[column].seat or 0)

    def column(self, meaning: str) -> int | None:
        """The first column with this meaning, or None if there is none."""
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
        """Whether rows may be wider than the header. They may if a stray comma would put text into a score column."""
        names = self.columns("name") + self.columns("opponent")
        scores = self.columns("score") + self.columns("against")
        return self.kind == "results" and max(names) < max(scores)

    def each(self, read: Callable[[Row], T | None]) -> list[T]:
        """Call `read` on each row, and collect what is not None. Raises Damaged, with every row's fault."""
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


def read_each(tables: Sequence[Spreadsheet], read: Callable[[Spreadsheet], list[T]]) -> list[T]:
    """Join what `read` makes of each table. Raises Damaged, with the faults of all the tables."""
    found: list[T] = []
    faults: list[ScorekeeperError] = []
    for table in tables:
        try:
            found += read(table)
        except Damaged as error:
            faults += error.faults
    if faults:
        raise Damaged(faults)
    return found
