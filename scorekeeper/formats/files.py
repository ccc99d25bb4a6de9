"""Reading a user's file as text, and replacing one only when the new one is whole."""

import errno
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError, Unreadable, on_line
from scorekeeper.language import _


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > most:
            raise Unreadable(_("The file is larger than the limit of {most} KB.", most=most // 1024))
        if not path.is_file():
            raise Unreadable(_("This is not a file."))
        return path.read_bytes()
    except FileNotFoundError:
        raise Unreadable(_("There is no such file. Check its name and folder.")) from None
    except (OSError, ValueError) as error:
        raise Unreadable(_("The file cannot be read ({reason}).", reason=getattr(error, "strerror", error))) from error


def read_text(path: Path, code_page: str, most: int = limits.FILE_BYTES) -> str:
    import chardet

    data = read_bytes(path, most)
    encodings = ["ascii", "utf-8", "utf-8-sig", "utf-16", code_page]
    found = chardet.detect(data, include_encodings=encodings, no_match_encoding=code_page, max_bytes=len(data) + 1)
    try:
        return unicodedata.normalize("NFC", io.TextIOWrapper(io.BytesIO(data), found["encoding"] or "utf-8").read())
    except UnicodeError:
        raise Unreadable(_("This is not readable text. Save it again as UTF-8.")) from None


def lines_of(text: str) -> list[str]:
    """The lines as an editor counts them."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(text) > limits.LINE_LENGTH:
        for number, line in enumerate(lines, 1):
            if len(line) > limits.LINE_LENGTH:
                raise Unreadable(on_line(number, too_long()))
    return lines


def too_long() -> str:
    return _("The line is longer than {most} characters.", most=limits.LINE_LENGTH)


def whole_number(text: str) -> int | None:
    """The number in text such as `24`, `+24` or `-10`."""
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,5}", text := text.replace("−", "-")) else None


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A scratch file beside the target, which takes its place once it is complete."""
    target = target.resolve()
    scratch = target.with_name(f".{os.getpid()}-{target.name[-60:]}")
    try:
        scratch.touch()
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise ScorekeeperError(_cannot_write(target, error)) from error


def _cannot_write(target: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("The folder {folder} does not exist. Create it, or choose another.", folder=target.parent)
    if isinstance(error, PermissionError):
        return _("{file} cannot be written. If it is open in Excel, close it and try again.", file=target)
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return _("The disk is full, so {file} was not written. Free some space and try again.", file=target)
    return _("{file} cannot be written ({reason}).", file=target, reason=error.strerror)
