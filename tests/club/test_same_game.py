"""One comparison says whether two games are the same, however they reach the file."""

from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

import scorekeeper
from scorekeeper.club.duplicates.candidates import Candidates
from scorekeeper.club.duplicates.comparison import Comparison, compare
from scorekeeper.club.duplicates.facts import FactFinder
from scorekeeper.store import sent_slips
from scorekeeper.store.summaries import Score, Summary
from scorekeeper.tournament.members import Identities
from tests.club.test_counting_once import ladder, saved
from tests.conftest import Club
from tests.store.test_merging import send

# Anna has CAT for 10 and BAD for 6, and Ben has CATS for 6.
PLAYS = ("8G CAT", "8G CATS", "H7 BAD")
GAME = (*PLAYS, "end anyway late")
ANNAS_WIN = (1, 0, 10 + 6 - 6)
TODAY = date.today()
FORM = "Date,Winner,Winners Score,Opponent,Opponents Score\n"


def stored(text, day=None, origin="typed", plays=""):
    """The facts of a stored game, from a text such as "Anna 400, Ben 300"."""
    sides = [side.rpartition(" ") for side in text.split(", ")]
    scores = [Score(name, None, int(score), int(score), None, None, 0) for name, _space, score in sides]
    turns, started = (9 if origin == "record" else 0), day and f"2026-03-{day:02}"
    summary = Summary(1, "english", started, origin == "row", turns, True, text, "-", False, None, None, scores, plays)
    return FactFinder(Identities([])).of_game(summary)


def record(text, plays, day=1):
    return stored(text, day, "record", plays)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (record("Anna 400, Ben 300", "AB CD EF"), record("ben 300, Anna 400", "AB CD EF", 20), "SAME_PLAYS"),
        (record("Anna 400, Ben 300", "AB CD EF"), record("Anna 404, Ben 296", "AB CD EF"), "OTHER_RESULT"),
        (record("Anna 400, Björn 300", "AB CD EF"), record("Anna 400, Bjoern 300", "AB CD EF"), "OTHER_NAME"),
        (record("Jörg 400, Ben 300", "AB CD EF"), record("Joerg Ott 400, Ben Roth 300", "AB CD EF"), "OTHER_NAME"),
        (record("Anna 400, Ben 300", "AB CD EF GH"), record("Anna 380, Ben 250", "AB CD XY Z"), "SIMILAR_PLAYS"),
        (record("Anna 400, Ben 300", "AB CD EF"), record("Anna 400, Ben 300", "GH IJ KL"), "DIFFERENT"),
        (record("Anna 400, Ben 300", "AB CD EF"), record("Cy 400, Di 300", "AB CD EF"), "DIFFERENT"),
        (record("Anna 10, Ben 0", "ACT"), record("Anna 10, Ben 0", "ACT"), "REPEATED_RESULT"),
        (record("Anna 400, Ben 300", "AB CD EF"), stored("Ben 300, Anna 400", 1), "SAME_RESULT"),
        (record("Anna 400, Ben 300", "AB CD EF"), stored("Anna 400, Ben 300", None, "row"), "SAME_RESULT"),
        (record("Anna 400, Ben 300", "AB CD EF", 25), stored("Anna 400, Ben 300", 1), "OTHER_DAY"),
        (record("Anna 393, Ben 313", "AB CD EF"), stored("Anna 400, Ben 300", 1), "SIMILAR_SCORES"),
        (record("Anna 393, Ben 313", "AB CD EF"), stored("Anna Berg 400, Ben Roth 300", 1), "SIMILAR_NAMES"),
        (record("Anna 370, Ben 330", "AB CD EF"), stored("Anna 400, Ben 300", 1), "DIFFERENT"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 400, Ben 300", 1), "REPEATED_RESULT"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 440, Ben 300", 1), "SIMILAR_SCORES"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 300, Ben 400", 1), "SIMILAR_SCORES"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 400, Ben 300", 2), "OTHER_DAY"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 400, Ben 300", 8), "DIFFERENT"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 405, Ben 305", 1), "DIFFERENT"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 400, Cy 300", 1), "OTHER_NAME"),
        (stored("Anna Berg 400, Cy 300", 1), stored("Ben Berg 401, Cy 300", 1), "DIFFERENT"),
        (stored("Player 1 400, Cy 300", 1), stored("Player 2 401, Cy 300", 1), "DIFFERENT"),
        (stored("Anna 400, Ben 300", 1), stored("Anna 400, Ben 300, Cy 200", 1), "DIFFERENT"),
    ],
)
def test_the_comparison_gives_its_reason_in_either_order(one, other, expected):
    assert compare(one, other) is compare(other, one) is Comparison[expected]


