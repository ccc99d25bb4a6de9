"""What goes to WESPA and NASPA, and how names fare on the way."""

from datetime import date
from pathlib import Path
from random import Random

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.tou.names import tou_names
from scorekeeper.rules.loading import preset
from scorekeeper.tournament.entries import Amend, Bye, Forfeit, Pair, Penalty, Player
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.standings import standings
from tests.conftest import Club
from tests.tournament.events import event_of, plus, with_round


def written(event):
    told = []
    return tou.write_tou(event, date(2026, 1, 2), told.append), "\n".join(told)


def read(text):
    return play_through(tou.read_tou(text, "x", preset("wespa")))


def named(event, *names):
    return plus(event, *(Amend(number, Player(name)) for number, name in enumerate(names)))


@pytest.mark.parametrize("players", [120, 1010])
def test_a_large_field_splits_on_spaces_even_with_long_names_and_low_scores(players):
    letters = str.maketrans("0123456789", "abcdefghij")
    event = named(event_of(players), *(f"Maximiliana Long{number:04}".translate(letters) for number in range(players)))
    chance, order, expected = Random(0), list(range(players)), [[] for _player in range(players)]
    for _round in range(3):
        chance.shuffle(order)
        tables = [{one: chance.choice([0, 2, 95, 400]) for one in pair} for pair in zip(order[::2], order[1::2])]
        event = with_round(event, *tables)
        for table in tables:
            (first, own), (second, other) = table.items()
            result = (own > other) + (own >= other)
            expected[first] += [str(1000 * result + own), f"+{second + 1}"]
            expected[second] += [str(1000 * (2 - result) + other), str(first + 1)]
    text, told = written(event)
    assert [line.split()[2:] for line in text.split("\r\n")[3:-2]] == expected and not told
    assert [(row.name, row.wins, row.spread) for row in standings(read(text))] == [
        (row.name, row.wins, row.spread) for row in standings(event)
    ]


def test_a_low_score_in_columns_is_read_beside_an_opponent_from_100_up():
    rows = [f"{'Name ' + 'x' * (row % 9):<20} 2001 {row:>3}" for row in range(2, 100)]
    event = read("\n".join(["*A", f"{'Ann':<20} 2 95 +100", *rows, f"{'Bob':<20}   80   1"]))
    assert [table.scores for table in event.tables] == [{0: 95, 99: 80}]


def test_an_n_header_and_the_order_of_sections_come_back():
    sections = "*Open\r\n0\r\nAnn 2400 +2\r\nBob 300 1\r\n*Novice\r\n0\r\nCy 2400 +2\r\nDi 300 1\r\n"
    event = read("*N31.03.2006 Spring\r\n" + sections)
    assert (event.settings.name, event.settings.date) == ("Spring", "2006-03-31")
    assert [row.division for row in standings(event)] == ["Open", "Open", "Novice", "Novice"]
    headers = [line for line in written(event)[0].split("\r\n") if line.startswith("*")]
    assert headers == ["*N31.03.2006 Spring", "*Open", "*Novice", "*** END OF FILE ***"]


@pytest.mark.parametrize(
    ("names", "in_the_file"),
    [
        (["Ann Able (2)", "Lee, Bo [Kiel]", "Cy 3rd - Ito"], ["Ann Able", "Bo Lee", "Cy rd Ito"]),
        (["Ann Able", "Ann Able (2)", "Able, Ann (Kiel)"], ["Ann Able", "Ann Able II", "Ann Able Kiel"]),
        (["Player 1", "Player 14", "7"], ["Player I", "Player XIV", "VII"]),
        (["Doe, Jane:AA000123", "*Bo @34", "Alexandra Oberhausener"], ["Jane Doe", "Bo", "Alexandra Oberhausen"]),
    ],
)
def test_tou_names_have_no_digits_or_brackets_and_each_change_is_told(names, in_the_file):
    text, told = written(plus(with_round(named(event_of(3), *names), {0: 400, 1: 300}), Bye(1, 2)))
    assert [player.name for player in read(text).players.values()] == in_the_file
    for name, short in zip(names, in_the_file):
        assert (f"{name} → {short}" in told) == (name != short)


@pytest.mark.parametrize("names", [["Lee, Ann", "Ann Lee"], ["Ann II", "Ann 2", "Ann"], ["???"]])
def test_names_that_tou_cannot_tell_apart_are_refused(names):
    with pytest.raises(ScorekeeperError, match="Rename"):
        tou_names(dict(enumerate(names)))


