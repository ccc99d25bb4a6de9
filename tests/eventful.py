"""Dealt games as a recorder types them without racks, with challenges, exchanges, passes, rulings and notes."""

import random

from tests.dealer import deal


def eventful(rules, seed, *, counted=False):
    """The typed lines, and the racks that the players really held at each of the dealt plays.

    Exchanged tiles are named, or else only `counted`.
    """
    dealt, chance = deal(rules, seed), random.Random(seed)
    held = [line.split()[1] for line in dealt.gcg[: len(dealt.scores)]]
    lines = ["note board #2"]
    for index, play in enumerate(dealt.lines[: len(held)]):
        is_last = index == len(held) - 1
        before = [[], [], ["pass", "pass"], [play, "challenge invalid", "pass"]]
        if index < 3 and all(len(tile) == 1 for tile in rules.tiles):
            # Each draws a tile like the one put back, so the dealt racks stay true.
            put_back = [1 + seed % 7, 1 + index] if counted else [held[index][0], held[index + 1][0]]
            before.append([f"exchange {tiles}" for tiles in put_back])
        lost_turn = ["pass"] if rules.failed_challenge.loses_turn and not is_last else []
        after = [[], [], [], ["challenge valid", *lost_turn], ["note see #id 3 4", "note >P1: A 8H AT +4 4"]]
        after.append([f"adjust P{chance.randint(1, 2)} {chance.choice([-7, 3]):+} slip #{index}"])
        lines += [*chance.choice(before), play, *chance.choice(after)]
    if rules.clock.points_per_minute:
        lines += [f"overtime {name} {chance.randint(0, 3)}:30" for name in ("P1", "P2") if chance.random() < 0.3]
    return [*lines, *dealt.lines[len(held) :]], held