@pytest.mark.parametrize("seed", range(5))
def test_the_index_finds_whatever_the_comparison_would_question(seed):
    chance, games = Random(seed), []
    for _game in range(120):
        names = [
            chance.choice(spellings)
            for spellings in chance.sample([["Anna", "Anna Berg"], ["Björn", "Bjoern"], ["Cy"]], 2)
        ]
        text = ", ".join(f"{name} {chance.choice([300, 310, 400, 401])}" for name in names)
        origin = chance.choice(["typed", "row", "record"])
        plays = chance.choice(["AB CD EF GH", "AB CD EF XY", "KL MN OP QR"]) if origin == "record" else ""
        games.append(stored(text, chance.randint(1, 12), origin, plays))
    index = Candidates(games)
    alike = [(one, other) for one in games for other in games if compare(one, other).verdict != "different"]
    assert len(alike) > 2 * len(games) and [pair for pair in alike if pair[1] not in index.near(pair[0])] == []


@pytest.fixture
def laptop():
    return Club("laptop.db")


def doubts(club):
    return [(pair["one"]["reference"], pair["other"]["reference"]) for pair in club.json("duplicates")]


def test_a_game_that_was_typed_on_two_laptops_counts_once_on_both(club, laptop):
    for each in (club, laptop):
        each.record("english", *GAME)
    assert "one game, which counts once" in send(laptop, club)
    send(club, laptop)
    assert ladder(club)["Anna"] == ladder(laptop)["Anna"] == ANNAS_WIN and doubts(club) == []
    assert [prize["figure"] for prize in club.json("prizes") if prize["prize"] == "high-play"] == [10]


def test_a_game_that_is_typed_twice_is_said_to_count_once_and_can_be_made_two(club):
    club.record("english", *GAME)
    assert "one game, which counts once" in club.record("english", *GAME).err
    assert len(club.json("duplicates", "--counted-once")) == 1
    club("duplicates", 1, 2, "--different")
    assert ladder(club)["Anna"] == (2, 0, 20) and doubts(club) == []


@pytest.mark.parametrize("names", ["Anna, Bjoern", "Anna Berg, Björn Weiß", "Anna, Opponent"])
def test_a_log_under_another_file_name_and_spelling_is_asked_about(club, names):
    club("import", saved("a.txt", "\n".join(["rules english", "players Anna, Björn", *GAME])))
    saved("b.txt", "\n".join(["rules english", f"players {names}", *GAME]))
    assert "much like game 1" in club("import", "b.txt", code=2).err
    club("import", "b.txt", "--replace")
    assert set(ladder(club)) == set(names.split(", ")) and sum(wins for wins, *_rest in ladder(club).values()) == 1


@pytest.mark.parametrize(("answer", "games"), [("--replace", 1), ("--add", 2)])
def test_a_row_that_both_players_sent_is_asked_about_once(club, answer, games):
    saved("form.csv", FORM + "2026-03-24,Ann,400,Bob,300\n2026-03-24,Cy,400,Di,390\n2026-03-24,ann,400,bob,300\n")
    assert "line 4: This result is on line 2 too" in club("import", "form.csv", code=2).err
    club("import", "form.csv", answer)
    assert "changed: 0" in club("import", "form.csv").out
    assert ladder(club)["Ann"] == (games, 0, 100 * games) and doubts(club) == []


def test_a_second_row_that_comes_a_week_later_is_asked_about_too(club):
    club("import", saved("form.csv", FORM + "2026-03-24,Ann,400,Bob,300\n"))
    club("import", saved("form.csv", FORM + "2026-03-24,Ann,400,Bob,300\n" * 2), code=2)


def test_two_rows_of_one_file_that_nearly_agree_are_listed(club):
    said = club("import", saved("form.csv", FORM + "2026-03-24,Ann,400,Bob,300\n2026-03-24,Ann,400,Bob,330\n")).out
    assert "may be one game" in said and len(doubts(club)) == 1


