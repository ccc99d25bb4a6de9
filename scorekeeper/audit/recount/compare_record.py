"""Comparing a recorded game with the final board and the players' sheets."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.audit.rebuilding import FinalBoard
from scorekeeper.audit.recount.align_sheets import join
from scorekeeper.audit.recount.compare_sheets import is_for_leftovers
from scorekeeper.audit.recount.sheets import Sheet, Written
from scorekeeper.audit.recount.sheets_to_game import Evidence, as_on_sheets, with_spellings
from scorekeeper.game.entries import Exchange, Move, Play, TurnEntry, Unplaced
from scorekeeper.game.locating import Word, words_called
from scorekeeper.game.placement import Squares
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.state import Finding, GameState, Turn
from scorekeeper.game.wording import described, detail
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of, written
from scorekeeper.rules.ruleset import RuleSet


def as_sheet(state: GameState, *, with_squares: bool) -> Sheet:
    """Return a recorded game as a score sheet with one row for each turn. A play has its announced score, if any."""
    rows = [replace(_as_written(state, turn, with_squares=with_squares), recorded=turn) for turn in state.turns]
    return Sheet(state.players, rows)


def _as_written(state: GameState, turn: Turn, *, with_squares: bool) -> Written:
    name = state.players[turn.player]
    if turn.kind == "exchange" and isinstance(turn.entry, Exchange):
        return Written(name, "no-play", 0, exchange=Exchange(turn.entry.count, turn.entry.tiles))
    if turn.kind in ("pass", "lost-turn"):
        return Written(name, "no-play", 0)
    if turn.kind != "play" or turn.withdrawn:
        return Written(name, "challenge" if turn.kind == "challenge" else "points", turn.computed, text=detail(turn))
    if isinstance(turn.entry, Unplaced):
        return Written(name, "play", turn.computed, [Word(list(word)) for word in turn.entry.words])
    words = words_called(turn)
    if not with_squares:
        words = [Word([word_of(tile) for tile in word.tiles]) for word in words]
    return Written(name, "play", turn.computed if turn.announced is None else turn.announced, words)


def differences(state: GameState, board: FinalBoard) -> list[str]:
    """Return a sentence for each recorded play that the board lacks, and one for the tiles that the record lacks.

    A record that was rebuilt from a sheet may be the board's mirror image, which is no difference.
    """
    found = list(_differences(state, board))
    return found if any(_differences(state, board.mirrored())) else []


def disputed_squares(state: GameState, board: FinalBoard) -> list[int]:
    """Return the squares of the recorded tiles that the board clearly does not show."""
    return [square for square, tile in sorted(state.board.items()) if not board.may_hold(square, tile)]


def tiles_named(rules: RuleSet, tiles: Squares, squares: Iterable[int]) -> str:
    """Return the squares as text, each with its tile, as in `H8 C, I8 -`."""
    return ", ".join(f"{rules.board.name(square)} {written(tiles.get(square, '-'))}" for square in sorted(squares))


def _differences(state: GameState, board: FinalBoard) -> Iterator[str]:
    disputed = disputed_squares(state, board)
    for turn in state.turns:
        if others := [square for square in turn.laid if not turn.withdrawn and square in disputed]:
            yield _(
                "Turn {turn} is recorded as {play}, but the board has: {tiles}.",
                turn=turn.number,
                play=described(state.rules, turn),
                tiles=tiles_named(state.rules, board.tiles, others),
            )
    if lacking := sorted(board.tiles.keys() - state.board.keys() - board.doubtful):
        tiles = tiles_named(state.rules, board.tiles, lacking)
        yield _("The board has tiles that the record lacks: {tiles}.", tiles=tiles)


def with_sheets(game: Game, state: GameState, evidence: Evidence) -> tuple[Game, list[Finding]] | None:
    """Return the record with the sheets' scores on its turns, and the findings on the sheets' leftovers.

    The first sheet of the evidence must be `as_sheet` of the record. The result is None if another sheet has points
    that the record lacks.
    """
    joined = join(evidence.players, evidence.sheets, state.turns[0].player if state.turns else 0)
    changed: dict[int, Move] = {}
    findings: list[Finding] = []
    for both in joined:
        turn, rows = both.recorded, [row for row in both.rows[1:] if row]
        if turn is None:
            if any(row.score or row.words for row in rows):
                return None
        elif is_for_leftovers(turn) and not isinstance(turn.entry, TurnEntry):
            findings += _wrong_leftovers(state, turn, rows)
        elif rows and isinstance(turn.entry, TurnEntry) and turn.kind not in ("lost-turn", "time-loss"):
            entry = with_spellings(turn.entry, rows, turn.words) if isinstance(turn.entry, Play) else turn.entry
            changed[turn.index] = as_on_sheets(evidence, both, entry)
    log = tuple(changed.get(index, move) for index, move in moves_in_force(game.log))
    return replace(game, log=log), findings


def _wrong_leftovers(state: GameState, turn: Turn, rows: Sequence[Written]) -> Iterator[Finding]:
    for score in dict.fromkeys(row.score for row in rows if row.score not in (None, turn.computed)):
        message = _(
            "{name} wrote {announced} for '{what}', which scores {computed}.",
            name=state.players[turn.player],
            announced=score,
            what=described(state.rules, turn),
            computed=turn.computed,
        )
        yield Finding("score", message, turn.number, None, score, turn.computed)
