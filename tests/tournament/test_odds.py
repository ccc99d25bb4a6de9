from collections import Counter
from itertools import product
from random import Random
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.tournament.entries import Amend, Close, Configure, Pair, Penalty, Result
from scorekeeper.tournament.odds import simulation
from scorekeeper.tournament.odds.finishes import Finishes, Start
from scorekeeper.tournament.odds.forecast import forecast
from scorekeeper.tournament.odds.model import Model
from scorekeeper.tournament.odds.proofs import Proofs
from scorekeeper.tournament.odds.ranking import merits, place_counts
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, play_round, plus, with_round
from tests.tournament.futures import (
    SCORES,
    eventful,
    places,
    plain_event,
    remainder_of,
    seated,
    with_entries,
    with_results,
    won_by,
)

SEEDS = st.integers(0, 10**6)


def chances(event, seed=0):
    found = forecast(event, standings(event), seed)
    return {row.player: prospect.chances for row, prospect in zip(found.ranking, found.places)}


def check_against_the_standings(event, chance, count=4):
    """Simulated finishes are entered as real rounds. The ranks must agree, and lie within what was proved."""
    remainder = remainder_of(event)
    finishes, ends, numbers = Finishes(Start(remainder), count), [event] * count, remainder.players
    for ahead in remainder.rounds:
        seating = chance.choice(["by-rank", "by-wins", "by-lot"])
        seats = finishes.seat(ahead, seating, np.random.PCG64(chance.randrange(99)))
        scores = np.array([chance.choices(SCORES, k=len(numbers)) for _finish in ends], np.int32)
        finishes.play(ahead, seats, scores)
        for finish, end in enumerate(ends):
            rows = [np.broadcast_to(each, scores.shape)[finish] for each in seats.opponents]
            tables = {frozenset([numbers[own], *(numbers[row[own]] for row in rows)]) for own in ahead.free}
            end = with_entries(end, *seated(ahead.number, [tuple(table) for table in tables]))
            out = [table.playing for table in end.in_round(ahead.number) if table.is_out]
            slips = [tuple(int(scores[finish, remainder.index_of[player]]) for player in table) for table in out]
            ends[finish] = with_entries(end, *(Result(ahead.number, *slip) for slip in zip(out, slips)))
    reaches = Proofs(remainder).reaches(range(len(numbers)), remainder.prizes)
    for end, merit in zip(ends, merits(finishes)):
        real = places(end)
        assert {player: 1 + (merit > own).sum() for player, own in zip(numbers, merit) if player in real} == {
            player: first for player, (first, _last) in real.items()
        }
        for player, reach in zip(numbers, reaches):
            assert reach.best <= real[player][0] and real[player][1] <= reach.worst


@settings(max_examples=max(250, settings().max_examples))
@given(SEEDS, st.integers(0, 3))
def test_simulated_standings_are_the_real_ones_and_within_the_proofs(seed, rounds_left):
    chance = Random(seed)
    check_against_the_standings(eventful(chance, rounds_left), chance)


@given(SEEDS, st.integers(2, 4), st.integers(1, 2), st.booleans())
def test_finals_are_ranked_as_in_the_real_standings(seed, finalists, games, plays_on):
    chance = Random(seed)
    event = plain_event(chance, 9, 2, 2, rules="english", tie_breaks=("wins", "opponents-wins"), spread_caps=(50,))
    for _game in range(games):
        event = with_results(event, chance)
        event = plus(event, *pair_round(event, PairingOptions(final=chance.choice([finalists, finalists, 6]))).entries)
    if plays_on:
        event = plus(event, Configure(replace(event.settings, rounds=event.settings.rounds + 1)))
    check_against_the_standings(event, chance)


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_agree_with_exact_enumeration(seed):
    # With a cap of 1, a game is a win, a tie or a loss, so all ends of two paired rounds can be listed and weighed.
    chance = Random(seed)
    ratings = [chance.randint(1200, 1800) for _player in range(5)]
    order = [("wins", "spread"), ("wins", "head-to-head"), ("wins", "opponents-wins"), ("place-points",)][seed]
    event = plain_event(chance, ratings, 2, 4, spread_caps=(1,), tie_breaks=order)
    event = plus(event, *seated(3, [(0, 1), (2, 3), (4,)]), *seated(4, [(0, 2), (1, 4), (3,)]))
    out, deviation = [table for table in event.tables if table.is_out], Model(remainder_of(event)).deviation

    def likelihood(table, margin):
        one, other = (ratings[player] for player in table.players)
        below = NormalDist(0.00187 * deviation * (one - other), deviation).cdf
        return {-1: below(-0.5), 0: below(0.5) - below(-0.5), 1: 1 - below(0.5)}[margin]

    exact = Counter()
    for margins in product([-1, 0, 1], repeat=len(out)):
        weight = np.prod(list(map(likelihood, out, margins)))
        for player, (first, last) in places(with_entries(event, *map(won_by, out, margins))).items():
            exact.update({(player, place): weight / (last - first + 1) for place in range(first, last + 1)})
    for player, own in chances(event).items():
        assert own == pytest.approx([exact[player, place] for place in (1, 2, 3)], abs=0.008)


