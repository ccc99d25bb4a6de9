"""The director's rulings and settings, from the command line to the standings."""

import pytest


def open_four(club, *options, rules="english"):
    """Under `english` a bye is worth 50, and under `wespa` 100."""
    club.open_event("Anna", "Ben", "Clara", "Dirk", rules=rules, options=options)


def pair(club, *tables):
    club("pair", "--system", "manual", *(word for table in tables for word in ("--table", table)))


def play(club, *results):
    """One round, each result written as `Anna 400 Ben 300`."""
    pair(club, *(",".join(result.split()[::2]) for result in results))
    for result in results:
        club("result", *result.split())


def records(club, *options):
    return {row["name"]: (row["wins"], row["losses"], row["spread"]) for row in club.json("standings", *options)}


def places(club):
    return {row["name"]: row["rank"] for row in club.json("standings")}


def opponents(pairing):
    return sorted(sorted(table["players"]) for table in pairing["tables"])


@pytest.mark.parametrize(
    ("rules", "options", "spread"), [("english", (), 50), ("wespa", (), 100), ("wespa", ("--bye-spread", 75), 75)]
)
def test_a_forfeit_is_a_loss_by_the_byes_spread_and_a_win_for_the_opponent(club, rules, options, spread):
    open_four(club, *options, rules=rules)
    pair(club, "Anna,Ben", "Clara,Dirk")
    club("forfeit", "Ben")
    assert records(club) == {"Anna": (1, 0, spread), "Ben": (0, 1, -spread), "Clara": (0, 0, 0), "Dirk": (0, 0, 0)}


def test_when_both_forfeit_nobody_wins(club):
    open_four(club)
    pair(club, "Anna,Ben", "Clara,Dirk")
    club("forfeit", "Ben")
    club("forfeit", "Anna")
    assert records(club)["Anna"] == records(club)["Ben"] == (0, 1, -50)


def test_a_game_with_a_result_is_forfeited_only_if_its_round_is_named(club):
    open_four(club)
    play(club, "Anna 400 Ben 300", "Clara 400 Dirk 390")
    assert "--round" in club("forfeit", "Anna", code=2).err
    assert records(club)["Anna"] == (1, 0, 100)
    club("forfeit", "Anna", "--round", 1)
    assert (records(club)["Anna"], records(club)["Ben"]) == ((0, 1, -50), (1, 0, 50))
    club("tournament", "undo")
    assert records(club)["Anna"] == (1, 0, 100)


def test_at_a_table_of_three_the_others_play_on_after_a_forfeit(club):
    club.open_event("Anna", "Ben", "Clara", options=("--table-size", 3))
    pair(club, "Anna,Ben,Clara")
    club("forfeit", "Clara")
    club("result", "Anna", 300, "Ben", 320)
    assert records(club) == {"Ben": (1, 0, 20), "Anna": (0, 1, -20), "Clara": (0, 1, -50)}


def test_a_forfeit_is_not_rated(club):
    open_four(club)
    for name in ("Anna", "Ben", "Clara", "Dirk"):
        club("players", "set", name, "--rating", 1500)
    pair(club, "Anna,Ben", "Clara,Dirk")
    club("forfeit", "Ben")
    club("result", "Clara", 400, "Dirk", 300)
    ratings = {row["name"]: row["new_rating"] for row in club.json("standings")}
    assert ratings["Dirk"] < ratings["Anna"] == ratings["Ben"] == 1500 < ratings["Clara"]


def test_a_forfeit_counts_head_to_head(club):
    open_four(club, "--tie-breaks", "wins,head-to-head,spread")
    pair(club, "Anna,Ben", "Clara,Dirk")
    club("forfeit", "Ben")
    club("result", "Clara", 400, "Dirk", 300)
    play(club, "Anna 300 Clara 400", "Ben 500 Dirk 300")
    # Anna and Ben have one win each. Ben has the better spread, but forfeited to her.
    assert places(club) == {"Clara": 1, "Anna": 2, "Ben": 3, "Dirk": 4}


def test_penalties_add_up_and_change_only_the_spread(club):
    open_four(club)
    play(club, "Anna 400 Ben 370", "Clara 400 Dirk 390")
    club("penalty", "Anna", -50, "late", "for", "the", "round")
    club("penalty", "Anna", "+5")
    assert (records(club)["Anna"], records(club)["Ben"]) == ((1, 0, 30 - 50 + 5), (0, 1, -30))
    assert places(club) == {"Clara": 1, "Anna": 2, "Dirk": 3, "Ben": 4}
    assert club.json("standings", "Anna")[0]["score"] == 400
    assert "late for the round" in club("tournament", "history").out


