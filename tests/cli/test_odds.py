import json
import subprocess
import sys

import jsonschema
import pytest

from scorekeeper import Club
from tools.schemas import schemas


@pytest.fixture
def race(club):
    """Anna is 2-0 +160, Ben 1-1 +35, Cy 1-1 -40 and Di 0-2 -155, with one round left."""
    club.open_event("Anna", "Ben", "Cy", "Di", rounds=3, options=("--prizes", 2, "--system", "contenders"))
    for slips in (("Anna 460 Ben 400", "Cy 460 Di 400"), ("Anna 500 Cy 400", "Ben 495 Di 400")):
        club("pair", "--system", "manual", *(f"--table={','.join(slip.split()[::2])}" for slip in slips))
        for slip in slips:
            club("result", *slip.split())
    return club


def test_the_json_fits_its_schema_and_adds_up(race):
    race("players", "set", "Cy", "--class", "B")
    rows = race.json("odds")
    jsonschema.validate(rows, json.loads(schemas()["odds.json"]))
    assert [(row["division"], row["name"]) for row in rows] == [("A", name) for name in ("Anna", "Ben", "Cy", "Di")]
    assert [sum(row["places"][place] for row in rows) for place in (0, 1)] == pytest.approx([1, 1], abs=1e-4)
    assert rows[3]["places"][0] == 0 and rows[3]["best_place"] == 2
    assert [(row["class"], row["class_chance"]) for row in rows[2:]] == [("B", 1), (None, None)]
    assert rows == race.json("odds") != race.json("odds", "--seed", 1)


def test_the_needs_say_which_pairing_they_take_and_nothing_is_stored(race):
    before = race.path.read_bytes()
    shown = " ".join(race("odds").out.split())
    assert "Round 3 is not paired" in shown and "Ben wins the event by beating Anna by 63 or more" in shown
    assert race.path.read_bytes() == before
    assert "Table 1: Ben can still catch Anna for place 1" in race("pair").err
    race("result", "Cy", 400, "Di", 410)
    shown = race("odds").out
    assert "not paired" not in shown and "Ben wins the event by beating Anna by 63 or more.\n" in shown
    race("result", "Ben", 463, "Anna", 400)
    assert [row["places"] for row in race.json("odds")[:2]] == [[1, 0], [0, 1]]
    assert race.json("standings")[0]["name"] == "Ben"


@pytest.mark.parametrize(("language", "likely"), [("en", ">99.9%"), ("de", ">99,9%"), ("ru", ">99,9%")])
def test_what_is_only_likely_is_never_shown_as_certain(race, language, likely):
    race("penalty", "Anna", "+2000")
    shown = race("--lang", language, "odds").out
    assert likely in shown and "100.0" not in shown and "100,0" not in shown and " 0.0" not in shown
    assert max(map(len, shown.splitlines())) < 80
    assert "cannot be caught" not in race("odds").out
    race("tournament", "set", "--spread-cap", 300)
    assert "Proved, unless a final is added:\n  Anna cannot be caught.\n" in race("odds").out


def test_each_division_has_its_own_odds(club):
    club.open_event("A1", "A2", "A3", rounds=2)
    club("players", "add", "B1", "B2", "--division", "B")
    club("players", "add", "Alone", "--division", "C")
    rows = club.json("odds")
    assert [(row["division"], len(row["places"])) for row in rows] == [("A", 3)] * 3 + [("B", 2)] * 2 + [("C", 1)]
    assert club.json("odds", "--division", "b") == rows[3:5]


def test_where_too_many_tables_matter_it_says_so(club):
    club.open_event(*"ABCDEFGHIJKLMNOP", rounds=1, options=("--prizes", 1))
    club("players", "add", "Xa", "Xb", "--division", "B")
    rows = club.json("odds")
    assert rows[0]["needs"] == [] and "more than a sentence can tell: A, B," in club("odds").out
    assert rows[16]["needs"] == ["Xa wins division B by beating Xb."]


def test_there_are_no_odds_without_a_tournament_or_players(club):
    assert "tournament new" in club("odds", code=2).err and not club.path.exists()
    club("tournament", "new", "Open", "--rules", "naspa", "--rounds", 3)
    assert "players add" in club("odds", code=2).err
    assert "tables of two" in club("tournament", "set", "--table-size", 3, "--system", "contenders", code=2).err


def test_the_library_gives_the_system_and_the_reasons_as_values(race):
    with Club(race.path) as club:
        paired = club.rounds.pair()
    assert paired.systems == {"A": "contenders"}
    assert (paired.reasons[0].division, paired.reasons[0].table) == ("A", 1)
    assert f"Table 1: {paired.reasons[0].message}" in [notice.message for notice in paired.notices]


def test_the_standings_and_the_help_of_odds_do_not_wait_for_numpy(race):
    for arguments in (["standings"], ["pairings"], ["odds", "--help"]):
        command = [sys.executable, "-X", "importtime", *race.command(*arguments)[1:]]
        assert b" numpy" not in subprocess.run(command, capture_output=True, check=True).stderr
