"""Where the tiles are: what a rack and the set can supply."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import OnSheet, Play, Tiles
from scorekeeper.game.placement import Squares
from scorekeeper.game.state import Finding, GameState, Turn
from scorekeeper.language import _, ngettext
from scorekeeper.rules.alphabet import BLANK, on_rack


class TileUsedUp(Illegal):
    """An entry needs more of a `tile` than the set has besides those on the board."""

    def __init__(self, message: str, tile: str) -> None:
        super().__init__(message)
        self.tile = tile


def take_from_rack(state: GameState, entry: Play, player: int) -> list[str]:
    """Count a play's tiles as laid, and return them as they were on the rack.

    Tiles that the player cannot have had raise Illegal in a typed turn, and are findings in a written one.
    """
    if len(entry.tiles) > state.rack_sizes[player]:
        laid = ngettext("This lays {count} tile.", "This lays {count} tiles.", len(entry.tiles))
        if entry.typed and state.count_is_a_guide and len(entry.tiles) <= state.rules.rack:
            give_up_count(state, entry)
        else:
            state.object_to(entry, "rack", f"{laid} {holds(state, player)}")
    off_board = state.off_board
    held = []
    for square, tile in entry.tiles.items():
        if BLANK in tile:
            tile = BLANK
        held.append(tile)
        if tile in off_board:
            off_board[tile] = remaining = off_board[tile] - 1
            if remaining < 0 and entry.typed:
                raise TileUsedUp(_one_too_many(state, square, tile), tile)
            if remaining < 0:
                state.object_to(entry, "rack", _one_too_many(state, square, tile))
    return held


def give_up_count(state: GameState, entry: OnSheet) -> None:
    """Stop counting the racks, because the coming turn needs more tiles than the count has left.

    One finding says so.
    """
    message = _("By the count of the bag there are too few tiles left for this turn. It stands: the box may hold more.")
    state.findings.append(Finding("rack", message, len(state.turns) + 1, entry.line))
    state.racks_unknown = True
    state.stopped = state.stopped_by = None
    for seat in state.seated:
        state.rack_sizes[seat] = state.rules.rack


def _one_too_many(state: GameState, square: int, tile: str) -> str:
    where, count = state.rules.board.name(square), state.rules.counts[tile]
    if tile == BLANK:
        return _("{square} is marked as a blank, one too many: the set has {count}.", square=where, count=count)
    message = _("{tile} on {square} is one too many: the set has {count}.", tile=tile, square=where, count=count)
    if state.blanks_left > 0:
        message += " " + _("It is probably an unmarked blank, written {tile}?", tile=tile)
    return message


def check_rack(state: GameState, turn: Turn, used: Sequence[str]) -> None:
    """Give a turn its rack, and compare it with the tiles used. Racks are often wrong, so a fault never blocks."""
    rack = turn.rack = turn.rack or state.rack
    if not rack:
        return
    if len(rack) > state.rules.rack:
        message = _("The rack {rack} has more than {size} tiles.", rack="".join(rack), size=state.rules.rack)
        state.find("rack", message, turn)
        return
    rest, missing = list(rack), []
    for tile in used:
        if tile in rest:
            rest.remove(tile)
        else:
            missing.append(tile)
    # A partial rack has room for tiles that it does not name.
    if missing and len(rack) + len(missing) > state.rack_sizes[turn.player]:
        state.find("rack", _("The rack {rack} lacks {tiles}.", rack="".join(rack), tiles=" ".join(missing)), turn)


def in_supply(state: GameState, play: Play) -> bool:
    """Return whether the set has every tile of a play, besides those on the board."""
    needed = Counter(map(on_rack, play.tiles.values()))
    return all(count <= state.off_board.get(tile, count) for tile, count in needed.items())


def check_available(state: GameState, tiles: Tiles) -> None:
    """Check that the set can supply these loose tiles. Raises Illegal if it cannot."""
    for tile, count in Counter(tiles).items():
        there = max(0, state.off_board.get(tile, count))
        # A letter that was typed through a missing word may be a blank of that word.
        maybe_blanks = state.blanks_left if state.missing and tile != BLANK else 0
        if count > there + maybe_blanks:
            raise TileUsedUp(_too_few_left(state, tile, there), tile)


def _too_few_left(state: GameState, tile: str, left: int) -> str:
    in_set = state.rules.counts[tile]
    if left == in_set:
        return _("Too many of {tile}: the set has {count}.", tile=tile, count=in_set)
    if not left:
        if tile == BLANK:
            return _("All the blanks are on the board.")
        return _("All the tiles {tile} are on the board.", tile=tile)
    return ngettext(
        "Only {count} tile {tile} is left. The others are on the board.",
        "Only {count} tiles {tile} are left. The others are on the board.",
        left,
        tile=tile,
    )


def put_on_board(state: GameState, tiles: Squares) -> None:
    """Lay tiles that come from no known rack. Raises Illegal for a square that the board does not have."""
    for square, tile in tiles.items():
        if square not in state.rules.board.kinds:
            raise Illegal(_("A tile lies outside the board."))
        state.board[square] = tile
        if on_rack(tile) in state.off_board:
            state.off_board[on_rack(tile)] -= 1


def replace_tile(state: GameState, square: int, tile: str | None) -> None:
    """Take a tile off the board, and perhaps put another on its square."""
    if (old := on_rack(state.board.pop(square))) in state.off_board:
        state.off_board[old] += 1
    if tile:
        state.board[square] = tile
        if on_rack(tile) in state.off_board:
            state.off_board[on_rack(tile)] -= 1


def holds(state: GameState, player: int) -> str:
    """Return a sentence that says how many tiles a player holds."""
    return ngettext(
        "{name} holds {count} tile.",
        "{name} holds {count} tiles.",
        state.rack_sizes[player],
        name=state.players[player],
    )
