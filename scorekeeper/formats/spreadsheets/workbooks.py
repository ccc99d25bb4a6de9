"""The cells of an xlsx workbook, with what a formula or a truth value stands for."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from typing import Any

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError, Unreadable
from scorekeeper.language import _

NO_VALUE = object()
"""Stands for a formula that was never worked out, or that ended in an error."""

Lines = Iterator[tuple[int, list[object]]]
"""The values in each row, with its number."""


@contextmanager
def open_workbook(data: bytes) -> Iterator[dict[str, Callable[[], Lines]]]:
    """By title, a call that reads each worksheet from the top. Raises Unreadable, also while they are read."""
    import zipfile

    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > limits.UNPACKED_WORKBOOK_BYTES:
            most = limits.UNPACKED_WORKBOOK_BYTES // limits.MEGABYTE
            raise Unreadable(_("The workbook unpacks to more than {most} MB.", most=most))
        with warnings.catch_warnings(action="ignore"), ExitStack() as opened:

            @cache
            def book(*, data_only: bool) -> Any:
                loaded = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
                return opened.enter_context(closing(loaded))

            titles = [worksheet.title for worksheet in book(data_only=False).worksheets]
            yield {title: partial(_lines, book, title) for title in titles}
    except ScorekeeperError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Unreadable(_("This is no readable workbook. Open it, and save it again as xlsx.")) from error


def _lines(book: Callable[..., Any], title: str) -> Lines:
    """openpyxl gives either formulas or their values, so the values are read alongside once a formula turns up."""

    def rows(*, data_only: bool) -> Iterator[tuple[int, Any]]:
        worksheet = book(data_only=data_only)[title]
        # Some programs write a wrong size, which would cut rows off.
        worksheet.reset_dimensions()
        yield from enumerate(worksheet.iter_rows(), 1)

    worked_out = rows(data_only=True)
    for line, cells in rows(data_only=False):
        stored = cells
        if any(cell.data_type == "f" for cell in cells):
            stored = next(values for number, values in worked_out if number == line)
        yield line, [_value(cell, value) for cell, value in zip(cells, stored)]


def _value(cell: Any, stored: Any) -> object:
    # A formula that gives empty text has no value either, but it has the type of text.
    never_worked_out = cell.data_type == "f" and stored.value is None and stored.data_type != "str"
    return NO_VALUE if never_worked_out or stored.data_type == "e" else stored.value
