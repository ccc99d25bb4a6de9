"""People from one tournament to the next, and the season's table."""

import sqlite3
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.tournament.members import Identities, Identity, likenesses
from tests.club.test_cache import run_sql
from tests.conftest import Club


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def start(club, name, day):
    club("tournament", "new", name, "--rules", "german-8", "--rounds", 1, "--date", day)


def roster(club, *keys):
    return {row["name"]: tuple(row[key] for key in keys) for row in club.json("players", "list")}


def ladder(club, *options):
    return {row["name"]: (row["wins"], row["losses"]) for row in club.json("standings", "--ladder", *options)}


@pytest.fixture
def autumn(club):
    """Anna expects 0.4 of a win and reaches 1519. Björn falls to 1608."""
    start(club, "One", "2026-09-03")
    club("players", "add", "Anna", "--rating", 1500, "--club", "Kiel", "--id", "K7", "--career-games", 60)
    club("players", "add", "Björn Weiß", "--rating", 1620)
    club("pair")
    club("result", "Anna", 400, "Björn", 300)
    start(club, "Two", "2026-10-01")
    return club


def test_a_member_brings_their_details_unless_others_are_given(autumn):
    assert "1519" in autumn("players", "add", "anna").out
    autumn("players", "import", saved("r.csv", "Name,Club\nBjörn Weiß,Ulm\nCy,\n"))
    assert roster(autumn, "rating", "club", "id", "career_games") == {
        "anna": (1519, "Kiel", "K7", 61),
        "Björn Weiß": (1608, "Ulm", None, None),
        "Cy": (None, None, None, None),
    }
    autumn("players", "remove", "anna")
    autumn("players", "add", "Anna", "--rating", 0)
    assert roster(autumn, "rating", "club")["Anna"] == (None, "Kiel")


def test_ratings_follow_the_dates_and_not_the_order_of_entry(autumn):
    start(autumn, "Spring", "2026-03-01")
    autumn("players", "add", "Anna")
    assert roster(autumn, "rating", "club") == {"Anna": (None, "Kiel")}
    autumn("players", "set", "Anna", "--rating", 900)
    autumn("tournament", "use", "Two")
    autumn("players", "add", "Anna")
    assert roster(autumn, "rating") == {"Anna": (1519,)}


def test_a_corrected_result_reaches_the_member(autumn):
    # A loss costs 20 × 0.4, and the winner's 3 above 5 give 0.15 back.
    autumn("result", "Anna", 300, "Björn", 400, "--round", 1, "--tournament", "One")
    assert autumn.json("members", "list")[0]["rating"] == 1492


def test_a_recorded_game_reaches_the_member(autumn):
    autumn("players", "add", "Anna", "Björn Weiß")
    autumn("pair", "--table", "Anna,Björn")
    start(autumn, "Three", "2026-11-01")
    autumn("record", "--table", 1, "--tournament", "Two", typed="H8 HAUS\nend anyway late\n")
    assert autumn.json("members", "list")[0]["career_games"] == 62


def test_no_export_depends_on_the_cached_ratings_and_verify_mends_them(autumn):
    run_sql(autumn, "UPDATE tournament_results SET people = replace(people, '1519', '2222')")
    autumn("export", "standings.csv", "--all")
    assert "1519" in Path("standings.csv").read_text(encoding="utf-8-sig")
    assert autumn.json("members", "list")[0]["rating"] == 2222
    autumn("verify")
    assert autumn.json("members", "list")[0]["rating"] == 1519


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Bjoern Weiss", "Björn Weiß", True),
        ("Bjorn Weiss", "Björn Weiß", True),
        ("Иванов Иван", "Иван Иванов", True),
        ("Doe, Jane", "Jane Doe", True),
        ("Bepa", "Вера", True),
        ("Anna-Lena O'Neil", "Anna Lena ONeil", True),
        ("Player A", "Player B", False),
        ("Player 12", "Player 21", False),
        ("Иван Иванов", "Иван Иванова", False),
        ("Joe", "Jo", False),
        ("Anna Berg", "Anna Berg (Kiel)", False),
    ],
)
def test_which_names_are_alike(one, other, alike):
    assert bool(likenesses(one) & likenesses(other)) == alike


@pytest.mark.parametrize(("answer", "rating", "people"), [("--same", 1608, 2), ("--force", None, 3)])
@pytest.mark.parametrize("command", [("add", "Bjoern Weiss"), ("import", "r.csv")])
def test_another_spelling_is_questioned(autumn, command, answer, rating, people):
    saved("r.csv", "Name\nBjoern Weiss\n")
    refusal = autumn("players", *command, code=2).err
    assert "Björn Weiß" in refusal and answer in refusal and roster(autumn) == {}
    autumn("players", *command, answer)
    assert roster(autumn, "rating") == {"Bjoern Weiss": (rating,)}
    listed = autumn("members", "list")
    assert len(listed.out.splitlines()) == 1 + people and listed.err == ""


def test_the_keyboard_is_asked(autumn, monkeypatch):
    monkeypatch.setattr("scorekeeper.cli.questions.at_keyboard", lambda: True)
    monkeypatch.setattr("scorekeeper.cli.keyboard.ask", lambda *_question: "y")
    autumn("players", "add", "Weiß, Björn")
    autumn("players", "import", saved("r.csv", "Name,ID\nAnna Roth,K7\n"))
    assert roster(autumn, "rating") == {"Weiß, Björn": (1608,), "Anna Roth": (1519,)}


def test_one_person_does_not_join_twice_and_a_refusal_or_a_dry_run_stores_no_answer(autumn):
    autumn("players", "import", saved("r.csv", "Name\nBjoern Weiss\n"), "--same", "--dry-run")
    assert "on the roster as" in autumn("players", "add", "Björn Weiß", "Bjoern Weiss", "--same", code=2).err
    assert "looks like" in autumn("players", "add", "Bjoern Weiss", code=2).err


