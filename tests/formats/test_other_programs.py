from datetime import date
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats import tou, tsh
from scorekeeper.rules.loading import preset
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, play_round

DIVISION = """# round 2 is under way
Lee, Ann   1650 2 3; 500 00; p12 1 2; password secret; class B; newr 1 2
Roy, Bo       0 1 0; 300 50; p12 2 0; penalty 0 -10

Ito, Cy    1400 0 1; -50; p12 0 1; lifeg 12
"""
RESULTS = """*M31.03.2026 Spring
*A
Ann Lee             QUIZ            101
Ann Lee              2500  +2 2001   1
Bo Roy         @34     95   1 1400  +3
Cy Ito                1350   3 1400  2
*** END OF FILE ***
"""


def test_tsh_in_mid_round_can_be_played_on_and_handed_back(club):
    Path("a.t").write_text(DIVISION, encoding="utf-8")
    settings = [
        "event_name = 'Spring'",
        "max_rounds = 3 # three",
        "spread_cap{'A'} = [100]",
        "bye_spread = system('x')",
    ]
    config = "division a a.t\n" + "".join(f"config {setting}\n" for setting in settings)
    Path("config.tsh").write_text(config, encoding="utf-8")
    club("import", "config.tsh")
    assert club.records() == {"Lee, Ann": (1, 100), "Roy, Bo": (1, -100 + 50 - 10), "Ito, Cy": (0, -50)}
    assert club.json("pairings")["tables"][0]["players"] == ["Ito, Cy", "Lee, Ann"]
    club("result", "Ann Lee", 400, "Cy", 410)
    assert club.json("pair")["round"] == 3
    Path("out").mkdir()
    club("export", "out/config.tsh")
    written, records = Path("out/a.t").read_text(encoding="utf-8"), club.records()
    assert "class B" in written and "lifeg 12" in written and b"secret" not in club.path.read_bytes()
    club.path = Path("other.db")
    club("import", "out")
    assert club.records() == records and club.json("tournament", "list")[0]["name"] == "Spring"
    club("export", "naspa.t", "--naspa")
    assert Path("naspa.t").read_text(encoding="utf-8") == "#division A\n" + written


def test_no_path_leads_out_of_the_tournaments_folder(club):
    Path("event").mkdir()
    Path("a.t").write_text(DIVISION, encoding="utf-8")
    Path("event/config.tsh").write_text("division a ../a.t\n", encoding="utf-8")
    assert "outside" in club("import", "event/config.tsh", code=2).err


def test_tou_byes_have_no_spread_and_a_second_import_adds_nothing(club):
    Path("spring.tou").write_text(RESULTS, encoding="utf-8")
    club("import", "spring.tou", "spring.tou")
    assert club.records() == {"Ann Lee": (2, 405), "Cy Ito": (1, 0), "Bo Roy": (0.5, -405)}
    assert len(club.json("tournament", "list")) == 1


def test_an_import_does_not_displace_a_tournament_under_way(club):
    club.open_event("A", "B")
    Path("spring.tou").write_text(RESULTS, encoding="utf-8")
    assert "stays current" in club("import", "spring.tou").out
    assert list(club.records()) == ["A", "B"]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("x.tou", RESULTS.replace("1400  2", "1400  1"), [5, 6]),
        ("x.tou", RESULTS.replace("2500", " 500"), [4]),
        ("x.tou", RESULTS.replace("+3", "+9"), [5, 6]),
        ("x.t", DIVISION.replace("0 1 0;", "0 3 0;"), [2, 3]),
        ("x.t", DIVISION.replace("300", "3oo"), [3]),
        ("x.t", DIVISION.replace("; -50", "; -50 400"), [2]),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_reported_line_by_line_and_not_imported(club, name, text, lines):
    Path(name).write_text(text, encoding="utf-8")
    faults = club("import", name, code=2).err.splitlines()
    assert [fault.split(":")[0] for fault in faults] == [f"{name}, line {line}" for line in lines]
    assert not club.path.exists()


def test_names_that_collide_in_tou_are_refused(club):
    club.open_event("Alexandra Oberhausener I", "Alexandra Oberhausener II")
    club("pair")
    club("result", 1, 400, 300)
    assert "20 characters" in club("export", "x.tou", code=2).err


@given(st.integers(2, 15), st.integers(0, 10**6))
def test_events_survive_both_formats(players, seed):
    event, chance = event_of(players, 4), Random(seed)
    for _round in range(4):
        event = play_round(event, None, chance)

    def figures(event, *names):
        return sorted((row.name, *(getattr(row, name) for name in names)) for row in standings(event))

    from_t = play_through(tsh.read_t(tsh.write_t(event, "A"), "a", preset("naspa")))
    assert figures(from_t, "wins", "spread", "points") == figures(event, "wins", "spread", "points")
    text = tou.write_tou(event, date(2026, 1, 2))
    from_tou = play_through(tou.read_tou(text, "a", preset("wespa")))
    for_tou = [sorted((row.player, row.wins, row.points) for row in standings(each)) for each in (event, from_tou)]
    assert for_tou[0] == for_tou[1]
    assert {len(line) for line in text.split("\r\n")[3:-2]} == {20 + 9 * 4}
    seats = [sorted((table.round, table.players) for table in each.tables) for each in (event, from_t, from_tou)]
    assert seats[0] == seats[1] == seats[2]


def test_a_file_that_has_grown_counts_once_and_takes_over(club):
    for text in (DIVISION, DIVISION.replace("500 00", "500 400").replace("; -50", "; -50 410")):
        Path("a.t").write_text(text, encoding="utf-8")
        club("import", "a.t")
    assert club.records()["Ito, Cy"] == (1, -40)
    assert {row["name"]: row["games"] for row in club.json("standings", "--ladder")}["Lee, Ann"] == 2


def test_the_directors_own_config_lines_survive_an_export(club):
    Path("config.tsh").write_text("division a old.t\nconfig max_rounds = 1\nprize rank 1 a Cup\n", encoding="utf-8")
    club.open_event("A", "B")
    club("bye", "A", "--round", 3)
    assert "cannot hold a bye" in club("export", "config.tsh").err
    written = Path("config.tsh").read_text(encoding="utf-8")
    assert "prize rank 1 a Cup" in written and "division a old.t" in written and written.count("max_rounds") == 1


def test_a_bye_that_tsh_has_not_scored_yet_counts_once_its_round_is_over(club):
    Path("a.t").write_text(DIVISION.replace("300 50", "300"), encoding="utf-8")
    club("import", "a.t")
    assert club.records()["Roy, Bo"][0] == 0
    club("result", "Ann", 400, "Cy", 410)
    assert club.records()["Roy, Bo"][0] == 1
