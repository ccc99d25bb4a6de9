"""Record, score and judge crossword board games, and run their tournaments. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scorekeeper.club.checking.audit_files import audit_file
    from scorekeeper.club.club import Club
    from scorekeeper.club.exporting.export import ExportOptions
    from scorekeeper.club.importing.options import ImportOptions
    from scorekeeper.club.recording.new_game import new_game
    from scorekeeper.errors import Behind, Damaged, Illegal, Question, ScorekeeperError, StoreError, Unreadable
    from scorekeeper.language import speaking

__version__ = "0.4.0"
__all__ = [
    "Behind",
    "Club",
    "Damaged",
    "ExportOptions",
    "Illegal",
    "ImportOptions",
    "Question",
    "ScorekeeperError",
    "StoreError",
    "Unreadable",
    "audit_file",
    "new_game",
    "speaking",
]

_HOMES = {
    "Club": "club.club",
    "ExportOptions": "club.exporting.export",
    "ImportOptions": "club.importing.options",
    "audit_file": "club.checking.audit_files",
    "new_game": "club.recording.new_game",
    "speaking": "language",
}


def __getattr__(name: str) -> object:
    """Each name is loaded when it is first used, so that a command imports only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'errors')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
