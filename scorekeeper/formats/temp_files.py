"""Scratch files, and clearing away those of a program that was killed.

A scratch file is in use for as long as its lock file is locked. The lock is SQLite's, which is the same on every
system, and which the system lets go of however the program ends.
"""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

_OURS = re.compile(r"(\.scorekeeper-[0-9a-f]{16})(?:\.lock|-.+)", re.S)
_SECONDS_TO_START = 60
_ATTEMPTS = 50


@contextmanager
def scratch_beside(target: Path) -> Iterator[Path]:
    """An empty file of a new name in the target's folder, which is gone afterwards. Raises OSError."""
    ending = target.name[-60:]
    _clear_abandoned(target.parent, ending)
    stem = f".scorekeeper-{token_hex(8)}"
    lock, scratch = target.with_name(f"{stem}.lock"), target.with_name(f"{stem}-{ending}")
    lock.touch()
    try:
        # On a drive without locks the writing goes ahead, since nobody there can take the file for abandoned.
        with _locking(lock):
            try:
                scratch.touch()
                yield scratch
            finally:
                scratch.unlink(missing_ok=True)
    finally:
        _remove(lock)


def _remove(lock: Path) -> None:
    """Windows refuses for the moment in which another writer is trying the lock."""
    for _attempt in range(_ATTEMPTS):
        with suppress(OSError):
            lock.unlink(missing_ok=True)
            return
        time.sleep(0.01)


@contextmanager
def _locking(lock: Path) -> Iterator[bool]:
    """Whether the lock was had. It is not waited for."""
    with ExitStack() as held:
        try:
            connection = held.enter_context(closing(sqlite3.connect(lock, timeout=0, isolation_level=None)))
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN EXCLUSIVE")
            locked = True
        except sqlite3.Error:
            locked = False
        yield locked


def _clear_abandoned(folder: Path, ending: str) -> None:
    """Whatever cannot be removed, such as another user's, is left for the next time."""
    # Before there were locks, a scratch file had the number of its process.
    without_lock = re.compile(rf"\.[0-9]+-{re.escape(ending)}")
    by_stem: dict[str, list[Path]] = {}
    with suppress(OSError):
        for path in folder.glob(".*"):
            if ours := _OURS.fullmatch(path.name):
                by_stem.setdefault(ours[1], []).append(path)
            elif without_lock.fullmatch(path.name):
                path.unlink()
    for stem, files in by_stem.items():
        lock = folder / f"{stem}.lock"
        with suppress(OSError):
            if _is_abandoned(lock, files):
                for path in {*files, lock}:
                    path.unlink(missing_ok=True)


def _is_abandoned(lock: Path, files: list[Path]) -> bool:
    # A writer locks before it makes its scratch file, so a new lock file that is alone may be about to be locked.
    if files == [lock] and time.time() - lock.stat().st_mtime < _SECONDS_TO_START:
        return False
    with _locking(lock) as locked:
        return locked
