"""A recorder who types words and scores only, and presses keys until the screen shows what lies on the table."""

from scorekeeper.formats.typed.keywords import ENTRIES, meaning
from scorekeeper.formats.typed.placing import MOST_OFFERED


def called(turn):
    """A turn of tests/real_words.py as it is called out, in small letters and with no blank marked."""
    if not turn.words:
        return "pass"
    start = "play " if meaning(turn.words[0]) in ENTRIES else ""
    return f"{start}{' '.join(turn.words).lower()} {turn.score}"


def presses(preview, line, turn):
    """The names of the keys after which the preview shows the turn, or None if no keys lead there."""
    letters = {square: tile.rstrip("?") for square, tile in turn.tiles.items()}

    def wrong_words():
        shown = preview.place(line)
        misses = {square for square, tile in shown.tiles.items() if letters.get(square) != tile}
        return [index for index, word in enumerate(shown.words) if misses.intersection(word.squares)]

    keys, word = [], len(turn.words) - 1
    while preview.place(line) and preview.place(line).tiles != letters and len(keys) < 3 * MOST_OFFERED:
        if min(wrong_words(), default=word) == word:
            keys.append("Down")
            preview.step(1)
        else:
            keys.append("Tab")
            preview.next_word()
            word = (word + 1) % len(turn.words)
    return keys if preview.place(line) and preview.place(line).tiles == letters else None
