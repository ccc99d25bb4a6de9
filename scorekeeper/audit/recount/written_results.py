"""The result that each of a game's sheets shows. Totals from different sheets are never compared with each other."""

from collections.abc import Iterator

from msgspec.structs import replace

from scorekeeper.audit.recount.compare_sheets import is_for_leftovers, rows_of, score_on
from scorekeeper.game.entries import OnSheet
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState, Turn


def sheet_results(state: GameState) -> dict[str, list[int]]:
    """Return the final totals of each sheet that has every player, by the sheet's name.

    Leftovers that nobody wrote down are added as computed.
    """
    totals: dict[str, dict[int, int]] = {}
    for sheet, turn, total in _running_totals(state):
        totals.setdefault(sheet, {})[turn.player] = total
    seats = range(len(state.players))
    return {sheet: [own[seat] for seat in seats] for sheet, own in totals.items() if len(own) == len(seats)}


def with_a_written_winner(game: Game) -> Game:
    """Return a transcribed game whose written totals have a winner that one of its sheets shows.

    Each player's total is taken from their own sheet. If that makes a winner whom no sheet shows, all totals are taken
    from the sheet that is nearest to the recount.
    """
    state = replay(game)
    results = sheet_results(state)
    mixed = [total for total in state.announced if total is not None]
    if not results or not mixed or state.leaders(mixed) in map(state.leaders, results.values()):
        return game
    nearest = min(results, key=lambda sheet: sum(abs(a - b) for a, b in zip(results[sheet], state.totals)))
    log = list(game.log)
    for sheet, turn, total in _running_totals(state):
        if sheet == nearest and isinstance(turn.entry, OnSheet) and turn.entry.copies:
            log[turn.index] = replace(turn.entry, total=total)
    return replace(game, log=tuple(log))


def _running_totals(state: GameState) -> Iterator[tuple[str, Turn, int]]:
    """Yield a sheet's name, a turn, and the total that the sheet has for the turn's player after it."""
    totals: dict[tuple[str, int], int] = {}
    for turn in state.turns:
        rows = list(rows_of(state, turn))
        if not rows or (is_for_leftovers(turn) and all(copy.skipped for _sheet, copy in rows)):
            after = {sheet: total + turn.computed for (sheet, seat), total in totals.items() if seat == turn.player}
        else:
            after = {
                sheet: totals.get((sheet, turn.player), 0) + score_on(copy, turn) if copy.total is None else copy.total
                for sheet, copy in rows
            }
        for sheet, total in after.items():
            totals[sheet, turn.player] = total
            yield sheet, turn, total
