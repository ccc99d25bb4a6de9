"""No slip of the hand at the results desk gives the wrong player a win."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import scorekeeper
from scorekeeper.store import sent_slips
from scorekeeper.store.change_markers import markers
from tests.club.test_counting_once import ladder, saved
from tests.conftest import Club
from tests.store.test_merging import send

WON_BY_THE_FIRST = "8G CAT\nend anyway late\n"


@pytest.fixture
def hall(club):
    club.open_event("Ann", "Bob", "Cy", "Di", rounds=3)
    club("pair", "--system", "manual", "--table", "Ann,Bob", "--table", "Cy,Di")
    return club


@pytest.fixture
def laptop(hall):
    send(hall, other := Club("laptop.db"))
    return other


def send_in(club, table, *scores):
    with scorekeeper.Club(club.path) as library:
        players = library.tournaments.event().tables[table - 1].players
        sent_slips.add_sent_slip(library.db, 1, 1, dict(zip(players, scores)))


@pytest.mark.parametrize(("typed", "spread"), [("-50", -50), ("−50", -50), ("+20", 20)])
def test_a_penalty_has_the_sign_that_was_typed(hall, typed, spread):
    hall("result", 1, 400, 400)
    hall("penalty", "Ann", typed, "late")
    assert hall.records()["Ann"] == (0.5, spread)


@pytest.mark.parametrize(("typed", "said"), [("50", "Write -50 or +50"), ("late", "-50 or +20"), ("999999", "-50")])
def test_a_penalty_without_a_sign_is_not_stored(hall, typed, said):
    assert said in hall("penalty", "Ann", typed, code=2).err and hall.records()["Ann"] == (0, 0)


def test_the_same_penalty_is_given_twice_only_on_purpose(hall):
    hall("result", 1, 400, 400)
    hall("penalty", "Ann", -15, "phone")
    assert "--force" in hall("penalty", "Ann", -15, "her phone", code=2).err
    hall("penalty", "Ann", -15, "--force")
    assert hall.records()["Ann"] == (0.5, -30)


def test_a_mistyped_table_overwrites_no_slip(hall):
    refusal = hall("result", typed="1 400 300\n1 400 300\n1 350 420\n", code=2).err
    assert "line 3: Table 1 has a result already: Ann 400, Bob 300" in refusal and hall.records()["Ann"] == (1, 100)
    hall("result", 1, 410, 300, "--replace")
    hall("result", "Ann", 420, "Bob", 300)
    assert hall.records()["Ann"] == (1, 120)


def test_no_points_at_all_are_no_tie(hall):
    assert "--clear" in hall("result", 1, 0, 0, code=2).err
    hall("result", "--casual", "Ann", 0, "Bob", 0, code=2)
    rows = saved("r.csv", "Round,Player 1,Score 1,Player 2,Score 2\n1,Ann,0,Bob,0\n1,Cy,400,Di,300\n")
    assert "line 2: This row has no points" in hall("import", rows).out and hall.records()["Ann"] == (0, 0)
    hall("result", 1, 0, 0, "--force")
    assert hall.records()["Ann"] == (0.5, 0)


def test_a_misseated_pair_is_put_right_a_round_later(hall):
    hall("result", typed="1 400 300\n2 410 310\n")
    hall("pair")
    assert "--round" in hall("result", "--clear", 1, code=2).err
    assert "--clear NAME --round 1" in hall("result", "Ann", 400, "Di", 300, "--round", 1, code=2).err
    hall("result", "--clear", 1, "--round", 1)
    hall("result", "--clear", "Di", "--round", 1)
    assert ladder(hall) == {}
    hall("seat", "Ann", "Di", "--round", 1)
    hall("result", "--round", 1, typed="Ann 400 Di 300\nCy 310 Bob 410\n")
    assert hall.records() == {"Bob": (1, 100), "Ann": (1, 100), "Cy": (0, -100), "Di": (0, -100)}


def test_a_forfeit_is_cleared_too_and_the_clearing_is_undone(hall):
    hall("forfeit", "Bob")
    hall("result", "--clear", 1)
    assert hall.records()["Ann"] == (0, 0)
    assert "Taken back: Round 1: The result of Ann, Bob" in hall("tournament", "undo").out
    assert hall.records()["Ann"] == (1, 50)


def test_clearing_says_that_a_record_still_gives_the_result(hall):
    hall("record", "--table", 1, typed=WON_BY_THE_FIRST)
    assert "void 1" in hall("result", "--clear", 1, code=2).err
    hall("result", 1, 300, 400)
    assert "void 1" in hall("result", "--clear", 1).err and hall.records()["Ann"] == (1, 10)


def test_a_clearing_takes_back_no_correction_that_it_has_not_seen(hall):
    hall("result", 1, 400, 300)
    send(hall, laptop := Club("laptop.db"))
    laptop("result", "Ann", 410, "Bob", 300)
    hall("result", "--clear", 1)
    assert "CONFLICT" in send(laptop, hall) and hall.records()["Ann"] == (1, 110)


@pytest.mark.parametrize("game_is_first", [False, True])
@pytest.mark.parametrize("absence", ["forfeit Cy", "players withdraw Cy"])
@pytest.mark.parametrize("is_recorded", [False, True])
def test_a_played_game_beats_a_forfeit_from_another_laptop(hall, laptop, game_is_first, absence, is_recorded):
    def play():
        laptop("record", "--table", 2, typed=WON_BY_THE_FIRST) if is_recorded else laptop("result", 2, 310, 300)

    for step in [play, lambda: hall(*absence.split())][:: 1 if game_is_first else -1]:
        step()
    assert "set aside" in send(laptop, hall)
    send(hall, laptop)
    assert hall.records()["Cy"] == laptop.records()["Cy"] == (1, 10)
    hall("forfeit", "Cy", "--round", 1)
    send(hall, laptop)
    assert hall.records()["Di"] == laptop.records()["Di"] == (1, 50)


@pytest.mark.parametrize("absence", ["forfeit Cy", "players withdraw Cy"])
def test_a_forfeit_of_a_game_that_the_director_sees_under_way_stands(hall, absence):
    hall("record", "--table", 2, typed="8G CAT\n")
    hall(*absence.split())
    hall("record", "--game", 1, typed="end anyway left\n")
    assert hall.records()["Di"] == (1, 50)


DEPENDING_ON_RESULTS = [
    "players withdraw Ann",
    "pair",
    "prizes",
    "export event.xlsx",
    "export event.tou",
    "export protocol.html --protocol",
    "tournament close",
]


@pytest.mark.parametrize("command", DEPENDING_ON_RESULTS)
def test_whatever_depends_on_results_deals_with_those_that_wait(hall, command):
    hall("result", 2, 400, 300)
    send_in(hall, 1, 420, 300)
    before = hall.json("tournament", "history")
    assert "--waiting accept" in hall(*command.split(), code=2).err and hall.json("tournament", "history") == before
    hall(*command.split(), "--waiting", "accept")
    assert ladder(hall)["Ann"] == (1, 0, 120)


@pytest.mark.parametrize("command", ["standings", "export hall.html", "export hall.json", "prizes --waiting ignore"])
def test_what_goes_on_without_a_waiting_result_says_so(hall, command):
    send_in(hall, 1, 420, 300)
    assert "1 result from a phone is left out" in hall(*command.split()).err


def test_a_result_with_a_doubt_is_never_accepted_on_the_way(hall):
    send_in(hall, 1, 30, 300)
    assert "unlikely" in hall("players", "withdraw", "Bob", "--waiting", "accept", code=2).err
    hall("players", "withdraw", "Cy")
    hall("export", "slips.html", "--slips")


def test_a_result_that_was_left_waiting_can_still_replace_the_forfeit(hall):
    send_in(hall, 1, 420, 300)
    assert "waiting" in hall("forfeit", "Ann", code=2).err
    hall("players", "withdraw", "Ann", "--waiting", "ignore")
    assert "forfeit by Ann" in hall("waiting", "--accept-all").err
    hall("waiting", "--accept", 1)
    assert hall.records()["Ann"] == (1, 120)


def test_results_that_were_left_waiting_are_not_forgotten(hall):
    send_in(hall, 1, 420, 300)
    assert "still wait in Open" in hall("tournament", "new", "Next", "--like", "Open").err
    hall("tournament", "close", "Open", "--waiting", "ignore")
    assert "left out" in hall("prizes", "--tournament", "Open").err


@pytest.fixture
def second_evening(club):
    club.open_event("Anna Berg", "Dirk Sommer", "Eva", "Dirk Roth", rounds=1)
    club("pair", "--system", "manual", "--table", "Anna,Sommer", "--table", "Eva,Roth")
    club("result", typed="1 400 300\n2 400 300\n")
    club("tournament", "close")
    club("tournament", "new", "Two", "--like", "Open", "--date", "2030-01-01")
    return club


def test_a_shorter_or_longer_name_is_not_a_new_member_unasked(second_evening):
    for name in ("Anna", "Eva Lang"):
        assert "may be short for" in second_evening("players", "add", name, code=2).err
        second_evening("players", "add", name, "--same")
    second_evening("pair")
    second_evening("result", "Anna", 400, "Eva", 350)
    assert (ladder(second_evening)["Anna Berg"], ladder(second_evening)["Eva Lang"]) == ((2, 0, 150), (1, 1, 50))


def test_a_row_may_name_a_member_by_any_of_their_names(second_evening):
    second_evening("players", "add", "Anna", "Eva", "--same")
    second_evening("import", saved("r.csv", "Round,Player 1,Score 1,Player 2,Score 2\n1,Anna Berg,410,Eva,350\n"))
    assert second_evening.records()["Anna"] == (1, 60)


def test_a_first_name_that_two_members_have_is_given_to_neither(second_evening):
    assert "could be Dirk Roth; Dirk Sommer" in second_evening("players", "add", "Dirk", "--same", code=2).err
    second_evening("players", "add", "Dirk", "--force")
    assert len(second_evening.json("members", "list")) == 5


@pytest.mark.parametrize("words", ["Clara Roth --rating 1500", "Anna Berg"])
def test_a_name_without_quotes_does_not_become_two_players(second_evening, words):
    name = " ".join(words.split()[:2])
    assert f'"{name}"' in second_evening("players", "add", *words.split(), code=2).err
    second_evening("players", "add", *words.split(), "--same")
    assert [player["name"] for player in second_evening.json("players", "list")] == [name]


def test_two_who_sat_at_different_tables_are_not_one_member(hall):
    assert "different tables in round 1 of Open" in hall("members", "merge", "Ann", "Cy", code=2).err


def test_json_escapes_what_would_upset_a_terminal(club):
    club.open_event("Ann\u202eA", "Bob\x9b")
    printed = club("standings", "--json").out
    assert printed.isascii() and {row["name"] for row in json.loads(printed)} == {"Ann\u202eA", "Bob\x9b"}


def test_the_public_page_has_no_word_rack_or_note_that_players_must_not_see(club):
    club.open_event("Аня", "Борис", rules="slovodel")
    club("pair")
    club("record", "--table", 1, typed="З8 ДОМ\nnote спорили\nexchange ЩЪЭ\nadjust Аня -5 грубость\n")
    club("export", "event.html")
    club("export", "own.html", "--game", 1)
    public, own = (Path(name).read_text(encoding="utf-8") for name in ("event.html", "own.html"))
    assert [(text in public, text in own) for text in ("спорили", "ЩЪЭ", "грубость")] == [(False, True)] * 3
    assert club.json("prizes") == []


@pytest.mark.parametrize("restore", [shutil.copyfile, Path.replace])
def test_a_program_that_is_running_follows_a_restored_backup(hall, restore):
    if restore is Path.replace and sys.platform == "win32":
        pytest.skip("Windows lets nobody replace a file that is open")
    hall("backup", "backup.db")
    hall("result", 1, 400, 300)
    with scorekeeper.Club(hall.path) as library:
        before = markers(library.db)
        restore(Path("backup.db"), hall.path)
        hall("result", 1, 300, 400)
        assert markers(library.db).results != before.results and library.standings()[0].name == "Bob"
        library.results.enter("2 400 300")
    assert hall.records()["Cy"] == (1, 100)
