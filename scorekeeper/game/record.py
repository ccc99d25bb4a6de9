"""A game as it is stored, and the entries that stand once its corrections are applied."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Illegal
from scorekeeper.game.entries import (
    Challenge,
    Delete,
    Entry,
    Exchange,
    Fix,
    Insert,
    Logged,
    Move,
    Note,
    Pass,
    Play,
    Rack,
    Swap,
    Undo,
    Withdrawn,
)
from scorekeeper.language import _
from scorekeeper.names import folded, read_name
from scorekeeper.rules.alphabet import BLANK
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
    return [index for index, entry in enumerate(log) if index not in undone and not isinstance(entry, Undo)]


def moves_in_force(log: Sequence[Entry]) -> list[tuple[int, Move]]:
    """The entries to replay, each with the place in the log by which corrections know it."""
    if _CORRECTIONS.isdisjoint(map(type, log)):
        return list(enumerate(log))  # type: ignore[arg-type]
    order: list[int] = []
    moves: dict[int, Move] = {}
    for index in not_undone(log):
        entry = log[index]
        if not isinstance(entry, Undo | Fix | Insert | Delete):
            order.append(index)
            moves[index] = entry
        elif isinstance(entry, Undo) or entry.target not in order:
            raise Illegal(_("A correction points at an entry that is not there."))
        else:
            before, after = _belonging(order, moves, entry.target)
            gone = []
            if isinstance(entry, Insert):
                order.insert(order.index(min([*before, entry.target], key=order.index)), index)
                moves[index] = entry.entry
            elif isinstance(entry, Delete):
                gone = [*before, entry.target, *after]
            else:
                moves[entry.target] = entry.entry
                if not (isinstance(entry.entry, Play) and BLANK in "".join(entry.entry.tiles.values())):
                    gone = [other for other in before if isinstance(moves[other], Swap)]
            order = [other for other in order if other not in gone]
    return [(index, moves[index]) for index in order]


def _belonging(order: Sequence[int], moves: Mapping[int, Move], target: int) -> tuple[list[int], list[int]]:
    """What belongs to a turn and goes where it goes: its rack and swaps before it, its notes and challenges after."""

    def within_turn(indexes: Iterable[int]) -> Iterable[int]:
        return takewhile(lambda index: not isinstance(moves[index], Play | Pass | Exchange), indexes)

    if not isinstance(moves[target], Play | Pass | Exchange):
        return [], []
    at = order.index(target)
    return (
        [index for index in within_turn(reversed(order[:at])) if isinstance(moves[index], Rack | Swap)],
        [index for index in within_turn(order[at + 1 :]) if isinstance(moves[index], Note | Challenge | Withdrawn)],
    )
