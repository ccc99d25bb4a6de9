"""A game as it is stored, and the entries that stand once its corrections are applied."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Illegal
from scorekeeper.game.corrections import corrected
from scorekeeper.game.decisions import Decision, Seating
from scorekeeper.game.entries import Delete, End, Entry, Fix, Insert, Left, Logged, Move, Undo
from scorekeeper.language import _
from scorekeeper.names import folded, read_name
from scorekeeper.rules.ruleset import RuleSet


class WordList(Struct, frozen=True):
    """The list that a game was played with."""

    name: str
    hash: str


class Game(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A rule set, the players in turn order, and everything that was entered."""

    rules: RuleSet
    players: Annotated[tuple[str, ...], Meta(min_length=2, max_length=4)]
    log: Annotated[tuple[Entry, ...], Meta(max_length=limits.ENTRIES)] = ()
    id: str = ""
    started: str | None = None
    word_list: WordList | None = None
    seating: Seating | None = None
    source: str | None = None
    pragmas: tuple[tuple[str, str], ...] = ()
    version_of: str | None = None
    """The id of the game's first record, if this is another."""
    decisions: tuple[Decision, ...] = ()

    @property
    def family(self) -> str:
        """The id that all records of one game share."""
        return self.version_of or self.id

    def plus(self, *entries: Entry) -> "Game":
        """Return the game with more entries, which only a replay checks.

        Raises Illegal if the log would be too long.
        """
        if len(self.log) + len(entries) > limits.ENTRIES:
            raise Illegal(_("A game holds at most {most} entries.", most=limits.ENTRIES))
        return replace(self, log=(*self.log, *entries))


def seat_players(names: Sequence[str]) -> tuple[str, ...]:
    """Return the tidied names of a game's players.

    Raises Unreadable for a bad name, and Illegal for a bad set of them.
    """
    players = tuple(map(read_name, names))
    if not 2 <= len(players) <= 4:
        raise Illegal(_("A game needs two to four players."))
    if len(set(map(folded, players))) < len(players):
        raise Illegal(_("Two players have the same name. Add an initial to tell them apart."))
    return players


def not_undone(log: Sequence[Logged]) -> list[int]:
    """Return the indexes of the entries that no later `undo` has taken back."""
    return list(newest_not_undone(log))[::-1]


def newest_not_undone(log: Sequence[Logged]) -> Iterator[int]:
    """Return the indexes of `not_undone`, newest first. The log is read no further back than is asked."""
    undone = set()
    for index in reversed(range(len(log))):
        entry = log[index]
        if type(entry) is Undo:
            undone.add(entry.target)
        elif type(entry) is Left and entry.asked and index + 1 in undone and _ends_the_game(log[index + 1]):
            undone.add(index)
        elif index not in undone:
            yield index


def _ends_the_game(entry: Logged) -> bool:
    """Return whether an entry is an `end`, or one of the answers that were stored with it."""
    return type(entry) is End or (type(entry) is Left and entry.asked)


def moves_in_force(log: Sequence[Entry]) -> list[tuple[int, Move]]:
    """Return the entries to replay, each with the index in the log by which corrections know it.

    Raises Illegal if a correction points at no entry.
    """
    kinds = set(map(type, log))
    standing = [(index, log[index]) for index in not_undone(log)] if Undo in kinds else list(enumerate(log))
    if kinds.isdisjoint((Fix, Insert, Delete)):
        return standing  # type: ignore[return-value]
    return corrected(standing)
