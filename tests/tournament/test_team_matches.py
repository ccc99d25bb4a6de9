"""Team against team: the boards, the reserves and the table of match points."""

from collections import Counter
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from random import Random

import openpyxl
import pytest

import scorekeeper
from scorekeeper.tournament.team_matches import team_matches
from tests.conftest import Club
from tests.store.test_three_laptops import merge
from tests.tournament.test_play_offs import enter, enter_any, mishap, tables

TEAMS = {"North": "Ada Abe Amy", "East": "Bea Ben Bo", "South": "Cal Cat Cy", "West": "Dan Dee Di"}


def league(club, *names, rounds=3, options=(), **other_teams):
    club("tournament", "new", "League", "--rules", "naspa", "--rounds", rounds, "--team-matches", *options)
    teams = {name: TEAMS[name] for name in names} | other_teams
    rows = [f"{name},{team},{1800 - 100 * n}" for team in teams for n, name in enumerate(teams[team].split())]
    Path("roster.csv").write_text("\n".join(["Name,Team,Rating", *rows]), encoding="utf-8")
    club("players", "import", "roster.csv")


def play(club, *command):
    """The player who comes first in the alphabet wins by 100."""
    for table in tables(club, *command):
        enter(club, "{} 400 {} 300".format(*sorted(table.split("-"))))


def table_of(club, *options):
    rows = club.json("standings", "--teams", *options)
    return [(row["name"], row["match_points"], row["wins"], row["spread"]) for row in rows]


def boards(club):
    return [sorted(table.split("-")) for table in tables(club, "pairings")]


def test_starts_alternate_by_board_and_a_match_counts_once_all_are_in(club):
    league(club, "North", "East")
    assert tables(club, "pair", "--table", "North,East") == ["Ada-Bea", "Ben-Abe", "Amy-Bo"]
    enter(club, "Ada 400 Bea 390", "Abe 400 Ben 390")
    assert table_of(club) == [("North", 0, 2, 20), ("East", 0, 0, -20)]
    enter(club, "Amy 300 Bo 500")
    assert table_of(club) == [("North", 2, 2, -180), ("East", 0, 1, 180)]
    enter(club, "Abe 400 Ben 400")
    assert table_of(club) == [("East", 1, 1.5, 190), ("North", 1, 1.5, -190)]
    club("result", "--clear", "Ada")
    assert club.json("matches")[0]["match_points"] is None
    assert tables(club)[0] == "Bea-Ada"


def test_with_an_odd_number_each_team_has_one_bye(club):
    league(club, "North", "East", "South")
    for _round in range(3):
        play(club)
    assert [row[:3] for row in table_of(club)] == [("North", 6, 9), ("East", 4, 6), ("South", 2, 3)]
    assert sum(row[1] for row in table_of(club, "--after-round", 1)) == 4


def test_a_missing_board_is_forfeited(club):
    league(club, "North", East="Bea Ben", options=["--boards", 3, "--bye-spread", 50])
    assert "Boards that it forfeits: 1" in club("pair").err
    enter(club, "Ada 400 Bea 390", "Abe 380 Ben 400")
    assert table_of(club) == [("North", 2, 2, 40), ("East", 0, 1, -40)]


def test_a_reserve_rests_until_somebody_is_away_or_replaced(club):
    league(club, "East", North="Ada Abe Amy Ava")
    assert club.json("pair")["resting"] == ["Ava"]
    club("forfeit", "Abe")
    club("seat", "Ava", "Ben")
    club("seat", "Abe", "Bea")
    assert [board["board"] for board in club.json("matches")[0]["boards"]] == [1, 2, 3]
    play(club, "pairings")
    assert table_of(club) == [("North", 2, 3, 300), ("East", 0, 0, -300)]
    club("bye", "Ada", "--absent")
    club("pair")
    assert boards(club) == [["Abe", "Bea"], ["Amy", "Ben"], ["Ava", "Bo"]]


def test_the_director_orders_the_boards(club):
    league(club, "North", "East")
    club("players", "set", "Amy", "--board", 1)
    Path("order.csv").write_text("Name;Mannschaft;Brett\nBea;East;Ersatz\nBo;East;1\n", encoding="utf-8")
    club("players", "import", "order.csv")
    club("pair")
    assert boards(club) == [["Amy", "Bo"], ["Ada", "Ben"], ["Abe", "Bea"]]


def test_a_fixed_table_does_not_change_the_board(club):
    league(club, "North", "East")
    club("players", "set", "Amy", "--table", 1)
    club("pair", "--table", "North,East")
    assert [(each["table"], each["players"][0]) for each in club.json("matches")[0]["boards"]] == [
        (2, "Ada"),
        (3, "Abe"),
        (1, "Amy"),
    ]


def test_swiss_goes_by_match_points_and_waits_for_them(club):
    league(club, *TEAMS, rounds=2)
    club("pair", "--table", "North,South", "--table", "East,West")
    assert "tables out" in club("pair", code=2).err
    play(club, "pairings")
    club("pair")
    assert {frozenset(card["teams"]) for card in club.json("matches")} == {
        frozenset(["North", "East"]),
        frozenset(["South", "West"]),
    }


