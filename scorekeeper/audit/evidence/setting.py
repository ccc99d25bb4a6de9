"""What stays the same throughout one search: the rules, the word list and the final board."""

from collections.abc import Container, Iterable

from scorekeeper.audit.evidence import costs
from scorekeeper.audit.evidence.clues import FinalBoard
from scorekeeper.audit.evidence.masks import mask_of
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.scoring import worth
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.ruleset import RuleSet


class WordCosts(dict[str, float]):
    """What it costs to make each word. The list is asked only once for each."""

    def __init__(self, lexicon: Container[str] | None) -> None:
        self._lexicon = lexicon

    def __missing__(self, word: str) -> float:
        if self._lexicon is None or word in self._lexicon:
            cost = 0.0
        else:
            cost = {2: costs.UNLISTED_PAIR, 3: costs.UNLISTED_TRIPLE}.get(len(word), costs.UNLISTED_WORD)
        self[word] = cost
        return cost


class Setting:
    """`written` are words that are known to have been played, and so cost nothing. Raises UnknownValue."""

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
        """Counts the steps taken. A search is limited by this and not by a clock, so that its answer never varies."""
        self.final: Squares | None = None
        """The final board, with a letter for every blank."""
        self.doubtful = board.doubtful if board else frozenset()
        self.nameless = [square for square, tile in board.tiles.items() if tile == BLANK] if board else []
        self.room = dict.fromkeys(rules.tiles, self.squares)
        """For each letter, the squares on which it can have been laid."""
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
        """The letters that make the best words on a square of the final board."""
        board = (self.final or {}) | {square: BLANK}
        runs = runs_made(board, [square])

        def cost(letter: str) -> float:
            board[square] = letter
            return sum(self.word_costs[word_of(board[at] for at in run)] for run in runs)

        by_letter = {letter: cost(letter) for letter in self.letters}
        least = min(by_letter.values())
        return [letter for letter in self.letters if by_letter[letter] == least]

    def as_seen(self, square: int, tile: str) -> tuple[str, float]:
        """The tile that a written letter stands for on a square of the final board, and what that reading costs."""
        seen, letter = (self.final or {}).get(square, ""), tile.rstrip(BLANK)
        if square in self.nameless:
            return letter + BLANK, 0.0
        if seen.rstrip(BLANK) != letter:
            return tile, costs.MISREAD
        # A blank counts if either the board or the sheet marks it.
        return (tile if seen == letter else seen), 0.0

    def is_listed(self, word: str) -> bool:
        """Whether the list has a word. With no list, every word passes."""
        return self.lexicon is None or word in self.lexicon
