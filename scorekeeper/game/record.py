"""A game as it is stored, and the entries that stand once its corrections are applied."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Delete, Entry, Fix, Insert, Logged, Move, Undo
from scorekeeper.language import _
from scorekeeper.names import folded, read_name
from scorekeeper.rules.ruleset import RuleSet

_CORRECTIONS = frozenset({Undo, Fix, Insert, Delete})


class WordList(Struct, frozen=True):
    """The list that a game was played with."""

    name: str
    hash: str


class Seating(Struct, frozen=True):
    """A game's place in a tournament: the round, and the players' numbers in turn order."""

    tournament: str
    round: int
    players: tuple[int, ...]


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

    def plus(self, *entries: Entry) -> "Game":
        if len(self.log) + len(entries) > limits.ENTRIES:
            raise Illegal(_("A game holds at most {most} entries.", most=limits.ENTRIES))
        return replace(self, log=(*self.log, *entries))


def seat_players(names: Sequence[str]) -> tuple[str, ...]:
    players = tuple(map(read_name, names))
    if not 2 <= len(players) <= 4:
        raise Illegal(_("A game needs two to four players."))
    if len(set(map(folded, players))) < len(players):
        raise Illegal(_("Two players have the same name. Add an initial to tell them apart."))
    return players


def not_undone(log: Sequence[Logged]) -> list[int]:
    """The places of the entries that no `undo` has taken back."""
    undone = {entry.target for entry in log if isinstance(entry, Undo)}
    return [place for place, entry in enumerate(log) if place not in undone and not isinstance(entry, Undo)]


def standing(log: Sequence[Entry]) -> list[tuple[int, Move]]:
    """The entries to replay, each with the place in the log by which corrections know it."""
    if _CORRECTIONS.isdisjoint(map(type, log)):
        return list(enumerate(log))  # type: ignore[arg-type]
    order: list[int] = []
    moves: dict[int, Move] = {}
    for place in not_undone(log):
        entry = log[place]
        if not isinstance(entry, Undo | Fix | Insert | Delete):
            order.append(place)
            moves[place] = entry
        elif entry.target not in order:
            raise Illegal(_("A correction points at an entry that is not there."))
        elif isinstance(entry, Fix):
            moves[entry.target] = entry.entry
        elif isinstance(entry, Insert):
            order.insert(order.index(entry.target), place)
            moves[place] = entry.entry
        else:
            order.remove(entry.target)
    return [(place, moves[place]) for place in order]
