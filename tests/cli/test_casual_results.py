from datetime import date, timedelta

import pytest

from scorekeeper.club import results


def casual(club, slip, *options, code=0):
    return club("result", "--casual", *options, *slip.split(), code=code)


def test_a_casual_result_is_of_today_unless_dated(club):
    assert "add --casual" in club("result", "Anna", 400, "Ben", 300, code=2).err
    casual(club, "Anna 400 Ben 300")
    club("result", "--casual", "--date", "15 Feb 2020", typed="Anna 400 Ben 300\nBen 410 Cy 390 # late\n")
    assert [game["started"] for game in club.json("games")] == [str(date.today()), "2020-02-15", "2020-02-15"]
    assert club.records() == {"Anna": (2, 200), "Ben": (1, -180), "Cy": (0, -20)}


def test_the_same_result_on_one_day_is_questioned_and_a_rematch_is_not(club):
    casual(club, "Anna 400 Ben 300")
    assert "--force" in casual(club, "ben 300 anna 400", code=2).err
    assert "void 1" in casual(club, "Anna 420 Ben 330").out
    casual(club, "Anna 400 Ben 300", "--force")
    assert club.records()["Anna"] == (3, 290)


def test_a_recorded_game_is_not_entered_again_unasked(club):
    club.record("english", "8G CAT", "end anyway the hall closes")
    casual(club, "Anna 10 Ben 0", code=2)
    casual(club, "Anna 10 Ben 0", "--force")
    assert club.records()["Anna"] == (2, 20)


def test_a_part_of_a_name_does_not_become_a_new_person(club):
    casual(club, "Anna Berg 400 Ben Roth 300")
    casual(club, "anna 420 Roth 310")
    assert "Anna Berg" in casual(club, "Ann 420 Ben 300", code=2).err
    assert "New on the ladder: Ann Roth" in casual(club, "Ann Roth 420 Ben 300").out
    assert "could be" in casual(club, "Roth 420 Anna 300", code=2).err
    assert club.records() == {"Anna Berg": (2, 210), "Ann Roth": (1, 120), "Ben Roth": (0, -330)}


@pytest.mark.parametrize(
    "arguments",
    [
        "--casual 1 400 300",
        "--casual --round 1 Anna 400 Ben 300",
        "--date 2026-02-15 Anna 400 Ben 300",
        "--casual Anna 4000 Ben 300",
        "--casual Anna 400 anna 300",
        "--casual --date soon Anna 400 Ben 300",
    ],
)
def test_what_is_no_casual_result_stores_nothing(club, arguments):
    club("result", *arguments.split(), code=2)
    assert not club.path.exists()


@pytest.mark.parametrize(("reply", "in_event", "on_ladder"), [("1", -110, -110), ("2", 150, 40), ("", 150, 150)])
def test_an_old_result_is_asked_about_at_the_keyboard(club, monkeypatch, reply, in_event, on_ladder):
    club.open_event("Anna", "Ben", rounds=1)
    club("pair")
    club("result", "Anna", 450, "Ben", 300)
    monkeypatch.setattr(results, "_CORRECTED_WITHIN", timedelta(days=-1))
    monkeypatch.setattr("scorekeeper.cli.questions.at_keyboard", lambda: True)
    monkeypatch.setattr("scorekeeper.cli.keyboard.ask", lambda *_question: reply)
    club("result", "Anna", 310, "Ben", 420, code=0 if reply else 2)
    ladder = {row["name"]: row["spread"] for row in club.json("standings", "--ladder")}
    assert (club.records()["Anna"][1], ladder["Anna"]) == (in_event, on_ladder)
