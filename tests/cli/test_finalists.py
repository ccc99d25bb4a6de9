"""A correction that changes who belongs in the final is said at once, however it arrives."""

from pathlib import Path

import pytest

import scorekeeper
from tests.cli.test_prize_rules import paper, run

CHANGED = "the final is for Lea in place of Kai"
OPENING = "players add Ida Jan Kai Lea; pair --table Ida,Jan --table Kai,Lea; result Ida 500 Jan 300"


def said(answer):
    return answer.out + answer.err


@pytest.fixture
def final(club):
    run(club, f"tournament new Open --rules naspa --rounds 3; {OPENING}; result Kai 400 Lea 350; pair --final 2")
    return club


@pytest.mark.parametrize("correction", ["result Kai 350 Lea 400 --round 1", "import r.csv --replace"])
def test_a_correction_is_told_with_the_way_to_pair_again_and_that_way_works(final, correction):
    Path("r.csv").write_text("Round,Player 1,Score 1,Player 2,Score 2\n1,Kai,350,Lea,400\n", encoding="utf-8")
    text = said(run(final, correction))
    assert CHANGED in text and "`scorekeeper unpair` and then `scorekeeper pair --final 2`" in text
    assert all(CHANGED in final(command).err for command in ("standings", "pairings", "prizes"))
    run(final, "unpair")
    assert set(final.json("pair", "--final", 2)["tables"][0]["players"]) == {"Ida", "Lea"}
    assert final("standings").err == ""


def test_a_correction_that_leaves_the_finalists_says_nothing(final):
    assert "final" not in said(run(final, "result Kai 700 Lea 350 --round 1"))


def test_a_forfeit(final):
    assert CHANGED in said(run(final, "forfeit Kai --round 1"))


def test_undo_and_redo(final):
    run(final, "result Kai 350 Lea 400 --round 1")
    assert CHANGED not in said(run(final, "tournament undo"))
    assert CHANGED in said(run(final, "tournament redo"))


def test_a_penalty_and_another_order(club):
    run(club, f"tournament new Open --rules naspa --rounds 1 --tie-breaks spread; {OPENING}")
    run(club, "result Kai 400 Lea 350; pair --final 2")
    assert "final" not in said(run(club, "penalty Kai -100 --round 1"))
    assert CHANGED in said(run(club, "penalty Kai -1 --round 1"))
    assert CHANGED not in said(run(club, "tournament set --tie-breaks wins"))
    assert CHANGED in said(run(club, "tournament set --tie-breaks spread"))


def test_a_merge(club):
    other = type(club)("other.db")
    run(club, f"tournament new Open --rules naspa --rounds 3; {OPENING}; result Kai 400 Lea 350; export a.json --all")
    run(other, "import a.json; result Kai 350 Lea 400; export b.json --all")
    run(club, "pair --final 2")
    assert CHANGED in said(run(club, "import b.json"))


def test_an_accepted_recount(club):
    run(club, f"tournament new Open --rules english --rounds 3; {OPENING}")
    club("record", "--table", 2, typed="8G CAT\n8G CATS\nadjust Lea 30 x\nend anyway late\n")
    run(club, "result Kai 400 Lea 350; pair --final 2")
    assert CHANGED in said(run(club, "accept 1"))


def test_a_final_that_has_a_result_has_to_be_played_again(final):
    run(final, "result Ida 400 Kai 390")
    assert "result --clear" in said(run(final, "result Kai 350 Lea 400 --round 1"))


def test_the_protocol_says_what_the_final_decided_only_once_it_is_played(final):
    assert "It decided" not in paper(final, "--protocol")[0]
    run(final, "result Ida 400 Kai 390")
    assert "It decided places 1–2." in paper(final, "--protocol")[0]


def test_the_directors_own_choice_of_finalists_is_not_questioned(final):
    assert "finalists" not in said(run(final, "seat Ida Lea")) + said(run(final, "standings"))


def test_seating_the_right_finalist_settles_it(final):
    run(final, "result Kai 350 Lea 400 --round 1")
    assert "finalists" not in said(run(final, "seat Ida Lea"))


def test_the_library_is_told_too(final):
    with scorekeeper.Club(final.path) as library:
        notice = library.results.enter({"Kai": 350, "Lea": 400}, 1)[-1]
    assert CHANGED in notice.message and notice.remedy[:2] == ("pair-final-again", 2)


def test_finalists_who_change_tables(club):
    run(club, "tournament new Open --rules naspa --rounds 1; players add Ida Jan Kai Lea Max Nia")
    run(club, "pair --table Ida,Jan --table Kai,Lea --table Max,Nia; result Ida 500 Jan 300")
    run(club, "result Kai 400 Lea 300; result Max 350 Nia 300; pair --final 6")
    assert "wrong tables. It is now: Ida; Max; Kai" in said(run(club, "result Max 450 Nia 300 --round 1"))
    # One table of three decides nothing yet.
    run(club, "result 1 400 300")
    assert "It decided" not in paper(club, "--protocol")[0]


@pytest.mark.parametrize(("rules", "code"), [("naspa", 2), ("wespa", 2), ("german-tournament", 2), ("slovodel", 0)])
@pytest.mark.parametrize("finalists", [3, 4])
def test_under_tournament_rules_only_two_share_a_board(club, rules, code, finalists):
    run(club, f"tournament new Open --rules {rules} --rounds 3; {OPENING}; result Kai 400 Lea 350")
    assert ("pair --final 2" in club("pair", "--final", finalists, code=code).err) == (code == 2)
