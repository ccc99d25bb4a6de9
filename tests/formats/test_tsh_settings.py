"""Expected values follow tsh's own sums: a bye's score is its spread, and its sign is the result."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats import tsh
from scorekeeper.formats.tsh.settings import day_of
from scorekeeper.rules.loading import preset
from scorekeeper.tournament.entries import Bye, Penalty, Withdraw
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, play_round, plus, with_round

THREE = "Able, Ann 1500+80 2 0; 700 0\nBell, Bob 1400.5 1 3; 200 400\nCole, Cy 1300 0 2; 100 390\n"
WITHDRAWN = "Able, Ann 1500 2; 400\nBell, Bob 1400 1; 300\nCole, Cy 1300 4; 410\nDean, Di 1200 3; 400; off {}\n"


def imported(club, division, *settings, encoding="latin-1"):
    Path("a.t").write_bytes(division.encode(encoding))
    lines = ["division a a.t", *(f"config {setting}" for setting in settings)]
    Path("config.tsh").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return club("import", "config.tsh")


def round_trip(club):
    """The config and the division that are written, which must give the same standings."""
    before = club.json("standings")
    Path("out").mkdir()
    club("export", "out/config.tsh")
    other = type(club)("other.db")
    other("import", "out")
    assert other.json("standings") == before
    return Path("out/config.tsh").read_bytes().decode("latin-1"), Path("out/a.t").read_bytes()


@pytest.mark.parametrize(
    ("settings", "ann", "cy", "line"),
    [
        ([], (1, 500), (1, 90), "bye_spread = 50"),
        (["realm = 'thai'"], (1, 350), (1, 90), "realm = 'thai'"),
        (["spread_cap = 0", "realm = 'Thai'"], (1, 500), (1, 90), "spread_cap = 0"),
        (["realm = 'thai'", "standings_spread_cap = 60"], (1, 350), (1, 90), "spread_cap = [350]"),
        (["zero_byes_tie = 1"], (1.5, 500), (1, 90), "zero_byes_tie = 1"),
        (["zero_byes_tie = 0"], (1, 500), (1, 90), "bye_spread = 50"),
        (["all_byes_tie = 1"], (1, 500), (0.5, 90), "all_byes_tie = 1"),
        (["realm = 'pol'"], (1, 500), (0.5, 90), "bye_spread = 300"),
        (["realm = 'pol'", "all_byes_tie = 0"], (1, 500), (1, 90), "all_byes_tie = 0"),
        (["spread_cap = 80", "standings_spread_cap = 300"], (1, 80), (1, 70), "spread_cap = [80]"),
        (["standings_spread_cap = [80, 5]"], (1, 80), (1, 75), "standings_spread_cap = [80, 5]"),
        (["standings_spread_cap{'A'} = [80]"], (1, 80), (1, 70), "standings_spread_cap = [80]"),
    ],
)
def test_settings_are_followed_and_written_back(club, settings, ann, cy, line):
    assert "not followed" not in repr(imported(club, THREE, *settings))
    assert (club.records()["Able, Ann"], club.records()["Cole, Cy"]) == (ann, cy)
    config, division = round_trip(club)
    assert f"config {line}\n" in config and "{" not in config
    assert b"1500+80 2 0; 700 0;" in division and b"1400.5 1 3;" in division


@pytest.mark.parametrize(
    ("setting", "gain"),
    [
        ("realm = 'wespa'", (1, 100)),
        ("realm = 'absp'", (1, 100)),
        ("realm = 'pol'", (0.5, 300)),
        ("bye_spread = 0", (0, 0)),
        ("bye_spread = 0\nconfig zero_byes_tie = 1", (0.5, 0)),
    ],
)
def test_a_bye_that_is_paired_here_follows_the_config(club, setting, gain):
    imported(club, "Ann 0 2; 400\nBob 0 1; 300\nCy 0 0; -50\n", "max_rounds = 2", setting)
    club("pair", "--table", "Ann,Bob")
    assert club.records()["Cy"] == (gain[0], gain[1] - 50)
    round_trip(club)


@pytest.mark.parametrize(("key", "spread"), [("spread_cap", 100 - 30), ("standings_spread_cap", 100)])
def test_only_the_standings_cap_takes_in_penalties(club, key, spread):
    imported(club, "Ann 0 2; 500; penalty -30\nBob 0 1; 300\n", f"{key} = 100")
    assert club.records()["Ann"] == (1, spread)
    round_trip(club)


def test_the_sum_comes_before_the_spread_and_has_the_byes_in_it(club):
    division = "Ann 0 2; 500\nBob 0 1; 490\nCy 0 4; 400\nDi 0 3; 100\nEd 0 0; 450\n"
    imported(club, division, "sum_before_spread = 1")
    assert list(club.records()) == ["Ann", "Ed", "Cy", "Bob", "Di"]
    round_trip(club)


@pytest.mark.parametrize(("off", "record"), [(-50, (0, -110)), (0, (0, -10)), (50, (2, 90))])
def test_off_gives_its_spread_in_each_later_round(club, off, record):
    imported(club, WITHDRAWN.format(off), "max_rounds = 5")
    assert club.records()["Dean, Di"] == (0, -10)
    for opponent in "Bob", "Cy":
        club("pair", "--table", f"Ann,{opponent}")
        club("result", "Ann", 400, opponent, 390)
    assert club.records()["Dean, Di"] == record
    assert re.search(rf"3 0 0; 400 {off} {off};.*; off {off}\n", round_trip(club)[1].decode())


def test_off_ends_when_the_player_comes_back(club):
    imported(club, WITHDRAWN.format(-50), "max_rounds = 5")
    club("pair", "--table", "Ann,Cy")
    club("result", "Ann", 400, "Cy", 390)
    club("players", "rejoin", "Di")
    club("pair", "--table", "Ann,Di", "--table", "Bob,Cy")
    club("result", "Ann", 400, "Di", 405)
    assert club.records()["Dean, Di"] == (1, -10 - 50 + 5)


def test_off_scores_a_bye_that_has_no_score_yet(club):
    imported(club, "Ann 0 2 2; 400 400\nBob 0 1 1; 300 300\nCy 0 0; ; off -50\n")
    assert club.records()["Cy"] == (0, -100)


def test_a_no_show_from_tsh_keeps_no_bye(club):
    imported(club, "Cy 0 0; 50; off 0\nAnn 0 3; 400\nBob 0 2; 390\n")
    assert list(club.records()) == ["Ann", "Bob"]


def test_a_player_with_only_zeros_is_ranked_as_in_tsh_but_not_rated(club):
    imported(club, "Cy 0 0; 0; off 0\nAnn 0 3; 400\nBob 0 2; 300\n")
    assert club.records()["Cy"] == (0, 0) and round_trip(club)[1].startswith(b"Cy")
    for arguments in (["e.tou"], ["e.t", "--naspa"]):
        club("export", *arguments)
        assert "Cy" not in Path(arguments[0]).read_text(encoding="utf-8")


def test_a_rating_that_was_changed_here_is_the_one_written(club):
    imported(club, THREE)
    assert [player["rating"] for player in club.json("players", "list")] == [1500, 1400, 1300]
    club("players", "set", "Ann", "--rating", 1600)
    assert b" 1600 2 0;" in round_trip(club)[1]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2026-03-04", "2026-03-04"),
        ("March 4, 2026", "2026-03-04"),
        ("March 4-6, 2026", "2026-03-04"),
        ("4th to 6th March 2026", "2026-03-04"),
        ("March 30 - April 2, 2026", "2026-03-30"),
        ("30 March - 2 April 2026", "2026-03-30"),
        ("4-Mar-2026", "2026-03-04"),
        ("4. März 2026", "2026-03-04"),
        ("04.03.2026", "2026-03-04"),
        ("3/14/2026", "2026-03-14"),
        ("04/03/2026", None),
        ("March 2026", None),
        ("tomorrow", None),
        ("2026-02-30", None),
    ],
)
def test_the_date_is_the_first_day_if_it_is_certain(text, day):
    assert day_of(text) == day


def test_the_date_is_written_back_in_the_directors_words_or_in_figures(club):
    imported(club, THREE, 'event_date = "March 4-6, 2026"')
    assert "event_date = '2026-03-04'" in round_trip(club)[0]
    club("export", "config.tsh")
    assert "March 4-6, 2026" in Path("config.tsh").read_text(encoding="utf-8")


def test_what_is_not_followed_is_listed_without_its_value(club):
    settings = ["gibson = 1", "smtp_password = 'secret'", "bye_spread = 2 * 25", "max_rounds = 3\nautopair a 0 1 rr"]
    answer = imported(club, "Ann 0; ; initrec 3 0 200\n", *settings)
    assert "not followed here: gibson, smtp_password, bye_spread, autopair, initrec\n" in answer.out + answer.err


@pytest.mark.parametrize(
    ("name", "settings", "encoding"),
    [
        ("Müller, Jürgen", [], "latin-1"),
        ("Müller, Jürgen", ["tfile_encoding = 'utf8'"], "utf-8"),
        ("Żółć, Łukasz", ["realm = 'pol'"], "utf-8"),
        ("Żółć, Łukasz", ["tfile_encoding = 'iso-8859-2'"], "iso8859-2"),
        ("สมชาย ใจดี", ["realm = 'thai'"], "cp874"),
    ],
)
def test_a_division_keeps_its_encoding(club, name, settings, encoding):
    imported(club, f"{name} 0 2; 400\nBob 0 1; 300\n", *settings, encoding=encoding)
    assert name in club.records()
    assert round_trip(club)[1].startswith(name.encode(encoding))
    club("export", "b.t")
    assert Path("b.t").read_bytes().startswith(name.encode(encoding))


def test_names_beyond_latin_1_are_declared(club):
    club("tournament", "new", "Кубок", "--rules", "naspa", "--rounds", 2)
    club("players", "add", "Ольга", "Jürgen")
    config, division = round_trip(club)
    assert "config tfile_encoding = 'utf8'" in config and division.decode().startswith("Ольга")
    assert config.startswith("\xef\xbb\xbf#")
    assert "tfile_encoding" in club("export", "alone.t").err


def through_files(event, told=None):
    for path, content in tsh.write_folder(event, Path("config.tsh"), (told if told is not None else []).append).items():
        path.write_bytes(content)
    return play_through(tsh.read_config(Path("config.tsh"), preset("naspa")))


def records(event):
    return {row.name: (row.wins, row.losses, row.spread) for row in standings(event)}


def test_a_bye_without_spread_stays_a_win():
    event = plus(with_round(event_of(3, bye_spread=0), {0: 400, 1: 300}), Bye(1, 2))
    event, told = plus(with_round(event, {0: 400, 2: 390}), Bye(2, 1, "forfeit")), []
    assert records(through_files(event, told)) == {"P0": (2, 0, 110), "P1": (0, 2, -100), "P2": (1, 1, -10)}
    assert told[0].endswith("P1; P2")


def test_caps_that_differ_by_division_become_penalties(club):
    Path("b.t").write_text("Eve 0 2; 500\nFay 0 1; 300\n", encoding="utf-8")
    imported(club, THREE, "spread_cap{'B'} = 70\ndivision b b.t")
    assert (club.records()["Eve"], club.records()["Able, Ann"]) == ((1, 70), (1, 500))
    assert "spread_cap" not in round_trip(club)[0]


@given(st.integers(0, 10**6))
def test_any_event_keeps_its_records_through_a_folder(seed):
    chance = Random(seed)
    event = event_of(
        chance.randint(5, 9),
        spread_caps=chance.choice([(), (60,), (0, 40)]),
        bye_spread=chance.choice([50, 100]),
        byes_tie=chance.random() < 0.3,
        zero_byes=chance.choice([None, "half"]),
        cap_includes_penalties=chance.random() < 0.5,
    )
    for round_ in range(1, 5):
        player = chance.choice(list(event.active))
        event = plus(event, Bye(round_, player, chance.choice(["bye", "half", "absent", "forfeit"])))
        event = plus(play_round(event, "random", chance), Penalty(round_, player, chance.randint(-90, 90)))
        if round_ == 2:
            event = plus(event, Withdraw(player))
    assert records(through_files(event)) == records(event)
