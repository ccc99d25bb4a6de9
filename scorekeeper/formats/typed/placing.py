"""A typed play without its squares: the one placement that is meant, or the choice between several."""

from collections.abc import Container, Sequence

from scorekeeper.errors import Illegal
from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.questions import Ambiguous, Choice
from scorekeeper.game.locating import Placement, Word, placements
from scorekeeper.game.state import GameState
from scorekeeper.language import _, ngettext
from scorekeeper.rules.alphabet import BLANK, THROUGH, Alphabet, word_of
from scorekeeper.rules.ruleset import RuleSet


def only_placement(
    state: GameState, words: Sequence[Word], announced: int | None, lexicon: Container[str] | None
) -> Placement:
    """The only one that gives the announced score, or else the only one there is.

    Raises Illegal if there is none, and Ambiguous, with the likeliest first, if there are several.
    """
    called = ", ".join(word_of(word.tiles) for word in words)
    legal = placements(state, words)
    if not legal:
        raise Illegal(_("{word} fits nowhere on the board. Type it with its square to see why.", word=called))
    scoring_as_announced = [placement for placement in legal if placement.points == announced]
    found = scoring_as_announced or legal
    if len(found) == 1:
        return found[0]

    question = ngettext("{word} fits in {count} place.", "{word} fits in {count} places.", len(found), word=called)
    if announced is not None and not scoring_as_announced:
        question += " " + _("None of them scores {score}.", score=announced)
    # In a tournament, even the order of the choices must not tell which words are good.
    guide = None if state.rules.words.tournament else lexicon
    found.sort(key=lambda placement: _doubt(placement, announced, guide))
    choices = [
        Choice(play_line(state.rules, placement.words, announced), f"= {placement.points}", placement.play.tiles)
        for placement in found
    ]
    raise Ambiguous(question, choices, state.board)


def _doubt(placement: Placement, announced: int | None, lexicon: Container[str] | None) -> tuple[int, int, int]:
    """Listed words come first, then a score near the announced one, then a high score."""
    unlisted = 0 if lexicon is None else sum(word.text not in lexicon for word in placement.made)
    off_by = abs(placement.points - announced) if announced else 0
    return unlisted, off_by, -placement.points


def play_line(rules: RuleSet, words: Sequence[Word], announced: int | None) -> str:
    """A line that reads as exactly this play."""
    parts = []
    for word in words:
        spelling = _spelling(rules.alphabet, word.tiles)
        parts.append(f"{rules.board.name(word.start, word.step)} {spelling}" if word.start else spelling)
    line = ", ".join(parts)
    if not words[0].start:
        # The first word could be taken for a keyword.
        line = f"{local('play')} {line}"
    return line if announced is None else f"{line} {announced}"


def _spelling(alphabet: Alphabet, tiles: Sequence[str]) -> str:
    """Each tile gets brackets where two could be read as one, like C and H in Spanish."""
    letters = [tile.rstrip(BLANK) for tile in tiles]
    if alphabet.pieces("".join(letters)) == letters:
        return "".join(tiles)
    bracketed = [tile if tile == THROUGH else tile.replace(bare, f"[{bare}]") for tile, bare in zip(tiles, letters)]
    return "".join(bracketed)
