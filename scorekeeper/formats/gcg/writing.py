"""Writing a log that strict readers accept."""

import re
from collections import Counter
from collections.abc import Iterator

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.gcg.reading import CLOSING_NOTE, log_squares
from scorekeeper.game.entries import Exchange, Swap, Tiles
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.state import GameState, Turn
from scorekeeper.game.wording import detail, scoreline
from scorekeeper.language import _
from scorekeeper.names import printable
from scorekeeper.rules.alphabet import THROUGH, on_rack
from scorekeeper.rules.loading import preset, preset_names

OWN_ID = "scorekeeper"
# These describe where play stopped, so they follow the turns.
_CLOSING = ("rack1", "rack2", "incomplete")
# What has to be written as challenge or time points, though it is neither.
_MISNAMED = {
    "adjustment": "Adjustment by the director.",
    "challenge": "Failed challenge:",
    "time-loss": "Loss on time.",
}


def write_gcg(game: Game, state: GameState) -> str:
    """Scores are the computed ones, since strict readers refuse any other. Notes keep what was announced."""
    _refuse_what_it_cannot_hold(game, state)
    nicks = [re.sub(r"\W+", "_", name).strip("_") or "player" for name in game.players]
    if nicks[0].casefold() == nicks[1].casefold():
        nicks = [f"{nick}{seat}" for seat, nick in enumerate(nicks, 1)]
    lines = ["#character-encoding UTF-8"]
    lines += [f"#player{seat + 1} {nicks[seat]} {name}" for seat, name in enumerate(game.players)]
    pragmas = _pragmas(game)
    lines += [_pragma(key, value) for key, value in pragmas if key not in _CLOSING]
    lines += _notes(*state.notes)
    for turn in state.turns:
        if event := _event(state, turn):
            lines.append(f">{nicks[turn.player]}: {event} {turn.computed:+} {turn.total}")
        lines += _notes(*turn.notes)
        if turn.kind in _MISNAMED and (turn.kind != "challenge" or turn.computed < 0):
            lines += _notes(f"{_MISNAMED[turn.kind]} {detail(turn)}")
        if turn.announced not in (None, turn.computed):
            lines += _notes(f"Announced as {turn.announced}.")
    if state.signed and list(state.signed) != state.totals:
        lines += _notes(f"Signed as {scoreline(state.players, state.signed)}.")
    if not state.finished:
        lines += [_pragma(key, value) for key, value in pragmas if key in _CLOSING]
    elif not any(turn.kind in ("went-out", "leftovers") for turn in state.turns):
        lines += _notes(CLOSING_NOTE)
    return printable("\n".join(lines) + "\n")


def _refuse_what_it_cannot_hold(game: Game, state: GameState) -> None:
    advice = _("Export it as JSON, which holds everything.")
    if len(game.players) > 2:
        raise ScorekeeperError(_("GCG holds only games of two players.") + " " + advice)
    if any(isinstance(move, Swap) for _place, move in moves_in_force(game.log)):
        raise ScorekeeperError(_("GCG cannot hold a swapped blank.") + " " + advice)
    for turn in state.turns:
        if turn.kind == "play" and not (turn.words and set(turn.laid) <= set(_main_line(turn))):
            message = _("GCG cannot hold turn {turn}, which is not one line of tiles.", turn=turn.number)
            raise ScorekeeperError(f"{message} {advice}")


def _main_line(turn: Turn) -> range:
    return next((word for word in turn.words if set(turn.laid) <= set(word.squares)), turn.words[0]).squares


def _pragmas(game: Game) -> list[tuple[str, str]]:
    rules, own = game.rules, {"id": f"{OWN_ID} {game.id}"}
    if game.word_list:
        own["lexicon"] = game.word_list.name
    # Other programs know tile sets, not presets. A preset is named only if it scores plays differently.
    box = preset(rules.tile_set) if rules.tile_set in preset_names() else None
    same = box and (box.rack, box.bonus, box.board.rows, box.plays) == (
        rules.rack,
        rules.bonus,
        rules.board.rows,
        rules.plays,
    )
    tiles = rules.tile_set if box and same and box.values.items() <= rules.values.items() else rules.name
    if tiles != "english":
        own["tile-distribution"] = tiles.replace(" ", "_")
    return [*(item for item in own.items() if item[0] not in dict(game.pragmas)), *game.pragmas]


def _pragma(key: str, value: str) -> str:
    return " ".join([f"#{key}", *value.split()])


def _notes(*notes: str) -> Iterator[str]:
    """Every line is marked, so that none of a user's text can be read as a turn."""
    for note in notes:
        yield from (f"#note {line.strip()}" for line in note.splitlines() if line.strip())


def _event(state: GameState, turn: Turn) -> str | None:
    spell = state.rules.alphabet.spell
    rack = spell(_rack(state, turn)) or "UNKNOWN"
    if turn.kind == "play":
        line = _main_line(turn)
        square = log_squares(state.rules.board.size).name(line.start, line.step)
        return f"{rack} {square} {spell([turn.laid.get(square, THROUGH) for square in line])}"
    if turn.kind == "exchange" and isinstance(turn.entry, Exchange):
        return f"{rack} -{spell(turn.tiles) or turn.entry.count or ''}"
    if turn.kind in ("pass", "lost-turn", "withdrawn"):
        return f"{rack} --" if turn.kind == "withdrawn" else f"{rack} -"
    if turn.kind in ("went-out", "leftovers"):
        return f"{spell(turn.tiles) if turn.kind == 'leftovers' else ''} ({spell(turn.tiles)})"
    # The format has one line for points gained outside a play, and one for points lost.
    return None if not turn.computed else f"{rack} (challenge)" if turn.computed > 0 else f"{rack} (time)"


def _rack(state: GameState, turn: Turn) -> Tiles:
    """The rack if it is known and sound, or else the tiles that the player is next seen to hold."""
    if turn.kind == "withdrawn":
        return _rack(state, next(play for play in reversed(state.turns[: turn.number]) if play.laid))
    faulty = {finding.turn for finding in state.findings if finding.kind == "rack"}
    for later in state.turns[turn.number - 1 :]:
        if later.player == turn.player and later.kind != "went-out":
            used = tuple(map(on_rack, later.laid.values())) or later.tiles
            if later.rack and later.number not in faulty:
                return (*later.rack, *(Counter(used) - Counter(later.rack)).elements())
            if used or later.kind == "exchange":
                return used
    return ()