def test_tsh_names_that_would_break_a_line_are_changed_and_told():
    names = {"Team 2": "Team (2)", "A": "A.", "#1; Bo": "1, Bo", "Ann 1.5": "Ann (1.5)", "Club 7 Red": "Club 7 Red"}
    told = []
    text = tsh.write_t(named(event_of(5), *names), "A", tell=told.append)
    event = play_through(tsh.read_t(text, "a", preset("naspa")))
    assert event.names(event.players) == list(names.values())
    assert told[0].endswith(": Team 2 → Team (2); A → A.; #1; Bo → 1, Bo; Ann 1.5 → Ann (1.5)")


def test_whatever_tou_cannot_hold_is_told():
    event = named(event_of(3, spread_caps=(80,), tie_breaks=("points",)), "Ann", "Bob", "Cy")
    told = written(plus(with_round(event, {0: 400, 1: 300}), Bye(1, 2), Penalty(1, 1, -10), Bye(3, 0)))[1]
    for loss in ("missed round of: Ann", "forfeits of: Cy", "penalties of: Bob", "spread cap", "tie-breaks"):
        assert loss in told


def test_a_forfeit_in_a_round_that_is_paired_ahead_stays_a_forfeit():
    event = plus(event_of(2), Pair(1, 1, (0, 1)), Pair(2, 1, (0, 1)), Forfeit(2, 1))
    assert [line.split(";")[1] for line in tsh.write_t(event, "A").splitlines()] == [" 00 50", " 00 -50"]


def test_only_the_file_for_tsh_has_those_who_are_still_to_play(club):
    club.open_event("Ann", "Bob", "Absentee")
    assert "nothing to rate" in club("export", "e.tou", code=2).err
    club("bye", "Absentee", "--round", 1, "--absent")
    club("pair")
    club("result", "Ann", 400, "Bob", 300)
    club("players", "add", "Latecomer")
    club("players", "add", "Loner", "--division", "Juniors")
    club("bye", "Latecomer", "--round", 2)
    for arguments, has_them in ((["e.tou"], False), (["n.t", "--naspa"], False), (["a.t"], True)):
        club("export", *arguments)
        text = Path(arguments[0]).read_text(encoding="utf-8")
        assert {name in text for name in ("Absentee", "Latecomer", "Loner", "Juniors")} == {has_them}


def test_cyrillic_is_written_in_latin_letters_and_that_is_told():
    names = {"Анна Лебедева": "Anna Lebedeva", "ЩУКИН, Ю. Пётр": "Yu. Petr SHCHUKIN", "Ольга Jörg": "Olga Jörg"}
    text, told = written(plus(with_round(named(event_of(3), *names), {0: 400, 1: 300}), Bye(1, 2)))
    assert [line[:20].strip() for line in text.split("\r\n")[3:6]] == list(names.values())
    assert all(f"{name} → {latin}" in told for name, latin in names.items())


@pytest.mark.parametrize("names", [["Анна Ким", "Anna Kim"], ["Ann 李"], ["Νίκος"]])
def test_names_that_wespa_would_merge_are_refused(names):
    with pytest.raises(ScorekeeperError, match="Rename"):
        tou_names(dict(enumerate(names)))


def results_in(file):
    lines = Path(file).read_text(encoding="utf-8").splitlines()
    return {line.split()[0]: line.replace("+", " ").split()[1::2] for line in lines[3:-1]}


def test_a_final_is_a_tou_file_of_its_own(club):
    club.open_event("Ann", "Bob", "Cy", "Di", rules="wespa", rounds=1)
    club("pair", "--system", "manual", "--table", "Ann,Bob", "--table", "Cy,Di")
    club("result", typed="Ann 500 Bob 300\nCy 400 Di 350\n")
    club("pair", "--final", 2)
    club("result", "Ann", 390, "Cy", 410)
    Path("e-final.tou").write_bytes(b"mine")
    assert "Send e-final.tou too" in club("export", "e.tou").err
    assert results_in("e.tou") == {"Ann": ["2500"], "Bob": ["300"], "Cy": ["2400"], "Di": ["350"]}
    assert results_in("e-final.tou") == {"Ann": ["390"], "Cy": ["2410"]}
    assert Path("e-final.tou.1.bak").read_bytes() == b"mine"
    other = Club("other.db")
    for each in club, other:
        each("import", "e.tou", "e-final.tou")
        assert {row["name"]: row["games"] for row in each.json("standings", "--ladder")}["Cy"] == 2


