"""What `fix`, `insert` and `delete` do to the order of a game's moves."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import (
    Challenge,
    Correction,
    Delete,
    Entry,
    Fix,
    Hold,
    Insert,
    Move,
    Note,
    Play,
    Rack,
    Swap,
    TakesATurn,
    Undo,
    Withdrawn,
)
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK

_EDGE = -1
"""The index that stands before the first move and after the last."""


def corrected(entries: Iterable[tuple[int, Entry]]) -> list[tuple[int, Move]]:
    """Return the moves that stand after the corrections among them, each with its index in the log.

    What was undone must be left out already. Raises Illegal if a correction points at no move.
    """
    chain = _Chain()
    for index, entry in entries:
        if not isinstance(entry, Correction):
            chain.add(index, entry, before=_EDGE)
        elif isinstance(entry, Undo) or not _points_at_moves(entry, chain):
            raise Illegal(_("A correction points at an entry that is not there."))
        elif isinstance(entry, Fix):
            _fix(chain, entry)
        elif isinstance(entry, Insert):
            _insert(chain, index, entry)
        else:
            _delete(chain, entry)
    return chain.in_order()


def _points_at_moves(correction: Correction, chain: "_Chain") -> bool:
    placed = correction.placed if isinstance(correction, Fix | Insert) else {}
    return all(index in chain.moves for index in (correction.target, *placed))


class _Chain:
    """The moves by their index in the log. Each is linked to its neighbours, so a correction shifts no others."""

    def __init__(self) -> None:
        self.moves: dict[int, Move] = {}
        self._previous = {_EDGE: _EDGE}
        self._next = {_EDGE: _EDGE}

    def add(self, index: int, move: Move, *, before: int) -> None:
        self.moves[index] = move
        self._link(self._previous[before], index)
        self._link(index, before)

    def remove(self, index: int) -> None:
        del self.moves[index]
        self._link(self._previous.pop(index), self._next.pop(index))

    def in_order(self) -> list[tuple[int, Move]]:
        return [(index, self.moves[index]) for index in self._walk(_EDGE, self._next)]

    def leading_up_to(self, turn: int) -> list[int]:
        """Return the rack and the swaps that belong to a turn, the nearest first."""
        return self._beside(turn, self._previous, (Rack, Swap))

    def following_from(self, turn: int) -> list[int]:
        """Return the notes, the holds and the challenges that belong to a turn."""
        following = self._beside(turn, self._next, (Note, Hold, Challenge, Withdrawn))
        return [index for index in following if not getattr(self.moves[index], "earlier", False)]

    def hand_on_start(self, turn: int, starter: int) -> None:
        """Let the turn after this one say who starts."""
        for index in self._walk(turn, self._next):
            if isinstance(move := self.moves[index], TakesATurn):
                self.moves[index] = replace(move, starts=starter)
                return

    def _beside(self, turn: int, links: Mapping[int, int], kinds: tuple[type[Move], ...]) -> list[int]:
        """Return the moves of these kinds between a turn and the neighbouring one."""
        if not isinstance(self.moves[turn], TakesATurn):
            return []
        found = []
        for index in self._walk(turn, links):
            if isinstance(self.moves[index], TakesATurn):
                break
            if isinstance(self.moves[index], kinds):
                found.append(index)
        return found

    def _walk(self, start: int, links: Mapping[int, int]) -> Iterator[int]:
        index = links[start]
        while index != _EDGE:
            yield index
            index = links[index]

    def _link(self, first: int, second: int) -> None:
        self._next[first] = second
        self._previous[second] = first


def _fix(chain: _Chain, fix: Fix) -> None:
    """Replace a move.

    A swapped blank has to be played at once, so the swap is removed if the new turn plays no blank.
    """
    plays_a_blank = isinstance(fix.entry, Play) and BLANK in "".join(fix.entry.tiles.values())
    if not plays_a_blank:
        for index in chain.leading_up_to(fix.target):
            if isinstance(chain.moves[index], Swap):
                chain.remove(index)
    chain.moves[fix.target] = fix.entry
    chain.moves.update(fix.placed)


def _insert(chain: _Chain, index: int, insert: Insert) -> None:
    lead_up = chain.leading_up_to(insert.target)
    start_of_turn = lead_up[-1] if lead_up else insert.target
    chain.add(index, insert.entry, before=start_of_turn)
    chain.moves.update(insert.placed)


def _delete(chain: _Chain, delete: Delete) -> None:
    for index in [*chain.leading_up_to(delete.target), *chain.following_from(delete.target), delete.target]:
        if (starter := getattr(chain.moves[index], "starts", None)) is not None:
            chain.hand_on_start(delete.target, starter)
        chain.remove(index)
