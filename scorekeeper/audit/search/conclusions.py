"""Turning the likeliest guesses into a game's entries: what was played, what was assumed, and what is certain."""

from collections.abc import Sequence
from math import exp

from scorekeeper.audit.search.beam_search import Found
from scorekeeper.audit.search.clues import Called
from scorekeeper.audit.search.context import Setting
from scorekeeper.audit.search.guesses import Candidate, Gap, Played, differ
from scorekeeper.audit.search.masks import mask_of
from scorekeeper.game.entries import Assumed, Play, Unplaced
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.rules.alphabet import BLANK, THROUGH, on_rack, word_of
from scorekeeper.rules.board import DOWN
from scorekeeper.rules.umlauts import spelt_out

CERTAINTY = 0.97
"""The share of the likelihood that must agree on a play's squares."""
CERTAINTY_OF_MISCOUNT = 0.99
"""The share that must agree if the play's written score is then wrong."""
CERTAINTY_FROM_SCORES = 0.9997
"""The share that must agree on a wrong score if nobody wrote the word.

It is this high so that one real word that the list lacks cannot decide the matter.
"""
CERTAINTY_TO_NAME = 0.9
"""The share that one candidate for a missing word must have for it to be named."""

_SHORT_WORD = 4
MOST_MISCOUNTS = 3
"""The most miscounts in a game that can be certain. More suggest the wrong rules, or a wrongly rebuilt board."""


