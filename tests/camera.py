"""Stands in for the reader, so that a test can say just what was read, and how surely."""

from pathlib import Path

from scorekeeper.errors import Unreadable
from scorekeeper.rules.loading import preset
from scorekeeper.vision.scans import EMPTY, Reading, Scan


def position(rules, *words):
    """The tiles of words such as `8G CAT`, in which a small letter is a blank."""
    layout, tiles = preset(rules).board, {}
    for name, word in map(str.split, words):
        start, step = layout.read(name)
        for index, letter in enumerate(word):
            tiles[start + index * step] = letter.upper() + "?" if letter.islower() else letter
    return tiles


def scan_of(rules, tiles, unclear):
    """`unclear` has the chances of the readings on each doubtful square."""
    readings = {square: [Reading(EMPTY, 1.0)] for square in rules.board.kinds}
    readings |= {square: [Reading("?" if "?" in tile else tile, 1.0)] for square, tile in tiles.items()}
    for square, chances in unclear.items():
        readings[square] = [Reading(tile, chances[tile]) for tile in sorted(chances, key=chances.get, reverse=True)]
    return Scan(readings, frozenset(unclear))


class Camera:
    def __init__(self):
        self.taken, self.lists_consulted = {}, []

    def photo(self, tiles, unclear=None):
        content = f"photo {len(self.taken)}".encode()
        self.taken[content] = tiles, unclear or {}
        return content

    def file(self, tiles, unclear=None, name="board.jpg"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(self.photo(tiles, unclear))
        return name

    def read(self, photo, rules, lexicon):
        if photo not in self.taken:
            raise Unreadable("No board.")
        self.lists_consulted += [lexicon] * (lexicon is not None)
        return scan_of(rules, *self.taken[photo])
