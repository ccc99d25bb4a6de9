"""Writing a log that strict readers accept."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.gcg.events import NO_RACK, log_squares
from scorekeeper.formats.gcg.reading import CLOSING_NOTE
from scorekeeper.game.entries import Exchange, Swap, Tiles
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.state import GameState, Turn
from scorekeeper.game.wording import detail, scoreline
from scorekeeper.language import _
from scorekeeper.names import printable
from scorekeeper.rules.alphabet import THROUGH, on_rack
from scorekeeper.rules.loading import preset, preset_names
from scorekeeper.rules.ruleset import RuleSet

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
    """Scores are the computed ones, since strict readers refuse any other. Notes keep what was announced.

    Raises ScorekeeperError for a game that the format cannot hold.
    """
    _refuse_what_it_cannot_hold(game, state)
    nicks = _nicknames(game.players)
    pragmas = _pragmas(game)
    lines = ["#character-encoding UTF-8"]
    lines += [f"#player{seat + 1} {nicks[seat]} {name}" for seat, name in enumerate(game.players)]
    lines += [_pragma(key, value) for key, value in pragmas if key not in _CLOSING]
    lines += _notes(*state.notes)
    for turn in state.turns:
        if event := _event(state, turn):
            lines.append(f">{nicks[turn.player]}: {event} {turn.computed:+} {turn.total}")
        lines += _notes(*turn.notes, *_remarks(turn))
    if state.signed and list(state.signed) != state.totals:
        lines += _notes(f"Signed as {scoreline(state.players, state.signed)}.")
    if not state.finished:
        lines += [_pragma(key, value) for key, value in pragmas if key in _CLOSING]
    elif not state.leftovers_counted:
        lines += _notes(CLOSING_NOTE)
    return printable("\n".join(lines) + "\n")


def _refuse_what_it_cannot_hold(game: Game, state: GameState) -> None:
    advice = _("Export it as JSON, which holds everything.")
    if len(game.players) > 2:
        raise ScorekeeperError(_("GCG holds only games of two players.") + " " + advice)
    if any(isinstance(move, Swap) for _index, move in moves_in_force(game.log)):
        raise ScorekeeperError(_("GCG cannot hold a swapped blank.") + " " + advice)
    for turn in state.turns:
        if turn.kind == "play" and not _main_line(turn):
            message = _("GCG cannot hold turn {turn}, which is not one line of tiles.", turn=turn.number)
            raise ScorekeeperError(f"{message} {advice}")


def _main_line(turn: Turn) -> range | None:
    """The squares of the word that holds all of a play's tiles, if one does."""
    for word in turn.words:
        if turn.laid.keys() <= set(word.squares):
            return word.squares
    return None


def _nicknames(players: Sequence[str]) -> list[str]:
    nicks = [re.sub(r"\W+", "_", name).strip("_") or "player" for name in players]
    if nicks[0].casefold() == nicks[1].casefold():
        return [f"{nick}{number}" for number, nick in enumerate(nicks, 1)]
    return nicks


def _pragmas(game: Game) -> list[tuple[str, str]]:
    """Those that the game was read with, after those of our own that it lacks."""
    own = {"id": f"{OWN_ID} {game.id}"}
    if game.word_list:
        own["lexicon"] = game.word_list.name
    # Other programs know tile sets, not presets. A preset is named only if it scores plays differently.
    tiles = game.rules.tile_set if _scores_like_its_tile_set(game.rules) else game.rules.name
    if tiles != "english":
        own["tile-distribution"] = tiles.replace(" ", "_")
    kept = dict(game.pragmas)
    lacking = [(key, value) for key, value in own.items() if key not in kept]
    return [*lacking, *game.pragmas]


def _scores_like_its_tile_set(rules: RuleSet) -> bool:
    if rules.tile_set not in preset_names():
        return False
    box = preset(rules.tile_set)
    return (
        box.rack == rules.rack
        and box.bonus == rules.bonus
        and box.board.rows == rules.board.rows
        and box.plays == rules.plays
        and box.values.items() <= rules.values.items()
    )


def _pragma(key: str, value: str) -> str:
    return " ".join([f"#{key}", *value.split()])


def _notes(*notes: str) -> Iterator[str]:
    """Every line is marked, so that none of a user's text can be read as a turn."""
    for note in notes:
        yield from (f"#note {line.strip()}" for line in note.splitlines() if line.strip())


def _remarks(turn: Turn) -> Iterator[str]:
    """What a turn's event cannot say."""
    is_challenge_bonus = turn.kind == "challenge" and turn.computed >= 0
    if turn.kind in _MISNAMED and not is_challenge_bonus:
        yield f"{_MISNAMED[turn.kind]} {detail(turn)}"
    if turn.announced not in (None, turn.computed):
        yield f"Announced as {turn.announced}."


def _event(state: GameState, turn: Turn) -> str | None:
    """What stands between the nickname and the score. None for a turn that needs no line."""
    spell = state.rules.alphabet.spell
    rack = spell(_rack(state, turn)) or NO_RACK
    if line := _main_line(turn):
        square = log_squares(state.rules.board.size).name(line.start, line.step)
        word = spell([turn.laid.get(square, THROUGH) for square in line])
        return f"{rack} {square} {word}"
    if turn.kind == "exchange" and isinstance(turn.entry, Exchange):
        return f"{rack} -{spell(turn.tiles) or turn.entry.count or ''}"
    if turn.kind in ("pass", "lost-turn"):
        return f"{rack} -"
    if turn.kind == "withdrawn":
        return f"{rack} --"
    if turn.kind == "went-out":
        return f" ({spell(turn.tiles)})"
    if turn.kind == "leftovers":
        return f"{spell(turn.tiles)} ({spell(turn.tiles)})"
    # The format has one line for points gained outside a play, and one for points lost.
    if turn.computed > 0:
        return f"{rack} (challenge)"
    if turn.computed < 0:
        return f"{rack} (time)"
    return None


def _rack(state: GameState, turn: Turn) -> Tiles:
    """The rack if it is known and sound, or else the tiles that the player is next seen to hold."""
    if turn.kind == "withdrawn":
        play = next(earlier for earlier in reversed(state.turns[: turn.number]) if earlier.laid)
        return _rack(state, play)
    faulty = {finding.turn for finding in state.findings if finding.kind == "rack"}
    for later in state.turns[turn.number - 1 :]:
        if later.player != turn.player or later.kind == "went-out":
            continue
        used = tuple(map(on_rack, later.laid.values())) or later.tiles
        if later.rack and later.number not in faulty:
            not_named = Counter(used) - Counter(later.rack)
            return (*later.rack, *not_named.elements())
        if used or later.kind == "exchange":
            return used
    return ()