def test_a_merge_joins_records_and_can_be_taken_back(autumn):
    autumn("result", "--casual", "--date", "2026-09-10", "Bjoern Weiss", 350, "Cy", 300)
    assert "members merge" in autumn("members", "list").err
    apart = ladder(autumn)
    autumn("members", "merge", "Bjoern", "Björn")
    assert ladder(autumn) == {"Anna": (1, 0), "Björn Weiß": (1, 1), "Cy": (0, 1)}
    assert "two people" in autumn("members", "merge", "Cy", "Björn", code=2).err
    assert "already" in autumn("members", "merge", "Björn", "Bjoern", code=2).err
    autumn("members", "separate", "Bjoern", "Björn")
    assert ladder(autumn) == apart
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        run_sql(autumn, "DELETE FROM member_decisions")


def test_merges_travel_in_an_archive(autumn, tmp_path):
    autumn("result", "--casual", "Nan", 350, "Cy", 300)
    autumn("members", "merge", "Nan", "Anna")
    autumn("export", "all.json")
    laptop = Club(tmp_path / "laptop.db")
    assert "same member" in laptop("import", "all.json").out and ladder(laptop)["Anna"] == (2, 0)
    assert "same member" not in laptop("import", "all.json").out


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd"), st.booleans()), max_size=8), st.randoms())
def test_decisions_come_to_the_same_in_any_order(decided, chance):
    decisions = [Identity(*each, str(step), "") for step, each in enumerate(decided)]
    one, other = Identities(decisions), Identities(chance.sample(decisions, len(decisions)))
    assert [one.name(name) for name in "abcd"] == [other.name(name) for name in "abcd"]
    assert all(one.key(merge.name) == one.key(merge.other) for merge in one.merges)


def test_a_season_has_its_own_games_attendance_and_ratings(autumn):
    autumn("result", "--casual", "--date", "2026-09-30", "Anna", 300, "Cy", 350)
    autumn("import", saved("old.csv", "Player 1,Score 1,Player 2,Score 2\nAnna,500,Di,100\n"), "--add")
    autumn("players", "add", "Anna", "Björn Weiß")
    autumn("pair")
    autumn("result", "Anna", 320, "Björn", 350)
    [anna] = [row for row in autumn.json("standings", "--to", "30.9.2026") if row["name"] == "Anna"]
    assert [anna[key] for key in ("attendance", "win_share", "average", "rating")] == [2, 0.5, 350, 1519]
    assert ladder(autumn, "--from", "2026-09-30", "--to", "2026-10-01")["Anna"] == (0, 2)
    assert "no date: 1" in autumn("standings", "--from", "2026-01-01").err
    assert ladder(autumn)["Anna"] == (2, 2) and autumn("standings", "--ladder").err == ""
    assert "is after" in autumn("standings", "--from", "2026-10-02", "--to", "2026-10-01", code=2).err


def test_reading_members_creates_no_file(club):
    club("members", "list")
    club("members", "merge", "Ann", "Bob", code=2)
    assert not club.path.exists()


def test_a_roster_made_from_results_knows_the_members(autumn):
    autumn("import", saved("round.csv", "Round,Player 1,Score 1,Player 2,Score 2\n1,Anna,400,Cy,300\n"))
    assert roster(autumn, "rating", "club") == {"Anna": (1519, "Kiel"), "Cy": (None, None)}


@pytest.fixture
def misspelt(autumn):
    autumn("players", "add", "Hanna", "Björn Weiß")
    autumn("pair")
    autumn("result", "Hanna", 400, "Björn", 300)
    return autumn


def test_a_merge_rates_an_open_tournaments_newcomer(misspelt):
    said = misspelt("members", "merge", "Hanna", "Anna").out
    assert "rating in Two: 1519" in said and "Career games of Hanna: 61" in said
    assert roster(misspelt, "rating", "career_games")["Hanna"] == (1519, 61)


def test_a_merge_says_how_to_rate_an_entry_in_a_closed_tournament(misspelt):
    misspelt("tournament", "close")
    said = misspelt("members", "merge", "Hanna", "Anna").err
    assert "was 1519" in said and "tournament reopen 2" in said and "--rating RATING --tournament 2" in said
    misspelt("tournament", "reopen", 2)
    assert roster(misspelt, "rating")["Hanna"] == (None,)
    misspelt("players", "set", "Hanna", "--rating", 1519, "--tournament", 2)


def test_a_merge_keeps_a_rating_that_was_given(misspelt):
    misspelt("players", "set", "Hanna", "--rating", 1400)
    assert "was 1519" in misspelt("members", "merge", "Hanna", "Anna").err
    assert roster(misspelt, "rating")["Hanna"] == (1400,)


@pytest.mark.parametrize("command", [("add", "Anna", "--team", "Bees"), ("import", "r.csv")])
def test_a_returning_member_is_told_what_they_had_last_time(autumn, command):
    saved("r.csv", "Name,Team\nAnna,Bees\n")
    autumn("players", "set", "Anna", "--team", "Owls", "--class", "U12", "--table", 3, "--tournament", "One")
    said = autumn("players", *command)
    assert "for Anna from One: Class: U12, Table: 3." in said.out + said.err


def test_an_old_roster_names_the_ratings_that_it_sets_back(autumn):
    said = autumn("players", "import", saved("r.csv", "Name,Rating\nAnna,1500\nBjörn Weiß,1608\nCy,1400\n")).out
    assert "rating of 1500, but as a member has 1519" in said and said.count("as a member") == 1