def test_a_lead_in_spread_is_as_safe_as_the_normal_curve_says():
    # After a win by 30, P1 needs 31 or more to pass, and 30 shares the place. The one game lowers the deviation.
    event = plus(with_round(event_of(2, 2), {0: 430, 1: 400}), Pair(2, 1, (1, 0)))
    deviation = ((20 * 100**2 + 30**2) / 21) ** 0.5
    assert chances(event)[1][0] == pytest.approx(1 - NormalDist(0, deviation).cdf(30), abs=0.006)


def test_ratings_count_as_in_the_rating_estimates_and_the_unrated_are_average():
    # 1 / (1 + exp(-0.0031879 * 400)) is 0.78.
    assert chances(event_of([1800, 1400], 1))[0][0] == pytest.approx(0.78, abs=0.012)
    assert chances(event_of([1800, None], 1))[0][0] == pytest.approx(0.5, abs=0.006)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_equal_players_have_equal_chances_and_each_place_is_taken_once(size):
    found = np.array(list(chances(event_of(12, 7, table_size=size)).values()))
    assert found.sum(axis=0) == pytest.approx([1, 1, 1], abs=1e-4)
    assert found == pytest.approx(1 / 12, abs=0.005)


def test_the_same_input_gives_the_same_odds_and_a_seed_others():
    event = plain_event(Random(0), 7, 2, 4)
    assert chances(event) == chances(event) != chances(event, seed=-1)


def test_finishes_that_share_their_early_rounds_give_the_same_odds(monkeypatch):
    event = plain_event(Random(0), 8, 2, 5, tie_breaks=("wins", "head-to-head", "spread"))
    alone = chances(event)
    monkeypatch.setattr(simulation, "_GAMES_BEFORE_THE_LAST_ROUND", 400_000)
    assert forecast(event, standings(event)).openings == 25_000
    for player, own in chances(event).items():
        assert own == pytest.approx(alone[player], abs=0.012)


def test_a_round_robin_is_played_out_by_its_plan():
    event = play_round(event_of(6, 5), None, Random(0))
    found = forecast(event, standings(event))
    assert found.foreseen == found.rounds_left == [2, 3, 4, 5]
    planned = event
    for _round in range(4):
        planned = plus(planned, *pair_round(planned, PairingOptions()).entries)
    assert chances(event) == chances(planned)


def test_only_what_is_proved_is_certain():
    # P1 is a win and 2,200 behind. Without a cap, a win by 1,101 makes that up.
    event = plus(with_round(event_of(2, 2), {0: 400, 1: 300}), Penalty(1, 1, -2000))
    assert chances(event) == {0: [0.999999, 0.000001], 1: [0.000001, 0.999999]}
    capped = plus(event, Configure(replace(event.settings, spread_caps=(1099,))))
    assert chances(capped) == {0: [1, 0], 1: [0, 1]}


def test_those_who_share_a_rank_share_its_places():
    assert place_counts(np.array([[7, 9, 7, 7]]), 3) == pytest.approx(
        np.array([[0, 1 / 3, 1 / 3], [1, 0, 0], [0, 1 / 3, 1 / 3], [0, 1 / 3, 1 / 3]])
    )
    event = with_round(event_of(4, 3), {0: 400, 1: 300}, {2: 400, 3: 300})
    assert chances(plus(event, Close())) == {0: [0.5, 0.5, 0], 2: [0.5, 0.5, 0], 1: [0, 0, 0.5], 3: [0, 0, 0.5]}


def test_a_class_prize_goes_to_one_of_the_class():
    event = with_round(event_of(6, 3), {0: 400, 1: 300}, {2: 400, 3: 300}, {4: 400, 5: 300})
    classes = {0: "Juniors", 1: "juniors", 3: "Seniors"}
    event = plus(event, *(Amend(n, replace(event.players[n], prize_class=name)) for n, name in classes.items()))
    found = forecast(event, standings(event))
    by_player = {found.ranking[index].player: (name, own.chances[0]) for index, (name, own) in found.classes.items()}
    assert by_player.keys() == {0, 1, 3} and by_player[3] == ("Seniors", 1)
    assert by_player[0][0] == by_player[1][0] == "Juniors"
    assert by_player[0][1] + by_player[1][1] == pytest.approx(1) and by_player[0][1] > 0.7
