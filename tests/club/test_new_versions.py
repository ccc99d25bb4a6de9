"""Another program's file that is imported again keeps what was entered here, or names what it loses."""

import random
from typing import get_args

import pytest

import scorekeeper
from scorekeeper.club.importing.keep_local_changes import COPIERS
from scorekeeper.store import sent_slips
from scorekeeper.tournament.entries import Entry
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
PAIRING = "pair --system manual --table Ann,Di --table Bob,Cy"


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


def test_a_disqualification_and_a_check_in_are_kept(taken_over):
    taken_over("players", "disqualify", "Ann")
    taken_over("players", "add", "Eva")
    taken_over("players", "check-in", "Eva")
    before = taken_over.json("players", "list")
    taken_over("import", files(CORRECTED), "--replace")
    assert taken_over.json("players", "list") == before and taken_over.json("standings")[-1]["rank"] is None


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
    before += ["players apart Ann Bob"]
    during = ["result Ann 450 Di 350", "forfeit Bob", "players withdraw Di", "bye Ann --round 4 --half"]
    during = [*chance.choice([[], ["seat Ann Bob", "seat Ann Di"], ["unpair", PAIRING]]), *during]
    commands = [
        *chance.sample(before, 3),
        PAIRING,
        *[command for command in during if command.startswith(("seat", "unpair", "pair")) or chance.random() < 0.7],
    ]
    early, late = Club("early.db"), Club("late.db")
    for club, division in ((early, CORRECTED), (late, TWO_ROUNDS)):
        club("import", files(division))
        for command in commands:
            club(*command.split())
    assert "lacks" not in late("import", files(CORRECTED), "--replace").out
    for view in ("standings", "pairings"):
        assert late.json(view) == early.json(view)


def test_every_kind_of_entry_is_copied():
    assert set(COPIERS) == set(get_args(Entry))


@pytest.mark.parametrize("file_has_the_final", [False, True])
def test_a_final_stays_a_final(club, file_has_the_final):
    club("import", files(TWO_ROUNDS))
    club("pair", "--final", 2)
    club("result", "Ann", 390, "Di", 400)
    with_final = CORRECTED.replace("2 3; 401 410", "2 3 4; 401 410 390").replace("3 2; 380 395", "3 2 1; 380 395 400")
    club("import", files(with_final if file_has_the_final else CORRECTED), "--replace")
    # Both have two wins now, and Ann has the better spread.
    assert list(club.records())[:2] == ["Day, Di", "Able, Ann"]


def test_players_stay_apart_when_the_file_numbers_them_otherwise(club):
    club("import", files(TWO_ROUNDS))
    club("players", "apart", "Ann", "Di")
    reversed_order = "Day, Di 1200 2 3; 380 395\nCole, Cy 1300 1 4; 420 300\nBaker, Bob 1400 4 1; 350 390\n"
    club("import", files(reversed_order + "Able, Ann 1500 3 2; 401 410\n"), "--replace")
    with scorekeeper.Club(club.path) as library:
        event = library.tournaments.event()
    assert [sorted(event.names(pair)) for pair in event.apart] == [["Able, Ann", "Day, Di"]]


def test_a_correction_that_was_made_here_survives_a_correction_of_another_game(club):
    club("import", files(TWO_ROUNDS))
    club("result", "Cy", 425, "Di", 380, "--round", 1)
    club("import", files(CORRECTED), "--replace")
    assert (club.records()["Able, Ann"], club.records()["Cole, Cy"]) == ((2, 51 + 110), (1, 45 - 110))


def test_sent_results_and_games_under_way_follow_the_version_that_counts(club):
    club("import", files(TWO_ROUNDS))
    club(*PAIRING.split())
    club("record", "--table", 2, typed="8G CAT\n")
    with scorekeeper.Club(club.path) as library:
        sent_slips.add_sent_slip(
            library.db, 1, 3, dict(zip(library.tournaments.event().tables[-2].players, (450, 350)))
        )
    for command in (["import", files(CORRECTED), "--replace"], ["tournament", "undo"]):
        club(*command)
        assert [result["scores"] for result in club.json("waiting")] == [{"Able, Ann": 450, "Day, Di": 350}]
        club("record", "--table", 2, typed="pass\n")
    club("record", "--table", 2, typed="end anyway late\n")
    assert len(club.json("games")) == 1 and club.records()["Baker, Bob"] == (1, -50 - 5 + 10)
