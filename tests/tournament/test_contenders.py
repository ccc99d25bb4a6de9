import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.tournament.entries import Amend, Apart, Configure, Pair, Penalty, Withdraw
from scorekeeper.tournament.odds.forecast import forecast
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.odds.proofs import Proofs
from scorekeeper.tournament.pairing.race.trials import Trials
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.standings import standings
from tests.benchmarks import fairness
from tests.tournament.events import event_of, paired, play_round, plus, with_round
from tests.tournament.futures import eventful, plain_event, remainder_of, with_results


def games(event, system="contenders", **options):
    return {frozenset(table) for table in paired(event, system, **options)}


def reasons(event):
    return [reason.message for reason in pair_round(event, PairingOptions("contenders")).reasons]


def after(*rounds, players=10, planned=4, prizes=1):
    """Each game is a winner, a loser and a margin."""
    event = event_of(players, planned, prizes=prizes)
    for round_ in rounds:
        event = with_round(event, *({winner: 400 + margin, loser: 400} for winner, loser, margin in round_))
    return event


def close_race(**options):
    """P0 has three wins and +30, and has beaten P1, who has two and +10. The others with two are far behind."""
    return after(
        [(0, 1, 10), (2, 3, 900), (4, 5, 900), (6, 7, 900), (8, 9, 900)],
        [(0, 2, 10), (1, 4, 10), (3, 6, 10), (5, 8, 10), (7, 9, 10)],
        [(0, 6, 10), (1, 8, 10), (3, 4, 10), (5, 7, 10), (9, 2, 10)],
        **options,
    )


def test_a_challenger_meets_the_leader_again_and_the_others_meet_nobody_twice():
    event = close_race()
    assert {0, 1} not in games(event, "swiss")
    met = {frozenset(table.players) for table in event.tables}
    assert games(event) & met == {frozenset((0, 1))}
    pairing = pair_round(event, PairingOptions("contenders"))
    assert pairing.systems == {"A": "contenders"}
    assert pairing.remarks[-1] == "Table 1: P1 can still catch P0 for place 1, and gets the chance to do it."
    assert re.fullmatch("These meet again, since a prize depends on it: P[01] – P[01].", pairing.remarks[0])


def test_the_directors_word_comes_before_the_race():
    event = close_race()
    assert {0, 1} not in games(plus(event, Apart((0, 1))))
    assert {0, 7} in games(event, fixed=[(0, 7)])
    at_tables = plus(event, *(Amend(n, replace(event.players[n], fixed_table=n + 3)) for n in (0, 1)))
    assert {0, 1} not in games(at_tables)
    [reason] = pair_round(
        plus(event, Amend(1, replace(event.players[1], fixed_table=4))), PairingOptions("contenders")
    ).reasons
    assert reason.table == 4


def test_a_leader_who_is_safe_leaves_the_race_to_the_others():
    event = after(
        [(0, 1, 50), (2, 3, 50), (4, 5, 50), (6, 7, 50)],
        [(0, 2, 50), (1, 3, 90), (4, 6, 0), (5, 7, 0)],
        [(0, 4, 50), (1, 5, 50), (2, 6, 50), (3, 7, 0)],
        [(0, 6, 50), (1, 2, 0), (3, 4, 0), (5, 7, 0)],
        players=8,
        planned=5,
        prizes=2,
    )
    # P0 has four wins, P1 and P2 two and a half, and nobody else more than two.
    assert {1, 2} in games(event)
    assert reasons(event)[0].startswith("P0 is sure of place 1, and meets") and "not in the race" in reasons(event)[0]


def test_no_contender_has_the_bye():
    event = plus(close_race(), Withdraw(9))
    [bye] = (table for table in paired(event, "contenders") if len(table) == 1)
    assert bye[0] not in (0, 1)


def test_the_best_two_of_a_class_meet_in_the_last_round():
    event = close_race()
    event = plus(event, *(Amend(n, replace(event.players[n], prize_class="B")) for n in (7, 9)))
    assert {7, 9} in games(event)
    assert reasons(event)[-1] == "P7 and P9 both play for the prize of class B."


@pytest.mark.parametrize(("rounds", "changes_in"), [(2, 3), (3, 3), (5, 4), (8, 6)])
def test_a_swiss_event_changes_for_its_last_rounds_and_says_so(rounds, changes_in):
    event, chance = event_of(14, rounds), Random(0)
    for round_ in range(1, rounds + 1):
        pairing = pair_round(event, PairingOptions())
        assert pairing.systems["A"] == ("contenders" if round_ >= changes_in else "swiss")
        assert (f"From round {changes_in}, Swiss changes" in pairing.remarks[0]) == (round_ >= changes_in)
        insisting = plus(event, Configure(replace(event.settings, system="swiss")))
        assert (
            pair_round(insisting, PairingOptions()).systems
            == pair_round(event, PairingOptions("swiss")).systems
            == {"A": "swiss"}
        )
        event = play_round(event, None, chance)


