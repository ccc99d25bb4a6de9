"""The door: check-in, several names in one command, absences, disqualification and table numbers."""

from pathlib import Path

import pytest

import scorekeeper
from tests.conftest import Club
from tests.store.test_merging import send

SIX = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def seated(club, *options):
    paired = club.json("pairings", *options)
    return {name for table in paired["tables"] for name in table["players"]} | {*paired["byes"], *paired["resting"]}


def play(club, *options):
    for table in club.json("pair", *options)["tables"]:
        first, second = sorted(table["players"])
        club("result", first, 400, second, 300)


def marked(club, key):
    return {player["name"] for player in club.json("players", "list") if player[key]}


def test_those_who_have_not_come_are_left_out_and_join_later(club):
    club.open_event(*SIX)
    assert "Checked in: 4. Still expected: 2." in club("players", "check-in", *SIX[:4]).out
    assert "Ed; Flo" in club("pair", code=2).err and "Ed; Flo" in club("players", "check-in").out
    club("players", "check-in", "--close")
    play(club)
    assert seated(club) == set(club.records()) == set(SIX[:4])
    assert (marked(club, "left_out"), marked(club, "withdrawn")) == ({"Ed", "Flo"}, set())
    club("export", "results.csv")
    assert "Flo" not in Path("results.csv").read_text(encoding="utf-8-sig")
    assert "Ed is checked in, from round 2." in club("players", "check-in", "Ed").out
    club("pair")
    assert seated(club) == set(SIX[:5])


def test_a_wrong_name_checks_nobody_in_and_an_empty_hall_is_not_closed(club):
    club.open_event(*SIX)
    club("players", "check-in", "Ann", "Zed", code=2)
    assert "everybody would be left out" in club("players", "check-in", "--close", code=2).err
    club("players", "check-in", "--all")
    club("players", "check-in", "--cancel", "Flo")
    assert marked(club, "checked_in") == set(SIX[:5])


def test_a_walk_in_is_here_and_an_announced_absence_is_not_expected(club):
    club.open_event(*SIX[:4])
    club("bye", "Di", "--absent", "--until-round", 2)
    club("players", "check-in", "Ann", "Bob", "Cy")
    club("players", "add", "Ed")
    for _round in range(2):
        play(club)
        assert seated(club) == {"Ann", "Bob", "Cy", "Ed"}
    play(club)
    assert "Di" in seated(club)


@pytest.mark.parametrize(("answer", "count"), [("leave-out", 4), ("pair", 6)])
def test_the_answer_and_the_pairing_are_one_step(club, answer, count):
    club.open_event(*SIX)
    club("players", "check-in", *SIX[:4])
    with scorekeeper.Club(club.path) as opened:
        assert 2 * len(opened.rounds.pair(not_checked_in=answer).pairing.tables) == count
        opened.tournaments.undo()
        assert opened.roster.expected() == ["Ed", "Flo"]


@pytest.mark.parametrize("closed_first", [True, False])
def test_a_check_in_at_another_door_beats_the_closing(club, closed_first):
    club.open_event(*SIX)
    club("players", "check-in", "Ann", "Bob", "Cy")
    send(club, door := Club("door.db"))
    steps = [lambda: club("players", "check-in", "--close"), lambda: door("players", "check-in", "Di")]
    for step in steps if closed_first else reversed(steps):
        step()
    send(door, club)
    club("pair")
    assert seated(club) == set(SIX[:4])


def test_several_names_are_one_step_and_two_at_one_table_both_forfeit(club):
    club.open_event(*SIX, "Ann Bob")
    club("players", "remove", "Ann", "Bob")
    assert len(club.json("players", "list")) == 6
    club("players", "remove", "Ed", "Flo")
    play(club)
    club("pair", "--table", "Ann,Di", "--table", "Bob,Cy")
    before = club.records()
    club("players", "withdraw", "Ann", "Di")
    assert [club.records()[name][1] - before[name][1] for name in ("Ann", "Di")] == [-50, -50]
    club("tournament", "undo")
    assert club.records() == before


