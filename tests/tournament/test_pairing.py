from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Illegal
from scorekeeper.tournament import roster
from scorekeeper.tournament.entries import Bye, Pair, Player
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.choice import chosen_system
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, paired, play_round, plus, with_round


def meetings(event):
    return Counter(frozenset(pair) for table in event.tables for pair in combinations(table.players, 2))


def byes(event):
    return Counter(seat.number for seat in event.seats.values() if isinstance(seat, Bye) and seat.counts_as == "bye")


def firsts_less_seconds(event):
    balance = Counter(table.players[0] for table in event.tables)
    balance.subtract(table.players[1] for table in event.tables)
    return balance


def unordered(tables):
    return {frozenset(table) for table in tables}


def test_swiss_opens_top_half_against_bottom_half_and_then_pairs_equal_records():
    event = event_of([1000, 1100, 1200, 1300, 1400, 1500, 1600, 1700, 900])
    assert unordered(paired(event, "swiss")) == unordered([(7, 3), (6, 2), (5, 1), (4, 0), (8,)])
    event = play_round(event_of(8), "swiss", Random(1))
    wins = {row.player: row.wins for row in standings(event)}
    assert all(wins[one] == wins[other] for one, other in paired(event, "swiss"))


@given(st.integers(6, 30), st.sampled_from(["swiss", "random"]), st.integers(0, 10**6))
def test_no_repeat_no_second_bye_and_even_starts(players, system, seed):
    rounds = min(7, players - 2)
    event, chance = event_of(players, rounds), Random(seed)
    for round_ in range(1, rounds + 1):
        remarks = pair_round(event, PairingOptions(system)).remarks
        event = play_round(event, system, chance)
        if any(byes(event)[bye.number] > 1 for bye in event.byes_in(round_)):
            assert system == "swiss" and round_ >= rounds - 1 and "decided by games" in " ".join(remarks)
    assert max(meetings(event).values()) == 1
    assert max(map(abs, firsts_less_seconds(event).values())) <= (2 if players > 10 else 3)


@pytest.mark.parametrize("players", range(2, 12))
def test_a_round_robin_meets_everybody_and_a_second_cycle_swaps_the_starter(players):
    cycle = players - 1 + players % 2
    event, chance = event_of(players, 2 * cycle), Random(0)
    for _round in range(2 * cycle):
        event = play_round(event, None, chance)
        assert max(map(abs, firsts_less_seconds(event).values())) <= 2
    assert sorted(table.players for table in event.tables) == [
        (a, b) for a in range(players) for b in range(players) if a != b
    ]


def test_king_of_the_hill_pairs_neighbours_even_again():
    event = with_round(event_of(4), {0: 500, 1: 499}, {2: 400, 3: 400})
    event = with_round(event, {0: 400, 2: 300}, {1: 400, 3: 300})
    assert unordered(paired(event, "king-of-the-hill")) == unordered([(0, 1), (2, 3)])
    assert unordered(paired(event, "king-of-the-hill", no_repeats=True)) == unordered([(0, 3), (1, 2)])


def test_a_repeat_that_cannot_be_avoided_is_said():
    event = with_round(event_of(2), {0: 1, 1: 0})
    assert "could not be avoided" in pair_round(event, PairingOptions("swiss")).remarks[0]


def test_the_same_input_gives_the_same_pairing_and_a_seed_another():
    event = event_of(20)
    assert paired(event, "random") == paired(event, "random") != paired(event, "random", seed=1)


def test_fixed_pairs_stand_inside_an_automatic_round():
    assert {frozenset((0, 6)), frozenset((1,))} <= unordered(paired(event_of(7), "swiss", fixed=[(0, 6), (1,)]))
    assert paired(event_of(3), "manual", fixed=[(2, 0)]) == [(2, 0), (1,)]
    with pytest.raises(Illegal, match="no table"):
        paired(event_of(4), "manual", fixed=[(2, 0)])


