"""Rebuilding a game from what was written down of its plays, and from its final board if there is one."""

from collections.abc import Container, Sequence

from scorekeeper.audit.search.beam_search import Watcher, search
from scorekeeper.audit.search.clues import Called, FinalBoard
from scorekeeper.audit.search.conclusions import Conclusions
from scorekeeper.audit.search.context import Setting
from scorekeeper.game.entries import Play, Unplaced
from scorekeeper.game.placement import Squares
from scorekeeper.rules.alphabet import word_of
from scorekeeper.rules.ruleset import RuleSet

__all__ = ["Called", "FinalBoard", "rebuild"]

_MOST_MISSING = 3
"""The most missing words for a rebuild without a board. With more, a placement after the first one is a coincidence."""


def rebuild(
    rules: RuleSet,
    called: Sequence[Called],
    lexicon: Container[str] | None,
    board: FinalBoard | None = None,
    watcher: Watcher = lambda done, total: None,
    laid: Squares | None = None,
    *,
    quick: bool = False,
) -> list[Play | Unplaced | None]:
    """Return the likeliest play for each called turn, with what it assumes, or None for a turn that fits nowhere.

    Only a missing word leads to `Unplaced`: a turn whose tiles are known, or partly known, but whose score cannot be
    checked. A missing word is searched for if the list can be iterated. `laid` is the board before the first of the
    plays. A `quick` search keeps few boards. Raises UnknownValue if a tile has no value.
    """
    written = [word_of(word.tiles) for clue in called for word in clue.words]
    setting = Setting(rules, lexicon, written, board, laid)
    missing = [index for index, clue in enumerate(called) if clue.lacks_words]
    known = called[: missing[0]] if board is None and len(missing) > _MOST_MISSING else called
    entries = Conclusions(setting, known, search(setting, known, watcher, quick=quick)).entries()
    return entries + [None] * (len(called) - len(known))
