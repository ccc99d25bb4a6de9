"""Mistakes in the final board. A typed board file or a photo is no more reliable than the score sheets."""

from collections.abc import Callable, Container, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.rebuilding import Called, FinalBoard
from scorekeeper.game.entries import Assumed, Play, Unplaced
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.scoring import ScoredWord, play_points, score_words
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.rules.umlauts import spelt_out

Entries = Sequence[Play | Unplaced | None]

_MOST_SUSPECT_TURNS = 4
"""The most turns whose faults are explained by typos. One or two typos cannot spoil more turns than this."""


class _Laid(Struct, frozen=True):
    """A rebuilt play, together with what the sheets have for it."""

    index: int
    clue: Called
    play: Play
    words: Sequence[ScoredWord]
    points: int

    @property
    def assumed(self) -> Assumed:
        return self.play.assumed or Assumed()

    @property
    def is_miscounted(self) -> bool:
        return bool(self.clue.scores) and self.points not in self.clue.scores

    @property
    def squares(self) -> set[int]:
        return {square for word in self.words for square in word.squares}

    @property
    def confirmed_squares(self) -> set[int]:
        """The squares of the new tiles that the sheets agree with: by a right score, or by the word's letters."""
        if self.points in self.clue.scores:
            return set(self.play.tiles)
        is_as_written = bool(self.clue.words) and not self.assumed.spellings
        return {square for square, tile in self.play.tiles.items() if is_as_written and not tile.endswith(BLANK)}


def faults(rules: RuleSet, called: Sequence[Called], entries: Entries) -> int:
    """Return how many mistakes a reading of the evidence assumes. A play that is not placed counts as two."""
    count = 2 * sum(not isinstance(entry, Play) and not clue.optional for clue, entry in zip(called, entries))
    for laid in _plays(rules, called, entries):
        count += sum(
            map(bool, (laid.is_miscounted, laid.assumed.spellings, laid.assumed.blanks, laid.assumed.unlisted))
        )
    return count


def _plays(rules: RuleSet, called: Sequence[Called], entries: Entries) -> Iterator[_Laid]:
    board: Squares = {}
    for index, (clue, entry) in enumerate(zip(called, entries)):
        board |= entry.tiles if entry else {}
        if isinstance(entry, Play):
            words = score_words(rules, board, entry.tiles, runs_made(board, entry.tiles, entry.down))
            yield _Laid(index, clue, entry, words, play_points(rules, words, len(entry.tiles)))


def _tiles_of(entries: Entries) -> Squares:
    return {square: tile for entry in entries if entry for square, tile in entry.tiles.items()}


