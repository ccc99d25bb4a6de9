"""Tables of four in fields so small that few seatings are without fault."""

from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.tournament.entries import Amend
from scorekeeper.tournament.pairing.large_tables import exhaustive
from scorekeeper.tournament.pairing.large_tables.swaps import in_order
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from tests.tournament.events import event_of, paired, play_round, plus, with_round

TEAMS = "AAAABBBBCCCDDD"


def seatings(players, sizes, clash):
    if not sizes:
        yield []
        return
    for table in combinations(players, sizes[0]):
        if not any(clash(*pair) for pair in combinations(table, 2)):
            for rest in seatings([each for each in players if each not in table], sizes[1:], clash):
                yield [table, *rest]


@pytest.mark.parametrize("seed", range(12))
def test_team_mates_do_not_meet_where_a_seating_without_fault_exists(seed):
    event = event_of(14, rounds=3, table_size=4)
    event = plus(event, *(Amend(n, replace(player, team=TEAMS[n])) for n, player in event.players.items()))
    drawn = Random(seed).sample(range(14), 14)
    first = [drawn[:4], drawn[4:8], drawn[8:11], drawn[11:]]
    event = with_round(event, *({player: 300 + player for player in table} for table in first))

    def clash(one, other):
        return TEAMS[one] == TEAMS[other] or any({one, other} <= set(table) for table in first)

    exists = any(seatings(range(14), [4, 4, 3, 3], clash))
    assert exists != any(clash(*pair) for table in paired(event, "swiss") for pair in combinations(table, 2))


def test_a_repeat_is_called_unavoidable_only_with_a_proof(monkeypatch):
    event = with_round(event_of(8, table_size=4), {0: 4, 1: 3, 2: 2, 3: 1}, {4: 4, 5: 3, 6: 2, 7: 1})
    assert "could not be avoided" in pair_round(event, PairingOptions("swiss")).remarks[0]
    monkeypatch.setattr(exhaustive, "_MOST_STEPS", 0)
    assert pair_round(event, PairingOptions("swiss")).remarks[0].endswith("meet again.")


@pytest.mark.parametrize(("teams", "rounds"), [(TEAMS, 3), (TEAMS, 4), ("AAAABBBBCCCCDDDDEEEE", 5)])
def test_parting_team_mates_brings_no_repeat_later(teams, rounds):
    event, chance = event_of(len(teams), rounds=rounds, table_size=4), Random(1)
    event = plus(event, *(Amend(n, replace(player, team=teams[n])) for n, player in event.players.items()))
    drawn = in_order(chance.sample(range(len(teams)), len(teams)), 4)
    event = with_round(event, *({player: 300 + player for player in table} for table in drawn))
    while event.last_paired < rounds:
        event = play_round(event, "swiss", chance)
    pairs = [frozenset(pair) for table in event.tables for pair in combinations(table.players, 2)]
    assert len(pairs) == len(set(pairs))
