"""A correction replaces its game, a rematch counts beside it, and where that is open the product asks or says so."""

from datetime import date
from pathlib import Path

import pytest

import scorekeeper
from scorekeeper.formats.dates import read_typed_day
from tests.club.test_counting_once import ladder, saved
from tests.conftest import Club
from tests.store.test_merging import send

HEADER = "Date,Player 1,Score 1,Player 2,Score 2"
EXAMPLE = Path(__file__).parents[2] / "examples" / "german-8.txt"
"""It ends Anna 393, Björn 513."""


def table(*rows, header=HEADER):
    return saved("results.csv", "\n".join([header, *rows]) + "\n")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    return saved(name, text.replace(old, new))


@pytest.fixture
def replies(monkeypatch):
    waiting = []
    monkeypatch.setattr("scorekeeper.cli.questions.at_keyboard", lambda: True)
    monkeypatch.setattr("scorekeeper.cli.keyboard.ask", lambda *_question: waiting.pop(0))
    yield waiting
    assert not waiting


@pytest.fixture
def hall(club):
    club.open_event("Anna", "Björn", "Clara", "Dirk", rules="german-8", rounds=3)
    club("pair", "--system", "manual", "--table", "Anna,Björn", "--table", "Clara,Dirk")
    return club


@pytest.fixture
def autumn(club):
    club.open_event("Anna", "Björn", "Clara", "Dirk", rounds=1, options=("--date", "2020-03-07"))
    club("pair", "--system", "manual", "--table", "Anna,Björn", "--table", "Clara,Dirk")
    club("result", typed="1 400 300\n2 410 310\n")
    club("tournament", "close")
    club("tournament", "new", "Autumn", "--rules", "english", "--rounds", 3, "--date", "2020-10-10")
    return club


def test_rows_of_an_earlier_tournament_stay_out_of_the_current_one(autumn):
    rows = table("1,2020-03-07,Anna,400,Björn,300", "1,2020-03-07,Clara,410,Dirk,310", header=f"Round,{HEADER}")
    assert "belong to Open" in autumn("import", rows).out
    assert autumn.records() == {} and ladder(autumn)["Anna"] == (1, 0, 100)
    refusal = autumn("import", edit(rows, "400", "420"), code=2).err
    assert "reopen 1" in refusal and "--replace" not in refusal


def test_an_undated_row_that_another_tournament_has_is_asked_about(autumn):
    rows = table("1,,Anna,400,Björn,300", header=f"Round,{HEADER}")
    assert "Open, Round 1" in autumn("import", rows, code=2).err
    autumn("import", rows, "--replace")
    assert ladder(autumn)["Anna"] == (1, 0, 100)
    for options in (["--add"], []):
        autumn("import", rows, *options)
        assert ladder(autumn)["Anna"] == (2, 0, 200)


def test_the_same_scores_on_the_current_tournaments_day_are_a_new_game(autumn):
    autumn("import", table("1,2020-10-10,Anna,400,Björn,300", header=f"Round,{HEADER}"))
    assert ladder(autumn)["Anna"] == (2, 0, 200)


def test_a_casual_row_is_not_advised_to_replace_a_closed_tournaments_game(autumn):
    refusal = autumn("import", table("2020-03-07,Anna,420,Björn,300"), code=2).err
    assert "reopen 1" in refusal and "--replace" not in refusal


@pytest.mark.parametrize("record_first", [False, True])
@pytest.mark.parametrize("way", ["slip", "row", "merge"])
def test_an_imported_game_beside_its_tables_result_is_pointed_out(hall, way, record_first):
    send(hall, laptop := Club("laptop.db"))
    laptop("result", "Anna", 397, "Björn", 506)
    laptop("export", "laptop.json")
    result = {
        "slip": ["result", "Anna", 397, "Björn", 506],
        "row": ["import", table(",Anna,397,Björn,506")],
        "merge": ["import", "laptop.json"],
    }[way]
    first, second = (["import", EXAMPLE], result) if record_first else (result, ["import", EXAMPLE])
    hall(*first)
    answer = hall(*second)
    assert "attach 1" in answer.out + answer.err
    hall("attach", 1)
    assert ladder(hall)["Björn"] == (1, 0, 506 - 397)


