"""Taking a turn: a play, a pass or an exchange, and whose turn comes next."""

from collections import Counter

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Exchange, Move, OnSheet, Pass, Play, Rack, Swap, Tiles, Unplaced
from scorekeeper.game.placement import check_placement, runs_made
from scorekeeper.game.scoring import play_points, score_words
from scorekeeper.game.state import Finding, FindingKind, GameState, LastPlay, Turn
from scorekeeper.language import _, ngettext
from scorekeeper.rules.alphabet import BLANK, on_rack, word_of


def play(state: GameState, entry: Play) -> None:
    rules, board, tiles, player = state.rules, state.board, entry.tiles, _mover(state, entry)
    if not board.keys().isdisjoint(tiles):
        taken = min(board.keys() & tiles.keys())
        raise Illegal(_("{square} already holds a tile.", square=rules.board.name(taken)))
    board.update(tiles)
    runs = runs_made(board, tiles, entry.down)
    try:
        check_placement(rules, board, tiles, runs)
    except Illegal as error:
        _fault(state, entry, "placement", str(error))
    held = _take_from_rack(state, entry, player)
    words = score_words(rules, board, tiles, runs)
    turn = state.write(player, "play", play_points(rules, words, len(tiles)), entry)
    turn.words = words
    if not rules.plays.repeat_words:
        _refuse_repeats(state, turn)
    _check_rack(state, turn, held)

    last = LastPlay(turn, state.bag, state.rack_sizes[player], state.idle, state.stall, state.swaps)
    state.idle = state.stall = 0
    state.bag -= len(tiles)
    if state.bag < 0:
        state.rack_sizes[player] += state.bag
        state.bag = 0
        if state.rack_sizes[player] <= 0:
            state.stopped, state.stopped_by = "went-out", player
    _next_player(state, player, entry)
    state.last_play = last


def pass_turn(state: GameState, entry: Pass) -> None:
    player = _mover(state, entry)
    _check_rack(state, state.write(player, "pass", 0, entry), [])
    count_scoreless(state)
    _next_player(state, player, entry)


def exchange(state: GameState, entry: Exchange) -> None:
    player = _mover(state, entry)
    if entry.player is None:
        _check_exchange(state, entry, player)
    turn = state.write(player, "exchange", 0, entry)
    turn.tiles = entry.tiles or ()
    _check_rack(state, turn, list(turn.tiles))
    count_scoreless(state, restart=state.rules.ending.exchange_restarts_stall)
    _next_player(state, player, entry)


def unplaced(state: GameState, entry: Unplaced) -> None:
    player = _mover(state, entry)
    turn = state.write(player, "play", entry.announced or 0, entry)
    message = _("No place was found for {word}, so its score is taken as written.", word=", ".join(entry.words))
    state.find("placement", message, turn)
    _next_player(state, player, entry)


def set_rack(state: GameState, entry: Rack) -> None:
    _refuse_when_stopped(state)
    state.rack = entry.tiles


def swap(state: GameState, entry: Swap) -> None:
    _refuse_when_stopped(state)
    if not state.rules.plays.swap_blanks:
        raise Illegal(_("These rules do not let a blank be taken off the board."))
    tile = state.board.get(entry.square, "")
    if not tile.endswith(BLANK):
        raise Illegal(_("There is no blank on {square}.", square=state.rules.board.name(entry.square)))
    letter = word_of(tile)
    check_available(state, (letter,))
    replace_tile(state, entry.square, letter)
    state.swaps += (entry.square,)
    state.last_play = None
    if state.rack and letter in state.rack:
        index = state.rack.index(letter)
        state.rack = (*state.rack[:index], BLANK, *state.rack[index + 1 :])


def replace_tile(state: GameState, square: int, tile: str | None) -> None:
    """Take a tile off the board, and perhaps put another in its place."""
    if (old := on_rack(state.board.pop(square))) in state.off_board:
        state.off_board[old] += 1
    if tile:
        state.board[square] = tile
        if on_rack(tile) in state.off_board:
            state.off_board[on_rack(tile)] -= 1


def check_available(state: GameState, tiles: Tiles) -> None:
    """Refuse loose tiles that the set cannot supply."""
    for tile, count in Counter(tiles).items():
        if count > (there := max(0, state.off_board.get(tile, count))):
            raise Illegal(_("Too many of {tile}: not counting the board, the set has {count}.", tile=tile, count=there))


def count_scoreless(state: GameState, *, restart: bool = False) -> None:
    ending = state.rules.ending
    state.idle += 1
    state.stall = 0 if restart else state.stall + 1
    if any(0 < enough <= state.stall for enough in (ending.stall_turns, ending.stall_rounds * len(state.players))):
        state.stopped = state.stopped or "stalled"