def test_a_penalty_belongs_to_a_round_that_is_paired(club):
    open_four(club)
    club("penalty", "Anna", -50, code=2)
    play(club, "Anna 400 Ben 370", "Clara 400 Dirk 390")
    play(club, "Anna 400 Clara 400", "Ben 400 Dirk 400")
    club("penalty", "Anna", -10, "--round", 1)
    club("penalty", "Anna", -7)
    club("penalty", "Anna", -50, "--round", 3, code=2)
    assert records(club, "--after-round", 1)["Anna"] == (1, 0, 20)
    assert records(club)["Anna"] == (1.5, 0.5, 13)


@pytest.mark.parametrize(
    ("options", "record"),
    [
        ((), (1, 0, 50)),
        (("--spread", 20), (1, 0, 20)),
        (("--half",), (0.5, 0.5, 0)),
        (("--absent",), (0, 0, 0)),
    ],
)
def test_each_kind_of_bye_keeps_the_player_out_of_one_round(club, options, record):
    club.open_event("Anna", "Ben", "Clara")
    play(club, "Anna 400 Ben 300")
    club("bye", "Anna", *options)
    assert records(club)["Anna"] == (1, 0, 100)
    assert opponents(club.json("pair", "--system", "swiss")) == [["Ben", "Clara"]]
    club("result", "Ben", 400, "Clara", 300)
    wins, losses, spread = record
    assert records(club)["Anna"] == (1 + wins, losses, 100 + spread)
    assert opponents(club.json("pair", "--system", "swiss")) == [["Anna", "Clara"]]


def test_on_equal_wins_an_absence_ranks_above_a_loss(club):
    club.open_event("Anna", "Ben", "Clara")
    club("bye", "Clara", "--absent")
    play(club, "Anna 400 Ben 399")
    play(club, "Anna 399 Clara 400")
    assert records(club) == {"Clara": (1, 0, 1), "Ben": (1, 1, 49), "Anna": (1, 1, 0)}
    assert places(club) == {"Clara": 1, "Ben": 2, "Anna": 3}


def test_a_player_who_has_a_table_gets_no_bye(club):
    open_four(club)
    pair(club, "Anna,Ben", "Clara,Dirk")
    assert "already has a table" in club("bye", "Anna", "--half", "--round", 1, code=2).err


def test_a_bye_cannot_be_both_half_and_absent(club):
    open_four(club)
    club("bye", "Anna", "--half", "--absent", code=2)


@pytest.mark.parametrize(
    ("caps", "spread"),
    [("100", 100 + 100 + 100), ("100,150", 100 + 150 + 150), ("100,0,50", 100 + 200 + 50), ("0", 200 + 200 + 200)],
)
def test_a_spread_cap_goes_by_round_and_its_last_holds_on(club, caps, spread):
    club.open_event("Anna", "Ben", options=("--spread-cap", caps))
    for _round in range(3):
        play(club, "Anna 500 Ben 300")
    assert records(club) == {"Anna": (3, 0, spread), "Ben": (0, 3, -spread)}


def test_a_spread_cap_keeps_the_true_scores(club):
    open_four(club, "--spread-cap", 100)
    play(club, "Anna 500 Ben 300", "Clara 400 Dirk 300")
    assert places(club) == {"Anna": 1, "Clara": 1, "Ben": 3, "Dirk": 3}
    [game] = club.json("standings", "Anna")
    assert (game["score"], game["against"], game["spread"]) == (500, {"Ben": 300}, 100)
    club("tournament", "set", "--spread-cap", 0)
    assert places(club) == {"Anna": 1, "Clara": 2, "Dirk": 3, "Ben": 4}


def test_at_a_table_of_three_each_comparison_is_capped(club):
    club.open_event("Anna", "Ben", "Clara", options=("--table-size", 3, "--spread-cap", 100))
    play(club, "Anna 400 Ben 360 Clara 200")
    assert records(club) == {
        "Anna": (1, 0, (40 + 100) / 2),
        "Ben": (0.5, 0.5, (-40 + 100) / 2),
        "Clara": (0, 1, -100),
    }


