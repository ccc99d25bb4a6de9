"""Which prizes of the director's list belong to a division, and which to the whole tournament."""

from collections import defaultdict
from collections.abc import Iterable

from scorekeeper.names import folded
from scorekeeper.tournament.entries import ListedPrize, PrizeKind, PrizeList


def listed_in(prize_list: PrizeList | None, division: str, *kinds: PrizeKind) -> list[ListedPrize]:
    """Return the prizes of these kinds that are won within a division, in the order of their places."""
    if prize_list is None:
        return []
    for_all = set(listed_for_the_whole(prize_list))
    own = [
        prize
        for prize in prize_list.prizes
        if prize.kind in kinds and prize not in for_all and folded(prize.division or division) == folded(division)
    ]
    return sorted(own, key=lambda prize: prize.place or 0)


def listed_for_the_whole(prize_list: PrizeList) -> list[ListedPrize]:
    """Return the feats and the prizes by hand that are given once, whatever the winner's division.

    A list that names no division at all holds for each division. Only its prizes by hand are given once.
    """
    names_a_division = any(prize.division for prize in prize_list.prizes)
    return [
        prize
        for prize in prize_list.prizes
        if prize.division is None and prize.place is None and (names_a_division or prize.kind == "by-hand")
    ]


def by_class(prizes: Iterable[ListedPrize]) -> dict[str, list[ListedPrize]]:
    """Group prizes by their class, under the spelling that comes first."""
    names: dict[str, str] = {}
    classes = defaultdict(list)
    for prize in prizes:
        name = prize.prize_class or ""
        classes[names.setdefault(folded(name), name)].append(prize)
    return dict(classes)
