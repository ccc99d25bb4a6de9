"""Sharing out listed prizes by rank: one prize for each player, and equal shares for equal ranks."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from scorekeeper.tournament.entries import ListedPrize


class Contest(Struct, frozen=True):
    """Prizes in the order of their places, and the players who compete for them: a division, or one class."""

    prizes: Sequence[ListedPrize]
    members: Collection[int]


class Share(Struct, frozen=True):
    """A player's part of the `prizes` that are shared among so many `winners`. Without any money, `cents` is None."""

    player: int
    prizes: Sequence[ListedPrize]
    cents: int | None
    winners: int


def share_out(ranks: Iterable[Sequence[int]], contests: Sequence[Contest]) -> tuple[list[Share], list[ListedPrize]]:
    """Return the winners' shares, and the prizes that nobody is left to win.

    `ranks` has the players of each rank, best first. Each player takes the contest that pays them most, and the
    prizes of the other contests pass down.
    """
    left = [list(contest.prizes) for contest in contests]
    shares: list[Share] = []
    for level in ranks:
        waiting = list(level)
        while offers := [
            (prizes, winners)
            for contest, prizes in zip(contests, left)
            if prizes and (winners := [player for player in waiting if player in contest.members])
        ]:
            prizes, winners = max(offers, key=lambda offer: preference(offer[0], len(offer[1])))
            shares += divided(prizes[: len(winners)], winners)
            del prizes[: len(winners)]
            waiting = [player for player in waiting if player not in winners]
    return shares, [prize for prizes in left for prize in prizes]


def preference(prizes: Sequence[ListedPrize], winners: int = 1) -> tuple[bool, Fraction, bool, int]:
    """Return a key that is greater for the better offer, if so many players of equal rank take the next prizes.

    A place whose prize has no amount, such as a cup, cannot be compared with money and is always taken.
    Of two equal amounts, a place goes before a class.
    """
    first = prizes[0]
    is_place = first.kind == "place"
    each = Fraction(sum(prize.cents or 0 for prize in prizes[:winners]), winners)
    return is_place and first.cents is None, each, is_place, -(first.place or 1)


def divided(prizes: Sequence[ListedPrize], winners: Sequence[int]) -> list[Share]:
    """Divide prizes equally. Cents that are left over go one each to the first winners, so that none is lost."""
    if all(prize.cents is None for prize in prizes):
        return [Share(player, prizes, None, len(winners)) for player in winners]
    each, left_over = divmod(sum(prize.cents or 0 for prize in prizes), len(winners))
    return [Share(player, prizes, each + (index < left_over), len(winners)) for index, player in enumerate(winners)]
