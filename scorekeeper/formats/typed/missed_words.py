"""A score without its word, the plays that are typed while it is missing, and placing those afterwards."""

from collections.abc import Container

from msgspec.structs import replace

from scorekeeper.errors import Illegal, Question, ScorekeeperError
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.placing import Pointing
from scorekeeper.formats.typed.play_parts import Part, checked_score, read_call
from scorekeeper.formats.typed.plays import plain_or_marked, read_play
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game.entries import Fix, Play, Unplaced
from scorekeeper.game.missed_words import known_points, score_needed
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.rules.alphabet import THROUGH, word_of


def read_turn(
    text: str, state: GameState, lexicon: Container[str] | None, pointing: Pointing | None = None
) -> Play | Unplaced:
    """Read a turn as `read_play` does. A score alone is a turn too, and so is a play that may need a missing word."""
    if score := whole_number(text):
        return Unplaced((), announced=checked_score(score))
    if state.count_is_a_guide:
        state = replace(state, rack_sizes=[state.rules.rack] * len(state.players))
    if not state.missing:
        return read_play(text, state, lexicon, pointing)
    called, announced = read_call(text, state.rules)
    if all(part.start is not None and THROUGH not in part.spelling for part in called):
        return read_play(text, state, lexicon)

    try:
        play = read_play(text, state, lexicon, pointing)
        if announced is None or known_points(state, play) == announced:
            return play
    except Ambiguous as question:
        if announced is None or _is_worth_asking(question):
            raise
    except Question:
        raise
    except Illegal:
        if announced is None:
            raise score_needed(state) from None
    words = tuple(word_of(plain_or_marked(part.spelling, state.rules)) for part in called)
    return Unplaced(words, called=", ".join(_as_typed(part, state) for part in called), announced=announced)


def _as_typed(part: Part, state: GameState) -> str:
    return f"{state.rules.board.name(part.start, part.step)} {part.spelling}" if part.start else part.spelling


def _is_worth_asking(question: Ambiguous) -> bool:
    """Return whether any place is without a warning. If none is, the word probably lies on the missing tiles."""
    return any(not choice.warning for choice in question.choices)


def with_later_plays(fix: Fix, game: Game, lexicon: Container[str] | None) -> Fix:
    """Return the correction, which now also places each later play that had no place and has just one."""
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
