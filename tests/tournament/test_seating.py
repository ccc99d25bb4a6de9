"""Fixed tables, players and team-mates apart, plans for a whole event, and groups of four."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.tournament.entries import Amend, Apart, Bye, Pair, Withdraw
from scorekeeper.tournament.pairing.large_tables.designs import design
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from tests.tournament.events import event_of, paired, play_round, plus, with_round


def with_details(event, **details):
    """Each detail is a mapping from players to its values."""
    for key, values in details.items():
        event = plus(event, *(Amend(n, replace(event.players[n], **{key: value})) for n, value in values.items()))
    return event


def played(event, system, rounds, seed=0):
    chance = Random(seed)
    for _round in range(rounds):
        event = play_round(event, system, chance)
    return event


def meetings(event):
    return [(table.round, *pair) for table in event.tables for pair in combinations(sorted(table.players), 2)]


def repeats(event):
    return len(meetings(event)) - len({meeting[1:] for meeting in meetings(event)})


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("tables", range(1, 41))
def test_no_design_has_a_repeat(tables, size):
    rounds = design(tables, size)
    assert all(sorted(seat for table in round_ for seat in table) == list(range(tables * size)) for round_ in rounds)
    met = Counter(pair for round_ in rounds for table in round_ for pair in combinations(sorted(table), 2))
    assert set(met.values()) == {1}


@pytest.mark.parametrize("system", [None, "round-robin", "random"])
@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(9, 3, 4), (12, 3, 4), (15, 3, 7), (16, 3, 5), (27, 3, 13), (14, 4, 4), (15, 4, 5), (16, 4, 5), (20, 4, 5)],
)
def test_a_whole_event_is_planned_without_a_repeat(players, size, rounds, system):
    assert repeats(played(event_of(players, rounds, table_size=size), system, rounds)) == 0


def test_a_plan_takes_up_a_first_round_by_hand_and_outlasts_a_withdrawal():
    order = Random(1).sample(range(16), 16)
    event = with_round(event_of(16, 5, table_size=4), *(dict.fromkeys(order[n::4], 300) for n in range(4)))
    assert repeats(played(plus(played(event, "swiss", 1), Withdraw(3)), "swiss", 3)) == 0


@pytest.mark.parametrize("system", ["swiss", "round-robin", "random"])
@pytest.mark.parametrize(
    ("teams", "members", "size", "rounds"),
    [(2, 4, 2, 4), (4, 3, 2, 5), (3, 3, 3, 3), (6, 3, 3, 3), (4, 4, 4, 4), (8, 4, 4, 3), (4, 30, 4, 3), (5, 4, 4, 3)],
)
def test_team_mates_do_not_meet_while_others_are_left(teams, members, size, rounds, system):
    event = event_of(teams * members, rounds, table_size=size)
    event = played(with_details(event, team={n: f"T{n // members}" for n in event.players}), system, rounds)
    assert ([each for each in meetings(event) if each[1] // members == each[2] // members], repeats(event)) == ([], 0)


def test_teams_that_must_share_tables_share_as_few_as_can_be():
    event = event_of(120, table_size=4)
    event = played(with_details(event, team={n: f"T{n // 40}" for n in event.players}), "swiss", 1)
    # Three teams at 30 tables of four: one pair at each.
    assert sum(one // 40 == other // 40 for _round, one, other in meetings(event)) == 30


@pytest.mark.parametrize("system", ["swiss", "king-of-the-hill", "random", "round-robin"])
@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_fixed_table_and_two_who_are_kept_apart(size, system):
    event = with_details(plus(event_of(13, 5, table_size=size), Apart((0, 1))), fixed_table={4: 2, 5: 9})
    event = played(event, system, 5)
    assert not [meeting for meeting in meetings(event) if meeting[1:] == (0, 1)]
    assert [{table.number for table in event.tables if n in table.players} for n in (4, 5)] == [{2}, {9}]


@pytest.mark.parametrize("players", [4, 5, 6, 9])
def test_in_a_round_robin_those_kept_apart_meet_last(players):
    rounds = players - 1 + players % 2
    event = played(plus(event_of(players, rounds), Apart((0, players - 1))), None, rounds - 1)
    assert f"P{players - 1} apart" in str(pair_round(event, PairingOptions()).remarks).replace(
        f"P{players - 1} and P0", f"P0 and P{players - 1}"
    )
    assert repeats(played(event, None, 1)) == 0


def test_two_are_apart_only_until_their_round():
    event = plus(event_of(4), Apart((0, 1), until_round=1))
    assert {0, 1} not in map(set, paired(event, "king-of-the-hill"))
    assert {0, 1} in map(set, paired(with_round(event, {0: 400, 2: 300}, {1: 400, 3: 300}), "king-of-the-hill"))


def test_two_who_need_one_table_are_told():
    event = with_details(plus(event_of(4), Apart((0, 1))), fixed_table={0: 1, 1: 1})
    assert pair_round(event, PairingOptions("swiss")).remarks in [
        [f"{name} cannot have table 1 in this round."] for name in ("P0", "P1")
    ]


def test_groups_of_four_take_one_from_each_quarter_and_wait_for_no_result():
    event = event_of([2000 - 10 * n for n in range(12)], system="groups-of-four")
    for _round in range(3):
        event = plus(event, *pair_round(event, PairingOptions()).entries)
    groups = [(0, 5, 6, 11), (1, 4, 7, 10), (2, 3, 8, 9)]
    assert sorted(each[1:] for each in meetings(event)) == sorted(p for g in groups for p in combinations(g, 2))


@pytest.mark.parametrize("players", range(4, 20))
def test_groups_of_four_suit_any_field_and_are_followed_by_swiss(players):
    event = played(event_of(players, system="groups-of-four"), None, 3)
    byes = [seat.number for seat in event.seats.values() if isinstance(seat, Bye)]
    assert (repeats(event), len(set(byes))) == (0, 3 * (players % 2))
    assert "this one is Swiss" in pair_round(event, PairingOptions()).remarks[0]


def test_a_large_final_is_seated_by_rank():
    event = with_round(event_of(8, 1), *({n: 500 - n, n + 4: 300} for n in range(4)))
    final = [entry for entry in pair_round(event, PairingOptions(final=6)).entries if isinstance(entry, Pair)]
    assert [(set(entry.players), entry.final) for entry in final] == [({0, 1}, True), ({2, 3}, True), ({6, 7}, True)]
