"""Several records of one game: whether one runs on from another, and what has been decided about each."""

from collections.abc import Callable, Sequence
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from scorekeeper.game import entries
from scorekeeper.game.decisions import Attach, Prefer, Seating, Void
from scorekeeper.game.entries import Entry
from scorekeeper.game.record import Game
from scorekeeper.names import folded
from scorekeeper.rules.alphabet import BLANK

DECLINED, UNDECIDED = "", "-"
"""Claims to count. The name of any step sorts after both."""


def _is_remark(log: Sequence[Entry], index: int) -> bool:
    """Return whether an entry is a remark. A remark changes no score, so it never contradicts another record."""
    entry = log[index]
    if isinstance(entry, entries.Undo) and entry.target < index:
        return _is_remark(log, entry.target)
    return isinstance(entry, entries.Remark)


def _retargeted(correction: entries.Correction, new_index: Callable[[int], int]) -> entries.Correction:
    """Return the correction for a log in which the entries have other indexes."""
    if isinstance(correction, entries.Fix | entries.Insert):
        correction = replace(correction, placed={new_index(index): play for index, play in correction.placed.items()})
    return replace(correction, target=new_index(correction.target))


def _bare_moves(log: Sequence[Entry]) -> dict[int, Entry]:
    """Return all entries but the remarks, by index, without what differs between laptops: times, lines, indexes."""
    moves: dict[int, Entry] = {}
    counted: dict[int, int] = {}
    for index, entry in enumerate(log):
        if _is_remark(log, index):
            continue
        counted[index] = len(moves)
        if isinstance(entry, entries.Correction):
            entry = _retargeted(entry, lambda target: counted.get(target, 0))
        moves[index] = (
            replace(entry, at=None, line=None) if isinstance(entry, entries.OnSheet) else replace(entry, at=None)
        )
    return moves


def still_to_add(ours: Game, theirs: Game) -> list[Entry] | None:
    """Return the entries of theirs that our record lacks, for the end of our log. None if the two contradict."""
    if (ours.players, ours.rules.values, ours.rules.name) != (theirs.players, theirs.rules.values, theirs.rules.name):
        return None
    if ours.log == theirs.log:
        return []
    our_moves, their_moves = _bare_moves(ours.log), _bare_moves(theirs.log)
    if any(one != other for one, other in zip(our_moves.values(), their_moves.values())):
        return None
    our_index = dict(zip(their_moves, our_moves))
    our_remarks = [index for index in range(len(ours.log)) if index not in our_moves]
    missing: list[Entry] = []
    for index, entry in enumerate(theirs.log):
        if index in our_index:
            continue
        if isinstance(entry, entries.Correction):
            entry = _retargeted(entry, lambda target: our_index.get(target, target))
        twins = [other for other in our_remarks if replace(ours.log[other], at=None) == replace(entry, at=None)]
        if twins:
            our_remarks.remove(twins[0])
            our_index[index] = twins[0]
        else:
            our_index[index] = len(ours.log) + len(missing)
            missing.append(entry)
    return missing


def preference_for(game: Game, *, counts: bool = True) -> Prefer:
    """Return the decision that this record counts, or that it does not. It still holds when the record has grown."""
    moves = len(_bare_moves(game.log))
    return Prefer(moves, _fingerprint(game, moves), counts)


def _fingerprint(game: Game, moves: int) -> str:
    beginning = list(_bare_moves(game.log).values())[:moves]
    return sha256(msgspec.json.encode([game.players, game.rules.name, game.rules.values, beginning])).hexdigest()[:16]


def is_about(decision: Prefer, game: Game) -> bool:
    """Return whether this is the record that a decision names."""
    return decision.fingerprint == _fingerprint(game, decision.moves)


def claim(game: Game) -> str:
    """Return the step in which this record was last preferred, or DECLINED or UNDECIDED. The greatest claim counts."""
    for decision in reversed(game.decisions):
        if isinstance(decision, Prefer) and is_about(decision, game):
            return decision.step if decision.counts else DECLINED
    return UNDECIDED


def is_void(game: Game) -> bool:
    """Return whether the game was set aside, and no record of it has been preferred since."""
    for decision in reversed(game.decisions):
        if isinstance(decision, Void) or (isinstance(decision, Prefer) and decision.counts):
            return isinstance(decision, Void)
    return False


def seating_of(game: Game) -> Seating | None:
    """Return the table that the game was last attached to, or else the one that it was recorded at."""
    for decision in reversed(game.decisions):
        if isinstance(decision, Attach) and len(decision.names) == len(game.players):
            return reseated(decision.seating, decision.names, game.players)
    return game.seating


def reseated(seating: Seating, names: Sequence[str], players: Sequence[str]) -> Seating:
    """Return the seating of a record with these `names` for one whose `players` have another order or spelling."""
    numbers = dict(zip(map(folded, names), seating.players))
    respelt = iter([number for name, number in numbers.items() if name not in map(folded, players)])
    return replace(
        seating, players=tuple(numbers[name] if name in numbers else next(respelt) for name in map(folded, players))
    )


def letters_laid(play: entries.Play) -> str:
    """Return a play's letters in sorted order, which is equal on a mirrored board and on a rebuilt one."""
    return "".join(sorted(play.tiles.values())).replace(BLANK, "")
