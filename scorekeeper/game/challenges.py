"""Challenges: taking a play off, or charging for a challenge that failed."""

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Challenge, Withdrawn
from scorekeeper.game.sheet import LastPlay, Sheet, Turn
from scorekeeper.game.turns import count_scoreless, miss_turns, replace_tile
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK


def open_to_challenge(sheet: Sheet) -> LastPlay:
    if sheet.last_play is None:
        raise Illegal(_("Only the last turn can be challenged, and only if it is a play."))
    return sheet.last_play


def challenge(sheet: Sheet, entry: Challenge) -> None:
    last = open_to_challenge(sheet)
    player, made = last.turn.player, [word.text for word in last.turn.words]
    for word in entry.words:
        if word not in made:
            raise Illegal(_("The last play did not make {word}. It made {made}.", word=word, made=", ".join(made)))
    challenger = (player + 1) % len(sheet.players) if entry.player is None else entry.player
    if challenger == player:
        raise Illegal(_("Players cannot challenge their own play."))
    if not entry.valid:
        turn = _take_off(sheet, last, entry)
        turn.announced = None if last.turn.announced is None else -last.turn.announced
        miss_turns(sheet, entry)
        return

    cost = sheet.rules.failed_challenge
    times = len(entry.words) if cost.per_word else 1
    loses_turn = cost.loses_turn and not sheet.stopped
    if cost.points_to_player:
        sheet.write(player, "challenge", cost.points_to_player * times, entry)
    if cost.points_from_challenger or not (cost.points_to_player or (loses_turn and challenger == sheet.to_move)):
        sheet.write(challenger, "challenge", -cost.points_from_challenger * times, entry)
    if loses_turn:
        if challenger == sheet.to_move:
            sheet.last_play = None
        sheet.must_miss += (challenger,)
        miss_turns(sheet, entry)


def withdraw(sheet: Sheet, entry: Withdrawn) -> None:
    last = open_to_challenge(sheet)
    if entry.player != last.turn.player:
        raise Illegal(_("The play that is taken back is another player's."))
    _take_off(sheet, last, entry)


def _take_off(sheet: Sheet, last: LastPlay, entry: Challenge | Withdrawn) -> Turn:
    play = last.turn
    for square in play.laid:
        replace_tile(sheet, square, None)
    for square in last.swaps:
        replace_tile(sheet, square, sheet.board[square] + BLANK)
    play.withdrawn = True
    sheet.bag, sheet.rack_sizes[play.player] = last.bag, last.rack_size
    # Turns that were lost since the play stay scoreless.
    sheet.idle += last.idle
    sheet.stall += last.stall
    sheet.last_play = None
    sheet.leftovers.clear()
    if sheet.stopped == "went-out":
        sheet.stopped = sheet.stopped_by = None
    count_scoreless(sheet)
    return sheet.write(play.player, "withdrawn", -play.computed, entry)
