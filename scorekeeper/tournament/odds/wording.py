"""A player's need as a sentence."""

from collections.abc import Sequence
from functools import reduce

from scorekeeper.language import _
from scorekeeper.tournament.odds.needs import Condition, Need


def in_words(need: Need, names: Sequence[str], division: str | None = None) -> str:
    """`names` are by the players' indexes. `division` is given where the event has several."""
    name = names[need.player]
    claim = _with_own_game(_goal(need, name, division), need, names)
    if need.conditions:
        conditions = [_condition(condition, name, names[condition.rival]) for condition in need.conditions]
        joined = reduce(lambda one, other: _("{one}, and {other}", one=one, other=other), conditions)
        if need.cap:
            sentence = _("{claim}, if {conditions}, where no margin counts for more than {cap}.")
            return sentence.format(claim=claim, conditions=joined, cap=need.cap)
        return _("{claim}, if {conditions}.", claim=claim, conditions=joined)
    return f"{claim}." if need.opponents else _("{goal} whatever the results.", goal=claim)


def _goal(need: Need, name: str, division: str | None) -> str:
    if need.prize_class and need.place > 1:
        message = _("{name} wins one of the first {place} prizes of class {prize_class}")
        return message.format(name=name, place=need.place, prize_class=need.prize_class)
    if need.prize_class:
        return _("{name} wins class {prize_class}", name=name, prize_class=need.prize_class)
    if need.place == 1 and division:
        return _("{name} wins division {division}", name=name, division=division)
    if need.place == 1:
        return _("{name} wins the event", name=name)
    return _("{name} ends in the top {place}", name=name, place=need.place)


def _with_own_game(goal: str, need: Need, names: Sequence[str]) -> str:
    if not need.opponents:
        return goal
    if len(need.opponents) > 1:
        return _("{goal} by winning the table outright", goal=goal)
    if need.margin > 1:
        claim = _("{goal} by beating {opponent} by {points} or more")
    elif need.margin == 1:
        claim = _("{goal} by beating {opponent}")
    elif need.margin == 0:
        claim = _("{goal} with a win or a tie against {opponent}")
    else:
        claim = _("{goal} even with a loss to {opponent} by up to {points}")
    return claim.format(goal=goal, opponent=names[need.opponents[0]], points=abs(need.margin))


def _condition(condition: Condition, name: str, rival: str) -> str:
    points = condition.points
    match condition.kind:
        case "loses":
            text = _("{rival} loses") if points == 1 else _("{rival} loses by {points} or more")
        case "wins-by-less":
            text = _("{rival} does not win") if points == 1 else _("{rival} does not win by {points} or more")
        case "together":
            text = _("{rival} loses and the margins of the two games add up to {points} or more")
        case "outscored" if points > 0:
            text = _("any win by {rival} is at least {points} smaller than {name}'s")
        case "outscored" if points == 0:
            text = _("any win by {rival} is no larger than {name}'s")
        case "outscored":
            text = _("any win by {rival} is at most {points} larger than {name}'s")
    return text.format(rival=rival, name=name, points=abs(points))
