"""One division's odds: the proofs, the simulation and the needs put together."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.tournament.odds import simulation
from scorekeeper.tournament.odds.class_prizes import Sample, class_prize_chances, class_rivals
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
    finishes: int
    """How many finishes were simulated."""


def forecast(event: Event, ranking: Sequence[Standing], seed: int = 0) -> Forecast:
    """`ranking` is the standings of one division, and not empty. The same input gives the same forecast."""
    actual = Remainder(event, ranking)
    foreseen = Remainder(with_foreseen_tables(actual), ranking)
    if foreseen.bracket:
        # The first pairing of a cup is its bracket, which the ratings have settled already.
        actual = foreseen
    # Proofs take no pairing for granted, since the director may choose another.
    proofs = Proofs(actual)
    place_reaches = dict(zip(actual.eligible, proofs.reaches(actual.eligible, actual.prizes)))
    classes = class_rivals(actual, {index: reach.worst for index, reach in place_reaches.items()})
    groups: list[tuple[Sequence[int], int]] = [(actual.eligible, actual.prizes)]
    groups += classes.values()
    has_listed_classes, sample = any(contest.prizes[0].kind == "class" for contest in actual.contests), Sample()
    estimates = simulation.chances(
        foreseen, seatings(foreseen), groups, seed, sample.add if has_listed_classes else None
    )
    prospects, needs = [], defaultdict(list)
    for name, (among, prizes), own in zip([None, *classes], groups, estimates):
        reaches = proofs.reaches(among, prizes)
        prospects.append([_prospect(*each, is_over=not actual.rounds) for each in zip(own, reaches)])
        if is_before_the_last_round(foreseen):
            for need in Needs(foreseen, among, prizes, name).of_all(reaches):
                needs[need.player].append(need)
    in_classes = {
        member: (name, prospect)
        for (name, (members, _prizes)), own in zip(classes.items(), prospects[1:])
        for member, prospect in zip(members, own)
    }
    if has_listed_classes:
        in_classes = _under_the_list(actual, in_classes, class_prize_chances(actual, sample, seed))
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
        simulation.finish_count(foreseen) // simulation.sharing(foreseen),
        simulation.finish_count(foreseen),
    )


def _under_the_list(
    remainder: Remainder, in_classes: dict[int, tuple[str, Prospect]], estimates: Sequence[float]
) -> dict[int, tuple[str, Prospect]]:
    """Return for each member of a listed class one chance: that of taking a class prize, and not a larger one."""
    found: dict[int, tuple[str, Prospect]] = {}
    all_prizes = sum(len(contest.prizes) for contest in remainder.contests)
    for contest in remainder.contests:
        if name := contest.prizes[0].prize_class:
            # A member who is sure of a larger prize takes none of the class.
            found |= dict.fromkeys(contest.members, (name, Prospect([0], Reach(all_prizes + 1, all_prizes + 1))))
    for member, (name, prospect) in in_classes.items():
        chance = estimates[member]
        is_in_one_class = sum(member in each.members for each in remainder.contests if each.prizes[0].prize_class) == 1
        if remainder.rounds and not (is_in_one_class and prospect.reach.best > all_prizes):
            chance = min(max(chance, _LEAST), 1 - _LEAST)
        found[member] = name, Prospect([round(chance, _DIGITS)], prospect.reach)
    return found


def _prospect(estimates: Sequence[float], reach: Reach, *, is_over: bool) -> Prospect:
    """What never happened in the simulation, or always did, keeps a millionth of doubt unless it is proved."""
    chances = []
    for place, estimate in enumerate(estimates, 1):
        is_proved = is_over or reach.best == reach.worst or not reach.best <= place <= reach.worst
        chances.append(round(estimate if is_proved else min(max(estimate, _LEAST), 1 - _LEAST), _DIGITS))
    return Prospect(chances, reach)
