"""The tiles that are left on the racks at the end, and what they cost."""

from collections import Counter
from collections.abc import Mapping

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.game.entries import End, Left, TilePoints, Tiles
from scorekeeper.game.racks import check_available, holds
from scorekeeper.game.scoring import worth
from scorekeeper.game.state import GameState, TurnKind
from scorekeeper.language import _

Racks = Mapping[int, Tiles]
"""Tiles by seat."""


def left(state: GameState, entry: Left) -> None:
    """Keep a player's leftovers for the end. Raises Illegal if the player cannot hold them."""
    state.refuse_if_departed(entry.player)
    if len(entry.tiles) > state.rack_sizes[entry.player]:
        raise Illegal(_("{tiles} are too many.", tiles="".join(entry.tiles)) + " " + holds(state, entry.player))
    state.leftovers[entry.player] = entry.tiles
    check_available(state, _together(state.leftovers))


def tile_points(state: GameState, entry: TilePoints) -> None:
    """Count leftovers as a log does. Raises UnknownValue."""
    kind: TurnKind = "went-out" if entry.times > 0 else "leftovers"
    turn = state.write(entry.player or 0, kind, worth(state.rules, entry.tiles) * entry.times, entry)
    turn.tiles = entry.tiles


def refuse_short_racks(state: GameState) -> None:
    """Check that each player's leftovers are as many as they hold. Raises Illegal if they are fewer."""
    for seat, tiles in state.leftovers.items():
        if len(tiles) < state.rack_sizes[seat]:
            raise Illegal(holds(state, seat), Remedy("enter-leftovers"))


def refuse_too_few(state: GameState, racks: Racks) -> None:
    """Check that the racks together hold every tile that is not on the board. Raises Illegal if they do not."""
    entered, off_board = len(_together(racks)), state.rules.bag_size - len(state.board)
    if entered < off_board:
        message = _("Tiles not on the board: {count}. Leftovers entered: {entered}.", count=off_board, entered=entered)
        raise Illegal(message, Remedy("enter-leftovers"))


def known_racks(state: GameState) -> Racks:
    """Return the racks that are empty or were entered, in seat order. The last is worked out if the set allows it."""
    racks: dict[int, Tiles] = {seat: () for seat in state.seated if state.rack_sizes[seat] <= 0}
    racks |= state.leftovers
    unknown = [seat for seat in state.seated if seat not in racks]
    rest_is_one_rack = len(unknown) == 1 and state.rules.counts_known and not state.bag
    if rest_is_one_rack and state.count_known:
        rest = Counter(state.off_board) - Counter(_together(racks))
        if rest.total() == state.rack_sizes[unknown[0]]:
            racks[unknown[0]] = tuple(rest.elements())
    return dict(sorted(racks.items()))


def count_leftovers(state: GameState, racks: Racks, entry: End) -> None:
    """Write the lines for going out and for each rack. Raises UnknownValue."""
    empty = [seat for seat, tiles in racks.items() if not tiles]
    if len(empty) == 1:
        twice = state.rules.ending.leftovers == "twice"
        gained = _together(racks)
        turn = state.write(empty[0], "went-out", worth(state.rules, gained) * (2 if twice else 1), entry)
        turn.tiles = gained
        if twice:
            return
    for seat, tiles in racks.items():
        if tiles:
            turn = state.write(seat, "leftovers", -worth(state.rules, tiles), entry)
            turn.tiles = tiles


def _together(racks: Racks) -> Tiles:
    return tuple(tile for tiles in racks.values() for tile in tiles)
