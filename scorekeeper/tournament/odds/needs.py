"""What is enough for a prize in the last round. Each need is proved, and there may be other ways to the prize too."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.proofs import ANY_MARGIN, Proofs, Reach

_LARGEST_MARGIN = 400
"""A way to a prize that needs more is not worth telling."""
_MOST_CONDITIONS = 4


class Condition(Struct, frozen=True):
    """What a rival's game must bring. Margins count up to the cap.

    - `loses`: by `points` or more.
    - `wins-by-less`: the rival does not win by `points` or more.
    - `together`: the rival loses, and that margin and the player's own add up to `points` or more.
    - `outscored`: if the rival wins, the player's margin less the rival's is `points` or more.
    """

    kind: Literal["loses", "wins-by-less", "together", "outscored"]
    rival: int
    points: int


class Need(Struct, frozen=True):
    """A way to `place` or better, or to the prize of a class. Players are known by their index.

    The player has to end at least `margin` ahead of each of the `opponents`, if there are any, and every condition
    has to hold. Where a condition sets margins against each other, each counts only up to `cap`.
    """

    player: int
    place: int
    prize_class: str | None
    opponents: tuple[int, ...] = ()
    margin: int = 0
    conditions: tuple[Condition, ...] = ()
    cap: int | None = None


def is_before_the_last_round(remainder: Remainder) -> bool:
    """Whether one round is left, whose tables are all known. A final or a play-off needs no telling."""
    return len(remainder.rounds) == 1 and not remainder.rounds[0].free and not (remainder.finals or remainder.bracket)


class Needs:
    """The needs of the players `among` whom some `prizes` are decided: those of a division, or of one class."""

    def __init__(self, remainder: Remainder, among: Sequence[int], prizes: int, prize_class: str | None) -> None:
        [self._round] = remainder.rounds
        self._among, self._prizes, self._class = among, prizes, prize_class
        self._proofs = Proofs(remainder)
        self._largest = min(self._round.cap or _LARGEST_MARGIN, _LARGEST_MARGIN)
        self._tables = {player: table for table in self._round.tables for player in table}

    def of_all(self, proved: Sequence[Reach]) -> Iterator[Need]:
        """Return each player's way to their best place, and if that takes help, to the best place that takes none.

        Places that are `proved` already are left out.
        """
        reaches = self._proofs.reaches(self._among, self._prizes)
        for player, reach, known in zip(self._among, reaches, proved):
            helped = None
            for place in range(reach.best, min(self._prizes + 1, known.worst)):
                if need := self._alone(player, place):
                    yield need
                    break
                if helped is None and (helped := self._with_help(player, place)):
                    yield helped

    def _alone(self, player: int, place: int) -> Need | None:
        proofs, among = self._proofs, self._among
        if proofs.is_sure_of(place, player, -ANY_MARGIN, among):
            return Need(player, place, self._class)
        if player in proofs.duels:
            margins = range(-self._largest, self._largest + 1)
            margin = _least(margins, lambda margin: proofs.is_sure_of(place, player, margin, among))
            return None if margin is None else Need(player, place, self._class, self._opponents(player), margin)
        table = self._tables.get(player)
        if table and proofs.place_by_winning(player, table, self._round.cap, among) <= place:
            return Need(player, place, self._class, self._opponents(player), 1)
        return None

    def _with_help(self, player: int, place: int) -> Need | None:
        """The places above are left to those who are furthest ahead, and all other rivals have to stay behind."""
        proofs, opponents = self._proofs, self._opponents(player)
        if len(opponents) > 1:
            return None
        threats = sorted(proofs.threats(player, 1, self._among), key=lambda rival: proofs.best_key(rival, 0))
        rivals = threats[::-1][place - 1 :]
        elsewhere = [rival for rival in rivals if rival in proofs.duels and rival not in opponents]
        others = [rival for rival in rivals if rival not in elsewhere]
        margin = _least(range(1, self._largest + 1), lambda margin: not proofs.threats(player, margin, others))
        if margin is None or len(elsewhere) > _MOST_CONDITIONS:
            return None
        threats = proofs.threats(player, margin, elsewhere)
        conditions = [found for rival in threats if (found := self._condition(player, margin, rival))]
        if len(conditions) < len(threats) or self._contradict(conditions):
            return None
        compares_margins = any(condition.kind in ("together", "outscored") for condition in conditions)
        cap = self._round.cap if compares_margins else None
        return Need(player, place, self._class, opponents, margin, tuple(conditions), cap)

    def _condition(self, player: int, margin: int, rival: int) -> Condition | None:
        """The mildest that keeps a rival behind a player who wins by this margin or more."""
        proofs, largest = self._proofs, self._largest

        def stays_behind(own: int, theirs: int) -> bool:
            return proofs.best_key(rival, theirs) < proofs.worst_key(player, own)

        if player not in proofs.duels:
            loss = _least(range(-largest + 1, largest + 1), lambda loss: stays_behind(0, -loss))
            if loss is None:
                return None
            return Condition("loses", rival, loss) if loss > 0 else Condition("wins-by-less", rival, 1 - loss)
        if stays_behind(margin, 0):
            leads = range(1 - largest, largest)
            lead = _least(leads, lambda lead: stays_behind(1 + max(lead, 0), 1 + max(-lead, 0)))
            return Condition("wins-by-less", rival, 1) if lead is None else Condition("outscored", rival, lead)
        if stays_behind(margin, -1):
            return Condition("loses", rival, 1)
        totals = range(2, min(2 * largest, _LARGEST_MARGIN) + 1)
        total = _least(totals, lambda total: stays_behind(total // 2, total // 2 - total))
        return None if total is None else Condition("together", rival, total)

    def _contradict(self, conditions: Sequence[Condition]) -> bool:
        """Whether two who meet would both have to go without a win."""
        may_not_win = {each.rival for each in conditions if not _allows_a_win(each)}
        return any(self._proofs.duels[rival].opponent in may_not_win for rival in may_not_win)

    def _opponents(self, player: int) -> tuple[int, ...]:
        return tuple(other for other in self._tables.get(player, ()) if other != player)


def _allows_a_win(condition: Condition) -> bool:
    return condition.kind == "outscored" or (condition.kind == "wins-by-less" and condition.points > 1)


def _least(numbers: range, is_enough: Callable[[int], bool]) -> int | None:
    """The first of the numbers that is enough. All numbers after it must be enough too."""
    if not numbers or not is_enough(numbers[-1]):
        return None
    return numbers[bisect_left(numbers, True, key=is_enough)]
