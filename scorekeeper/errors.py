"""The errors that a user can cause. An error says what is wrong, and a front end adds the flag or button that helps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, Self

from scorekeeper.language import _

Action = Literal[
    "accept-recount",
    "add-as-casual",
    "add-division-rounds",
    "add-players",
    "add-rounds",
    "add-word-list",
    "attach-game",
    "confirm",
    "give-board",
    "install-photo",
    "list-games",
    "list-settings",
    "merge-members",
    "name-database",
    "name-division",
    "name-game",
    "name-leftovers",
    "name-model",
    "name-port",
    "name-round",
    "name-rules",
    "name-tournament",
    "name-word-list",
    "pair",
    "pair-after-round",
    "prefer-game",
    "reopen-or-add",
    "reopen-tournament",
    "replace-or-add",
    "replace-or-force",
    "replace-record",
    "resume-game",
    "round-or-casual",
    "same-or-other",
    "save-board",
    "seat-players",
    "set-rating",
    "start-tournament",
    "tournament-or-add",
    "use-tournament",
    "view-tournament",
    "void-game",
]


class Remedy(NamedTuple):
    """What the user can do next. `number` is the round, game or tournament that the action needs."""

    action: Action
    number: int | None = None


class ScorekeeperError(Exception):
    """Unusable input. Nothing was stored.

    `message` says what is wrong, `files` and `line` say where, and `remedy` says what would help.
    """

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy
        self.line: int | None = None
        self.files: tuple[str, ...] = ()
        """The file at fault comes last, after any that led to it."""

    def __str__(self) -> str:
        return located(self.message, ": ".join(self.files), self.line)

    @property
    def faults(self) -> Sequence["ScorekeeperError"]:
        """Each thing that is wrong. Only a damaged file has several."""
        return [self]

    def on_line(self, line: int | None) -> Self:
        """The same error, which now names its line unless it did already."""
        for fault in self.faults:
            if fault.line is None and not fault.files:
                fault.line = line
        return self

    def in_file(self, name: object) -> Self:
        """The same error, which now names its file."""
        for fault in self.faults:
            fault.files = (str(name), *fault.files)
        return self


class Unreadable(ScorekeeperError):
    """Text or a file that cannot be understood."""


class Illegal(ScorekeeperError):
    """Understood, but against the rules."""


class StoreError(ScorekeeperError):
    """The database cannot be used. Nothing in it has changed."""


class Behind(ScorekeeperError):
    """Somebody else has added to the same log."""


class Question(ScorekeeperError):
    """A decision that only the user can make. Each kind says how the call is made again with the answer."""


class Damaged(Unreadable):
    """A file with faults on several lines, all reported at once."""

    def __init__(self, faults: Sequence[ScorekeeperError]) -> None:
        distinct = {str(fault): fault for fault in faults}
        self._faults = sorted(distinct.values(), key=lambda fault: fault.line or 0)
        super().__init__("\n".join(fault.message for fault in self._faults))

    def __str__(self) -> str:
        return "\n".join(map(str, self._faults))

    @property
    def faults(self) -> Sequence[ScorekeeperError]:
        """In the order of their lines."""
        return self._faults


def located(message: str, file: str = "", line: int | None = None) -> str:
    """A message with its file and its line in front, as far as they are known."""
    if line is None:
        return f"{file}: {message}" if file else message
    if file:
        return _("{source}, line {line}: {message}", source=file, line=line, message=message)
    return _("line {line}: {message}", line=line, message=message)


@contextmanager
def on_line(line: int | None) -> Iterator[None]:
    """Any error that is raised inside names this line."""
    try:
        yield
    except ScorekeeperError as error:
        error.on_line(line)
        raise


@contextmanager
def in_file(name: object) -> Iterator[None]:
    """Any error that is raised inside names this file."""
    try:
        yield
    except ScorekeeperError as error:
        error.in_file(name)
        raise