def test_a_mistyped_slip_of_another_laptop_is_listed_until_it_is_answered(club, laptop):
    club("result", "--casual", "Ann", 400, "Bob", 300)
    laptop("result", "--casual", "Ann", 440, "Bob", 300)
    assert "scorekeeper duplicates" in send(laptop, club)
    for command in (["standings"], ["prizes"], ["export", "ladder.xlsx"]):
        answer = club(*command)
        assert "1 game may count twice" in answer.out + answer.err
    assert "scorekeeper duplicates" in club("duplicates", 1, 2, code=2).err
    club("duplicates", 2, 1, "--same")
    send(club, laptop)
    for each in (club, laptop):
        assert ladder(each)["Ann"] == (1, 0, 140) and "twice" not in each("standings").err


@pytest.mark.parametrize(("replies", "record", "left"), [(["3"], (2, 0, 240), 0), ([""], (2, 0, 240), 1)])
def test_the_keyboard_is_asked_about_each_pair(club, laptop, monkeypatch, replies, record, left):
    club("result", "--casual", "Ann", 400, "Bob", 300)
    laptop("result", "--casual", "Ann", 440, "Bob", 300)
    send(laptop, club)
    for module in ("commands.duplicates", "questions"):
        monkeypatch.setattr(f"scorekeeper.cli.{module}.at_keyboard", lambda: True)
    monkeypatch.setattr("scorekeeper.cli.keyboard.ask", lambda *_question: replies.pop(0))
    club("duplicates")
    assert not replies and ladder(club)["Ann"] == record and len(doubts(club)) == left


def typed_tournament(club, name="Open", day=TODAY, score=400):
    club("tournament", "new", name, "--rules", "english", "--rounds", 1, "--date", day)
    club("players", "add", "Anna", "Ben", "Cy", "Di", "--rating", 1500, "--career-games", 10)
    club("pair", "--system", "manual", "--table", "Anna,Ben", "--table", "Cy,Di")
    club("result", typed=f"1 {score} 300\n2 410 390\n")


@pytest.mark.parametrize("name", ["Open", "Spring Open"])
def test_a_tournament_that_was_typed_on_two_laptops_counts_once(club, laptop, name):
    typed_tournament(club)
    typed_tournament(laptop, name)
    assert send(laptop, club).count("one game, which counts once") == 2
    assert ladder(club)["Anna"] == (1, 0, 100)
    assert {member["tournaments"] for member in club.json("members", "list")} == {1}


def test_only_the_table_that_differs_between_two_typings_is_asked_about(club, laptop):
    typed_tournament(club)
    typed_tournament(laptop, score=404)
    send(laptop, club)
    assert ladder(club)["Cy"] == (1, 0, 20) and [sorted(pair) for pair in doubts(club)] == [["1/1/1", "2/1/1"]]
    club("duplicates", "2/1/1", "1/1/1", "--same")
    assert ladder(club)["Anna"] == (1, 0, 104)


def test_a_tournament_that_was_typed_a_day_later_is_answered_at_once(club, laptop):
    typed_tournament(club)
    typed_tournament(laptop, day=TODAY + timedelta(days=1))
    send(laptop, club)
    assert len(doubts(club)) == 2
    club("duplicates", "--same", "--all")
    assert (ladder(club)["Anna"], ladder(club)["Cy"], doubts(club)) == ((1, 0, 100), (1, 0, 20), [])


@pytest.mark.parametrize(
    ("names", "slip", "is_certain"),
    [(("Anna Berg", "Ben Roth"), 16, True), (("Anna Berg", "Ben Roth"), 20, False), (("Anna", "Ben"), 16, False)],
)
def test_the_record_of_a_closed_tournaments_game_is_not_a_second_game(club, names, slip, is_certain):
    club.open_event("Anna Berg", "Ben Roth", rounds=1)
    club("pair")
    club("result", "Anna", slip, "Ben", 6, "--force")
    club("tournament", "close")
    said = club.record("english", *GAME, players=names).err
    assert ("counts once" in said, "may be one game" in said) == (is_certain, not is_certain)
    club("duplicates", "--same", "--all")
    assert ladder(club) == {"Anna Berg": (1, 0, slip - 6), "Ben Roth": (0, 1, 6 - slip)}


