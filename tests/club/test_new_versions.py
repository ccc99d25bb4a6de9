"""Another program's file that is imported again keeps what was entered here, or names what it loses."""

import random

import pytest

from tests.club.test_counting_once import ladder, saved
from tests.conftest import Club
from tests.store.test_merging import send

TWO_ROUNDS = """Able, Ann 1500 2 3; 400 410
Baker, Bob 1400 1 4; 350 390
Cole, Cy 1300 4 1; 420 300
Day, Di 1200 3 2; 380 395
"""
CORRECTED = TWO_ROUNDS.replace("; 400", "; 401")
OTHER_THIRD_ROUND = """Able, Ann 1500 2 3 2; 400 410 333
Baker, Bob 1400 1 4 1; 350 390 444
Cole, Cy 1300 4 1 4; 420 300 355
Day, Di 1200 3 2 3; 380 395 366
"""


def files(division):
    saved("a.t", division)
    return saved("config.tsh", "division A a.t\nconfig max_rounds = 4\n")


@pytest.fixture
def taken_over(club):
    club("import", files(TWO_ROUNDS))
    club("pair", "--system", "manual", "--table", "Ann,Di", "--table", "Bob,Cy")
    club("result", typed="Ann 450 Di 350\nBob 360 Cy 370\n")
    return club


def test_later_rounds_are_kept_through_each_correction(taken_over):
    assert "are kept: 2" in taken_over("import", files(CORRECTED), "--replace").out
    assert taken_over.records()["Able, Ann"] == (3, 51 + 110 + 100)
    taken_over("import", files(TWO_ROUNDS), "--replace")
    assert ladder(taken_over)["Able, Ann"] == (3, 0, 50 + 110 + 100)


def test_results_that_no_longer_fit_are_named_before_and_after(taken_over):
    question = taken_over("import", files(OTHER_THIRD_ROUND), code=2).err
    for said in (question, taken_over("import", "config.tsh", "--replace").out):
        assert "lacks Able, Ann 450, Day, Di 350" in said and "lacks Baker, Bob 360, Cole, Cy 370" in said


@pytest.mark.parametrize("division", [CORRECTED, OTHER_THIRD_ROUND + "Eck, Ed 1100 0 0 0; 50 50 50\n"])
def test_undo_goes_back_to_the_earlier_version(taken_over, division):
    before = taken_over.records(), ladder(taken_over)
    taken_over("import", files(division), "--replace")
    assert "number 1 counts" in taken_over("tournament", "undo").out
    assert (taken_over.records(), ladder(taken_over)) == before
    assert "tournament use 1" in taken_over("penalty", "Ann", -5, "--tournament", 2, code=2).err


def test_a_changed_roster_is_pointed_out_and_a_closed_event_stays_closed(taken_over):
    taken_over("tournament", "close")
    renamed = files(TWO_ROUNDS.replace("Day, Di 1200", "Daye, Di 1250"))
    assert "--replace" in taken_over("import", renamed).out
    assert "→ Daye, Di" in taken_over("import", renamed, "--replace").out
    assert ladder(taken_over)["Daye, Di"] == (1, 2, -40 + 5 - 100)
    assert "no current tournament" in taken_over("pair", code=2).err
    assert "closed" in taken_over("pair", "--tournament", 2, code=2).err


def test_a_slip_for_the_version_that_was_set_aside_meanwhile_is_a_conflict(taken_over):
    taken_over("pair", "--system", "manual", "--table", "Ann,Bob", "--table", "Cy,Di")
    send(taken_over, laptop := Club("laptop.db"))
    taken_over("import", files(CORRECTED), "--replace")
    laptop("result", "Ann", 444, "Bob", 333)
    laptop("export", "laptop.json")
    assert 'CONFLICT: "Round 4: Able, Ann 444' in taken_over("import", "laptop.json").out
    taken_over("result", "Ann", 444, "Bob", 333)
    assert ladder(taken_over)["Able, Ann"][0] == 4


@pytest.mark.parametrize("seed", range(6))
def test_correcting_the_file_later_is_the_same_as_correcting_it_first(seed):
    chance = random.Random(seed)
    before = ["players add Eva", "players set Cy --rating 1333", "penalty Bob -20", "tournament set --spread-cap 60"]
    during = ["result Ann 450 Di 350", "forfeit Bob", "players withdraw Di", "bye Ann --round 4 --half"]
    commands = [
        *chance.sample(before, 3),
        "pair --system manual --table Ann,Di --table Bob,Cy",
        *[command for command in during if chance.random() < 0.7],
    ]
    early, late = Club("early.db"), Club("late.db")
    for club, division in ((early, CORRECTED), (late, TWO_ROUNDS)):
        club("import", files(division))
        for command in commands:
            club(*command.split())
    assert "lacks" not in late("import", files(CORRECTED), "--replace").out
    for view in ("standings", "pairings"):
        assert late.json(view) == early.json(view)
