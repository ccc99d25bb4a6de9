"""Taking a turn: a play, a pass or an exchange, and whose turn comes next."""

from collections import Counter

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Exchange, Line, Move, Pass, Play, Rack, Swap, Tiles, Unplaced
from scorekeeper.game.placement import check_placement, runs_made
from scorekeeper.game.scoring import play_points, score_words
from scorekeeper.game.sheet import Finding, FindingKind, LastPlay, Sheet, Turn
from scorekeeper.language import _, ngettext
from scorekeeper.rules.alphabet import BLANK, on_rack, word_of


def play(sheet: Sheet, entry: Play) -> None:
    rules, board, tiles, player = sheet.rules, sheet.board, entry.tiles, _mover(sheet, entry)
    if not board.keys().isdisjoint(tiles):
        taken = min(board.keys() & tiles.keys())
        raise Illegal(_("{square} already holds a tile.", square=rules.board.name(taken)))
    board.update(tiles)
    runs = runs_made(board, tiles, entry.down)
    try:
        check_placement(rules, board, tiles, runs)
    except Illegal as error:
        _fault(sheet, entry, "placement", str(error))
    held = _take_from_rack(sheet, entry, player)
    words = score_words(rules, board, tiles, runs)
    turn = sheet.write(player, "play", play_points(rules, words, len(tiles)), entry)
    turn.words = words
    if not rules.plays.repeat_words:
        _refuse_repeats(sheet, turn)
    _check_rack(sheet, turn, held)

    last = LastPlay(turn, sheet.bag, sheet.rack_sizes[player], sheet.idle, sheet.stall, sheet.swaps)
    sheet.idle = sheet.stall = 0
    sheet.bag -= len(tiles)
    if sheet.bag < 0:
        sheet.rack_sizes[player] += sheet.bag
        sheet.bag = 0
        if sheet.rack_sizes[player] <= 0:
            sheet.stopped, sheet.stopped_by = "went-out", player
    _next_player(sheet, player, entry)
    sheet.last_play = last


def pass_turn(sheet: Sheet, entry: Pass) -> None:
    player = _mover(sheet, entry)
    _check_rack(sheet, sheet.write(player, "pass", 0, entry), [])
    count_scoreless(sheet)
    _next_player(sheet, player, entry)


def exchange(sheet: Sheet, entry: Exchange) -> None:
    player = _mover(sheet, entry)
    if entry.player is None:
        _check_exchange(sheet, entry, player)
    turn = sheet.write(player, "exchange", 0, entry)
    turn.tiles = entry.tiles or ()
    _check_rack(sheet, turn, list(turn.tiles))
    count_scoreless(sheet, restart=sheet.rules.ending.exchange_restarts_stall)
    _next_player(sheet, player, entry)


def unplaced(sheet: Sheet, entry: Unplaced) -> None:
    player = _mover(sheet, entry)
    turn = sheet.write(player, "play", entry.announced or 0, entry)
    message = _("No place was found for {word}, so its score is taken as written.", word=", ".join(entry.words))
    sheet.find("placement", message, turn)
    _next_player(sheet, player, entry)


def set_rack(sheet: Sheet, entry: Rack) -> None:
    _refuse_when_stopped(sheet)
    sheet.rack = entry.tiles


def swap(sheet: Sheet, entry: Swap) -> None:
    _refuse_when_stopped(sheet)
    if not sheet.rules.plays.swap_blanks:
        raise Illegal(_("These rules do not let a blank be taken off the board."))
    tile = sheet.board.get(entry.square, "")
    if not tile.endswith(BLANK):
        raise Illegal(_("There is no blank on {square}.", square=sheet.rules.board.name(entry.square)))
    letter = word_of(tile)
    check_available(sheet, (letter,))
    replace_tile(sheet, entry.square, letter)
    sheet.swaps += (entry.square,)
    sheet.last_play = None
    if sheet.rack and letter in sheet.rack:
        place = sheet.rack.index(letter)
        sheet.rack = (*sheet.rack[:place], BLANK, *sheet.rack[place + 1 :])


def replace_tile(sheet: Sheet, square: int, tile: str | None) -> None:
    """Take a tile off the board, and perhaps put another in its place."""
    if (old := on_rack(sheet.board.pop(square))) in sheet.off_board:
        sheet.off_board[old] += 1
    if tile:
        sheet.board[square] = tile
        if on_rack(tile) in sheet.off_board:
            sheet.off_board[on_rack(tile)] -= 1


def check_available(sheet: Sheet, tiles: Tiles) -> None:
    """Refuse loose tiles that the set cannot supply."""
    for tile, count in Counter(tiles).items():
        if count > (there := max(0, sheet.off_board.get(tile, count))):
            raise Illegal(_("Too many of {tile}: not counting the board, the set has {count}.", tile=tile, count=there))


def count_scoreless(sheet: Sheet, *, restart: bool = False) -> None:
    ending = sheet.rules.ending
    sheet.idle += 1
    sheet.stall = 0 if restart else sheet.stall + 1
    if any(0 < enough <= sheet.stall for enough in (ending.stall_turns, ending.stall_rounds * len(sheet.players))):
        sheet.stopped = sheet.stopped or "stalled"