class Conclusions:
    """What the best guess says about each turn, and how certain that is beside the other guesses."""

    def __init__(self, setting: Setting, called: Sequence[Called], found: Found) -> None:
        self._setting, self._called, self._found = setting, called, found
        self._best = best = found.guesses[0]
        self._missing_word = _identified_word(best.gap)
        self._board = dict(setting.laid)
        self._words: list[list[range]] = []
        for turn in range(len(called)):
            tiles = self._tiles(turn)
            self._board |= tiles
            self._words.append(runs_made(self._board, tiles))
        self._reach = [mask_of(square for run in runs for square in run) for runs in self._words]
        """The squares of all the words of each turn."""

    def entries(self) -> list[Play | Unplaced | None]:
        """Return an entry for each turn, or None if nothing is known of where it lay."""
        entries: list[Play | Unplaced | None] = []
        unreliable, has_unknown_tiles = 0, False
        for turn, (clue, played) in enumerate(zip(self._called, self._best.turns)):
            tiles = self._tiles(turn)
            is_unreliable = played is None or self._is_unreliable(played) or bool(self._reach[turn] & unreliable)
            # With a final board, later plays have known squares, whatever was written for this play.
            if is_unreliable and self._setting.final is None:
                unreliable |= mask_of(tiles)
            if played is None:
                entries.append(self._not_played(turn))
                has_unknown_tiles |= not clue.optional and not isinstance(entries[-1], Play)
            elif self._cannot_be_checked(turn, played):
                entries.append(Unplaced(tuple(map(self._text, self._main_words(turn, played))), tiles))
            else:
                certain = not (is_unreliable or has_unknown_tiles) and self._is_certain(turn, played)
                entries.append(Play(tiles, played.words[0].step == DOWN, certain, self._assumed(turn, played)))
        return entries

    def _tiles(self, turn: int) -> Squares:
        if played := self._best.turns[turn]:
            return played.way.tiles
        gap = self._best.gap
        if gap is None or gap.turn != turn:
            return {}
        return self._missing_word.tiles if self._missing_word else gap.shown

    def _text(self, run: range) -> str:
        return word_of(self._board[square] for square in run)

    def _main_words(self, turn: int, played: Played) -> list[range]:
        starts = [(word.start, word.step) for word in played.words]
        return [run for run in self._words[turn] if (run.start, run.step) in starts]

    def _not_played(self, turn: int) -> Play | Unplaced | None:
        gap = self._best.gap
        if gap is None or gap.turn != turn:
            return None
        if word := self._missing_word:
            return Play(word.tiles, word.squares.step == DOWN, certain=False, assumed=Assumed(word=True))
        return Unplaced((), gap.shown) if gap.shown else None

    def _cannot_be_checked(self, turn: int, played: Played) -> bool:
        """Return whether a missing word may explain this play's score.

        That is ruled out if a later play confirms the placement as it is.
        """
        if self._setting.final is not None:
            return False
        if played.joins_gap:
            return self._missing_word is None
        earlier = zip(self._called[:turn], self._best.turns)
        follows_missing_word = any(clue.lacks_words and not other for clue, other in earlier)
        if not (played.way.miscounted and follows_missing_word):
            return False
        has_lost_a_word = any(clue.words and not other for clue, other in zip(self._called, self._best.turns))
        return has_lost_a_word or not self._confirmations(turn, played, None)

    def _is_unreliable(self, played: Played) -> bool:
        """Return whether a play is misspelt or uses a tile too many. Every play that joins it is then uncertain too."""
        is_misspelt = any(word.spelling.written for word in played.words)
        off_board = self._best.position.off_board
        has_a_tile_too_many = any(off_board.get(on_rack(tile), 0) < 0 for tile in played.way.tiles.values())
        return is_misspelt or has_a_tile_too_many

    def _is_certain(self, turn: int, played: Played) -> bool:
        finds_miscount = played.way.miscounted or len(self._called[turn].scores) > 1
        if not finds_miscount:
            return self._agreement(turn) >= CERTAINTY
        needed = CERTAINTY_OF_MISCOUNT if self._called[turn].words else CERTAINTY_FROM_SCORES
        return self._agreement(turn) >= needed and self._is_miscount_certain(turn, played)

    def _agreement(self, turn: int) -> float:
        agreeing = others = 0.0
        for guess in self._found.guesses:
            weight = exp(self._best.cost - guess.cost)
            if differ(guess.turns[turn], self._best.turns[turn]):
                others += weight
            else:
                agreeing += weight
                others += weight * guess.rivals.get(turn, 0.0)
        return agreeing / (agreeing + others)

    def _is_miscount_certain(self, turn: int, played: Played) -> bool:
        """Return whether there is enough evidence to call a written score certainly wrong.

        The search compares only the readings that it knows and has kept, so their agreement alone is not enough.
        """
        setting, words = self._setting, self._words[turn]
        squares = {square for run in words for square in run}
        miscounts = sum(other.way.miscounted for other in self._best.turns if other)
        blanks_move = setting.rules.plays.swap_blanks and any(BLANK in self._board[square] for square in squares)
        if miscounts > MOST_MISCOUNTS or blanks_move or not setting.doubtful.isdisjoint(squares):
            return False
        if setting.final is not None:
            return setting.final.keys() - setting.doubtful <= self._board.keys()
        if all(word.spelling.start is not None for word in played.words):
            return True
        # One wrongly placed play can make a second look miscounted, even far away.
        if self._found.truncated or miscounts > 1:
            return False
        # A spelling mistake often turns a short word into another word, and one later play may not show that.
        needed = 2 if any(len(word.spelling.tiles) <= _SHORT_WORD for word in played.words) else 1
        # A play confirms nothing if it comes after a play that is not known.
        turns = enumerate(zip(self._called, self._best.turns))
        first_unknown = next((index for index, (clue, other) in turns if not (other or clue.optional)), None)
        is_confirmed = self._confirmations(turn, played, first_unknown) >= needed
        return is_confirmed and all(setting.is_listed(self._text(run)) for run in words)

    def _confirmations(self, turn: int, played: Played, stop: int | None) -> int:
        """Return how many later plays, before turn `stop`, make their own written scores with these tiles."""
        later = zip(self._best.turns[turn + 1 : stop], self._reach[turn + 1 :])
        return sum(1 for other, reach in later if other and not other.way.miscounted and reach & played.mask)

    def _differs_from_sheet(self, turn: int, played: Played) -> bool:
        """Return whether the final board overruled the written words altogether."""
        clue = self._called[turn]
        read = sorted(spelt_out(word.spelling.written or word_of(word.spelling.tiles)) for word in played.words)
        written = [sorted(spelt_out(word_of(word.tiles)) for word in each) for each in (clue.words, clue.other_words)]
        return bool(clue.words) and read not in written

    def _assumed(self, turn: int, played: Played) -> Assumed | None:
        meant = [word_of(word.spelling.tiles) for word in played.words]
        spellings = [(word.spelling.written, text) for word, text in zip(played.words, meant) if word.spelling.written]
        if self._differs_from_sheet(turn, played):
            written = " ".join(word_of(word.tiles) for word in self._called[turn].words)
            spellings = [] if THROUGH in written else [(written, " ".join(meant))]
        main = self._main_words(turn, played)
        cross_words = [self._text(run) for run in self._words[turn] if run not in main]
        unlisted = [word for word in cross_words if self._setting.word_costs[word]]
        assumed = Assumed(tuple(spellings), played.way.blanks, tuple(dict.fromkeys(unlisted)))
        return None if assumed == Assumed() else assumed


def _identified_word(gap: Gap | None) -> Candidate | None:
    if gap is None or not gap.candidates:
        return None
    likeliest = max(gap.candidates, key=lambda candidate: candidate.weight)
    everything = sum(candidate.weight for candidate in gap.candidates)
    return likeliest if likeliest.weight >= CERTAINTY_TO_NAME * everything else None
