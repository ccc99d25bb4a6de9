"""Among equal players the lot decides. It is fixed for one tournament, and differs in the next."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.tournament.entries import Configure, Pair, TakeBack
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from tests.tournament.events import event_of, paired, play_round, plus, with_round

SYSTEMS = [None, "swiss", "round-robin", "king-of-the-hill", "groups-of-four", "random"]
DAYS = [f"2026-{month:02}-{day:02}" for month in range(1, 6) for day in range(1, 29)]


def bye_of(event, system):
    [(player,)] = (table for table in paired(event, system) if len(table) == 1)
    return player


@pytest.mark.parametrize("system", SYSTEMS)
def test_over_many_evenings_everybody_has_the_first_bye_about_as_often(system):
    byes = Counter(bye_of(event_of(7, 3, date=day), system) for day in DAYS)
    # Each expects 20 of the 140, with a standard deviation of 4.
    assert len(byes) == 7 and 6 <= min(byes.values()) <= max(byes.values()) <= 34


@pytest.mark.parametrize("size", [3, 4])
def test_larger_tables_are_drawn_too(size):
    draws = {frozenset(map(frozenset, paired(event_of(12, 3, table_size=size, date=day), None))) for day in DAYS[:5]}
    assert len(draws) == 5


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_undo_a_new_name_and_a_new_date_leave_the_draw_as_it_was(system):
    event = event_of(9, 3, date="2026-03-01")
    first = paired(event, system)
    event = plus(event, *pair_round(event, PairingOptions(system)).entries)
    event = plus(event, TakeBack(event.tournament.log[-1].step))
    event = plus(event, Configure(replace(event.settings, name="Closed", date="2026-04-02")))
    assert paired(event, system) == first


def test_ratings_and_records_come_before_the_lot():
    assert {bye_of(event_of([1500, None, 1400, None, 1300], 3, date=day), "swiss") for day in DAYS[:20]} == {1, 3}
    for day in DAYS[:10]:
        event = with_round(event_of(4, 5, date=day), {3: 500, 0: 300}, {2: 400, 1: 300})
        assert set(map(frozenset, paired(event, "king-of-the-hill"))) == {frozenset((3, 2)), frozenset((0, 1))}


def test_a_final_is_for_those_whom_the_standings_list_first():
    seconds = set()
    for day in DAYS[:12]:
        event = event_of(6, 1, date=day)
        event = with_round(event, {0: 500, 1: 300}, {2: 400, 3: 300}, {4: 400, 5: 300})
        [final] = (entry for entry in pair_round(event, PairingOptions(final=2)).entries if isinstance(entry, Pair))
        seconds |= set(final.players) - {0}
    assert seconds == {2}


@pytest.mark.parametrize("day", DAYS[:4])
def test_a_round_robin_keeps_its_draw_so_all_meet_once_and_starts_are_even(day):
    event = event_of(7, 7, date=day)
    for _round in range(7):
        event = play_round(event, None, Random(0))
    assert sorted(tuple(sorted(table.players)) for table in event.tables) == list(combinations(range(7), 2))
    assert set(Counter(table.players[0] for table in event.tables).values()) == {3}


def test_two_laptops_make_the_same_draw_and_the_next_tournament_another(club, tmp_path):
    names = ["Anna", "Ben", "Clara", "Dirk", "Eva", "Fritz", "Gerda", "Hans", "Ida"]
    other = type(club)(tmp_path / "other.db")
    club.open_event(*names, options=("--date", "2026-03-01"))
    club("export", "all.json", "--all")
    other("import", "all.json")
    first = club.json("pair")
    assert other.json("pair") == first
    club("tournament", "new", "Later that day", "--like", "Open", "--date", "2026-03-01")
    club("players", "add", *names)
    assert club.json("pair")["tables"] != first["tables"]


def test_our_own_estimates_do_not_give_one_player_the_first_bye_at_every_evening(club):
    byes = set()
    for day in range(1, 5):
        club("tournament", "new", f"Evening {day}", "--rules", "english", "--rounds", 2, "--date", f"2025-05-0{day}")
        club("players", "add", "Ida", "Jon", "Kim", "Lee", "Max")
        paired = club.json("pair")
        for table in paired["tables"]:
            winner, loser = sorted(table["players"])
            club("result", winner, 400, loser, 300)
        byes.update(paired["byes"])
        club("tournament", "close")
    assert len(byes) > 1
