"""What is at stake at each table of a round in the race for the prizes."""

from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.matching import BYE, Pairs
from scorekeeper.tournament.pairing.race.aims import Race
from scorekeeper.tournament.pairing.remarks import Remark, RemarkKind

# By whether the place is proved, and whether the opponent plays for a prize.
_FOR_THE_SAFE: dict[tuple[bool, bool], RemarkKind] = {
    (True, False): "sure-of-place",
    (True, True): "sure-of-place-against-contender",
    (False, False): "likely-place",
    (False, True): "likely-place-against-contender",
}


def reasons_for(to_pair: RoundToPair, race: Race, pairs: Pairs) -> dict[frozenset[int], list[Remark]]:
    """The reasons for each table on which a prize depends. Each of the `pairs` has the better-placed player first."""
    reasons = {}
    for high, low in pairs:
        if low != BYE and (reason := _reason(to_pair, race, pairs, high, low)):
            reasons[frozenset((high, low))] = [reason, *_rival_kept_apart(to_pair, race, high, low)]
    return reasons


def _reason(to_pair: RoundToPair, race: Race, pairs: Pairs, high: int, low: int) -> Remark | None:
    aims, players = race.aims, (high, low)
    if high in race.safe:
        reach = to_pair.reaches[high]
        kind = _FOR_THE_SAFE[reach.best == reach.worst, low in race.contenders]
        return Remark(kind, players, {"place": race.safe[high]})
    if high in aims and low in aims:
        place = aims[high]
        if place != aims[low]:
            return Remark("different-places", players, {"place": place, "lower": aims[low]})
        if _came_before_a_rival(to_pair, race, pairs, high, low):
            return Remark("unbeaten-challenger", players, {"place": place, "round": race.began})
        return Remark("challenger" if high == race.holder(place) else "rivals", players, {"place": place})
    if high in aims or low in aims:
        contender, opponent = players if high in aims else (low, high)
        return Remark("no-rival", (contender, opponent), {"place": aims[contender]})
    if high in race.class_aims and race.class_aims[high] == race.class_aims.get(low):
        return Remark("class-rivals", players, {"prize_class": race.class_aims[high]})
    return None


def _came_before_a_rival(to_pair: RoundToPair, race: Race, pairs: Pairs, high: int, low: int) -> bool:
    """Whether an unbeaten run got `low` this opponent, ahead of a better-placed contender."""
    order = to_pair.order
    seated_above = {player for pair in pairs[: pairs.index((high, low))] for player in pair}
    between = order[order.index(high) + 1 : order.index(low)]
    passed = [rival for rival in between if rival in race.aims and rival not in seated_above]
    return any(race.claims[rival] < race.claims[low] for rival in passed)


def _rival_kept_apart(to_pair: RoundToPair, race: Race, high: int, low: int) -> list[Remark]:
    """A remark if the next in rank plays for the same place, and only the director's word keeps the two apart."""
    following = to_pair.order[to_pair.order.index(high) + 1]
    is_a_rival = following != low and high in race.aims and race.aims.get(following) == race.aims[high]
    is_kept_apart = is_a_rival and following in to_pair.field.apart[high]
    return [Remark("rival-kept-apart", (high, following))] if is_kept_apart else []
