"""A typed play: its squares, words, blanks and announced score."""

import re
from collections.abc import Container, Sequence

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import local, meaning
from scorekeeper.formats.typed.questions import Ambiguous, Choice
from scorekeeper.game.entries import Play
from scorekeeper.game.locating import Placement, Word, lay_words, placements
from scorekeeper.game.state import GameState
from scorekeeper.language import _, ngettext
from scorekeeper.rules.alphabet import BLANK, THROUGH, word_of
from scorekeeper.rules.board import ACROSS, DOWN, SQUARE_NAME
from scorekeeper.rules.ruleset import RuleSet

_STEPS = {"across": ACROSS, "down": DOWN}


def read_play(text: str, state: GameState, lexicon: Container[str] | None) -> Play:
    parts = [_split(part.split(), state.rules) for part in re.split("[,;]", text) if part.strip()]
    announced = _announced([(spelling, score) for spelling, _start, _step, score in parts])
    called = [(spelling, start, step) for spelling, start, step, _score in parts if spelling]
    if not 0 < len(called) <= 2 * limits.RACK:
        raise _not_a_play(state.rules)
    words = [Word(plain_or_marked(spelling, state.rules), start, step) for spelling, start, step in called]
    for index, (spelling, _start, _step) in enumerate(called):
        if marked := _could_be_blanks(spelling, words[index], state):
            readings = [words, [*words[:index], marked, *words[index + 1 :]]]
            question = _("Are the small letters in {word} blanks?", word=spelling)
            hints = (_("no"), _("yes"))
            raise Ambiguous(question, [Choice(_line(state.rules, r, announced), h) for r, h in zip(readings, hints)])
    if all(word.start is not None for word in words):
        return replace(lay_words(state.rules.board, state.board, words), announced=announced)
    return replace(_only_placement(state, words, announced, lexicon).play, announced=announced)


def _split(tokens: list[str], rules: RuleSet) -> tuple[str, int | None, int, int | None]:
    """One word's spelling, start, direction and score."""
    score = whole_number(tokens[-1])
    tokens = tokens if score is None else tokens[:-1]
    start, step = None, ACROSS
    for index, token in enumerate(tokens):
        if SQUARE_NAME.fullmatch(token):
            start, step = rules.board.read(tokens.pop(index))
            if len(tokens) == 2 and index < 2 and meaning(tokens[index]) in _STEPS:
                step = _STEPS[meaning(tokens.pop(index)) or ""]
            break
    if len(tokens) > 1 or (start and not tokens) or any(map(str.isdigit, "".join(tokens))):
        raise _not_a_play(rules)
    return re.sub("[()]", "", "".join(tokens)), start, step, score


def _not_a_play(rules: RuleSet) -> Unreadable:
    square = rules.board.name(rules.board.centre, ACROSS)
    return Unreadable(
        _("This is no entry. A play is written: {square} WORD 24. For the rest, type: help", square=square)
    )


def _announced(parts: Sequence[tuple[str, int | None]]) -> int | None:
    scores = [score for _spelling, score in parts if score is not None]
    if 0 < len(scores) < len(parts) and (len(scores) > 1 or parts[-1][1] is None):
        raise Unreadable(_("Give one score at the end, or one after each word."))
    if scores and not 0 <= sum(scores) <= limits.SCORE:
        raise Unreadable(_("A play cannot score {score}.", score=sum(scores)))
    return sum(scores) if scores else None


def _is_capitalised(spelling: str) -> bool:
    """Like `Haus`: the way that prose is written, which says nothing about blanks."""
    return spelling[0].isupper() and spelling[1:].replace("ß", "").islower()


def plain_or_marked(spelling: str, rules: RuleSet) -> list[str]:
    among_capitals = spelling != spelling.lower() and not _is_capitalised(spelling)
    return rules.alphabet.word(spelling, small_is_blank=among_capitals)


def _could_be_blanks(spelling: str, plain: Word, state: GameState) -> Word | None:
    """The other reading of a word like `Qi`, if the blanks are there to be played."""
    if not _is_capitalised(spelling) or "ß" in spelling:
        return None
    marked = replace(plain, tiles=state.rules.alphabet.word(spelling, small_is_blank=True))
    board = state.board if plain.start else {}
    blanks = [square for square, tile in zip(marked.squares, marked.tiles) if tile.endswith(BLANK)]
    new = [square for square in blanks if square not in board]
    possible = len(new) <= state.blanks_left and all(board[s].endswith(BLANK) for s in blanks if s in board)
    differs = any(a != b and s not in board for s, a, b in zip(plain.squares, plain.tiles, marked.tiles))
    return marked if possible and differs else None


def _only_placement(
    state: GameState, words: list[Word], announced: int | None, lexicon: Container[str] | None
) -> Placement:
    called = ", ".join(word_of(word.tiles) for word in words)
    legal = placements(state, words)
    fitting = [placement for placement in legal if placement.points == announced]
    if not legal:
        raise Illegal(_("{word} fits nowhere on the board. Type it with its square to see why.", word=called))
    if len(found := fitting or legal) == 1:
        return found[0]

    def doubt(placement: Placement) -> tuple[int, int, int]:
        # In a tournament, even the order of the choices must not tell which words are good.
        known = None if state.rules.words.tournament else lexicon
        unlisted = 0 if known is None else sum(word.text not in known for word in placement.made)
        return unlisted, abs(placement.points - (announced or placement.points)), -placement.points

    question = ngettext("{word} fits in {count} place.", "{word} fits in {count} places.", len(found), word=called)
    if announced is not None and not fitting:
        question += " " + _("None of them scores {score}.", score=announced)
    choices = [
        Choice(_line(state.rules, placement.words, announced), f"= {placement.points}", placement.play.tiles)
        for placement in sorted(found, key=doubt)
    ]
    raise Ambiguous(question, choices, state.board)


def _line(rules: RuleSet, words: Sequence[Word], announced: int | None) -> str:
    def spelt(word: Word) -> str:
        letters = [tile.rstrip(BLANK) for tile in word.tiles]
        if rules.alphabet.pieces("".join(letters)) == letters:
            return "".join(word.tiles)
        return "".join(
            tile if tile == THROUGH else tile.replace(bare, f"[{bare}]") for tile, bare in zip(word.tiles, letters)
        )

    called = [
        f"{rules.board.name(word.start, word.step)} {spelt(word)}" if word.start else spelt(word) for word in words
    ]
    start = "" if words[0].start else local("play") + " "
    return start + ", ".join(called) + ("" if announced is None else f" {announced}")