def test_an_imported_game_beside_a_casual_row_is_pointed_out_once(club):
    club("import", table(",Anna,395,Björn,513"))
    assert "may be one game" in club("import", EXAMPLE).out
    assert "may be one game" not in club("import", EXAMPLE).out


def test_a_record_with_the_slips_scores_needs_no_hint(hall):
    hall("result", "Anna", 393, "Björn", 513)
    assert "attach" not in hall("import", EXAMPLE).out and ladder(hall)["Björn"] == (1, 0, 120)


@pytest.mark.parametrize(
    ("before", "after", "winner"),
    [
        ("2026-09-03,Ann,400,Bob,300", "2026-09-03,Ann,410,Bobby,300", (1, 0, 110)),
        ("2026-09-03,Ann,400,Bob,300", "2026-09-04,Ann,401,Bob,300", (1, 0, 101)),
        (",Ann,400,Bob,300", ",Ann,410,Bobby,300", (1, 0, 110)),
    ],
)
def test_a_row_that_was_edited_in_two_ways_is_asked_about(club, before, after, winner):
    club("import", table(before))
    assert "much like" in club("import", table(after), code=2).err
    for options in (["--replace"], []):
        club("import", "results.csv", *options)
        assert ladder(club)["Ann"] == winner


@pytest.mark.parametrize("row", ["2026-09-10,Ann,401,Bob,300", "2026-09-03,Ann,410,Clara,300"])
def test_next_week_or_another_opponent_is_another_game(club, row):
    club("import", table("2026-09-03,Ann,400,Bob,300"))
    club("import", table(row))
    assert ladder(club)["Ann"][0] == 2


@pytest.mark.parametrize("name", ["a.gcg", "renamed.gcg"])
def test_a_log_with_both_names_corrected_is_asked_about(club, name):
    (laptop := Club("laptop.db"))("import", EXAMPLE)
    laptop("export", "a.gcg", "--game", 1)
    club("import", "a.gcg")
    saved(name, Path("a.gcg").read_text(encoding="utf-8").replace("Anna", "Anne").replace("Björn", "Bjoern"))
    assert "much like game 1" in club("import", name, code=2).err
    club("import", name, "--replace")
    assert ladder(club) == {"Bjoern": (1, 0, 120), "Anne": (0, 1, -120)}


def test_a_slip_takes_the_place_of_the_same_casual_result(hall):
    hall("result", "--casual", "Clara", 410, "Dirk", 310)
    assert "Game 1 is the same game" in hall("result", "Clara", 410, "Dirk", 310).out
    assert ladder(hall)["Clara"] == (1, 0, 100)
    hall("result", "--casual", "--force", "Clara", 410, "Dirk", 310)
    hall("result", "Clara", 410, "Dirk", 310)
    assert ladder(hall)["Clara"] == (2, 0, 200)


def test_a_slip_beside_a_casual_result_with_other_scores_is_pointed_out(hall):
    hall("result", "--casual", "Clara", 410, "Dirk", 310)
    assert "may be one game" in hall("result", "Clara", 411, "Dirk", 310).err


@pytest.mark.parametrize(("option", "record"), [("--replace", (1, 0, 110)), ("--force", (2, 0, 210))])
def test_a_casual_result_much_like_one_of_its_day_is_asked_about(club, option, record):
    club("result", "--casual", "Ann", 400, "Bob", 300)
    assert option in club("result", "--casual", "Bob", 300, "Ann", 410, code=2).err
    club("result", "--casual", option, "Bob", 300, "Ann", 410)
    assert ladder(club)["Ann"] == record
    assert "no casual game" in club("result", "--casual", "--replace", "Ann", 400, "Cy", 300, code=2).err


def test_a_casual_result_is_corrected_at_the_keyboard(club, replies):
    replies.append("1")
    for score in (400, 410):
        club("result", "--casual", "Ann", score, "Bob", 300)
    assert ladder(club)["Ann"] == (1, 0, 110)


@pytest.fixture
def doubtful(club):
    club("import", table("2026-09-03,Ann,400,Bob,300", "2026-09-03,Cy,400,Di,300", "2026-09-03,Ed,400,Flo,300"))
    return table("2026-09-03,Ann,410,Bob,300", "2026-09-03,Cy,350,Di,380", "2026-09-03,Ed,420,Flo,300")


