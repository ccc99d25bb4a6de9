"""The words that a written word may stand for."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.audit.search import costs
from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.search_board import Spelling
from scorekeeper.game.locating import Word
from scorekeeper.game.scoring import worth
from scorekeeper.rules.alphabet import BLANK, THROUGH, word_of
from scorekeeper.rules.umlauts import with_umlauts

Tiles = tuple[str, ...]


def as_written(setting: Setting, word: Word) -> Spelling | None:
    """Return the word just as it stands, or None if it has a sign that is on no tile. Raises UnknownValue."""
    rules = setting.rules
    letters = tuple(tile.rstrip(BLANK) for tile in word.tiles)
    if len(letters) < 2 or not all(letter == THROUGH or letter in rules.tiles for letter in letters):
        return None
    worth(rules, [tile for tile in word.tiles if tile != THROUGH])
    return Spelling(tuple(word.tiles), letters, start=word.start, step=word.step)


def spellings(setting: Setting, word: Word, *, far: bool) -> list[Spelling]:
    """Return the word as written, and the words of which it may be a misspelling, the cheapest first.

    A listed word is taken for a misspelling only with `far`. Raises UnknownValue if a tile has no value.
    """
    tiles, text = tuple(word.tiles), word_of(word.tiles)
    written = as_written(setting, word)
    found = {tiles: written} if written else {}
    if THROUGH in tiles or len(tiles) > setting.rules.board.size + 2:
        return list(found.values())
    is_listed = written is not None and setting.is_listed(text)

    def add(meant: Tiles, cost: float, *, is_in_doubt: bool = True) -> None:
        if meant not in found and (spelling := as_written(setting, replace(word, tiles=meant))):
            found[meant] = replace(spelling, cost=cost, written=text if is_in_doubt else None)

    for meant in with_umlauts(tiles, setting.letters)[:-1]:
        if setting.final is not None:
            # It fits only where the board shows the umlaut.
            add(meant, costs.SPELT_OUT, is_in_doubt=False)
        elif setting.lexicon is None or _is_known(setting, meant):
            add(meant, costs.MISSPELT if is_listed else costs.SPELT_OUT)
        elif far or not is_listed:
            add(meant, costs.MISSPELT_AS_A_WORD if is_listed else costs.MISSPELT)
    if setting.lexicon is not None and (far or not is_listed):
        for meant in _one_typo_away(tiles, setting.letters):
            if _is_known(setting, meant):
                add(meant, costs.MISSPELT_AS_A_WORD if is_listed else costs.MISSPELT)
    return sorted(found.values(), key=lambda spelling: spelling.cost)


def _is_known(setting: Setting, tiles: Tiles) -> bool:
    return not setting.word_costs[word_of(tiles)]


def _one_typo_away(tiles: Tiles, letters: Sequence[str]) -> Iterator[Tiles]:
    """Yield the spellings with two neighbours swapped, or with one letter removed, added or changed."""
    for index in range(len(tiles) + 1):
        before, rest = tiles[:index], tiles[index:]
        if len(rest) > 1:
            yield (*before, rest[1], rest[0], *rest[2:])
        if rest:
            yield (*before, *rest[1:])
        for letter in letters:
            yield (*before, letter, *rest)
            if rest:
                yield (*before, letter, *rest[1:])
