"""Work that many ask for, done once for as long as its stamp stays the same."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")

_SECONDS_OF_PATIENCE = ContextVar("patience", default=-1.0)
_A_MOMENT = 0.01


class StillBeingMade(Exception):
    """Another thread is making the value, and the caller is `impatient`."""


@contextmanager
def impatient() -> Iterator[None]:
    """Inside, a memo raises StillBeingMade where it would wait long. For whoever can come back, and free a thread."""
    before = _SECONDS_OF_PATIENCE.set(_A_MOMENT)
    try:
        yield
    finally:
        _SECONDS_OF_PATIENCE.reset(before)


class _Kept:
    def __init__(self) -> None:
        self.making = Lock()
        self.stamped: tuple[object, Any] = (object(), None)


class Memo:
    """Keeps the values that were last asked for, up to a number. Threads may share it."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, Lock()
        self._kept: OrderedDict[Hashable, _Kept] = OrderedDict()

    def get(self, name: Hashable, stamp: object, make: Callable[[], T]) -> T:
        """The value of this name, made anew if its stamp was another."""
        with self._lock:
            kept = self._kept.get(name) or self._kept.setdefault(name, _Kept())
            self._kept.move_to_end(name)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        value: T
        old_stamp, value = kept.stamped
        if old_stamp == stamp:
            return value
        if not kept.making.acquire(timeout=_SECONDS_OF_PATIENCE.get()):
            raise StillBeingMade
        try:
            old_stamp, value = kept.stamped
            if old_stamp != stamp:
                value = make()
                kept.stamped = stamp, value
            return value
        finally:
            kept.making.release()