def miss_turns(state: GameState, entry: Move) -> None:
    """Skip each player whose turn has come and who lost it to a challenge."""
    while state.to_move in state.must_miss and not state.stopped:
        player = state.to_move
        state.must_miss = tuple(seat for seat in state.must_miss if seat != player)
        turn = state.write(player, "lost-turn", 0, entry)
        turn.announced = turn.rack = state.rack = None
        count_scoreless(state)
        state.to_move = (player + 1) % len(state.players)


def holds(state: GameState, player: int) -> str:
    return ngettext(
        "{name} holds {count} tile.",
        "{name} holds {count} tiles.",
        state.rack_sizes[player],
        name=state.players[player],
    )


def _mover(state: GameState, entry: OnSheet) -> int:
    if entry.player is not None:
        state.stopped = None
        return entry.player
    _refuse_when_stopped(state)
    if state.swaps and not isinstance(entry, Play):
        raise Illegal(_("The blank that was swapped must be played in this turn."))
    return state.to_move


def _refuse_when_stopped(state: GameState) -> None:
    if state.stopped == "went-out" and state.stopped_by is not None:
        name = state.players[state.stopped_by]
        raise Illegal(_("{name} has gone out, so there are no more turns. Type: end", name=name))
    if state.stopped:
        raise Illegal(_("Play has stopped, so there are no more turns. Type: end"))


def _next_player(state: GameState, player: int, entry: Move) -> None:
    state.to_move = (player + 1) % len(state.players)
    state.rack = state.last_play = state.signed = None
    state.swaps = ()
    state.leftovers.clear()
    if state.must_miss:
        miss_turns(state, entry)


def _fault(state: GameState, entry: OnSheet, kind: FindingKind, message: str) -> None:
    """A typed turn can be typed again, so it is refused. A written log has to be taken as it is."""
    if entry.player is None:
        raise Illegal(message)
    state.findings.append(Finding(kind, message, len(state.turns) + 1, entry.line))


def _take_from_rack(state: GameState, entry: Play, player: int) -> list[str]:
    off_board, held = state.off_board, []
    if len(entry.tiles) > state.rack_sizes[player]:
        laid = ngettext("This lays {count} tile.", "This lays {count} tiles.", len(entry.tiles))
        _fault(state, entry, "rack", f"{laid} {holds(state, player)}")
    for square, tile in entry.tiles.items():
        if tile[-1] == BLANK:
            tile = BLANK
        held.append(tile)
        if tile in off_board:
            off_board[tile] -= 1
            if off_board[tile] < 0:
                _fault(state, entry, "rack", _one_too_many(state, square, tile))
    if state.swaps and held.count(BLANK) < len(state.swaps):
        raise Illegal(_("The blank that was swapped must be played in this turn."))
    return held


def _one_too_many(state: GameState, square: int, tile: str) -> str:
    where, count = state.rules.board.name(square), state.rules.counts[tile]
    if tile == BLANK:
        return _("{square} is marked as a blank, one too many: the set has {count}.", square=where, count=count)
    message = _("{tile} on {square} is one too many: the set has {count}.", tile=tile, square=where, count=count)
    if state.blanks_left > 0:
        message += " " + _("It is probably an unmarked blank, written {tile}?", tile=tile)
    return message


def _refuse_repeats(state: GameState, turn: Turn) -> None:
    played = {word.text for earlier in state.turns[:-1] if not earlier.withdrawn for word in earlier.words}
    for word in turn.words:
        if word.text in played and isinstance(turn.entry, Play):
            message = _("{word} has been played already, and no word may be played twice.", word=word.text)
            if turn.entry.player is None:
                raise Illegal(message)
            state.find("placement", message, turn)
        played.add(word.text)


def _check_rack(state: GameState, turn: Turn, used: list[str]) -> None:
    """Racks are optional and often wrong, so a fault in one never blocks."""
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


def _check_exchange(state: GameState, entry: Exchange, player: int) -> None:
    rules = state.rules.exchanges
    if rules.public and entry.tiles is None:
        raise Illegal(_("Exchanged tiles are public in this game. Name them, as in: exchange QV"))
    if not 0 < entry.count <= state.rack_sizes[player]:
        raise Illegal(_("Cannot exchange {count}.", count=entry.count) + " " + holds(state, player))
    needed = max(rules.least_in_bag, entry.count if rules.limited_by_bag else 0)
    if state.bag < needed:
        raise Illegal(_("This exchange needs {needed} in the bag, which holds {bag}.", needed=needed, bag=state.bag))
    check_available(state, entry.tiles or ())
