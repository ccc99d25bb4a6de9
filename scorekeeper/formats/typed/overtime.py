"""A typed overtime, and the question for one that looks like the whole time on the clock."""

import re

from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.game.clock import loses_on_time
from scorekeeper.game.entries import Overtime
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import clock_reading
from scorekeeper.language import _
from scorekeeper.names import find_name

_UNLIKELY_MINUTES = 15
"""A game is stopped long before a player is this far over the time."""


def read_overtime(text: str, state: GameState) -> Overtime | None:
    """Read a name and a time. Return None if the text is not written so. A time with a sign is taken as it is.

    Raises Unreadable for an unknown name, and Ambiguous for a time that may be all that the player has used.
    """
    found = re.fullmatch(r"(.+) ([+−-]?)([0-9]{1,3}):([0-5][0-9])", text)
    if not found:
        return None
    name, sign, minutes, seconds = found.groups()
    overtime = Overtime(int(minutes) * 60 + int(seconds), player=find_name(name, state.players))
    clock = state.rules.clock
    has_a_penalty = clock.points_per_minute or clock.loss_after_minutes
    if has_a_penalty and not sign and int(minutes) >= min(clock.minutes or _UNLIKELY_MINUTES, _UNLIKELY_MINUTES):
        raise _whole_time_or_overtime(state, overtime)
    return overtime


def _whole_time_or_overtime(state: GameState, typed: Overtime) -> Ambiguous:
    clock, name, time = state.rules.clock, state.players[typed.player or 0], clock_reading(typed.seconds)
    start = f"{local('overtime')} {name}"
    choices = [LineChoice(f"{start} +{time}", _("it is overtime"))]
    if clock.minutes:
        over = clock_reading(max(0, typed.seconds - 60 * clock.minutes))
        choices.insert(
            0, LineChoice(f"{start} +{over}", f"{time} - {clock.minutes}:00" if over != "0:00" else _("no overtime"))
        )
    message = _("{time} looks like the whole time of {name}. Only the time past the limit is overtime.")
    if loses_on_time(clock, typed.seconds):
        message += " " + _("An overtime of {time} loses the game.")
    return Ambiguous(message.format(time=time, name=name), choices)
