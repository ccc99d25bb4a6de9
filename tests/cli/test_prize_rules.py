"""A prize needs a game played, and somebody who leaves early wins none. Each output follows the same rule."""

import re
from pathlib import Path
from random import Random

import pytest


def run(club, script):
    for command in script.split(";"):
        answer = club(*command.split())
    return answer


def winners(club, kind):
    return [(prize["place"], prize["name"]) for prize in club.json("prizes") if prize["prize"] == kind]


def paper(club, kind, *options):
    club(*options, "export", "paper.html", kind)
    pages = re.findall(r"<section>(.*?)</section>", Path("paper.html").read_text(encoding="utf-8"), re.S)
    return [" ".join(re.sub(r"<[^>]+>", " ", page).split()) for page in pages]


@pytest.fixture
def no_show(club):
    """Oscar had the bye, which is worth more than either win, and never came."""
    run(club, "tournament new Open --rules wespa --rounds 2; players add Ida Jan Kai --team Red; players add Lea")
    run(club, "players add Oscar --class B --team Red; pair --system manual --table Ida,Jan --table Kai,Lea")
    run(club, "result Ida 400 Jan 380; result Kai 400 Lea 390")
    return club


def test_a_no_show_who_has_not_withdrawn_leads_the_standings_but_wins_nothing(no_show):
    assert next(iter(no_show.records())) == "Oscar"
    assert winners(no_show, "place") == [(1, "Ida"), (2, "Kai"), (3, "Lea")] and winners(no_show, "class") == []
    assert "played no game or left early: Oscar" in no_show("prizes").err
    run(no_show, "tournament set --rounds 1")
    chances = {row["name"]: row["places"] for row in no_show.json("odds")}
    assert (chances["Oscar"], chances["Ida"]) == ([0, 0, 0], [1, 0, 0])


def test_a_no_show_who_has_withdrawn_is_in_no_output(no_show):
    run(no_show, "players withdraw Oscar")
    assert no_show.json("standings", "--teams")[0]["wins"] == 2
    commands = ["standings", "standings --ladder", "odds", "prizes", "pairings", "pairings --by-name"]
    assert [command for command in commands if "Oscar" in run(no_show, command).out] == []
    for export in "a.tou", "a.t", "n.t --naspa", "a.html", "crosstable.csv":
        run(no_show, f"export {export}")
        assert b"Oscar" not in Path(export.split()[0]).read_bytes(), export
    for kind in "--diplomas", "--certificates", "--protocol", "--wall-chart", "--scorecards":
        assert "Oscar" not in str(paper(no_show, kind)), kind


def test_an_undo_gives_a_no_show_the_bye_back_but_coming_late_does_not(no_show):
    run(no_show, "players withdraw Oscar; tournament undo")
    assert no_show.records()["Oscar"] == (1, 100)
    run(no_show, "players withdraw Oscar; players rejoin Oscar")
    assert no_show.records()["Oscar"] == (0, 0)


def test_the_opponent_of_a_no_show_keeps_the_win(club):
    club.open_event("Ida", "Jan", "Kai", "Oscar")
    run(club, "pair --table Ida,Oscar; players withdraw Oscar; result Jan 400 Kai 390")
    assert club.records() == {"Ida": (1, 50), "Jan": (1, 10), "Kai": (0, -10)}


def test_a_team_that_never_played_wins_nothing(no_show):
    run(no_show, "players set Oscar --team Blue")
    assert winners(no_show, "team") == [(1, "Red")]


def with_a_leaver(club, rounds):
    """Ida wins the first round by 300 and goes home."""
    run(club, f"tournament new Open --rules english --rounds {rounds} --prizes 1 --tie-breaks spread --bye-spread 0")
    run(club, "players add Ida Lea --class B; players add Jan Kai; pair --table Ida,Jan --table Kai,Lea")
    run(club, "result Ida 600 Jan 300; result Kai 410 Lea 400; players withdraw Ida")


@pytest.mark.parametrize(("rounds", "place", "in_class"), [(2, "Ida", "Ida"), (3, "Kai", "Lea")])
def test_leaving_after_fewer_than_half_of_the_rounds_passes_the_prizes_down(club, rounds, place, in_class):
    with_a_leaver(club, rounds)
    assert next(iter(club.records())) == "Ida"
    assert (winners(club, "place"), winners(club, "class")) == ([(1, place)], [(1, in_class)])
    assert winners(club, "high-game") == [(None, "Ida")]
    assert f"{place} First place" in paper(club, "--diplomas")[0]
    assert ("left early: Ida" in paper(club, "--protocol")[0]) == (rounds == 3)
    odds = {row["name"]: row for row in club.json("odds")}
    assert (odds["Ida"]["places"] == [0]) == (rounds == 3)
    assert sum(row["places"][0] for row in odds.values()) == pytest.approx(1, abs=1e-4)


def test_an_event_that_is_closed_early_counts_the_rounds_that_it_had(club):
    with_a_leaver(club, 5)
    run(club, "tournament close")
    assert club.json("prizes", "--tournament", "Open")[0]["name"] == "Ida"


def test_two_who_are_level_share_a_class_prize_and_a_place(club):
    run(club, "tournament new Open --rules english --rounds 1; players add Ida Kai --class B; players add Jan Lea")
    run(club, "pair --table Ida,Jan --table Kai,Lea; result Ida 400 Jan 300; result Kai 400 Lea 300")
    assert winners(club, "class") == [(1, "Ida"), (1, "Kai")]
    assert winners(club, "place") == [(1, "Ida"), (1, "Kai"), (3, "Jan"), (3, "Lea")]


def test_odds_have_at_most_one_sentence_for_each_player(club):
    names = [f"P{number:02}" for number in range(12)]
    club.open_event(*names, rounds=5, options=("--classes", 1500))
    chance = Random(2)
    for _round in range(4):
        slips = [f"{table['table']} {chance.randint(300, 500)} 400" for table in club.json("pair")["tables"]]
        club("result", typed="\n".join(slips))
    assert max(len(row["needs"]) for row in club.json("odds")) == 1
    subjects = re.findall(r"^  (P\d\d) ", club("odds").out, re.M)
    assert len(subjects) == len(set(subjects)) > 2


def test_odds_where_nobody_can_win_a_prize(club):
    club.open_event("Ida", "Jan", rounds=1)
    run(club, "pair; forfeit Ida")
    assert [row["places"] for row in club.json("odds")] == [[0, 0], [0, 0]]
    assert club.json("prizes") == []


def test_a_pupils_diploma_names_the_school_and_the_opponent_in_good_russian(club):
    run(club, "tournament new Кубок --rules slovodel --rounds 1")
    club("players", "add", "Аня", "--team", "Школа № 5")
    club("players", "add", "Борис", "--club", "Лицей")
    run(club, "pair; result Аня 300 Борис 200; players withdraw Борис")
    pages = paper(club, "--diplomas", "--lang", "ru")
    assert "Аня Школа № 5 I место" in pages[0] and "Борис Лицей II место" in pages[1]
    assert "300 (соперник: Борис)" in pages[-1]
    assert "выбыл" in club("--lang", "ru", "standings").out


def test_everybody_who_played_gets_a_certificate(no_show):
    pages = paper(no_show, "--certificates")
    assert [page.split()[3] for page in pages] == ["Ida", "Jan", "Kai", "Lea"]
    assert pages[0].startswith("Certificate Awarded to Ida Red For taking part Open")
