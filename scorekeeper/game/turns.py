"""Taking a turn: a play, a pass or an exchange, and whose turn comes next."""

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.game.entries import Exchange, Move, OnSheet, Pass, Play, Rack, Swap, Unplaced
from scorekeeper.game.missed_words import as_written, less_filled_in
from scorekeeper.game.placement import check_joined, check_placement, runs_made, square_taken
from scorekeeper.game.racks import (
    check_available,
    check_rack,
    give_up_count,
    holds,
    put_on_board,
    replace_tile,
    take_from_rack,
)
from scorekeeper.game.scoring import ScoredWord, play_points, score_words, worth
from scorekeeper.game.state import GameState, LastPlay
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, word_of


def play(state: GameState, entry: Play) -> None:
    """Lay tiles, score them and refill the rack. Raises Illegal."""
    if state.filled_in:
        entry = less_filled_in(state, entry)
    rules, board, tiles = state.rules, state.board, entry.tiles
    player = _mover(state, entry)
    if not board.keys().isdisjoint(tiles):
        raise square_taken(rules.board, board, tiles)
    if entry.filled_in:
        state.filled_in = state.filled_in.union(tiles)
    if state.missing and (unchecked := as_written(state, entry)):
        _write_unplaced(state, unchecked, player)
        return
    board |= tiles
    runs = runs_made(board, tiles, entry.down)
    try:
        check_placement(rules, board, tiles, runs)
    except Illegal as error:
        state.object_to(entry, "placement", str(error))
    held = take_from_rack(state, entry, player)
    if state.swaps and held.count(BLANK) < len(state.swaps):
        raise swapped_blank_unplayed()

    words = score_words(rules, board, tiles, runs)
    words_before = state.words_played
    if not rules.plays.repeat_words:
        _forbid_repeats(state, entry, words)
    turn = state.write(player, "play", play_points(rules, words, len(tiles)), entry)
    turn.words = words
    check_rack(state, turn, held)
    if entry.assumed or not entry.certain:
        state.guesses += (turn,)
    if state.missing and entry.announced is None:
        message = _("This score is from the known tiles. It may change once turn {turn} is filled in.")
        state.find("placement", message.format(turn=state.missing[0]), turn)

    last = LastPlay(turn, state.bag, state.rack_sizes[player], state.idle, state.stall, state.swaps, words_before)
    state.idle = state.stall = 0
    _draw(state, player, len(tiles))
    _next_player(state, player, entry)
    state.last_play = last


def pass_turn(state: GameState, entry: Pass) -> None:
    """Let a turn go by. Raises Illegal if play has stopped."""
    player = _mover(state, entry)
    turn = state.write(player, "pass", 0, entry)
    check_rack(state, turn, used=())
    count_scoreless(state)
    _next_player(state, player, entry)


def exchange(state: GameState, entry: Exchange) -> None:
    """Put tiles back in the bag. Raises Illegal if a typed exchange is against the rules."""
    player = _mover(state, entry)
    if entry.typed:
        _check_exchange(state, entry, player)
    turn = state.write(player, "exchange", 0, entry)
    turn.tiles = entry.tiles or ()
    check_rack(state, turn, turn.tiles)
    count_scoreless(state, restart=state.rules.ending.exchange_restarts_stall)
    _next_player(state, player, entry)


def unplaced(state: GameState, entry: Unplaced) -> None:
    """Take the written score of a play that cannot be checked, with a finding that says so. Raises Illegal."""
    _write_unplaced(state, entry, _mover(state, entry))


def _write_unplaced(state: GameState, entry: Unplaced, player: int) -> None:
    if not state.board.keys().isdisjoint(entry.tiles):
        raise square_taken(state.rules.board, state.board, entry.tiles)
    worth(state.rules, list(entry.tiles.values()))
    put_on_board(state, entry.tiles)
    state.bag = max(0, state.bag - len(entry.tiles))
    turn = state.write(player, "play", entry.announced or 0, entry)
    state.guesses += (turn,)
    if entry.typed:
        turn.rack = turn.rack or state.rack
        state.idle = state.stall = 0
        if not entry.tiles:
            state.missing += (turn.number,)
    if not entry.words:
        message = _("The word is missing, so this turn cannot be checked. Its score is taken as written.")
    elif entry.tiles:
        message = _("{word} cannot be checked without the missing word, so its score is taken as written.")
    elif entry.called:
        message = _("The place of {word} is not known, so its score is taken as written.")
    else:
        message = _("No place was found for {word}, so its score is taken as written.")
    state.find("placement", message.format(word=", ".join(entry.words)), turn)
    _next_player(state, player, entry)


def set_rack(state: GameState, entry: Rack) -> None:
    """Keep a rack for the coming turn. Raises Illegal if play has stopped."""
    refuse_when_stopped(state)
    _name_starter(state, entry.starts)
    state.rack = entry.tiles


def swap(state: GameState, entry: Swap) -> None:
    """Take a blank off the board for the letter that it stands for. Raises Illegal."""
    refuse_when_stopped(state)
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


