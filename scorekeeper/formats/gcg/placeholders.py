"""Tiles that stand in a log for tiles that nobody saw.

MAGPIE and Macondo need a rack on every pass and exchange, and MAGPIE also needs the exchanged tiles. Macondo, which
Woogles runs, takes the first tiles of the rack for an exchange by count. We do the same, and a note says that these
tiles are placeholders. When we read that note, we take them out again.
"""

import re
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.game.entries import Entry, Exchange, Pass, Tiles
from scorekeeper.rules.alphabet import Alphabet

_COUNTED = "The exchanged tiles were only counted. Those shown are placeholders."
_ON_THE_RACK = "Placeholders on the rack, for tiles that were not seen: "
_RACK_NOTE = re.compile(rf"{_ON_THE_RACK}(\S+)")


class Shown(NamedTuple):
    """What a line shows as the `rack` and as the `exchanged` tiles, and the `notes` that name the placeholders."""

    rack: Tiles
    exchanged: Tiles
    notes: list[str]


def for_a_pass(known: Tiles, spare: Tiles, alphabet: Alphabet) -> Shown:
    """Give a rack of at least one tile. Placeholders come from the `spare` tiles, which may be in the bag."""
    return _filled(known, spare, 1, alphabet)


def for_an_exchange(count: int, known: Tiles, spare: Tiles, alphabet: Alphabet) -> Shown | None:
    """Give a rack and the tiles for an exchange that nobody saw, or None if the box has too few tiles for it."""
    rack, _exchanged, notes = _filled(known, spare, count, alphabet)
    return Shown(rack, rack[:count], [_COUNTED, *notes]) if len(rack) >= count else None


def _filled(known: Tiles, spare: Tiles, size: int, alphabet: Alphabet) -> Shown:
    added = spare[: max(0, size - len(known))]
    return Shown(known + added, (), [_ON_THE_RACK + alphabet.spell(added)] if added else [])


def without_placeholders(entry: Entry, note: str, alphabet: Alphabet) -> Entry | None:
    """Take the placeholders that a note names out of its turn. Gives None if the note is about something else."""
    note = " ".join(note.split())
    if isinstance(entry, Exchange) and note == _COUNTED:
        return replace(entry, tiles=None)
    if isinstance(entry, Exchange | Pass) and (found := _RACK_NOTE.fullmatch(note)):
        known = Counter(entry.rack) - Counter(alphabet.rack(found[1]))
        return replace(entry, rack=(entry.rack or ())[: known.total()] or None)
    return None