def miss_turns(sheet: Sheet, entry: Move) -> None:
    """Skip each player whose turn has come and who lost it to a challenge."""
    while sheet.to_move in sheet.must_miss and not sheet.stopped:
        player = sheet.to_move
        sheet.must_miss = tuple(seat for seat in sheet.must_miss if seat != player)
        turn = sheet.write(player, "lost-turn", 0, entry)
        turn.announced = turn.rack = sheet.rack = None
        count_scoreless(sheet)
        sheet.to_move = (player + 1) % len(sheet.players)


def holds(sheet: Sheet, player: int) -> str:
    return ngettext(
        "{name} holds {count} tile.",
        "{name} holds {count} tiles.",
        sheet.rack_sizes[player],
        name=sheet.players[player],
    )


def _mover(sheet: Sheet, entry: Line) -> int:
    if entry.player is not None:
        sheet.stopped = None
        return entry.player
    _refuse_when_stopped(sheet)
    if sheet.swaps and not isinstance(entry, Play):
        raise Illegal(_("The blank that was swapped must be played in this turn."))
    return sheet.to_move


def _refuse_when_stopped(sheet: Sheet) -> None:
    if sheet.stopped == "went-out" and sheet.stopped_by is not None:
        name = sheet.players[sheet.stopped_by]
        raise Illegal(_("{name} has gone out, so there are no more turns. Type: end", name=name))
    if sheet.stopped:
        raise Illegal(_("Play has stopped, so there are no more turns. Type: end"))


def _next_player(sheet: Sheet, player: int, entry: Move) -> None:
    sheet.to_move = (player + 1) % len(sheet.players)
    sheet.rack = sheet.last_play = sheet.signed = None
    sheet.swaps = ()
    sheet.leftovers.clear()
    if sheet.must_miss:
        miss_turns(sheet, entry)


def _fault(sheet: Sheet, entry: Line, kind: FindingKind, message: str) -> None:
    """A typed turn can be typed again, so it is refused. A written log has to be taken as it is."""
    if entry.player is None:
        raise Illegal(message)
    sheet.findings.append(Finding(kind, message, len(sheet.turns) + 1, entry.line))


def _take_from_rack(sheet: Sheet, entry: Play, player: int) -> list[str]:
    off_board, held = sheet.off_board, []
    if len(entry.tiles) > sheet.rack_sizes[player]:
        laid = ngettext("This lays {count} tile.", "This lays {count} tiles.", len(entry.tiles))
        _fault(sheet, entry, "rack", f"{laid} {holds(sheet, player)}")
    for square, tile in entry.tiles.items():
        if tile[-1] == BLANK:
            tile = BLANK
        held.append(tile)
        if tile in off_board:
            off_board[tile] -= 1
            if off_board[tile] < 0:
                _fault(sheet, entry, "rack", _one_too_many(sheet, square, tile))
    if sheet.swaps and held.count(BLANK) < len(sheet.swaps):
        raise Illegal(_("The blank that was swapped must be played in this turn."))
    return held


def _one_too_many(sheet: Sheet, square: int, tile: str) -> str:
    where, count = sheet.rules.board.name(square), sheet.rules.counts[tile]
    if tile == BLANK:
        return _("{square} is marked as a blank, one too many: the set has {count}.", square=where, count=count)
    message = _("{tile} on {square} is one too many: the set has {count}.", tile=tile, square=where, count=count)
    if sheet.blanks_left > 0:
        message += " " + _("It is probably an unmarked blank, written {tile}?", tile=tile)
    return message


def _refuse_repeats(sheet: Sheet, turn: Turn) -> None:
    played = {word.text for earlier in sheet.turns[:-1] if not earlier.withdrawn for word in earlier.words}
    for word in turn.words:
        if word.text in played and isinstance(turn.entry, Play):
            message = _("{word} has been played already, and no word may be played twice.", word=word.text)
            if turn.entry.player is None:
                raise Illegal(message)
            sheet.find("placement", message, turn)
        played.add(word.text)


def _check_rack(sheet: Sheet, turn: Turn, used: list[str]) -> None:
    """Racks are optional and often wrong, so a fault in one never blocks."""
    rack = turn.rack = turn.rack or sheet.rack
    if not rack:
        return
    if len(rack) > sheet.rules.rack:
        message = _("The rack {rack} has more than {size} tiles.", rack="".join(rack), size=sheet.rules.rack)
        sheet.find("rack", message, turn)
        return
    rest, missing = list(rack), []
    for tile in used:
        if tile in rest:
            rest.remove(tile)
        else:
            missing.append(tile)
    # A partial rack has room for tiles that it does not name.
    if missing and len(rack) + len(missing) > sheet.rack_sizes[turn.player]:
        sheet.find("rack", _("The rack {rack} lacks {tiles}.", rack="".join(rack), tiles=" ".join(missing)), turn)


def _check_exchange(sheet: Sheet, entry: Exchange, player: int) -> None:
    rules = sheet.rules.exchanges
    if rules.public and entry.tiles is None:
        raise Illegal(_("Exchanged tiles are public in this game. Name them, as in: exchange QV"))
    if not 0 < entry.count <= sheet.rack_sizes[player]:
        raise Illegal(_("Cannot exchange {count}.", count=entry.count) + " " + holds(sheet, player))
    needed = max(rules.least_in_bag, entry.count if rules.limited_by_bag else 0)
    if sheet.bag < needed:
        raise Illegal(_("This exchange needs {needed} in the bag, which holds {bag}.", needed=needed, bag=sheet.bag))
    check_available(sheet, entry.tiles or ())