def test_larger_tables_stay_swiss():
    event = plain_event(Random(0), 12, 2, 3, table_size=3)
    assert pair_round(event, PairingOptions()).systems == {"A": "swiss"}
    with pytest.raises(Illegal, match="tables of two"):
        pair_round(event, PairingOptions("contenders"))


def test_long_before_the_end_it_pairs_as_swiss_and_says_so():
    event = plain_event(Random(0), 12, 2, 9)
    assert paired(event, "contenders") == paired(event, "swiss")
    assert "before round 5" in pair_round(event, PairingOptions("contenders")).remarks[0]


def test_pairing_from_older_standings_ignores_the_results_since():
    event = play_round(plain_event(Random(1), 10, 3, 6), "swiss", Random(1))
    event = plus(event, *pair_round(event, PairingOptions("swiss")).entries)
    assert paired(event, "contenders", after_round=4) == paired(
        with_results(event, Random(2), 0.6), "contenders", after_round=4
    )


@given(st.integers(0, 10**6), st.integers(2, 4))
def test_everybody_is_seated_once_under_any_settings(seed, rounds_left):
    chance = Random(seed)
    event = with_results(eventful(chance, rounds_left), chance)
    if event.settings.table_size == 2:
        pairing = pair_round(event, PairingOptions("contenders"))
        event = plus(event, *pairing.entries)
        assert {player for round_, player in event.seats if round_ == pairing.round} >= set(event.active)
        assert sum(len(each.players) if isinstance(each, Pair) else 1 for each in pairing.entries) <= len(event.active)


@given(st.integers(0, 10**6), st.integers(5, 16))
def test_in_the_last_round_the_leader_meets_somebody_who_is_level(seed, players):
    event = plain_event(Random(seed), players, 4, 5)
    first, *others = standings(event)
    if level := [row.player for row in others if row.wins == first.wins]:
        assert games(event) & {frozenset((first.player, other)) for other in level}


def test_of_two_with_equal_wins_the_unbeaten_challenger_meets_the_leader():
    rounds = [
        [(0, 4, 10), (1, 2, 10), (3, 5, 0)],
        [(0, 5, 10), (1, 3, 60), (2, 4, 10)],
        [(0, 3, 10), (1, 5, 10), (2, 4, 10)],
        [(4, 0, 10), (3, 1, 10), (2, 5, 10)],
    ]
    # All three have three wins: P1 with +70, P0 and P2 with +20. Only P2 has won since the race began, in round 4.
    event = plus(after(*rounds, players=6, planned=5), Penalty(4, 0, 5))
    assert [row.player for row in standings(event)[:3]] == [1, 0, 2]
    assert {1, 2} in games(event)
    assert reasons(event)[0] == "P2 has won every game since round 4, and so gets to play P1 for place 1."


def test_ratings_do_not_change_who_plays_for_a_prize():
    for seed in range(3):
        event = plain_event(Random(seed), 10, 4, 7)
        ranking = [row.player for row in standings(event)]
        rated = [
            Amend(player, replace(event.players[player], rating=2400 - 200 * n)) for n, player in enumerate(ranking)
        ]
        chances = [
            Trials(remainder_of(each), 5, 0).chances([]).of_places(1)[:, 0] for each in (event, plus(event, *rated))
        ]
        assert chances[1] == pytest.approx(chances[0])


@pytest.mark.parametrize("seed", range(25))
def test_nobody_meets_a_third_time_while_a_player_with_as_many_wins_sits_outside_the_race(seed):
    event, chance = event_of(12, 11), Random(seed)
    for round_ in range(10):
        event = play_round(event, "swiss" if round_ < 6 else "king-of-the-hill", chance)
    met = Counter(frozenset(table.players) for table in event.tables)
    wins, pairing = {row.player: row.wins for row in standings(event)}, pair_round(event, PairingOptions("contenders"))
    left_out = [reason.remarks[0].players[0] for reason in pairing.reasons if reason.remarks[0].kind == "no-rival"]
    for third in (table for table in games(event) if met[table] >= 2):
        free = [rival for rival in left_out if wins[rival] >= max(map(wins.get, third)) and rival not in third]
        assert [rival for rival in free for player in third if met[frozenset((player, rival))] < 2] == []


