import pytest

from scorekeeper.tournament.entries import Amend, Bye, Forfeit, Pair, Penalty, Player
from scorekeeper.tournament.ratings import new_ratings, segment_ends
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, plus, with_round


def table(event, **options):
    return [(row.player, row.rank, row.wins, row.losses, row.spread) for row in standings(event, **options)]


def test_wins_then_fewer_losses_then_spread_and_equals_share_a_rank():
    event = with_round(event_of(6), {0: 500, 1: 300}, {2: 400, 3: 390}, {4: 350, 5: 350})
    event = with_round(event, {0: 399, 1: 400})
    assert table(event) == [
        (2, 1, 1, 0, 10),
        (0, 2, 1, 1, 199),
        (1, 3, 1, 1, -199),
        (4, 4, 0.5, 0.5, 0),
        (5, 4, 0.5, 0.5, 0),
        (3, 6, 0, 1, -10),
    ]
    assert table(event, after_round=1)[0] == (0, 1, 1, 0, 200)


def test_byes_forfeits_and_penalties():
    event = plus(event_of(3), Pair(1, 1, (0, 1)), Bye(1, 2), Forfeit(1, 1), Penalty(1, 2, -20), Bye(5, 1))
    assert table(event) == [(0, 1, 1, 0, 50), (2, 2, 1, 0, 30), (1, 3, 0, 1, -50)]


def test_a_spread_cap_may_differ_by_round_and_leaves_the_scores_alone():
    event = event_of(2, spread_caps=(100, 150))
    for _round in range(3):
        event = with_round(event, {0: 500, 1: 200})
    assert (standings(event)[0].spread, standings(event)[0].points) == (100 + 150 + 150, 1500)


def test_at_a_larger_table_wins_and_spread_are_means():
    event = with_round(event_of(7), {0: 300, 1: 270, 2: 270, 3: 210}, {4: 200, 5: 100, 6: 150})
    figures = {row.player: (row.wins, row.spread) for row in standings(event)}
    assert figures == {0: (1, 50), 1: (0.5, 10), 2: (0.5, 10), 3: (0, -70), 4: (1, 75), 6: (0.5, 0), 5: (0, -75)}


@pytest.mark.parametrize(
    ("order", "first_two"),
    [
        (("wins", "spread"), [1, 0]),
        (("wins", "head-to-head"), [0, 1]),
        (("points",), [2, 1]),
        (("wins", "opponents-wins"), [0, 1]),
    ],
)
def test_a_tournament_may_choose_its_order(order, first_two):
    # 0 and 1 have two wins each. 0 beat 1 narrowly and met the better players; 1 won big; 2 scored most.
    event = with_round(event_of(6, tie_breaks=order), {0: 301, 1: 300})
    event = with_round(event, {0: 301, 2: 300}, {1: 600, 4: 100})
    event = with_round(event, {0: 300, 3: 301}, {1: 600, 5: 100})
    event = with_round(event, {2: 1300, 4: 10})
    assert [row.player for row in standings(event)][:2] == first_two


def test_equals_move_by_half_of_k_and_a_large_gain_is_added_again():
    # Half a win at K = 20 is 10. The 5 above five a game is added again, and the loser gets a twentieth of it.
    assert new_ratings(with_round(event_of([1500, 1500]), {0: 400, 1: 300})) == {0: 1515, 1: 1490}


def test_k_changes_at_the_edge_of_a_band():
    # 1/16 of a win reaches 2000, and 7/16 at K = 10 adds 4.375, so 0.375 is added again. The loser drops 8.
    assert new_ratings(with_round(event_of([1999, 1999]), {0: 400, 1: 300})) == {0: 2005, 1: 1991}
    # 1/16 of a win reaches 1799, and 7/16 at K = 20 takes 8.75 more. A twentieth of the extra 3 comes back.
    assert new_ratings(with_round(event_of([1800, 1800]), {0: 400, 1: 300})) == {0: 1811, 1: 1790}


def test_a_novice_moves_faster_and_byes_are_not_rated():
    event = plus(event_of([1500, 1500]), Amend(1, Player("P1", rating=1500, career_games=10)))
    assert new_ratings(plus(with_round(event, {0: 400, 1: 300}), Bye(2, 1)))[1] == 1485


def test_a_newcomer_is_rated_by_performance_within_bounds():
    level = with_round(with_round(event_of([1500, None]), {0: 400, 1: 300}), {0: 300, 1: 400})
    assert new_ratings(level) == {0: 1500, 1: 1500}
    assert new_ratings(with_round(event_of([1500, None]), {0: 300, 1: 400}))[1] == 1500 + 400
    assert new_ratings(with_round(event_of([600, None]), {0: 400, 1: 300}))[1] == 500


def eight_ties_and_two_wins(rounds, **settings):
    event = event_of([1500, 1500], rounds, **settings)
    for score in [400] * 8 + [500] * 2:
        event = with_round(event, {0: score, 1: 400})
    return event


def test_segments_follow_the_rounds_planned():
    # In one segment, a win above expectation is 20 points.
    assert new_ratings(eight_ties_and_two_wins(16)) == {0: 1520, 1: 1480}
    # Of 17 rounds, nine are the first segment, which gives 1510 and 1490. The tenth game is then worth
    # 20 * (1 - 0.516) = 9.68, the 4.68 above five is added again, and the loser gets a twentieth of that.
    assert new_ratings(eight_ties_and_two_wins(17)) == {0: 1524, 1: 1481}
    assert new_ratings(eight_ties_and_two_wins(17), after_round=9) == {0: 1510, 1: 1490}
    assert new_ratings(eight_ties_and_two_wins(17, division_rounds={"A": 10})) == {0: 1520, 1: 1480}


@pytest.mark.parametrize(
    ("rounds", "ends"), [(16, [16]), (17, [9, 17]), (35, [18, 35]), (36, [12, 24, 36]), (38, [13, 26, 38])]
)
def test_segments(rounds, ends):
    assert segment_ends(rounds) == ends
