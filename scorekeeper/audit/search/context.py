"""What stays the same throughout one search: the rules, the word list and the final board."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations

from scorekeeper.audit.search import costs
from scorekeeper.audit.search.clues import NO_TILE, FinalBoard
from scorekeeper.audit.search.masks import mask_of
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.scoring import worth
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.ruleset import RuleSet

_MOST_BLANKS_IN_DOUBT = 2
_MOST_READINGS = 6
"""The most readings that are tried for one doubtful square of a photo."""


class WordCosts(dict[str, float]):
    """The cost of making each word. Each word is looked up in the list only once."""

    def __init__(self, lexicon: Container[str] | None) -> None:
        self._lexicon = lexicon

    def __missing__(self, word: str) -> float:
        if self._lexicon is None or word in self._lexicon:
            cost = 0.0
        else:
            cost = {2: costs.UNLISTED_PAIR, 3: costs.UNLISTED_TRIPLE}.get(len(word), costs.UNLISTED_WORD)
        self[word] = cost
        return cost

    def of_letters(self, board: Squares, square: int, letters: Iterable[str]) -> dict[str, float]:
        """Return the cost of the words through a square, for each letter that could lie there."""
        board = board | {square: BLANK}
        runs, by_letter = runs_made(board, [square]), {}
        for letter in letters:
            board[square] = letter
            by_letter[letter] = sum(self[word_of(board[at] for at in run)] for run in runs)
        return by_letter


class Setting:
    """The fixed facts of one search. Raises UnknownValue if a tile has no value.

    `written` are words that are known to have been played, and so cost nothing.
    """

    def __init__(
        self,
        rules: RuleSet,
        lexicon: Container[str] | None,
        written: Iterable[str] = (),
        board: FinalBoard | None = None,
        laid: Squares | None = None,
    ) -> None:
        self.rules, self.lexicon = rules, lexicon
        self.laid = laid or {}
        """The board before the first turn that is looked for."""
        worth(rules, list(self.laid.values()))
        self.letters = [letter for letter in rules.tiles if letter in rules.values]
        self.squares = mask_of(rules.board.kinds)
        self.word_costs = WordCosts(lexicon)
        self.word_costs.update(dict.fromkeys(written, 0.0))
        self.work = 0
        """The number of steps taken. This limits a search in place of a clock, so that the answer never varies."""
        self.final: Squares | None = None
        """The final board, with a letter for every blank."""
        self._board = board or FinalBoard({})
        self.doubtful = self._board.doubtful
        self.unclear = frozenset(self._board.chances or ())
        """The doubtful squares that come from a photo. Each of their readings has its own cost."""
        self.nameless = [square for square, tile in board.tiles.items() if tile == BLANK] if board else []
        self.room = dict.fromkeys(rules.tiles, self.squares)
        """The squares on which each letter can have been laid."""
        if board:
            self._narrow_to(board)

    def _narrow_to(self, board: FinalBoard) -> None:
        worth(self.rules, list(board.tiles.values()))
        self.final = final = dict(board.tiles)
        for square in self.nameless:
            final[square] = self.letters_for(square)[0] + BLANK
        self.room = dict.fromkeys(self.rules.tiles, mask_of([*self.doubtful, *self.nameless]))
        for square, tile in final.items():
            self.room[word_of(tile)] |= 1 << square
        for run in runs_made(final, final):
            if self.doubtful.isdisjoint(run):
                self.word_costs[word_of(final[square] for square in run)] = 0.0

    def letters_for(self, square: int) -> list[str]:
        """Return the letters that make the best words on a square of the final board."""
        by_letter = self.word_costs.of_letters(self.final or {}, square, self.letters)
        least = min(by_letter.values())
        return [letter for letter in self.letters if by_letter[letter] == least]

    def tiles_for(self, square: int) -> list[str]:
        """Return what may lie on a doubtful square where no word was written, the likeliest first."""
        final, letters = self.final or {}, self.letters_for(square)
        seen = [final[square]] if square in final else []
        if square not in self.unclear:
            blank = [seen[0] + BLANK] if seen and not seen[0].endswith(BLANK) and self.rules.blanks else []
            return [*seen, *(letter for letter in letters if letter not in seen), *blank]
        words = self.word_costs.of_letters(final, square, self.letters)
        tiles = [*self.letters, *[letters[0] + BLANK] * bool(self.rules.blanks)]
        tiles.sort(key=lambda tile: self._board.cost_of(square, tile) + words[word_of(tile)])
        read = [tile for tile in tiles if self._board.cost_of(square, tile) < costs.UNSEEN]
        # For letters that the photo does not show, the scores can tell only the value.
        by_value = {self.rules.values[tile]: tile for tile in reversed(tiles) if word_of(tile) in letters}
        return [*read[:_MOST_READINGS], *(tile for tile in tiles if tile in by_value.values() and tile not in read)]

    def with_blanks(self, tiles: Sequence[str], squares: range, board: Squares) -> Iterator[list[str]]:
        """Yield a written word with blanks on its new squares where the photo is unclear, in every way."""
        is_new = [square in self.unclear and square not in board for square in squares]
        in_doubt = [index for index, tile in enumerate(tiles) if is_new[index] and not tile.endswith(BLANK)]
        for count in range(1, min(self.rules.blanks, _MOST_BLANKS_IN_DOUBT) + 1):
            for blanks in combinations(in_doubt, count):
                yield [tile + BLANK * (index in blanks) for index, tile in enumerate(tiles)]

    def cost_of_unlaid(self, laid: Squares) -> float:
        """Return the cost of the tiles of the final board that no turn laid."""
        return sum(
            self._board.cost_of(square, NO_TILE) if square in self.doubtful else costs.TILE_UNEXPLAINED
            for square in sorted(self._board.tiles.keys() - laid.keys())
        )

    def as_seen(self, square: int, tile: str) -> tuple[str, float]:
        """Return the tile that a written letter stands for on a square of the final board, and its cost."""
        seen, letter = (self.final or {}).get(square, ""), tile.rstrip(BLANK)
        if square in self.unclear:
            return tile, self._board.cost_of(square, tile)
        if square in self.nameless:
            return letter + BLANK, 0.0
        if seen.rstrip(BLANK) != letter:
            return tile, costs.MISREAD
        # A blank counts if either the board or the sheet marks it.
        return (tile if seen == letter else seen), 0.0

    def is_listed(self, word: str) -> bool:
        """Return whether the list has a word. With no list, every word passes."""
        return self.lexicon is None or word in self.lexicon