@pytest.mark.parametrize("twice", list(combinations(range(5), 2)))
def test_of_five_level_players_no_two_meet_a_third_time(twice):
    """P0 to P4 have three wins from four games, in this order, and two of them have met twice."""
    one, other = twice
    rest = [player for player in range(5) if player not in twice]
    event = event_of(14, 5)
    for round_ in range(4):
        beaten = iter([5 + (round_ * 2 + n) % 9 for n in range(9)])
        tables = [{player: 400, next(beaten): 390 if round_ < 3 else 410} for player in rest]
        if round_ < 2:
            tables.append({one: 400, other: 390 + 20 * round_})
        else:
            tables += [{player: 400, next(beaten): 390} for player in twice]
        event = with_round(event, *tables, *({player: 400, next(beaten): 400} for player in beaten))
    event = plus(event, *(Penalty(4, player, 100 - 22 * player) for player in range(5)))
    assert [(row.player, row.wins) for row in standings(event)[:5]] == [(player, 3) for player in range(5)]
    tables = games(event)
    assert frozenset(twice) not in tables and sum(table <= set(range(5)) for table in tables) == 2


def test_a_player_who_left_early_holds_no_place_in_the_race():
    # P0 leads on spread, and leaves after two of five rounds. So P2 holds the only prize.
    event = after([(0, 1, 900), (2, 3, 50), (4, 5, 10)], [(0, 3, 900), (2, 5, 50), (4, 1, 10)], players=6, planned=5)
    event = plus(event, Withdraw(0), Configure(replace(event.settings, tie_breaks=("spread",))))
    assert "P2 for place 1" in reasons(event)[0]


def test_the_director_is_told_the_top_table_and_the_rest_on_request(club):
    club.open_event(*(f"P{n:02}" for n in range(20)), rounds=7)
    chance = Random(1)
    for _round in range(5):
        slips = [f"{table['table']} {chance.randint(300, 500)} 400" for table in club.json("pair")["tables"]]
        club("result", typed="\n".join(slips))
    told = club("pair").err
    assert told.count("Table ") == 1 and len(told.splitlines()) <= 4 and "pairings --why" in told
    club("unpair")
    in_full = re.findall(r"Table \d+: .*", club("pair", "--why").out)
    club("result", 1, 500, 300)
    assert len(in_full) > 2 and re.findall(r"Table \d+: .*", club("pairings", "--why").out) == in_full
    assert "No table of this round" in club("pairings", "--why", "--round", 1).out


def test_the_benchmark_gives_every_system_the_same_results():
    totals = fairness.compare(
        12, range(1, 4), {"one": ("swiss",) * 3, "other": ("swiss",) * 3, "king": (fairness.KING,) * 3}
    )
    assert totals["one"] == totals["other"] and totals["king"]["repeats"] > totals["one"]["repeats"] == 0


def test_the_sentence_says_what_keeps_two_rivals_from_meeting():
    assert reasons(plus(close_race(), Apart((0, 1))))[0].endswith(
        "P0 and P1 are kept apart, or have different fixed tables."
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_place_that_a_sentence_names_can_be_reached_at_the_tables_that_were_made(seed):
    event = plain_event(Random(seed), 7, 4, 5)
    pairing = pair_round(event, PairingOptions("contenders"))
    event = plus(event, *pairing.entries)
    ranking = standings(event)
    reaches = Proofs(Remainder(event, ranking)).reaches(range(7), 3)
    best = {row.name: reach.best for row, reach in zip(ranking, reaches)}
    text = " ".join(reason.message for reason in pairing.reasons)
    named = re.findall(r"(P\d) (?:plays )?for place (\d)", text)
    for one, other, place in re.findall(r"(P\d) and (P\d) can both still reach place (\d)", text):
        named += [(one, place), (other, place)]
    assert pairing.reasons and [name for name, place in named if best[name] > int(place)] == []


def test_a_chance_that_only_the_tables_themselves_give_keeps_a_player_from_the_bye():
    """Over many club nights, whoever has the bye in the last round has no real chance unless all who play have one."""
    for seed in range(40):
        event = plain_event(Random(seed), 7, 5, 6)
        event = plus(event, *pair_round(event, PairingOptions("contenders")).entries)
        seen = forecast(event, standings(event))
        chances = {row.player: sum(each.chances) for row, each in zip(seen.ranking, seen.places)}
        [bye] = event.byes_in(6)
        assert not 0.05 < chances[bye.number] < 0.95 or min(chances.values()) > 0, seed