def test_a_rematch_with_the_same_scores_needs_no_stand_in_and_survives_a_merge(club, laptop):
    club.record("english", *GAME)
    club("result", "--casual", "--force", "Anna", 16, "Ben", 6)
    send(club, laptop)
    for each in (club, laptop):
        assert len(each.json("games")) == 2 and ladder(each)["Anna"] == (2, 0, 20) and doubts(each) == []


def test_a_casual_game_is_not_compared_with_an_old_tournament_that_was_typed_up_today(club):
    typed_tournament(club, day="2020-03-07")
    club("result", "--casual", "Anna", 400, "Ben", 350)
    assert ladder(club)["Anna"] == (2, 0, 150) and doubts(club) == []


def test_the_ladder_follows_a_correction_of_a_past_tournament(club):
    typed_tournament(club, "First", "2026-01-05")
    typed_tournament(club, "Second", "2026-02-05", score=350)
    assert ladder(club)["Anna"] == (2, 0, 150)
    club("result", "Anna", 420, "Ben", 300, "--round", 1, "--tournament", "First")
    assert ladder(club)["Anna"] == (2, 0, 170)


def test_the_ladder_follows_a_past_tournaments_recorded_game(club):
    club.open_event("Anna", "Ben", rounds=1)
    club("pair", "--table", "Anna,Ben")
    club("record", "--table", 1, typed="\n".join(GAME))
    club("tournament", "new", "Next", "--like", "Open")
    club("record", "--game", 1, typed="fix 3 pass\n")
    assert ladder(club)["Anna"] == (1, 0, 10 - 6)
    club("void", 1)
    assert ladder(club) == {}


def test_accepting_all_sent_results_looks_for_their_casual_games(club):
    club.open_event("Anna", "Ben", "Cy", "Di")
    club("pair", "--system", "manual", "--table", "Anna,Ben", "--table", "Cy,Di")
    club("result", "--casual", "Anna", 400, "Ben", 300)
    club.record("english", *GAME, players=("Cy", "Di"))
    with scorekeeper.Club(club.path) as library:
        for table in library.tournaments.event().tables:
            sent_slips.add_sent_slip(library.db, 1, 1, dict(zip(table.players, (400, 300))))
    answer = club("waiting", "--accept-all")
    assert ladder(club)["Anna"] == (1, 0, 100) and "attach 2" in answer.err


@pytest.mark.parametrize(
    "arguments", ["1", "1 2 --all", "--same", "1 1 --same", "1 9 --same", "1 1/x --same", "1/1/1 1/1/2 --same"]
)
def test_an_answer_that_names_no_pair_stores_nothing(club, arguments):
    typed_tournament(club)
    club("result", "--casual", "Eva", 450, "Finn", 350)
    before = club.path.read_bytes()
    club("duplicates", *arguments.split(), code=2)
    assert club.path.read_bytes() == before


def test_listing_creates_no_file(club):
    assert club.json("duplicates") == [] and not Path(club.path).exists()


@pytest.mark.parametrize("name", ["Open", "Spring Open"])
def test_a_second_typing_with_other_scores_is_asked_about_and_does_not_become_current(club, laptop, name):
    typed_tournament(club)
    typed_tournament(laptop, name)
    laptop("result", "Anna", 250, "Ben", 470)
    assert "your own copy, number 1" in send(laptop, club) and club.records()["Anna"] == (1, 100)
    assert [sorted(pair) for pair in doubts(club)] == [["1/1/1", "2/1/1"]]
    assert "tournament 1 still have the other result" in club("duplicates", "2/1/1", "1/1/1", "--same").err
    assert ladder(club)["Ben"] == (1, 0, 220)


@pytest.mark.parametrize(("header", "start"), [("Round,", "1,"), ("", "")])
def test_a_tournaments_row_that_both_players_sent_counts_once(club, header, start):
    club.open_event("Anna", "Ben")
    club("pair")
    saved("form.csv", f"{header}Winner,Winners Score,Opponent,Opponents Score\n" + f"{start}Anna,400,Ben,300\n" * 2)
    assert "line 3: This result is on line 2 too" in club("import", "form.csv", code=2).err
    club("import", "form.csv", "--replace")
    assert ladder(club)["Anna"] == (1, 0, 100) and club.records()["Anna"] == (1, 100)