def test_the_losers_of_imported_semifinals_forfeit_no_final(club):
    rows = ["Round,Player,Score,Player,Score", "1,Ann,400,Bob,300", "1,Cy,400,Di,300", "1,Ed,400,Flo,300"]
    rows += ["Semifinal,Ann,410,Di,310", "Semifinal,Cy,420,Ed,320", "Final 1,Ann,430,Cy,330", "Final 2,Ann,440,Cy,340"]
    Path("r.csv").write_text("\n".join(rows), encoding="utf-8")
    club("tournament", "new", "Open", "--rules", "wespa", "--rounds", 1)
    club("import", "r.csv")
    club("export", "e.tou")
    assert results_in("e.tou")["Flo"] == ["300"]
    assert results_in("e-final.tou") == {"Ann": ["2410"], "Cy": ["2420"], "Di": ["310"], "Ed": ["320"]}
    assert results_in("e-final-2.tou") == {"Ann": ["2430", "2440"], "Cy": ["330", "340"]}


def test_an_id_after_a_tsh_name_is_no_part_of_it_and_is_written_back():
    heads = ["Able, Ada:XT000111", "Able, Ada:AA000222", "Bo: the Second"]
    event = play_through(tsh.read_t("".join(f"{head} 1500\n" for head in heads), "a", preset("naspa")))
    assert event.names(event.players) == ["Able, Ada", "Able, Ada (2)", "Bo: the Second"]
    text = tsh.write_t(event, "A")
    assert [line.split("  ")[0] for line in text.splitlines()] == heads and "name_id" not in text


@pytest.mark.parametrize("length", [23, 24, 25, 60])
def test_two_spaces_follow_a_tsh_name(length):
    event = plus(event_of(2), Amend(0, Player("N" * length, rating=1500)))
    assert tsh.write_t(event, "A").startswith("N" * length + "  1500")


@pytest.mark.parametrize(
    ("rules", "old_line", "lines"),
    [
        ("wespa", "", ["config realm = 'wespa'"]),
        ("german-tournament", "", ["config realm = 'deu'"]),
        ("naspa", "", []),
        ("wespa", "config realm = 'absp'", ["config realm = 'absp'"]),
        ("wespa", "config realm = 'own'", ["config realm = 'own'"]),
    ],
)
def test_a_config_names_the_realm_of_its_rules_unless_it_has_one(club, rules, old_line, lines):
    club.open_event("Ann", "Bob", rules=rules)
    Path("config.tsh").write_text(old_line, encoding="utf-8")
    club("export", "config.tsh")
    assert [line for line in Path("config.tsh").read_text(encoding="utf-8").splitlines() if "realm" in line] == lines


def test_no_estimate_of_ours_is_written_as_a_rating(club):
    club("tournament", "new", "First", "--rules", "naspa", "--rounds", 1, "--date", "2026-01-01")
    for name, rating in ("Ann", 1500), ("Bob", 1500), ("Cy", 1400), ("Di", 1400), ("Ed", 1234):
        club("players", "add", name, "--rating", rating)
    club("pair", "--system", "manual", "--table", "Ann,Bob", "--table", "Cy,Di", "--bye", "Ed")
    club("result", typed="Ann 400 Bob 300\nCy 400 Di 300\n")
    club("tournament", "close")
    # An event without a game hands an estimate on as an estimate.
    for name, day in ("Second", "2026-02-01"), ("Third", "2026-03-01"):
        club("tournament", "new", name, "--rules", "naspa", "--rounds", 1, "--date", day)
        club("players", "add", "Ann", "Bob", "Cy", "Di", "Ed")
    estimates = {player["name"]: player["rating"] for player in club.json("players", "list")}
    assert estimates["Ann"] > 1500 > estimates["Bob"]
    club("players", "set", "Cy", "--rating", estimates["Cy"])
    Path("official.csv").write_text("Name,Rating\nDi,1395\nAnn,\n", encoding="utf-8")
    club("players", "import", "official.csv")
    club("pair")
    for arguments, file in (["n.t", "--naspa"], "n.t"), (["x.t"], "x.t"), (["config.tsh"], "a.t"):
        assert "only our estimates: Ann; Bob\n" in club("export", *arguments).err
        lines = [line.split() for line in Path(file).read_text(encoding="utf-8").splitlines() if line[0] != "#"]
        ratings = {name: int(rating) for name, rating, *_rest in lines}
        assert ratings == {"Ann": 0, "Bob": 0, "Cy": estimates["Cy"], "Di": 1395, "Ed": 1234}