class BoardTypos:
    """A comparison of the final board with the sheets and the word list."""

    def __init__(
        self, rules: RuleSet, called: Sequence[Called], lexicon: Container[str] | None, board: FinalBoard
    ) -> None:
        self._rules, self._called, self._lexicon, self._board = rules, called, lexicon, board
        self._written = {spelt_out(word_of(word.tiles)) for clue in called for word in (*clue.words, *clue.other_words)}

    def corrected(self, entries: Entries, rebuild_on: Callable[[FinalBoard], Entries]) -> Entries:
        """Return the entries, with a sheet's word for the board's if it is listed and gives the written score."""
        as_typed = list(_plays(self._rules, self._called, entries))
        suspects = self._suspects(as_typed, entries)
        if not suspects:
            return entries
        others = rebuild_on(replace(self._board, doubtful=self._board.doubtful | suspects))
        plays, tiles = list(_plays(self._rules, self._called, others)), _tiles_of(others)
        changed = {square for square in suspects if not self._shows(square, tiles.get(square))}
        confirming = [laid for laid in plays if self._is_as_written(laid) and laid.squares & changed]
        confirmed = {square for laid in confirming for square in laid.squares}
        is_better = faults(self._rules, self._called, others) < faults(self._rules, self._called, entries)
        if not (is_better and confirming and changed & tiles.keys() <= confirmed):
            return entries
        corrected, typed_points = list(others), {laid.index: laid.points for laid in as_typed}
        for laid in plays:
            squares = changed & laid.play.tiles.keys()
            if laid is confirming[-1]:
                squares |= changed - tiles.keys()
            points = typed_points.get(laid.index, laid.points)
            if squares or points != laid.points:
                assumed = replace(laid.assumed, mistyped=tuple(sorted(squares)), points_as_typed=points)
                corrected[laid.index] = replace(laid.play, assumed=assumed)
        return corrected

    def _suspects(self, plays: Sequence[_Laid], entries: Entries) -> frozenset[int]:
        """Return the squares that may be mistyped: those of each play that fits badly, and at its words' ends.

        No square is suspect unless the board overrules a listed word on a sheet.
        """
        if not any(self._overrules_a_listed_word(laid) for laid in plays):
            return frozenset()
        faulty = [
            laid
            for laid in plays
            if self._overrules_a_listed_word(laid) or (laid.is_miscounted and self._has_listed_words(laid.clue))
        ]
        if len(faulty) > _MOST_SUSPECT_TURNS:
            return frozenset()
        squares = self._board.tiles.keys() - _tiles_of(entries).keys()
        for run in (word.squares for laid in faulty for word in laid.words):
            squares.update(range(run[0] - run.step, run[-1] + 2 * run.step, run.step))
        return frozenset(squares & self._rules.board.kinds.keys())

    def _overrules_a_listed_word(self, laid: _Laid) -> bool:
        """Return whether the board replaces a sheet's listed word with something that fits badly.

        If the board's words are listed and give the score too, the mistake is as likely to be on the sheet.
        """
        fits_badly = laid.is_miscounted or bool(laid.assumed.blanks or self._unknown_words(laid))
        overrules = any(all(map(self._is_listed, written.split())) for written, _meant in laid.assumed.spellings)
        return fits_badly and overrules

    def _is_as_written(self, laid: _Laid) -> bool:
        return self._has_listed_words(laid.clue) and laid.points in laid.clue.scores and not laid.assumed.spellings

    def _has_listed_words(self, clue: Called) -> bool:
        versions = filter(None, (clue.words, clue.other_words))
        return any(all(self._is_listed(word_of(word.tiles)) for word in words) for words in versions)

    def _shows(self, square: int, tile: str | None) -> bool:
        typed = self._board.tiles.get(square)
        if typed is None or tile is None:
            return typed == tile
        return typed == BLANK or word_of(typed) == word_of(tile)

    def doubted(self, entries: Entries) -> Entries:
        """Return the entries, with a miscount as uncertain if a word that only the board file has may cause it."""
        doubted, tiles = list(entries), _tiles_of(entries)
        for laid in _plays(self._rules, self._called, entries):
            if not laid.is_miscounted:
                continue
            unknown, letters = self._unknown_words(laid), tuple(self._other_letters(laid, tiles))
            if unknown or letters:
                assumed = replace(laid.assumed, only_on_board=tuple(unknown), other_letters=letters)
                doubted[laid.index] = replace(laid.play, certain=False, assumed=assumed)
        return doubted

    def on_a_photo(self, entries: Entries) -> Entries:
        """Return the entries, each with the doubtful squares that no written word and right score have settled.

        Even a clear square is sometimes misread, and glare can make any tile look like a blank. So a miscount is not
        certain if it depends on a tile that only the photo shows.
        """
        marked, settled, confirmed_squares = list(entries), set[int](), set[int]()
        for laid in _plays(self._rules, self._called, entries):
            if laid.clue.words and not laid.assumed.spellings and not laid.is_miscounted:
                settled.update(square for square, tile in laid.play.tiles.items() if self._is_confirmed(square, tile))
            unclear = self._board.doubtful & self._critical_squares(laid, settled)
            confirmed_squares |= laid.confirmed_squares
            if laid.is_miscounted:
                unclear |= laid.squares - confirmed_squares
            if unclear or laid.play.assumed:
                assumed = replace(laid.assumed, photo=True, unclear=tuple(sorted(unclear)))
                marked[laid.index] = replace(laid.play, certain=laid.play.certain and not unclear, assumed=assumed)
        return marked

    def _is_confirmed(self, square: int, tile: str) -> bool:
        """Return whether a written word settles the tile on a square.

        It gives the letter, but only the photo shows a blank.
        """
        return not tile.endswith(BLANK) or self._board.tiles.get(square) == BLANK

    def _critical_squares(self, laid: _Laid, settled: set[int]) -> set[int]:
        """Return the squares whose misreading would be the cause of what is found, or would hide a miscount."""
        if laid.is_miscounted:
            ends = {
                square for word in laid.words for square in (word.squares[0] - word.squares.step, word.squares.stop)
            }
            return laid.squares | ends
        if self._unknown_words(laid):
            return laid.squares - settled
        return {square for square, tile in laid.play.tiles.items() if self._board.cost_of(square, tile)} - settled

    def _other_letters(self, laid: _Laid, final: Squares) -> Iterator[tuple[int, str]]:
        """Yield the squares and letters that would correct an unknown word, and give the play its written score."""
        rules, runs = self._rules, [word.squares for word in laid.words]
        for square in sorted(laid.squares):
            through = [*runs_made(final, [square]), *(run for run in runs if square in run)]
            if final[square].endswith(BLANK) or not self._has_unknown_word(final, through):
                continue
            for letter in sorted(rules.values.keys() & rules.tiles):
                board = final | {square: letter}
                if self._has_unknown_word(board, through):
                    continue
                tiles = {at: board[at] for at in laid.play.tiles}
                if play_points(rules, score_words(rules, board, tiles, runs), len(tiles)) in laid.clue.scores:
                    yield square, letter

    def _has_unknown_word(self, board: Squares, runs: Sequence[range]) -> bool:
        return any(self._is_unknown(word_of(board[square] for square in run)) for run in runs)

    def _unknown_words(self, laid: _Laid) -> list[str]:
        return [word.text for word in laid.words if self._is_unknown(word.text)]

    def _is_unknown(self, word: str) -> bool:
        """Return whether a word is neither in the list nor on any sheet."""
        return spelt_out(word) not in self._written and not self._is_listed(word)

    def _is_listed(self, word: str) -> bool:
        return self._lexicon is None or word in self._lexicon
