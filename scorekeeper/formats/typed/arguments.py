"""What follows a keyword, for the entries that need nothing but the game's state to be read.

Each reader gives None if the text is not written as its entry is, and raises Unreadable for an unknown tile or name,
and Ambiguous for tiles that can be read in two ways.
"""

import re

from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import local, meaning
from scorekeeper.formats.typed.loose_tiles import read_tiles
from scorekeeper.game import entries
from scorekeeper.game.entries import Entry
from scorekeeper.game.state import GameState
from scorekeeper.names import find_name, folded
from scorekeeper.rules.alphabet import BLANK, word_of

_NO_TILES = ("-", "–", "—")


def read_word(text: str, state: GameState) -> str:
    """Return a word as the game spells it, whatever its case and its blanks. Raises Unreadable."""
    return word_of(state.rules.alphabet.word(text, small_is_blank=False))


def _pass(text: str, state: GameState) -> Entry | None:
    return entries.Pass() if text in ("", "0") else None


def _exchange(text: str, state: GameState) -> Entry | None:
    if (count := whole_number(text)) is not None:
        return entries.Exchange(count) if count > 0 else None
    tiles = read_tiles(text, state.rules.alphabet, local("exchange"))
    return entries.Exchange(len(tiles), tiles) if tiles else None


def _rack(text: str, state: GameState) -> Entry | None:
    return entries.Rack(read_tiles(text, state.rules.alphabet, local("rack"))) if text else None


def _left(text: str, state: GameState) -> Entry | None:
    """Read a name and leftover tiles.

    The name is as many words as still fit a player. Tiles may have spaces between them.
    """
    words = text.split()
    if len(words) < 2:
        return None
    length = len(words) - 1
    while length > 1 and not _all_in_one_name(words[:length], state):
        length -= 1
    name, tiles = " ".join(words[:length]), " ".join(words[length:])
    player = find_name(name, state.players)
    if tiles in _NO_TILES:
        return entries.Left(player, ())
    return entries.Left(player, read_tiles(tiles, state.rules.alphabet, f"{local('left')} {name}"))


def _all_in_one_name(words: list[str], state: GameState) -> bool:
    wanted = set(map(folded, words))
    return any(wanted.issubset(folded(name).split()) for name in state.players)


def _overdraw(text: str, state: GameState) -> Entry | None:
    found = re.fullmatch(r"(.+?):? ([0-9]{1,2})", text)
    if not found or not 0 < int(found[2]) <= state.rules.rack:
        return None
    player = find_name(found[1], state.players)
    state.refuse_if_departed(player)
    return entries.Overdraw(player, int(found[2]))


def _adjust(text: str, state: GameState) -> Entry | None:
    # A number with a sign comes first, because a name may end in a number.
    signed = re.fullmatch(r"([^#]+?) ([+−-][0-9]{1,5})([ #].*)?", text)
    found = signed or re.fullmatch(r"([^#]+?) ([0-9]{1,5})([ #].*)?", text)
    if not found:
        return None
    name, points, reason = found.groups(default="")
    return entries.Adjust(int(points.replace("−", "-")), reason.strip(), player=find_name(name, state.players))


def _value(text: str, state: GameState) -> Entry | None:
    found = re.fullmatch(r"([^ =]+)[ =]+([0-9]{1,3})", text)
    if not found:
        return None
    tiles = state.rules.alphabet.rack(found[1].strip(","))
    if len(tiles) != 1 or tiles[0] == BLANK:
        return None
    return entries.Value(tiles[0], int(found[2]))


def _swap(text: str, state: GameState) -> Entry | None:
    if not text:
        return None
    square, _step = state.rules.board.read(text)
    return entries.Swap(square)


def _allow(text: str, state: GameState) -> Entry | None:
    return entries.Allow(read_word(text, state)) if len(text.split()) == 1 else None


def _note(text: str, state: GameState) -> Entry | None:
    return entries.Note(text) if text else None


def _end(text: str, state: GameState) -> Entry | None:
    first, _space, reason = text.partition(" ")
    if meaning(first) == "anyway" and reason:
        return entries.End(reason)
    return None if text else entries.End()


READERS = {
    "pass": _pass,
    "exchange": _exchange,
    "rack": _rack,
    "left": _left,
    "overdraw": _overdraw,
    "adjust": _adjust,
    "value": _value,
    "swap": _swap,
    "allow": _allow,
    "note": _note,
    "end": _end,
}