def swapped_blank_unplayed() -> Illegal:
    """Return the error for a turn that takes a blank off the board and keeps it."""
    return Illegal(_("The blank that was swapped must be played in this turn."))


def count_scoreless(state: GameState, *, restart: bool = False) -> None:
    """Count a turn that laid no tile, and stop play after too many. `restart` begins that count again."""
    state.idle += 1
    state.stall = 0 if restart else state.stall + 1
    ending = state.rules.ending
    too_many_turns = 0 < ending.stall_turns <= state.stall
    too_many_rounds = 0 < ending.stall_rounds * (len(state.players) - len(state.departed)) <= state.stall
    if too_many_turns or too_many_rounds:
        state.stopped = state.stopped or "stalled"


def miss_turns(state: GameState, entry: Move) -> None:
    """Skip each player whose turn has come and who lost it to a challenge."""
    while state.to_move in state.must_miss and not state.stopped:
        player = state.to_move
        state.must_miss = tuple(seat for seat in state.must_miss if seat != player)
        turn = state.write(player, "lost-turn", 0, entry)
        # The entry is another player's, and so is what it says.
        turn.announced = turn.written_total = turn.rack = None
        state.rack = None
        count_scoreless(state)
        state.to_move = state.seat_after(player)


def _mover(state: GameState, entry: OnSheet) -> int:
    """Return whose turn this is. A written log names the player itself, and may go on where the rules would stop."""
    if entry.player is not None:
        state.stopped, state.starter_open = None, False
        return entry.player
    if state.stopped:
        refuse_when_stopped(state)
        if not isinstance(entry, Pass):
            give_up_count(state, entry)
    if state.swaps and not isinstance(entry, Play | Unplaced):
        raise swapped_blank_unplayed()
    if state.starter_open:
        _check_position(state)
        _name_starter(state, entry.starts)
        state.starter_open = False
    return state.to_move


def _name_starter(state: GameState, starter: int | None) -> None:
    if state.starter_open and starter is not None:
        state.refuse_if_departed(starter)
        state.to_move = starter


def _check_position(state: GameState) -> None:
    """Check that a position that was set up is joined up.

    Its words come in any order, so this waits for the first turn.
    """
    if state.board:
        try:
            check_joined(state.rules, state.board)
        except Illegal as error:
            raise Illegal(f"{_('The position that was set up is not complete.')} {error}") from None


def refuse_when_stopped(state: GameState) -> None:
    """Check that play goes on. Raises Illegal if there are no more turns."""
    if state.takes_turns:
        return
    if state.stopped == "went-out" and state.stopped_by is not None:
        name = state.players[state.stopped_by]
        raise Illegal(_("{name} has gone out, so there are no more turns.", name=name), Remedy("end-game"))
    if state.stopped:
        raise Illegal(_("Play has stopped, so there are no more turns."), Remedy("end-game"))


def _next_player(state: GameState, player: int, entry: Move) -> None:
    state.to_move = state.seat_after(player)
    state.rack = state.last_play = state.signed = None
    state.swaps = ()
    state.leftovers.clear()
    if state.must_miss:
        miss_turns(state, entry)


def _draw(state: GameState, player: int, laid: int) -> None:
    """Refill a rack while the bag lasts. Where the count is not known, nobody is taken to have gone out."""
    kept = state.rack_sizes[player] - laid
    drawn = min(state.bag, state.rules.rack - kept)
    state.bag -= drawn
    if state.count_known or drawn > laid:
        state.rack_sizes[player] = kept + drawn
    if state.rack_sizes[player] <= 0:
        state.stopped, state.stopped_by = "went-out", player


def _forbid_repeats(state: GameState, entry: Play, words: list[ScoredWord]) -> None:
    for word in words:
        if word.text in state.words_played:
            message = _("{word} has been played already, and no word may be played twice.", word=word.text)
            state.object_to(entry, "placement", message)
        state.words_played |= {word.text}


def _check_exchange(state: GameState, entry: Exchange, player: int) -> None:
    rules = state.rules.exchanges
    if rules.public and entry.tiles is None:
        raise Illegal(_("Exchanged tiles are public in this game."), Remedy("name-exchanged"))
    if state.count_is_a_guide and state.rack_sizes[player] < entry.count <= state.rules.rack:
        give_up_count(state, entry)
    if not 0 < entry.count <= state.rack_sizes[player]:
        raise Illegal(_("Cannot exchange {count}.", count=entry.count) + " " + holds(state, player))
    needed = max(rules.least_in_bag, entry.count if rules.limited_by_bag else 0)
    if state.bag < needed and state.count_is_a_guide:
        give_up_count(state, entry)
    elif needed and not state.bag:
        raise Illegal(_("The bag is empty."))
    elif state.bag < needed:
        raise Illegal(_("This exchange needs {needed} in the bag, which holds {bag}.", needed=needed, bag=state.bag))
    check_available(state, entry.tiles or ())
