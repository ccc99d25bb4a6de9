"""A score without its word, the plays that are typed while it is missing, and placing those afterwards."""

import re
from collections.abc import Container, Iterator

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Illegal, Question, ScorekeeperError, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.formats.typed.plays import plain_or_marked, read_play
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game.entries import Fix, Play, Unplaced
from scorekeeper.game.missed_words import known_points, score_needed
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import THROUGH, word_of
from scorekeeper.rules.board import SQUARE_NAME


def read_turn(text: str, state: GameState, lexicon: Container[str] | None) -> Play | Unplaced:
    """As `read_play`, but a score alone is a turn too, and so is a play that may need a missing word."""
    if score := whole_number(text):
        return Unplaced((), announced=checked_score(score))
    if state.count_is_a_guide:
        state = replace(state, rack_sizes=[state.rules.rack] * len(state.players))
    if not (state.missing and _needs_the_board(text)):
        return read_play(text, state, lexicon)

    announced = _announced(text)
    try:
        play = read_play(text, state, lexicon)
        if announced is None or known_points(state, play) == announced:
            return play
    except Ambiguous as question:
        if announced is None or _is_worth_asking(question, state, announced):
            raise
    except Question:
        raise
    except Illegal:
        if announced is None:
            raise score_needed(state) from None
    words = tuple(word_of(plain_or_marked(word, state.rules)) for word in _spellings(text))
    return Unplaced(words, called=" ".join(_without_scores(text)), announced=announced)


def checked_score(score: int) -> int:
    """The score of a play. Raises Unreadable if no play could have it."""
    if not 0 <= score <= limits.SCORE:
        raise Unreadable(_("A play cannot score {score}.", score=score))
    return score


def _tokens(text: str) -> list[str]:
    return re.findall("[^ ,;]+|[,;]", text)


def _without_scores(text: str) -> list[str]:
    return [token for token in _tokens(text) if whole_number(token) is None]


def _announced(text: str) -> int | None:
    scores = [score for token in _tokens(text) if (score := whole_number(token)) is not None]
    return sum(scores) if scores else None


def _spellings(text: str) -> Iterator[str]:
    tokens = _without_scores(text)
    for before, token, after in zip([",", *tokens], tokens, [*tokens[1:], ","]):
        is_direction = meaning(token) in ("across", "down") and SQUARE_NAME.fullmatch(before) and after not in ",;"
        if not (token in ",;" or is_direction or SQUARE_NAME.fullmatch(token)):
            yield re.sub("[()]", "", token)


def _needs_the_board(text: str) -> bool:
    """Whether the tiles cannot be told from the line alone: a word lacks its square, or has a dot for a letter."""
    squares = [token for token in _tokens(text) if SQUARE_NAME.fullmatch(token)]
    return THROUGH in text or len(squares) < len(list(_spellings(text)))


def _is_worth_asking(question: Ambiguous, state: GameState, announced: int) -> bool:
    """A choice between places is not, if none gives the score: the word probably lies on the missing tiles."""
    return any(not choice.tiles or known_points(state, Play(choice.tiles)) == announced for choice in question.choices)


def with_later_plays(fix: Fix, game: Game, lexicon: Container[str] | None) -> Fix:
    """The correction, which now also places each later play that had no place and has just one."""
    moves = moves_in_force(game.log)
    position = [index for index, _move in moves].index(fix.target)
    for index, move in moves[position + 1 :]:
        if not (isinstance(move, Unplaced) and move.called):
            continue
        try:
            before = replay(game.plus(fix), before=index)
            play = read_turn(f"{move.called} {move.announced}", before, lexicon)
            if isinstance(play, Play):
                placed = replace(play, filled_in=True, line=move.line, starts=move.starts)
                wider = replace(fix, placed=fix.placed | {index: placed})
                replay(game.plus(wider))
                fix = wider
        except ScorekeeperError:
            # It has no place, several, or one that a later turn rules out. So it stays as written.
            continue
    return fix