def test_each_doubtful_row_has_its_own_answer(club, doubtful, replies):
    replies += ["1", "what?", "2", ""]
    answer = club("import", doubtful)
    assert "--replace" not in answer.err and "line 4: This row is left out" in answer.out
    assert [ladder(club)[name] for name in ("Ann", "Cy", "Ed")] == [(1, 0, 110), (1, 1, 70), (1, 0, 100)]


def test_the_library_answers_row_by_row(club, doubtful):
    with scorekeeper.Club(club.path) as library:
        [imported] = library.files.import_(doubtful, options=scorekeeper.ImportOptions(rows={2: "replace"}))
        assert [fault.line for fault in imported.error.faults] == [3, 4]
        library.files.import_(doubtful, options=scorekeeper.ImportOptions(rows={3: "add"}, resembling="replace"))
    assert [ladder(club)[name] for name in ("Ann", "Cy", "Ed")] == [(1, 0, 110), (1, 1, 70), (1, 0, 120)]


def test_a_rematch_leaves_the_stored_game_to_its_correction(club, replies):
    club("import", table("2026-09-03,Ann,400,Bob,300"))
    replies += ["2", "1"]
    club("import", table("2026-09-03,Ann,400,Bob,390", "2026-09-03,Ann,410,Bob,305"))
    assert ladder(club)["Ann"] == (2, 0, 10 + 105)


def test_the_exported_sheet_corrects_an_imported_result(club):
    club("import", table("2026-09-03,Ann,400,Bob,300"))
    club("export", "results.csv")
    club("import", edit("results.csv", "400", "410"))
    assert ladder(club)["Ann"] == (1, 0, 110)


@pytest.mark.parametrize("day", ["2026-09-03", ""])
@pytest.mark.parametrize("name", ["results.csv", "results.xlsx"])
def test_another_laptops_game_of_the_same_number_is_not_overwritten(club, day, name):
    club("import", table(f"{day},Ann,400,Bob,300"))
    (laptop := Club("laptop.db"))("import", table(f"{day},Ann,350,Bob,380"))
    laptop("export", name)
    club("import", name, code=2)
    for options in (["--add"], []):
        club("import", name, *options)
        assert ladder(club)["Ann"] == (1, 1, 70)


@pytest.fixture
def laptops(hall):
    both = Club("b.db"), Club("c.db")
    for laptop in both:
        send(hall, laptop)
    return both


def merged(source, target):
    source("export", "sent.json")
    return target("import", "sent.json").out


def test_undoing_one_copy_of_a_slip_takes_nothing_back(laptops):
    b, c = laptops
    b("result", "Anna", 450, "Björn", 350)
    c("result", "Björn", 350, "Anna", 450)
    c("tournament", "undo")
    assert "aken back" not in merged(c, b) and b.records()["Anna"] == (1, 100)


@pytest.mark.parametrize("c_is_first", [False, True])
@pytest.mark.parametrize(("corrected", "conflicts"), [(381, 1), (380, 0)])
def test_a_typo_that_its_writer_corrected_is_no_conflict(laptops, c_is_first, corrected, conflicts):
    b, c = laptops
    slips = [(b, "1 370 380"), (b, f"1 {corrected} 370")]
    slips.insert(0 if c_is_first else 2, (c, "1 380 370"))
    for laptop, slip in slips:
        laptop("result", *slip.split(), "--replace")
    said = merged(b, c)
    assert said.count("CONFLICT") == conflicts and "Anna 370" not in said


@pytest.mark.parametrize(
    ("text", "today", "day"),
    [
        ("3.9.", "2026-09-10", "2026-09-03"),
        ("30.12", "2027-01-02", "2026-12-30"),
        ("2 Jan", "2026-12-30", "2027-01-02"),
        ("29.2.", "2027-12-01", "2028-02-29"),
        ("3.9.2020", "2026-09-10", "2020-09-03"),
    ],
)
def test_a_typed_day_without_its_year_is_the_nearest(text, today, day):
    assert str(read_typed_day(text, date.fromisoformat(today))) == day


def test_the_date_option_needs_no_year_but_guesses_no_month(club):
    assert "-09-03)" in club("result", "--casual", "--date", "3.9.", "Ann", 400, "Bob", 300).out
    assert "could be" in club("result", "--casual", "--date", "3/9", "Cy", 400, "Di", 300, code=2).err
