"""A federation's rating list, last week's roster, and what `tournament new` asks."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorekeeper
from tests.cli.test_prompt import keys
from tests.conftest import Club
from tests.store.test_merging import send

LIST = """Rank,Name,Rating,Games,NASPA ID,Club
1,"Berg, Anna",1810,320,AA001,Kiel
2,Ben Ode,1700,12,AA002,
3,Cy Lee,1600,80,AA003,Ulm
4,Cy Lee,1200,9,AA004,Bonn
5,Dirk Maas,1100,40,AA005,
"""


def load(club, text=LIST, code=0):
    Path("list.csv").write_text(text, encoding="utf-8")
    return club("members", "import", "list.csv", code=code)


def roster(club):
    return {player["name"]: (player["rating"], player["id"]) for player in club.json("players", "list")}


def test_names_numbers_and_ratings_are_filled_in(club):
    load(club)
    club("tournament", "new", "Open", "--rules", "naspa", "--rounds", 1)
    assert "Not in the rating list: Zoe." in club("players", "add", "Anna Berg", "aa002", "AA004", "Zoe").err
    assert "Dirk Maas is" in club("players", "add", "Maas", code=2).err
    club("players", "add", "Maas", "--same")
    assert "not clear who Cy Lee is" in club("players", "add", "Cy Lee", "--force").err
    assert roster(club) == {
        "Anna Berg": (1810, "AA001"),
        "Ben Ode": (1700, "AA002"),
        "Cy Lee (AA004)": (1200, "AA004"),
        "Zoe": (None, None),
        "Dirk Maas": (1100, "AA005"),
        "Cy Lee": (None, None),
    }
    assert club.json("players", "list")[0]["career_games"] == 320


def test_a_namesake_with_another_number_gets_nothing(club):
    load(club)
    club("tournament", "new", "Open", "--rules", "naspa", "--rounds", 1)
    assert "AA002" in club("players", "add", "Ben Ode", "--id", "ZZ9").err
    assert "has the number AA005" in club("players", "add", "Eva Roth", "--id", "AA005", code=2).err
    assert roster(club) == {"Ben Ode": (None, "ZZ9")}


def test_an_official_rating_beats_an_estimate_and_goes_into_the_federations_file(club):
    club.open_event("Ben Ode", "Zoe", rules="naspa", rounds=1)
    club("pair")
    club("result", "Ben", 400, "Zoe", 300)
    club("tournament", "new", "Two", "--like", "Open", "--with-players")
    assert "Not in the rating list: Zoe." in load(club).err
    assert roster(club) == {"Ben Ode": (1700, "AA002"), "Zoe": (1486, None)}
    club("pair")
    club("export", "a.t")
    written = Path("a.t").read_text(encoding="utf-8")
    assert "1700" in written and "1486" not in written
    load(club, "Name,Rating\nBen Ode,1750\n")
    assert roster(club)["Ben Ode"] == (1700, "AA002")


def test_a_list_replaces_the_last_one_merges_and_is_taken_back(club):
    load(club)
    load(club, "Name,Rating\nBen Ode,1750\n")
    other = Club("other.db")
    assert "People: 1" in send(club, other)
    assert [member["rating"] for member in other.json("members", "list")] == [1750]
    other("members", "import", "--undo")
    send(other, club)
    assert len(club.json("members", "list")) == 5
    club("members", "import", "--undo")
    club("members", "import", "--undo", code=2)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Nr.;Name;Vorname;Elo\n1;Berg;Anna;1.810\n2;Ode;Ben;1700\n", None),
        ("Nr.;Name;Vorname;Elo\n4711;Berg;Anna;1810\n815;Ode;Ben;1700\n", "4711"),
        ("Рейтинг-лист\n\n№;ФИО;Рейтинг;Лицензия\n1;Anna Berg;1810;77\n1;Anna Berg;1810;77\n", "77"),
    ],
)
def test_lists_as_federations_publish_them(club, text, number):
    load(club, text)
    anna = club.json("members", "list")[0]
    assert (anna["name"], anna["rating"], anna["member_id"]) == ("Anna Berg", 1810, number)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Rating\nAnn,1500\nBob,high\n", "line 3"),
        ("Name,Rating\nAnn,1500\nAnn,1400\n", "listed twice"),
        ("Name,ID\nAnn,7\nBob,7\n", "number 7 is on line 2"),
        ("Name,Town\nAnn,Kiel\n", "needs a column"),
    ],
)
def test_a_list_at_fault_changes_nothing(club, text, said):
    assert said in load(club, text, code=2).err and not club.path.exists()


CELLS = st.sampled_from(["Name", "Rating", "No.", "ID", "Games", "Ann", "", "1", "-5", "99999", '"', "²"]) | st.text(
    max_size=4
)


@given(
    st.lists(st.lists(CELLS, max_size=5).map(",".join), max_size=5), st.sampled_from(["", "No.,Name,Rating,Games\n"])
)
def test_any_text_is_read_or_refused(rows, header):
    Path("list.csv").write_bytes((header + "\n".join(rows)).encode(errors="replace"))
    with scorekeeper.Club("unused.db").rehearsal() as club, suppress(scorekeeper.ScorekeeperError):
        club.members.import_("list.csv")
        assert any(member.rating or member.member_id for member in club.members.listed())


def test_last_weeks_roster_keeps_divisions_and_teams_and_has_nobody_checked_in(club):
    club.open_event("Ann", "Bob", "Cy")
    club("players", "add", "Di", "--division", "B", "--team", "Kiel", "--table", 3, "--rating", 1400, "--id", 7)
    club("players", "check-in", "Ann", "Bob", "--close")
    club("tournament", "new", "Two", "--rules", "english", "--rounds", 1, "--with-players", code=2)
    club("tournament", "new", "Two", "--like", "Open", "--with-players")
    players = club.json("players", "list")
    assert not any(player["checked_in"] or player["left_out"] or player["withdrawn"] for player in players)
    assert [players[3][key] for key in ("division", "team", "table", "rating", "id")] == ["B", "Kiel", 3, 1400, "7"]
    club("tournament", "undo")
    assert club.json("players", "list") == []


def test_a_no_shows_old_rating_does_not_replace_the_members(club):
    club.open_event("Ann", "Bob", rounds=1)
    club("pair")
    club("result", "Ann", 400, "Bob", 300)
    club("tournament", "new", "Two", "--like", "Open")
    club("players", "add", "Ann", "--rating", 900)
    club("players", "withdraw", "Ann")
    ann = club.json("members", "list")[0]
    assert (ann["rating"], ann["tournaments"]) == (1525, 1)


def test_a_new_tournament_and_its_check_in_at_the_keyboard(club, monkeypatch):
    club("tournament", "new", code=2)
    for module in ("tournament", "players"):
        monkeypatch.setattr(f"scorekeeper.cli.commands.{module}.at_keyboard", lambda: True)
    with keys("", "One", "slovodel", "many", "3"):
        club("tournament", "new")
    club("players", "add", "Ann", "Bob")
    with keys("One", "Two", "", ""):
        club("tournament", "new")
    listed = [
        (each["name"], each["rules"], each["rounds"], each["players"]) for each in club.json("tournament", "list")
    ]
    assert listed == [("One", "slovodel", 3, 2), ("Two", "slovodel", 3, 2)]
    with keys("Zed", "an", ""):
        assert club("players", "check-in").out.endswith("Not checked in (1): Bob.\n")
