"""One division's odds: the proofs, the simulation and the needs put together."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.tournament.odds import simulation
from scorekeeper.tournament.odds.future_pairings import seatings, with_foreseen_tables
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.needs import Need, Needs, is_before_the_last_round
from scorekeeper.tournament.odds.proofs import Proofs, Reach, prize_reaches
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event

_DIGITS = 6
_LEAST = 10**-_DIGITS


class Prospect(Struct, frozen=True):
    """A player's chance of each prize, best first, and what is proved. A chance is 0 or 1 only where that is proved."""

    chances: list[float]
    reach: Reach


class Forecast(Struct, frozen=True):
    """How a division may end. Lists and needs go by the index in `ranking`."""

    ranking: Sequence[Standing]
    places: list[Prospect]
    eligible: list[int]
    """The players who can win a place or a class prize. Places are counted among them."""
    classes: dict[int, tuple[str, Prospect]]
    """The name of the class and the prospect within it, for each player who has a class."""
    needs: dict[int, list[Need]] | None
    """What each player needs for a prize. It is None except before the last round."""
    rounds_left: list[int]
    foreseen: list[int]
    """The rounds that are not paired, and were taken to be as the pairing would now make them."""
    openings: int
    """How many different courses the finishes take up to the last round."""


def forecast(event: Event, ranking: Sequence[Standing], seed: int = 0) -> Forecast:
    """`ranking` is the standings of one division, and not empty. The same input gives the same forecast."""
    actual = Remainder(event, ranking)
    foreseen = Remainder(with_foreseen_tables(actual), ranking)
    classes = actual.classes()
    groups: list[tuple[Sequence[int], int]] = [(actual.eligible, actual.prizes)]
    groups += [(members, 1) for members in classes.values()]
    estimates = simulation.chances(foreseen, seatings(foreseen), groups, seed)
    # Proofs take no pairing for granted, since the director may choose another.
    proofs = Proofs(actual)
    prospects, needs = [], defaultdict(list)
    for name, (among, prizes), own in zip([None, *classes], groups, estimates):
        reaches = proofs.reaches(among, prizes)
        prospects.append([_prospect(*each, is_over=not actual.rounds) for each in zip(own, reaches)])
        if is_before_the_last_round(foreseen):
            for need in Needs(foreseen, among, prizes, name).of_all(reaches):
                needs[need.player].append(need)
    in_classes = {
        member: (name, prospect)
        for (name, members), own in zip(classes.items(), prospects[1:])
        for member, prospect in zip(members, own)
    }
    places = [Prospect([0] * actual.prizes, reach) for reach in prize_reaches(actual)]
    for index, prospect in zip(actual.eligible, prospects[0]):
        places[index] = prospect
    still_open = {ahead.number for ahead in foreseen.rounds if ahead.free}
    return Forecast(
        ranking,
        places,
        actual.eligible,
        in_classes,
        dict(needs) if is_before_the_last_round(foreseen) else None,
        [ahead.number for ahead in actual.rounds],
        [ahead.number for ahead in actual.rounds if ahead.free and ahead.number not in still_open],
        simulation.FINISHES // simulation.sharing(foreseen),
    )


def _prospect(estimates: Sequence[float], reach: Reach, *, is_over: bool) -> Prospect:
    """What never happened in the simulation, or always did, keeps a millionth of doubt unless it is proved."""
    chances = []
    for place, estimate in enumerate(estimates, 1):
        is_proved = is_over or reach.best == reach.worst or not reach.best <= place <= reach.worst
        chances.append(round(estimate if is_proved else min(max(estimate, _LEAST), 1 - _LEAST), _DIGITS))
    return Prospect(chances, reach)