@pytest.mark.parametrize(
    "command",
    [
        "seat Ada Abe",
        "seat Ada Cal",
        "players set Ada --team East",
        "bye Ada",
        "pair --system contenders",
        "tournament set --system knock-out",
        "tournament set --table-size 3",
        "pair --table North,North",
    ],
)
def test_what_would_break_a_match_is_refused(club, command):
    league(club, *TEAMS)
    club("pair", "--table", "North,East", "--table", "South,West")
    steps = club.json("tournament", "history")
    club(*command.split(), code=2)
    assert club.json("tournament", "history") == steps


def test_a_player_without_a_team_is_named(club):
    league(club, "North", "East")
    club("players", "add", "Zoe")
    assert "no team: Zoe" in club("pair", code=2).err


def test_a_league_reaches_the_prizes_and_every_file(club):
    league(club, "East", "South", North="Ada Abe Amy Ava", West="Dan Dee", options=["--boards", 3])
    for _round in range(3):
        play(club)
        assert sum(row["places"][0] for row in club.json("odds")) == pytest.approx(1, abs=0.001)
    prizes = club.json("prizes")
    assert [each["name"] for each in prizes if each["prize"] == "board"] == ["Ada", "Abe", "Amy"]
    assert [(each["name"], each["figure"]) for each in prizes if each["prize"] == "team"] == [
        ("North", 6),
        ("East", 4),
        ("South", 2),
    ]
    for arguments in (
        "a.tou",
        "a.xlsx",
        "a.html",
        "cards.html --match-cards",
        "d.html --diplomas",
        "p.html --protocol",
    ):
        club("export", *arguments.split())
    assert Path("cards.html").read_text(encoding="utf-8").count("<section>") == 2
    assert "Best on board 2" in Path("d.html").read_text(encoding="utf-8")
    assert len(list(openpyxl.load_workbook("a.xlsx")["Matches"].values)) == 1 + 6
    other = Club("other.db")
    other("tournament", "new", "League", "--rules", "naspa", "--rounds", 3, "--team-matches")
    other("players", "import", "roster.csv")
    other("import", "a.xlsx")
    assert table_of(other) == table_of(club) and other.json("prizes") == prizes


def open_league(club, teams, rounds, chance):
    club.tournaments.new("League", "naspa", rounds, team_matches=True, boards=2)
    for team in "ABCDEFGHI"[:teams]:
        club.roster.add(*(f"{team}{letter}" for letter in "xyz"[: chance.randint(1, 3)]), team=team, same=False)


@pytest.mark.parametrize("teams", range(2, 10))
@pytest.mark.parametrize("is_round_robin", [True, False])
def test_no_two_teams_meet_twice(teams, is_round_robin):
    chance, rounds = Random(teams), teams - 1 + teams % 2 if is_round_robin else max(1, teams // 2)
    with scorekeeper.Club("unused.db").rehearsal() as club:
        open_league(club, teams, rounds, chance)
        for _round in range(rounds):
            enter_any(club, chance, [table for table in club.rounds.pair().event.tables if table.is_out])
        met = Counter(
            frozenset(team.name for team in each.teams) for each in team_matches(club.tournaments.event(), "A")
        )
    assert set(met.values()) == {1} and len(met) == rounds * ((teams + 1) // 2)
    assert not is_round_robin or met.keys() >= set(map(frozenset, combinations("ABCDEFGHI"[:teams], 2)))


@pytest.mark.parametrize("seed", range(8))
def test_a_league_with_mishaps_on_two_laptops_adds_up(seed):
    chance = Random(seed)
    with ExitStack() as open_clubs:
        club, laptop = (open_clubs.enter_context(scorekeeper.Club("unused.db").rehearsal()) for _each in range(2))
        open_league(club, chance.randint(3, 7), 5, chance)
        names = [player.name for player in club.roster.listed()]
        club.rounds.pair()
        merge(club, laptop)
        for _step in range(40):
            each = chance.choice([club, laptop])
            mishap(each, chance, names)
            merge(each, laptop if each is club else club) if chance.random() < 0.5 else None
        merge(laptop, club)
        merge(club, laptop)
        enter_any(club, chance, [table for table in club.tournaments.event().tables if table.is_out])
        merge(club, laptop)
        rows, matches = club.season().team_views, team_matches(club.tournaments.event(), "A")
        assert rows == laptop.season().team_views
    assert sum(row.match_points for row in rows) == 2 * sum(
        any(o.wins for b in m.boards for o in b.outcomes) for m in matches
    )
    assert set(Counter((match.round, team.name) for match in matches for team in match.teams).values()) <= {1}
    keys = [(row.match_points, row.wins, row.spread) for row in rows]
    assert keys == sorted(keys, reverse=True)


def test_a_reserve_of_the_roster_is_shown_as_one(club):
    club("tournament", "new", "League", "--rules", "naspa", "--rounds", 3, "--team-matches")
    Path("roster.csv").write_text("Name,Team,Board\nAda,North,1\nAva,North,Reserve\n", encoding="utf-8")
    club("players", "import", "roster.csv")
    answer = club("players", "set", "Ava", "--rating", 1500)
    assert "Board: reserve" in answer.out + answer.err
