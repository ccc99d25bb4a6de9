"""Whole events under each pairing system, with the same luck. Run: python -m tests.benchmarks fairness

For other numbers: python -m tests.benchmarks.fairness EVENTS FIRST_SEED [PLAYERS...]
"""

import sys
from collections import Counter, defaultdict
from copy import deepcopy
from itertools import combinations
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from scorekeeper.tournament.apply import apply
from scorekeeper.tournament.entries import Bye, Pair, Result
from scorekeeper.tournament.pairing.race import trials
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of

ROUNDS = {12: 8, 26: 12, 60: 15}
SWISS, KING = "swiss", "king-of-the-hill"
# The systems of the last three rounds. None is what a director gets who names none.
ENDINGS = {
    "Swiss": (SWISS, SWISS, SWISS),
    "King of the hill, 1": (SWISS, SWISS, KING),
    "King of the hill, 3": (KING, KING, KING),
    "Contenders": (None, None, None),
}
DEFICITS = (1, 2, 3)
TURNS = 12
FINISHES = 1_000
"""For each seating that is tried. It is a quarter of the product's, so that the benchmark ends within minutes."""


class World:
    """Hidden strengths, and each player's score in each round, whoever the opponent is.

    Nothing here is the odds' model. A score is a sum of skewed turns and a few bonuses, a player's form drifts from
    round to round, and ratings are only a noisy guess at strength.
    """

    def __init__(self, players, seed):
        chance = Random(f"{players} {seed}")
        self.strengths = [chance.gauss(0, 1) for _player in range(players)]
        self.ratings = [round(1500 + 200 * strength + chance.gauss(0, 100)) for strength in self.strengths]
        self.scores = [self._scores(strength, ROUNDS[players], chance) for strength in self.strengths]

    @staticmethod
    def _scores(strength, rounds, chance):
        scores, form = [], 0
        for _round in range(rounds):
            form = 0.7 * form + chance.gauss(0, 0.25)
            skill = max(-3, strength + form)
            turns = sum(chance.gammavariate(3, 8 + 0.5 * skill) for _turn in range(TURNS))
            bonuses = sum(chance.random() < 0.13 + 0.025 * skill for _turn in range(TURNS))
            scores.append(round(turns) + 50 * bonuses)
        return scores

    def play(self, event, system):
        entries = pair_round(event, PairingOptions(system)).entries
        for entry in entries:
            apply(event, entry)
        for table in (entry for entry in entries if isinstance(entry, Pair)):
            scores = tuple(self.scores[player][table.round - 1] for player in table.players)
            apply(event, Result(table.round, table.players, scores))


def copied(event):
    """The tables so far are over, so copies can share them."""
    numbers = deepcopy(event.table_numbers)
    return replace(event, tables=list(event.tables), seats=dict(event.seats), table_numbers=numbers)


def is_settled_head_to_head(event, winner):
    """Whether the winner's last opponent would have come first, had the two scores been the other way round."""
    table = event.seats[event.last_paired, winner]
    if isinstance(table, Bye):
        return False
    swapped = replace(table, slip=dict(zip(table.slip, reversed(table.slip.values()))))
    first = standings(replace(event, tables=[swapped if each is table else each for each in event.tables]))[0]
    return first.player != winner and first.player in table.players


def figures(event, world, before):
    """What one event adds to the totals. `before` is the standings three rounds from the end."""
    after = {row.player: row for row in standings(event)}
    winner, found = next(iter(after)), Counter()
    for row in before[1:]:
        won_all = after[row.player].wins == row.wins + 3
        for deficit in DEFICITS:
            if won_all and before[0].wins - row.wins <= deficit:
                found["won all", deficit] += 1
                found["missed", deficit] += after[row.player].rank > 1
    found["strongest"] = world.strengths[winner] == max(world.strengths)
    found["head to head"] = is_settled_head_to_head(event, winner)
    meetings = Counter(frozenset(pair) for table in event.tables for pair in combinations(table.players, 2))
    found["repeats"] = meetings.total() - len(meetings)
    byes = Counter(seat.number for seat in event.seats.values() if isinstance(seat, Bye))
    found["second byes"] = byes.total() - len(byes)
    starts = Counter(table.players[0] for table in event.tables)
    starts.subtract(table.players[1] for table in event.tables)
    found["uneven starts"] = sum(abs(balance) > 2 for balance in starts.values())
    return found


def compare(players, seeds, endings=ENDINGS):
    """The totals of each ending. In every fourth event one player stays away, so that there are byes."""
    totals = defaultdict(Counter)
    for seed in seeds:
        world = World(players, seed)
        if seed % 4 == 0:
            del world.strengths[-1], world.ratings[-1]
        opening = event_of(world.ratings, ROUNDS[players])
        for _round in range(ROUNDS[players] - 3):
            world.play(opening, SWISS)
        before = standings(opening)
        for name, systems in endings.items():
            event = copied(opening)
            for system in systems:
                world.play(event, system)
            totals[name].update(figures(event, world, before))
    return totals


@patch.object(trials, "FINISHES", FINISHES)
def report(players, seeds, endings=ENDINGS):
    print(f"{len(seeds)} events of {players} players and {ROUNDS[players]} rounds")
    for name, total in compare(players, seeds, endings).items():
        misses = [f"{deficit} behind {total['missed', deficit]} of {total['won all', deficit]}" for deficit in DEFICITS]
        shares = [f"{key} {total[key] / len(seeds):.1%}" for key in ("strongest", "head to head")]
        faults = [f"{key} {total[key] / len(seeds):.3f}" for key in ("repeats", "second byes", "uneven starts")]
        print(
            f"  {name}: missed, up to {', '.join(misses)}; {', '.join(shares)}; an event: {', '.join(faults)}",
            flush=True,
        )


def fairness(_folder):
    for players in ROUNDS:
        report(players, range(1_000))


if __name__ == "__main__":
    events, first, *fields = map(int, sys.argv[1:])
    for players in fields or ROUNDS:
        report(players, range(first, first + events))
