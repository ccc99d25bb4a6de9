"""What a director decides about a game as a whole. It holds for all records of the game, and the latest stands.

Decisions are kept apart from the log, so that `undo` never takes one back and two laptops' merge by union.
"""

from msgspec import Struct

from scorekeeper.game.entries import Logged


class Seating(Struct, frozen=True):
    """Where a game belongs in a tournament: the round, and the players' numbers in turn order."""

    tournament: str
    round: int
    players: tuple[int, ...]


class Decided(Logged, frozen=True, kw_only=True):
    """A decision. `step` names it, and puts decisions in the same order on every laptop."""

    step: str = ""


class Void(Decided, frozen=True):
    """The game does not count, until one of its records is preferred."""


class Prefer(Decided, frozen=True):
    """The record that counts, or with `counts` false one that does not: the one that begins with these moves."""

    moves: int
    fingerprint: str
    counts: bool = True


class Attach(Decided, frozen=True):
    """The game is the record of a table. `names` are its players' in the game, in the order of the seating."""

    seating: Seating
    names: tuple[str, ...]


Decision = Void | Prefer | Attach


class DuplicateAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    """The user's answer that two stored games or results are the `same` game, of which `one` counts, or are two games.

    `one` and `other` are each a game's family, or the key of a tournament's table. The latest answer holds.
    """

    one: str
    other: str
    same: bool
    step: str
    at: str
