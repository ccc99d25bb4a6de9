"""Place points, finals, teams, classes and their prizes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.reports.result_reports import ReportData, standings_report, teams_report
from scorekeeper.rules.loading import preset
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.entries import Amend, Bye, Forfeit, Pair, Result, Withdraw
from scorekeeper.tournament.ratings import new_ratings
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, plus, with_round


def season(event):
    return ReportData("Open", event, standings(event), {}, [], [])


def with_details(event, key, values):
    return plus(event, *(Amend(n, replace(event.players[n], **{key: value})) for n, value in enumerate(values)))


def with_final(event, *tables):
    round_ = event.last_paired + 1
    pairs = [Pair(round_, number, tuple(table), final=True) for number, table in enumerate(tables, 1)]
    return plus(event, *pairs, *(Result(round_, tuple(table), tuple(table.values())) for table in tables))


def order(event, **options):
    return [row.player for row in standings(event, **options)]


def test_place_points_at_tables_of_four_and_three_with_ties_byes_and_forfeits():
    event = event_of(13, table_size=4)
    event = with_round(event, {0: 40, 1: 30, 2: 20, 3: 10}, {4: 30, 5: 20, 6: 10}, {7: 30, 8: 30, 9: 20, 10: 10})
    event = plus(event, Bye(1, 11), Bye(1, 12, "forfeit"))
    points = {row.player: row.place_points for row in standings(event)}
    assert [points[player] for player in range(13)] == [4, 3, 2, 1, 4, 2.5, 1, 3.5, 3.5, 2, 1, 4, 0]


@given(st.lists(st.integers(0, 3), min_size=2, max_size=4))
def test_a_seat_is_worth_the_same_on_average_at_any_table(scores):
    rows = standings(with_round(event_of(len(scores)), dict(enumerate(scores))))
    assert sum(row.place_points for row in rows) == 2.5 * len(scores)


@pytest.mark.parametrize(("first", "leader", "shows_wins"), [("place-points", 0, False), ("wins", 3, True)])
def test_place_points_are_shown_and_wins_only_if_they_explain_the_order(first, leader, shows_wins):
    # 0 comes first and last, for 5 points. 3 plays only once, and comes first.
    event = event_of(4, table_size=3, tie_breaks=(first, "spread"))
    event = with_round(with_round(event, {0: 90, 1: 20, 2: 30}), {3: 30, 1: 20, 0: 10})
    columns = standings_report(season(event)).columns
    assert (order(event)[0], "place_points" in columns, "wins" in columns) == (leader, True, shows_wins)


@pytest.fixture
def played():
    """Ranked 0, 1, 2, 3, 4, 5."""
    return with_round(event_of(6), {0: 600, 5: 300}, {1: 500, 4: 300}, {2: 400, 3: 300})


def test_a_final_decides_whatever_went_before(played):
    event = with_final(played, {0: 200, 1: 210, 2: 220})
    assert [(row.player, row.rank) for row in standings(event)] == [(2, 1), (1, 2), (0, 3), (3, 4), (4, 5), (5, 6)]
    assert order(event, after_round=1) == [0, 1, 2, 3, 4, 5]
    assert order(plus(event, Result(1, (0, 5), (100, 900)))) == [2, 1, 0, 5, 3, 4]


def test_finals_with_a_tie_a_forfeit_two_tables_and_several_games(played):
    assert order(with_final(played, {1: 300, 0: 300}))[:2] == [0, 1]
    assert order(plus(played, Pair(2, 1, (0, 1), final=True), Forfeit(2, 0)))[:3] == [1, 0, 2]
    assert order(with_final(played, {2: 100, 3: 900}, {0: 300, 1: 301}))[:4] == [1, 0, 3, 2]
    twice = with_final(with_final(played, {0: 300, 1: 301}), {0: 300, 1: 301})
    assert order(with_final(twice, {0: 500, 1: 300}))[:2] == [1, 0]


def test_teams_count_all_players_or_their_best(played):
    event = with_details(played, "team", ["Owls", "Foxes", "foxes", None, "Foxes", "Owls"])
    assert [(t.name, t.wins, t.losses, t.spread) for t in season(event).teams] == [
        ("Foxes", 2, 1, 100),
        ("Owls", 1, 1, 0),
    ]
    event.settings = replace(event.settings, team_best=1)
    assert [(t.name, t.rank, t.spread) for t in season(event).teams] == [("Owls", 1, 300), ("Foxes", 2, 200)]
    assert next(iter(teams_report(season(event)).rows))[:3] == ["A", 1, "Owls"]
    assert list(teams_report(season(played)).rows) == []


@pytest.mark.parametrize(
    ("teams", "rows"),
    [
        ("WXYZ", [("A", 1, "W"), ("A", 2, "X"), ("B", 1, "Y"), ("B", 2, "Z")]),
        ("WXXW", [(None, 1, "X"), (None, 2, "W")]),
    ],
)
def test_teams_are_ranked_together_if_one_plays_in_several_divisions(teams, rows):
    event = with_details(with_details(event_of(4), "division", "AABB"), "team", teams)
    event = with_round(event, {0: 310, 1: 300}, {2: 400, 3: 300})
    assert [(team.division, team.rank, team.name) for team in season(event).teams] == rows
    assert [(d, p.place, p.name) for d, p in season(event).prizes if p.key == "team"] == rows


def test_classes_come_from_the_roster_or_else_from_rating_bands():
    event = with_details(event_of([1700, 1600, 1599, 1199, None], class_limits=(1600, 1200)), "prize_class", ["U12"])
    assert [class_of(event, number) for number in range(5)] == ["U12", "A", "B", "C", "C"]


def test_prizes_name_places_and_classes_once_there_are_results(played):
    event = with_details(played, "prize_class", "AABBCC")
    found = [(p.key, p.prize_class, p.place, p.name) for _division, p in season(event).prizes]
    assert found == [
        *[("place", None, place, f"P{place - 1}") for place in (1, 2, 3)],
        *[("class", name, 1, winner) for name, winner in (("A", "P0"), ("B", "P2"), ("C", "P4"))],
        ("high-game", None, None, "P0"),
    ]
    assert season(with_details(event_of(2), "prize_class", "AB")).prizes == []


def test_a_withdrawn_player_is_marked(played):
    event = plus(played, Withdraw(1))
    assert [row[-1] for row in standings_report(season(event)).rows][:3] == [None, "withdrawn", None]


@pytest.mark.parametrize(
    ("ratings", "reached"),
    [
        # 1500 expects 0.5 - 120/1200 = 0.4, and gains 12. The 7 above 5 are added again, and the loser gets 0.35.
        ([1500, 1620], {0: 1519, 1: 1608}),
        # More than 600 ahead, a win is certain and gains nothing.
        ([1750, 1000], {0: 1750, 1: 1000}),
    ],
)
def test_the_german_method_by_the_setting_or_by_the_rules(ratings, reached):
    event = with_round(event_of(ratings, rating_method="german"), {0: 400, 1: 300})
    assert new_ratings(event) == reached
    event.settings = replace(event.settings, rating_method=None)
    event.tournament = replace(event.tournament, rules=preset("german-8"))
    assert new_ratings(event) == reached


def test_the_setting_beats_the_rules():
    # On NASPA's curve 1750 expects 0.916 against 1000, and gains 1.7.
    event = with_round(event_of([1750, 1000], rating_method="naspa"), {0: 400, 1: 300})
    event.tournament = replace(event.tournament, rules=preset("german"))
    assert new_ratings(event) == {0: 1752, 1: 998}