def test_a_leader_who_cannot_be_caught_meets_somebody_out_of_the_prizes():
    def after_three(rounds):
        event = with_round(event_of(6, rounds, prizes=2), {0: 500, 1: 400}, {2: 400, 3: 400}, {4: 400, 5: 400})
        event = with_round(event, {0: 500, 2: 400}, {1: 450, 4: 400}, {3: 400, 5: 400})
        event = with_round(event, {0: 500, 3: 400}, {1: 450, 5: 400}, {2: 450, 4: 400})
        return with_round(event, {0: 500, 1: 400}, {2: 400, 5: 400}, {3: 400, 4: 400})

    # 0 has four wins; 1 and 2 have two, 3 and 5 one and a half, and 4 one, so nobody is out yet: the lowest plays 0.
    assert frozenset((0, 4)) in unordered(paired(after_three(5), "king-of-the-hill"))
    assert "cannot be caught" in pair_round(after_three(5), PairingOptions("king-of-the-hill")).remarks[0]
    assert frozenset((0, 2)) in unordered(paired(after_three(6), "king-of-the-hill"))


def test_pairing_from_older_standings_keeps_the_hall_moving():
    event = plus(with_round(event_of(4), {0: 400, 1: 300}, {2: 400, 3: 300}), Pair(2, 1, (2, 0)), Pair(2, 2, (1, 3)))
    with pytest.raises(Illegal, match="tables out: 1, 2") as refused:
        paired(event, "swiss")
    assert refused.value.remedy[:2] == ("pair-after-round", 1)
    assert unordered(paired(event, "swiss", after_round=1)) == unordered([(0, 3), (1, 2)])


def test_a_large_field_is_matched_from_a_shortlist_without_repeats(monkeypatch):
    monkeypatch.setattr(matching, "_LARGE_FIELD", 10)
    monkeypatch.setattr(matching, "_SHORTLIST", 1)
    event, chance = event_of(31), Random(0)
    for _round in range(8):
        event = play_round(event, "swiss", chance)
    assert len(event.tables) == 8 * 15 and max(meetings(event).values()) == max(byes(event).values()) == 1


def test_the_system_is_chosen_from_players_and_rounds():
    event, chosen = event_of(6, 7), []
    for round_ in range(1, 8):
        chosen.append(chosen_system(event, "A", round_).system.name)
        event = play_round(event, None, Random(round_))
    assert chosen == [*["round-robin"] * 5, "swiss", "king-of-the-hill"]
    assert chosen_system(event_of(20, 6), "A", 1).system.name == "swiss"


@pytest.mark.parametrize(("players", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (15, 3, 4), (28, 4, 5)])
def test_larger_tables_avoid_repeats_and_rotate_the_starter(players, size, rounds):
    event, chance = event_of(players, rounds, table_size=size), Random(0)
    for _round in range(rounds):
        event = play_round(event, "swiss", chance)
    assert max(meetings(event).values()) == 1
    assert max(Counter(table.players[0] for table in event.tables).values()) <= rounds // size + 1


@given(
    st.integers(2, 17),
    st.integers(2, 4),
    st.sampled_from(["swiss", "round-robin", "king-of-the-hill", "random", None]),
    st.integers(0, 10**6),
)
def test_whole_events_with_withdrawals_and_late_entries(players, size, system, seed):
    event, chance = event_of(players, 5, table_size=size), Random(seed)
    for round_ in range(1, 6):
        someone = chance.choice(list(event.players))
        if chance.random() < 0.3:
            event = plus(event, *roster.join(event, [Player(f"Late {round_}")]))
        elif someone not in event.active:
            event = plus(event, *roster.rejoin(event, someone))
        elif len(event.active) > 2:
            event = plus(event, *roster.withdraw(event, someone))
        event = play_round(event, system, chance)
        tables, alone = event.in_round(round_), [bye.number for bye in event.byes_in(round_)]
        assert sorted([*alone, *(player for table in tables for player in table.players)]) == sorted(event.active)
        if size > 2 or system not in ("round-robin", None):
            assert len(alone) == (len(event.active) % 2 if size == 2 else 0)
        assert size == 2 or len(event.active) in (2, 5) or {len(table.players) for table in tables} <= {3, 4}
    rows, free = standings(event), sum(byes(event).values())
    assert sum(row.wins for row in rows) == pytest.approx(free + sum(len(table.players) / 2 for table in event.tables))
    assert sum(row.spread for row in rows) == pytest.approx(50 * free, abs=1e-3)