def test_byes_for_several_players_and_rounds(club):
    club.open_event(*SIX, rounds=3)
    club("bye", "Ed", "Flo", "--round", 2, "--until-round", 4, code=2)
    club("bye", "Ed", "Flo", "--round", 2, "--until-round", 1, code=2)
    assert len(club("bye", "Ed", "Flo", "--half", "--until-round", 3).out.splitlines()) == 6
    club("bye", "Ed", "Flo", "--cancel", "--round", 2, "--until-round", 3)
    play(club)
    assert club.records()["Ed"] == (0.5, 0) and len(club.json("pair")["tables"]) == 3


def test_a_disqualified_player_has_no_rank_and_no_prize(club):
    club.open_event(*SIX[:4], rounds=1)
    club("pair", "--table", "Ann,Di", "--table", "Bob,Cy")
    club("result", typed="Ann 600 Di 300\nBob 400 Cy 350\n")
    club("players", "disqualify", "Ann", "--reason", "phone at the table")
    rows = [(row["name"], row["rank"], row["spread"]) for row in club.json("standings")]
    assert rows == [("Bob", 1, 50), ("Cy", 2, -50), ("Di", 3, -300), ("Ann", None, 300)]
    assert [prize["name"] for prize in club.json("prizes")] == ["Bob", "Cy", "Di", "Bob"]
    assert [row["places"][0] for row in club.json("odds")] == [1, 0, 0, 0]
    for command in ("rejoin", "check-in", "disqualify"):
        assert "Ann is disqualified" in club("players", command, "Ann", code=2).err
    for paper in ([], ["--protocol"], ["--wall-chart"], ["--scorecards"]):
        club("export", "page.html", *paper)
        page = Path("page.html").read_text(encoding="utf-8")
        assert "Ann (disqualified)" in page and "None" not in page and "Rank 4" not in page
    club("export", "event.xlsx")
    club("export", "results.csv")
    (other := Club("other.db")).open_event(*SIX[:4], rounds=1)
    other("import", "results.csv")
    assert other.json("standings") == club.json("standings")
    club("players", "disqualify", "Ann", "--cancel")
    assert club.json("prizes")[0]["name"] == "Ann"


def test_a_division_keeps_its_tables_when_somebody_leaves_another(club):
    club.open_event(*SIX)
    club("players", "add", "Gus", "Hal", "--division", "B")
    play(club)
    club("players", "withdraw", "Ed", "Flo")
    assert [table["table"] for table in club.json("pair")["tables"]] == [1, 2, 4]


def test_a_game_is_attached_in_the_division_named(club):
    club.open_event("Anna", "Ben")
    club("players", "add", "Cy", "Di", "--division", "B")
    club("pair")
    club.record("english", "8G CAT", "end anyway late")
    club("attach", 1, "--table", 1, "--division", "B", code=2)
    assert "table 1" in club("attach", 1, "--table", 1, "--division", "A").out


def test_a_cup_is_drawn_among_those_who_came_and_gives_season_points(club):
    club("tournament", "new", "Cup", "--rules", "naspa", "--system", "knock-out")
    for rank, name in enumerate(SIX):
        club("players", "add", name, "--rating", 1900 - 100 * rank)
    club("players", "check-in", "Bob", "Cy", "Di", "Ed")
    club("pair", code=2)
    club("players", "check-in", "--close")
    play(club)
    assert "drawn already" in club("players", "check-in", "Ann").err
    play(club)
    points = {row["name"]: row["season_points"] for row in club.json("standings", "--by", "events")}
    assert points == {"Bob": 100, "Cy": 66.67, "Di": 33.33, "Ed": 0}


def test_a_disqualified_winner_of_a_play_off_is_not_paid(club):
    club.open_event(*SIX[:4], rounds=1)
    club("pair", "--table", "Ann,Di", "--table", "Bob,Cy")
    club("result", typed="Ann 600 Di 300\nBob 400 Cy 350\n")
    play(club, "--play-off", 2)
    Path("prizes.csv").write_text("Place,Amount\n1,100\n2,60\n", encoding="utf-8")
    club("import", "prizes.csv")
    club("players", "disqualify", "Ann")
    assert {each["name"]: each["amount"] for each in club.json("prizes") if each["place"]} == {"Bob": 100, "Cy": 60}
    assert [row["rank"] for row in club.json("standings")] == [1, 2, 3, None]
