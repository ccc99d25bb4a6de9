"""Work that many ask for, done once for as long as its stamp stays the same."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")

_NOTHING = object()


class _Kept:
    def __init__(self) -> None:
        self.making = Lock()
        self.stamped: tuple[object, Any] = (_NOTHING, None)


class Memo:
    """Keeps the values that were last asked for, up to a number. Threads may share it."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, Lock()
        self._kept: OrderedDict[Hashable, _Kept] = OrderedDict()

    def get(self, name: Hashable, stamp: object, make: Callable[[], T], *, old_will_do: bool = False) -> T:
        """The value of this name, made anew if its stamp was another.

        With `old_will_do`, nobody waits while another thread makes it. Whatever is made from the value must then not
        be kept under the new stamp.
        """
        with self._lock:
            kept = self._kept.get(name) or self._kept.setdefault(name, _Kept())
            self._kept.move_to_end(name)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        value: T
        old_stamp, value = kept.stamped
        if old_stamp == stamp or (old_will_do and old_stamp is not _NOTHING and kept.making.locked()):
            return value
        with kept.making:
            old_stamp, value = kept.stamped
            if old_stamp != stamp:
                value = make()
                kept.stamped = stamp, value
            return value
