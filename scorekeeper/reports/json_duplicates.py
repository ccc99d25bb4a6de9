"""Two games that are, or may be, one game, as `duplicates --json` prints them."""

from typing import Literal

from msgspec import Struct


class ListedGame(Struct, frozen=True):
    """A stored game. Its `reference` is its number, or for a table TOURNAMENT/ROUND/TABLE in numbers, such as 2/1/7."""

    reference: str
    text: str


class Duplicate(Struct, frozen=True):
    """Two stored games. If the verdict is "same", only `one` counts. If it is "perhaps", both count."""

    verdict: Literal["same", "perhaps"]
    one: ListedGame
    other: ListedGame
    reason: str
