"""Reading a user's file as text, and replacing one only when the new one is whole."""

import errno
import os
import re
import shutil
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError, Unreadable
from scorekeeper.formats.temp_files import scratch_beside
from scorekeeper.language import _


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """The whole file. Raises Unreadable if it is missing, or has more than `most` bytes."""
    try:
        status = path.stat()
        if status.st_size > most:
            raise Unreadable(_("The file is larger than the limit of {most} KB.", most=most // 1024))
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(_("This is not a file."))
        with path.open("rb", buffering=0) as file:
            return file.read()
    except FileNotFoundError:
        raise Unreadable(_("There is no such file. Check its name and folder.")) from None
    except (OSError, ValueError) as error:
        raise Unreadable(_("The file cannot be read ({reason}).", reason=getattr(error, "strerror", error))) from error


def read_text(path: Path, code_page: str = "cp1252", most: int = limits.FILE_BYTES) -> str:
    """A file in Unicode, or in the Cyrillic or the Western code page of Windows. Raises Unreadable.

    `code_page` is the rule set's, and takes the Western one's place if it is another, as under Polish rules.
    """
    from charset_normalizer import from_bytes

    encodings = ["ascii", "utf_8", "utf_16", "cp1251", "cp1252" if code_page == "cp1251" else code_page]
    readings = from_bytes(read_bytes(path, most), threshold=1.0, cp_isolation=encodings)
    # Valid UTF-8 is never an accident, however odd its text may look.
    text = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if text is None:
        raise Unreadable(_("This is not readable text. Save it again as UTF-8."))
    return unicodedata.normalize("NFC", str(text).replace("\r\n", "\n").replace("\r", "\n"))


def lines_of(text: str) -> list[str]:
    """The lines as an editor counts them. Raises Unreadable if one is too long."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(text) > limits.LINE_LENGTH:
        for number, line in enumerate(lines, 1):
            if len(line) > limits.LINE_LENGTH:
                raise too_long().on_line(number)
    return lines


def too_long() -> Unreadable:
    """The error for a line past the limit."""
    return Unreadable(_("The line is longer than {most} characters.", most=limits.LINE_LENGTH))


def whole_number(text: str) -> int | None:
    """The number in text such as `24`, `+24` or `-10`."""
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,5}", text := text.replace("−", "-")) else None


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A scratch file beside the target, which replaces it once it is complete. Raises ScorekeeperError."""
    target = target.resolve()
    try:
        with scratch_beside(target) as scratch:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(target)
    except OSError as error:
        raise ScorekeeperError(_cannot_write(target, error)) from error


def keep_copy(path: Path) -> Path:
    """A copy of `a.t` beside it: `a.t.1.bak`, or the next number. An earlier copy that is the same is not repeated.

    Raises ScorekeeperError if it cannot be read or written.
    """
    content, numbers = read_bytes(path), count(1)
    while True:
        copy = path.with_name(f"{path.name}.{next(numbers)}.bak")
        try:
            with copy.open("xb") as file:
                # It may hold passwords, so it is no more open than the original.
                with suppress(OSError):
                    shutil.copymode(path, copy)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            return copy
        except FileExistsError:
            if holds(copy, content):
                return copy
        except OSError as error:
            raise ScorekeeperError(_cannot_write(copy, error)) from error


def holds(path: Path, content: bytes) -> bool:
    """Whether there is a file with just this content. Raises Unreadable if it cannot be read."""
    return path.is_file() and path.stat().st_size == len(content) and read_bytes(path) == content


def _cannot_write(target: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("The folder {folder} does not exist. Create it, or choose another.", folder=target.parent)
    if isinstance(error, PermissionError):
        return _("{file} cannot be written. If it is open in Excel, close it and try again.", file=target)
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return _("The disk is full, so {file} was not written. Free some space and try again.", file=target)
    return _("{file} cannot be written ({reason}).", file=target, reason=error.strerror)
