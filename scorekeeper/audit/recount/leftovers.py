"""The leftover tiles of a recounted game, worked out from the board and compared with the sheets."""

from collections.abc import Mapping

from msgspec.structs import replace

from scorekeeper.game.entries import Adjust, AsWritten, End, Entry, Left, TilePoints, Tiles, Unplaced
from scorekeeper.game.leftovers import count_leftovers, known_racks, left
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState, Turn


def with_leftovers(game: Game, racks: Mapping[int, Tiles]) -> Game:
    """Return a transcribed game with its leftovers, if they count and are known.

    `racks` are those that were named, by seat.

    Raises Illegal if a player cannot hold the tiles that are named.
    """
    *log, closing = game.log
    assert isinstance(closing, AsWritten)
    if closing.ending == "open" and not racks:
        return game
    state = replay(game)
    has_unknown_tiles = closing.unexplained or any(isinstance(entry, Unplaced) for entry in log)
    if game.rules.ending.leftovers == "none" or (has_unknown_tiles and len(racks) < len(game.players)):
        return game
    for seat, tiles in racks.items():
        if has_unknown_tiles:
            state.leftovers[seat] = tiles
        else:
            left(state, Left(seat, tiles))
    known = known_racks(state)
    if len(known) < len(game.players):
        return game
    if closing.ending == "open":
        closing = replace(closing, ending=None)
    count_leftovers(state, known, End())
    lines = [turn for turn in state.turns if isinstance(turn.entry, End)]
    return replace(game, log=(*_in_place_of_written(state, log, lines), closing))


def _in_place_of_written(state: GameState, log: list[Entry], lines: list[Turn]) -> list[Entry]:
    """Return the log with the computed leftovers in place of the written ones.

    Points that a player gets or loses after the last turn are taken to be leftovers. If the player has several such
    lines, the one nearest to the computed points is taken.
    """
    start = len(log)
    while start and isinstance(log[start - 1], Adjust):
        start -= 1
    log, added = log.copy(), []
    for turn in lines:
        times = -1 if turn.kind == "leftovers" else 2 if state.rules.ending.leftovers == "twice" else 1
        counted = TilePoints(turn.tiles, times, player=turn.player)  # type: ignore[arg-type]
        written = {
            index: entry
            for index, entry in enumerate(log[start:], start)
            if isinstance(entry, Adjust) and entry.player == turn.player and _may_be_leftovers(entry, turn)
        }
        if not written:
            added.append(counted)
            continue
        index = min(written, key=lambda index: abs(written[index].points - turn.computed))
        entry = written[index]
        log[index] = replace(
            counted, announced=entry.announced, total=entry.total, line=entry.line, copies=entry.copies
        )
    return [*log, *added]


def _may_be_leftovers(entry: Adjust, turn: Turn) -> bool:
    if entry.cause != "adjustment":
        return entry.cause == "challenge" and entry.points == turn.computed and entry.reason[:1] in ("", "+")
    return entry.points * turn.computed > 0
