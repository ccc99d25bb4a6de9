"""A typed play: its tiles, its blanks and its place on the board."""

from collections.abc import Container

from msgspec.structs import replace

from scorekeeper.formats.typed.placing import Pointing, place, play_line
from scorekeeper.formats.typed.play_parts import read_call
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.game.entries import Play
from scorekeeper.game.locating import Word, lay_words
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.ruleset import RuleSet


def read_play(text: str, state: GameState, lexicon: Container[str] | None, pointing: Pointing | None = None) -> Play:
    """Return the play that one or more words make. The word list only helps to place those without a square.

    Raises Unreadable, Illegal if the words do not fit the board, and Ambiguous if squares or blanks are in doubt.
    """
    words, announced = read_words(text, state)
    if all(word.start is not None for word in words):
        play = lay_words(state.rules.board, state.board, words)
    else:
        play = place(state, words, announced, lexicon, pointing)
    return replace(play, announced=announced)


def read_words(text: str, state: GameState) -> tuple[list[Word], int | None]:
    """Return a play's words and its announced score. Raises Unreadable, and Ambiguous if blanks are in doubt."""
    rules = state.rules
    called, announced = read_call(text, rules)
    words = [Word(plain_or_marked(part.spelling, rules), part.start, part.step) for part in called]

    for index, part in enumerate(called):
        if marked := _reading_with_blanks(part.spelling, words[index], state):
            with_blanks = words.copy()
            with_blanks[index] = marked
            choices = [
                LineChoice(play_line(rules, words, announced), _("no")),
                LineChoice(play_line(rules, with_blanks, announced), _("yes")),
            ]
            raise Ambiguous(_("Are the small letters in {word} blanks?", word=part.spelling), choices)
    return words, announced


def _is_capitalised(spelling: str) -> bool:
    """Return whether a word is written like `Haus`. Prose is written so, which says nothing about blanks."""
    return spelling[0].isupper() and spelling[1:].replace("ß", "").islower()


def plain_or_marked(spelling: str, rules: RuleSet) -> list[str]:
    """Return the tiles of a word. Small letters are blanks only among capitals, as in `HAuS`. Raises Unreadable."""
    among_capitals = spelling != spelling.lower() and not _is_capitalised(spelling)
    return rules.alphabet.word(spelling, small_is_blank=among_capitals)


def _reading_with_blanks(spelling: str, plain: Word, state: GameState) -> Word | None:
    """Return the other reading of a word like `Qi`, if the blanks are there to be played."""
    if not _is_capitalised(spelling) or "ß" in spelling:
        return None
    marked = replace(plain, tiles=state.rules.alphabet.word(spelling, small_is_blank=True))
    board = state.board if plain.start else {}
    new_blanks = 0
    lays_other_tiles = False
    for square, as_plain, as_marked in zip(plain.squares, plain.tiles, marked.tiles):
        if not as_marked.endswith(BLANK):
            continue
        if square not in board:
            new_blanks += 1
            lays_other_tiles |= as_marked != as_plain
        elif not board[square].endswith(BLANK):
            return None
    return marked if lays_other_tiles and new_blanks <= state.blanks_left else None
