"""Playing a division to its end many times, and counting who takes each prize."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from scorekeeper.tournament.odds import play_offs
from scorekeeper.tournament.odds.finishes import Finishes, Start
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.model import Model
from scorekeeper.tournament.odds.ranking import Merits, merits, place_counts
from scorekeeper.tournament.pairing.protocol import Seating

FINISHES = 100_000
_GAMES_BEFORE_THE_LAST_ROUND = 70_000_000
"""The most scores that are drawn for the earlier rounds. Beyond that, several finishes share them."""
_SHARINGS = (1, 2, 4, 5, 8, 10, 16, 20, 25, 40, 50)
"""The numbers of finishes that may share their earlier rounds. Each divides the finishes evenly."""
_BATCH = 40_000
"""The number of scores handled at a time, so that the arrays stay in the processor's cache."""


def finish_count(remainder: Remainder) -> int:
    """The number of finishes that are simulated."""
    return play_offs.finish_count(remainder, remainder.bracket, FINISHES) if remainder.bracket else FINISHES


def sharing(remainder: Remainder) -> int:
    """How many finishes have the same earlier rounds. It is 1 except in a large field or with many rounds left."""
    if remainder.bracket:
        return 1
    scores = FINISHES * len(remainder.players) * (len(remainder.rounds) - 1)
    return next((each for each in _SHARINGS if scores <= each * _GAMES_BEFORE_THE_LAST_ROUND), _SHARINGS[-1])


def chances(
    remainder: Remainder,
    seatings: Sequence[Seating],
    groups: Sequence[tuple[Sequence[int], int]],
    seed: int,
    keep: Callable[[Merits], None] | None = None,
) -> list[list[list[float]]]:
    """The members' chances of each prize place, for each group of players with its number of prizes.

    `seatings` has one for each round ahead. `keep` is shown each batch of finishes.
    """
    counts = [np.zeros((len(among), prizes)) for among, prizes in groups]
    finishes = 0
    for found in _batches(remainder, seatings, seed):
        finishes += len(found)
        if keep:
            keep(found)
        for total, (among, prizes) in zip(counts, groups):
            if places := min(prizes, len(among)):
                own = found if len(among) == found.shape[1] else found.take(among, axis=1)
                total[:, :places] += place_counts(own, places)
    return [(total / finishes).tolist() for total in counts]


def _batches(remainder: Remainder, seatings: Sequence[Seating], seed: int) -> Iterator[Merits]:
    chance = np.random.PCG64(seed % 2**64)
    if remainder.bracket:
        yield from play_offs.batches(remainder, remainder.bracket, finish_count(remainder), chance)
        return
    start, model = Start(remainder), Model(remainder)
    if not remainder.rounds:
        yield merits(Finishes(start, 1))
        return

    def play(finishes: Finishes, index: int) -> None:
        ahead = remainder.rounds[index]
        finishes.play(ahead, finishes.seat(ahead, seatings[index], chance), model.scores(finishes.count, chance))

    shared = sharing(remainder)
    openings, batch = FINISHES // shared, max(1, _BATCH // len(remainder.players))
    for done in range(0, openings, batch):
        opening = Finishes(start, min(batch, openings - done))
        for index in range(len(remainder.rounds) - 1):
            play(opening, index)
        for _ending in range(shared):
            finishes = opening.copy()
            play(finishes, -1)
            yield merits(finishes)
