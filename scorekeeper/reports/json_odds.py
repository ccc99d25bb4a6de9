"""What `odds --json` prints. These keys are fixed, and schemas/odds.json is generated from them."""

from msgspec import Struct, field


class OddsView(Struct, frozen=True):
    """One player's chances, from 0 to 1. They are exactly 0 or 1 only where that is proved.

    `places` has the chance of each prize place, first place first. Those who share a rank share the places that it
    covers. It is proved that the player ends no higher than `best_place` and no lower than `worst_place`.
    Places are counted among the players who can win a prize: not those who left early or played no game.
    Before the last round, `needs` may have one sentence on what is enough for a prize.
    Under a prize list, `class_chance` is the chance of taking any class prize, and not a larger prize for a place.
    """

    division: str
    name: str
    places: list[float]
    best_place: int
    worst_place: int
    needs: list[str]
    prize_class: str | None = field(default=None, name="class")
    class_chance: float | None = None
