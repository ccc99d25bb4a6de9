"""One report as CSV that Excel opens rightly with a double click."""

import csv
from decimal import Decimal
from itertools import chain
from pathlib import Path

from scorekeeper.language import current_language
from scorekeeper.names import printable
from scorekeeper.reports.result_reports import Cell, Report


def write_csv(path: Path, report: Report) -> None:
    """Write a report for the Excel of the current language. Raises OSError."""
    # Russian and German Excel write decimals with a comma, and so split cells at semicolons.
    separator, point = (",", ".") if current_language() == "en" else (";", ",")

    def safe(cell: Cell) -> Cell:
        if isinstance(cell, str):
            looks_like_a_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
            return "'" + printable(cell) if looks_like_a_formula else printable(cell)
        return str(cell).replace(".", point) if isinstance(cell, float | Decimal) else cell

    # Without the byte-order mark, Excel reads UTF-8 in the Windows code page.
    with path.open("w", encoding="utf-8-sig", newline="") as out:
        writer = csv.writer(out, delimiter=separator)
        for row in chain([report.headings], report.rows):
            writer.writerow(map(safe, row))
