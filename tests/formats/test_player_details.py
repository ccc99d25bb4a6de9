"""Teams, classes, fixed tables and members' numbers in rosters and in tsh's files."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from scorekeeper.formats.tsh import write_t
from scorekeeper.names import team_key
from scorekeeper.tournament.entries import Amend
from tests.club.test_members import roster, saved
from tests.conftest import Club
from tests.tournament.events import event_of, plus

DETAILS = ("team", "class", "table", "id", "club")


@pytest.mark.parametrize(
    "header",
    ["Name;Team;Class;Table;ID", "Name;Mannschaft;Klasse;Tisch;Mitglieds-Nr.", "Имя;Команда;Класс;Стол;Членский номер"],
)
def test_a_roster_has_the_details_in_three_languages(club, header):
    club.open_event("Bob")
    club("players", "set", "Bob", "--team", "Foxes", "--table", 9)
    club("players", "import", saved("r.csv", f"{header}\nAnn;Owls;5A;3;007\nBob;;B;;\nCy;-;n/a;0;17.0\n"))
    assert roster(club, *DETAILS) == {
        "Bob": ("Foxes", "B", 9, None, None),
        "Ann": ("Owls", "5A", 3, "007", None),
        "Cy": (None, None, None, "17", None),
    }
    club("players", "set", "Bob", "--team", "", "--table", 0)
    assert roster(club, "team", "table")["Bob"] == (None, None)
    assert "line 2" in club("players", "import", saved("r.csv", f"{header}\nDi;;;-1;\n"), code=2).err


def test_the_details_go_to_tsh_and_come_back(club, tmp_path):
    club.open_event("Ann")
    club("players", "add", "Bob", "--team", r"Red; Owls\1", "--class", "B", "--table", 4, "--id", "AA 1")
    for _time in range(2):
        club("export", "config.tsh")
    assert Path("config.tsh").read_text(encoding="utf-8").count("config reserved{'A'}[2] = 4\n") == 1
    other = Club(tmp_path / "other.db")
    assert "reserved" not in other("import", "config.tsh").out
    assert roster(other, *DETAILS) == roster(club, *DETAILS)
    assert "no fixed table: Bob" in other("export", "b.t").err
    assert Path("b.t").read_text(encoding="utf-8").count("; team ") == 1


def test_a_key_that_was_only_handed_back_is_not_written_twice():
    event = event_of(2)
    player = replace(event.players[0], team="Owls", extra=(("team", "Foxes"), ("class", "B")))
    line = write_t(plus(event, Amend(0, player)), "A").splitlines()[0]
    assert line.endswith("; team Owls; class B") and "Foxes" not in line


def test_one_division_of_the_standings_and_prizes(club):
    club.open_event("Ann", "Bob")
    club("players", "add", "Cy", "Di", "--division", "B", "--team", "Owls")
    club("pair")
    club("result", "Cy", 400, "Di", 300)
    assert [row["name"] for row in club.json("standings", "--division", "b")] == ["Cy", "Di"]
    assert {prize["division"] for prize in club.json("prizes", "--division", "B")} == {"B"}
    assert "Owls" in club("standings", "--teams").out and club.json("standings", "--teams", "--division", "A") == []
    club("standings", "--division", "C", code=2)
    club("standings", "--division", "A", "--ladder", code=2)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Школа № 5", "школа №5", True),
        ("«Школа 5»", "Школа N5", True),
        ("Школа№5", "Школа #5", True),
        ("Goethe-Schule Nr. 2", "Goethe Schule 2", True),
        ("St. Paul's", "St Paul’s", True),
        ("Школа № 5", "Школа № 15", False),
        ("Team 1 2", "Team 12", False),
        ("A+", "A-", False),
        ("A", "A-", False),
        ("Torino 5", "Tori 5", False),
        ("🦊", "🐻", False),
    ],
)
def test_spaces_and_signs_do_not_split_a_team(one, other, same):
    assert (team_key(one) == team_key(other)) == same


@pytest.mark.parametrize("heading", ["Школа", "Schule", "School"])
def test_a_school_is_a_team_however_its_name_arrives(club, heading):
    club("tournament", "new", "Open", "--rules", "slovodel", "--rounds", 1)
    Path("r.csv").write_text(f"Имя;{heading}\nАня;Школа № 5\nВера;Лицей\n", encoding="utf-8")
    club("players", "import", "r.csv")
    club("export", "all.json")
    other = Club("other.db")
    other("import", "all.json")
    other("players", "add", "Борис", "--team", "школа №5")
    other("export", "back.json")
    club("players", "add", "Глеб", "--team", "«Лицей»")
    club("import", "back.json")
    club("pair")
    assert len(club.json("standings", "--teams")) == 2
    for table in club.json("pairings")["tables"]:
        assert len({"Аня", "Борис"} & set(table["players"])) == 1


def test_beside_a_team_the_school_is_the_club(club):
    club("tournament", "new", "Open", "--rules", "german-8", "--rounds", 1)
    Path("r.csv").write_text("Name;Schule;Team\nAnn;Goethe;Goethe II\n", encoding="utf-8")
    club("players", "import", "r.csv")
    assert [(each["team"], each["club"]) for each in club.json("players", "list")] == [("Goethe II", "Goethe")]
