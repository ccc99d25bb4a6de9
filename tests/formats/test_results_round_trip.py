"""Our own Results table, imported again, gives the same standings."""

from pathlib import Path
from random import Random

import pytest

from tests.conftest import Club

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]


def table(club):
    return [(row["rank"], row["name"], row["wins"], row["losses"], row["spread"]) for row in club.json("standings")]


def imported(file, *options, rules="naspa"):
    other = Club("other.db")
    other("tournament", "new", "Open", "--rules", rules, *options)
    other("import", file)
    return other


def edited(old, new):
    text = Path("results.csv").read_text(encoding="utf-8-sig")
    assert old in text
    Path("results.csv").write_text(text.replace(old, new), encoding="utf-8")
    return "results.csv"


@pytest.fixture
def first_round(club):
    club.open_event(*NAMES, rules="naspa", rounds=2)
    club("pair", "--system", "manual", "--table", "Ann,Bob", "--table", "Cy,Di", "--bye", "Ed")
    club("result", "Ann", 400, "Bob", 390)
    club("forfeit", "Di")
    club("penalty", "Ann", "-30", "late")
    return club


@pytest.mark.parametrize("language", ["en", "de", "ru"])
@pytest.mark.parametrize("file", ["event.xlsx", "results.csv"])
def test_forfeits_byes_penalties_and_a_final_come_back(first_round, language, file):
    club = first_round
    club("bye", "Ed", "--round", 2, "--half")
    club("pair", "--system", "manual", "--table", "Ann,Di", "--table", "Cy,Bob")
    club("result", typed="Ann 400 Di 300\nCy 500 Bob 300\n")
    club("players", "withdraw", "Bob")
    club("pair", "--final", 2)
    club("result", "Ann", 401, "Cy", 400)
    club("--lang", language, "export", file)
    other = imported(file, "--rounds", 2)
    # Cy has the better spread, but Ann has won the final.
    assert [row[1] for row in table(other)] == ["Ann", "Cy", "Ed", "Di", "Bob"] and table(other) == table(club)
    assert other.records()["Ed"] == (1.5, 50) and other.records()["Di"] == (0, -150)
    assert [player["name"] for player in other.json("players", "list") if player["withdrawn"]] == ["Bob"]
    for each in club, other:
        said = each("import", file).out
        assert "changed: 0" in said and "corrected since" not in said


def test_a_forfeit_at_a_table_of_three_leaves_a_game_of_two(club):
    club.open_event("Ann", "Bob", "Cy", rules="slovodel", rounds=1, options=["--table-size", 3])
    club("pair")
    club("forfeit", "Cy")
    club("result", "Ann", 200, "Bob", 150)
    club("export", "results.csv")
    assert table(imported("results.csv", "--rounds", 1, "--table-size", 3, rules="slovodel")) == table(club)


def test_an_old_table_brings_back_no_ruling_that_was_taken_back(first_round):
    club = first_round
    club("export", "results.csv")
    club("tournament", "undo")
    club("tournament", "undo")
    before = table(club)
    assert club("import", "results.csv").out.count("corrected since") == 2
    assert table(club) == before


def test_rulings_can_be_corrected_in_the_table(first_round):
    club = first_round
    club("export", "results.csv")
    edited("penalty,-30", "penalty,-20")
    edited("bye,50", "bye,75")
    edited("Di,,Cy,", "Di,410,Cy,400")
    for _time in range(2):
        club("import", "results.csv")
        spreads = {name: spread for name, (_wins, spread) in club.records().items()}
        assert spreads == {"Ann": -10, "Bob": -10, "Cy": -10, "Di": 10, "Ed": 75}


def test_an_unknown_kind_is_refused(first_round):
    first_round("export", "results.csv")
    assert "'fine' is no kind of row" in first_round("import", edited("penalty", "fine"), code=2).err


def test_without_a_tournament_a_table_with_rulings_is_refused(first_round):
    first_round("export", "results.csv")
    other = Club("other.db")
    assert other("import", "results.csv", code=2).err.count("This file holds the tournament Open") == 1
    assert "Ann" not in other("standings", code=None).out


@pytest.mark.parametrize("seed", range(4))
def test_an_event_with_random_accidents_comes_back(club, seed):
    chance = Random(seed)
    club.open_event(*NAMES, "Flo", "Gus", rules="naspa", rounds=3)
    for round_ in 1, 2, 3:
        club("bye", chance.choice(NAMES), "--round", round_, *chance.choice([[], ["--half"], ["--absent"]]), code=None)
        club("pair", "--system", "swiss")
        for one, other in (each["players"] for each in club.json("pairings")["tables"]):
            match chance.randrange(6):
                case 0:
                    club("forfeit", one)
                case 1 if round_ < 3:
                    club("players", "withdraw", other)
                case _:
                    club("result", one, chance.randint(300, 400), other, chance.randint(300, 400))
        club("penalty", chance.choice(NAMES), "-10", "phone", code=None)
    club("export", "results.csv")
    assert sorted(table(imported("results.csv", "--rounds", 3))) == sorted(table(club))