@pytest.mark.parametrize(
    ("tie_breaks", "expected"),
    [
        ("wins", {"Anna": 1, "Ben": 1, "Clara": 3, "Dirk": 3}),
        ("wins,spread", {"Ben": 1, "Anna": 2, "Dirk": 3, "Clara": 4}),
        ("wins,points", {"Anna": 1, "Ben": 2, "Dirk": 3, "Clara": 4}),
        ("wins,head-to-head,spread", {"Anna": 1, "Ben": 2, "Clara": 3, "Dirk": 4}),
        ("spread", {"Ben": 1, "Dirk": 2, "Anna": 3, "Clara": 4}),
        ("points,wins", {"Dirk": 1, "Anna": 2, "Ben": 3, "Clara": 4}),
    ],
)
def test_the_tie_breaks_decide_the_order(club, tie_breaks, expected):
    open_four(club)
    play(club, "Anna 410 Ben 400", "Clara 405 Dirk 400")
    play(club, "Anna 420 Clara 400", "Ben 401 Dirk 400")
    play(club, "Anna 400 Dirk 500", "Ben 400 Clara 200")
    # Wins, spread and points: Anna 2, -70, 1230; Ben 2, +191, 1201; Clara 1, -215, 1005; Dirk 1, +94, 1300.
    club("tournament", "set", "--tie-breaks", tie_breaks)
    assert places(club) == expected


def test_opponents_wins_favour_whoever_met_the_stronger_players(club):
    club.open_event("A", "B", "C", "D", "E", "F", options=("--tie-breaks", "wins,opponents-wins,spread"))
    play(club, "A 400 B 300", "C 400 D 300", "E 400 F 300")
    play(club, "A 400 C 300", "B 400 F 300", "E 300 D 500")
    # Of those with one win, C's opponents have three wins, B's and D's two, and E's one. D's spread is better than B's.
    assert places(club) == {"A": 1, "C": 2, "D": 3, "B": 4, "E": 5, "F": 6}


@pytest.mark.parametrize(
    "option", [("--spread-cap", "-5"), ("--spread-cap", "100,many"), ("--tie-breaks", "wins,luck")]
)
def test_a_setting_that_means_nothing_is_refused(club, option):
    open_four(club)
    before = club("tournament", "set").out
    club("tournament", "set", *option, code=2)
    assert club("tournament", "set").out == before


def test_standings_after_an_earlier_round(club):
    open_four(club)
    play(club, "Anna 400 Ben 300", "Clara 400 Dirk 390")
    play(club, "Anna 300 Clara 400", "Ben 400 Dirk 380")
    assert set(records(club, "--after-round", 0).values()) == {(0, 0, 0)}
    first = {"Anna": (1, 0, 100), "Clara": (1, 0, 10), "Dirk": (0, 1, -10), "Ben": (0, 1, -100)}
    second = {"Clara": (2, 0, 110), "Anna": (1, 1, 0), "Ben": (1, 1, -80), "Dirk": (0, 2, -30)}
    assert list(records(club, "--after-round", 1).items()) == list(first.items())
    assert list(records(club, "--after-round", 2).items()) == list(second.items())
    assert "Round 1" in club("standings", "--after-round", 1).out
    assert "no round 3" in club("standings", "--after-round", 3, code=2).err


def test_a_round_is_paired_from_the_standings_after_the_round_named(club):
    open_four(club)
    play(club, "Anna 400 Ben 300", "Clara 400 Dirk 390")
    play(club, "Anna 300 Dirk 500", "Ben 300 Clara 400")
    # The order was Anna, Clara, Dirk, Ben, and is now Clara, Dirk, Anna, Ben.
    king = ("pair", "--system", "king-of-the-hill")
    assert opponents(club.json(*king, "--after-round", 1)) == [["Anna", "Clara"], ["Ben", "Dirk"]]
    club("unpair")
    assert opponents(club.json(*king)) == [["Anna", "Ben"], ["Clara", "Dirk"]]


def test_an_earlier_round_lets_pairing_go_on_while_a_table_is_out(club):
    open_four(club)
    play(club, "Anna 400 Ben 300", "Clara 400 Dirk 390")
    pair(club, "Anna,Clara", "Ben,Dirk")
    assert "--after-round 1" in club("pair", "--system", "swiss", code=2).err
    assert "tables out" in club("pair", "--system", "swiss", "--after-round", 2, code=2).err
    pairing = club.json("pair", "--system", "swiss", "--after-round", 1)
    # The round in play still counts for who has met whom.
    assert (pairing["round"], opponents(pairing)) == (3, [["Anna", "Dirk"], ["Ben", "Clara"]])


def test_no_round_is_paired_from_a_round_that_is_not_there(club):
    open_four(club)
    play(club, "Anna 400 Ben 300", "Clara 400 Dirk 390")
    assert "no round 2" in club("pair", "--after-round", 2, code=2).err
