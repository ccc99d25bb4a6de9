"""The race for the prizes in a division's last rounds: who plays for which, and who has nothing left to play for."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.tournament.odds.class_prizes import class_rivals
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.pairing.race.trials import Chances

_OUTSIDE_CHANCE = 0.01
"""A player plays for a place if winning every game would bring that place at least this often."""
_CLASS_CHANCE = 0.1
_CLAIM_OF_THE_BEATEN = 0.2
"""The claim of a player who has lost since the race began, as a share of an unbeaten player's claim."""


class Race:
    """Who plays for which prize. `order` is the players to pair, best first, and `began` the race's first round."""

    def __init__(self, remainder: Remainder, chances: Chances, order: Sequence[int], began: int) -> None:
        self._remainder = remainder
        aims = {}
        for player, by_place in zip(remainder.players, chances.of_places(remainder.prizes)):
            if by_place[-1] >= _OUTSIDE_CHANCE:
                aims[player] = 1 + int((by_place < _OUTSIDE_CHANCE).sum())
        unrivalled = _unrivalled_places(list(aims.values()))
        self.safe = {player: aims[player] for player in order if aims.get(player) in unrivalled}
        """The players whose prize is certain or nearly certain, each with its place."""
        self.aims = {player: aims[player] for player in order if player in aims and player not in self.safe}
        """The contenders, best first, each with the highest place that they play for."""
        self.began = began
        self.claims = _claims(remainder, self.began)
        """The weight of each player's chance of the highest open place, when seatings are compared."""
        self.class_aims: dict[int, str] = {}
        """The other players who have a rival for the prize of their class, each with that class."""
        places_now = {index: place for place, index in enumerate(remainder.eligible, 1)}
        for name, (members, prizes) in class_rivals(remainder, places_now).items():
            by_member = zip(members, chances.of_places(prizes, members)[:, -1])
            rivals = {remainder.players[member] for member, chance in by_member if chance >= _CLASS_CHANCE}
            if len(rivals) > 1:
                self.class_aims |= {player: name for player in order if player in rivals and player not in aims}

    def holder(self, place: int) -> int:
        """The player who holds this prize place now."""
        return self._remainder.players[self._remainder.eligible[place - 1]]

    @property
    def contenders(self) -> list[int]:
        """The players who play for a place or for a class prize."""
        return [*self.aims, *self.class_aims]


def _claims(remainder: Remainder, began: int) -> dict[int, float]:
    """A challenger who has won every game since the race began has the first claim on the leader."""
    claims = {}
    for row in remainder.ranking:
        is_beaten = any(outcome.losses for outcome in row.outcomes if outcome.round >= began)
        claims[row.player] = _CLAIM_OF_THE_BEATEN if is_beaten else 1
    return claims


def _unrivalled_places(aims: Sequence[int]) -> set[int]:
    """The places that one player alone plays for, and that none of those above can fall to."""
    counts = Counter(aims)
    return {place for place in counts if counts[place] == 1 and sum(aim < place for aim in aims) == place - 1}
