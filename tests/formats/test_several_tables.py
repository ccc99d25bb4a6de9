"""Files with several tables: on several worksheets, or side by side."""

from pathlib import Path

import openpyxl
import pytest

import scorekeeper
from scorekeeper import limits
from scorekeeper.formats.spreadsheets.reading import read_spreadsheet
from scorekeeper.formats.spreadsheets.results import read_results
from scorekeeper.formats.spreadsheets.rosters import read_roster
from scorekeeper.rules.loading import preset

GAME = "Player 1,Score 1,Player 2,Score 2"
TWO_GAMES = [(["Ann", "Bob"], [400, 300]), (["Cy", "Di"], [410, 310])]
GAME_OF_FOUR = [(["Ann", "Bob", "Cy", "Di"], [400, 300, 410, 310])]


def workbook(worksheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in worksheets.items():
        worksheet = book.create_sheet(title)
        worksheet.sheet_state = "hidden" if title in hidden else "visible"
        for line in text.split("\n"):
            worksheet.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    book.save("tables.xlsx")
    return Path("tables.xlsx")


def csv_file(text):
    Path("tables.csv").write_text(text, encoding="utf-8")
    return Path("tables.csv")


def slips(path):
    return read_results(read_spreadsheet(path, preset("english")).tables)


def players(path):
    return [player for _line, player in read_roster(read_spreadsheet(path, preset("english"), ["roster"]).tables)]


def test_every_worksheet_of_results_is_read_and_the_others_are_named(club):
    club("tournament", "new", "Open", "--rules", "english", "--rounds", 2)
    worksheets = {
        "Cover": "Open 2026",
        "One": f"Round,{GAME}\n1,Ann,400,Bob,300",
        "Two": "Очки 1,Игрок 1,Игрок 2,Очки 2,Тур\n500,Bob,Ann,300,2",
        "Draft": f"Round,{GAME}\n1,Ann,1,Bob,2",
        "Template": f"Round,{GAME}",
        "Empty": "",
    }
    assert "Worksheets that were not read: Cover; Draft\n" in club("import", workbook(worksheets, ["Draft"])).out
    assert club.records() == {"Bob": (1, 100), "Ann": (1, -100)}
    assert "changed: 0" in club("import", "tables.xlsx").out


def test_a_title_gives_the_round_or_the_day():
    table = f"{GAME}\nAnn,400,Bob,300"
    titles = ["Round 2", "3. Runde", "Тур 4", "24.03.2026", "Sheet1", "5", "Spring 2026"]
    found = [(slip.round, slip.date) for slip in slips(workbook(dict.fromkeys(titles, table)))]
    assert found == [(2, None), (3, None), (4, None), (None, "2026-03-24"), *[(None, None)] * 3]
    stacked = csv_file(f"Round 1\n{table}\n\nRound 2\n{table}\n")
    assert [slip.round for slip in slips(stacked)] == [1, 2]


def test_faults_name_their_worksheets(club):
    worksheets = {"May": f"{GAME}\nAnn,400,Bob,300\nAnn,x,Bob,1", "June": f"{GAME}\nAnn,x,Bob,1\nAnn,x,Bob,1"}
    said = club("import", workbook(worksheets), code=2).err
    assert [line.split(": ")[0] for line in said.splitlines()] == [
        f"tables.xlsx, line {place}" for place in ("3 (May)", "2 (June)", "3 (June)")
    ]


def test_an_answer_is_for_one_row_of_one_worksheet(club):
    club.open_event("Ann", "Bob")
    rounds = {"Round 1": f"{GAME}\nAnn,400,Bob,300", "Round 2": f"{GAME}\nAnn,410,Bob,300"}
    club("import", workbook(rounds))
    path = workbook({title: text.replace("300", "390") for title, text in rounds.items()})
    with scorekeeper.Club(club.path) as opened:
        first, second = opened.files.import_(path)[0].error.faults
        options = scorekeeper.ImportOptions(rows={first.line: "skip", second.line: "replace"})
        assert opened.files.import_(path, options=options)[0].error is None
    assert club.records()["Ann"] == (2, 100 + 20)


def test_a_summary_worksheet_doubles_no_game(club):
    row = f"Date,{GAME}\n2026-03-03,Ann,400,Bob,300"
    path = workbook({"March": row, "All": row})
    assert "line 2 (All): This result is on line 2 (March) too" in club("import", path, code=2).err
    club("import", path, "--replace")
    assert club.records()["Ann"] == (1, 100)


def test_every_worksheet_of_a_roster_is_read():
    worksheets = {
        "Cover": "Players\nOpen 2026",
        "Division A": "Name,Rating\nAnn,1500",
        "Gruppe B": "Spieler,Verein\nBob,Ulm",
        "Paid": "Name,Club\nAnn,Kiel",
    }
    found = [(player.name, player.division, player.rating, player.club) for player in players(workbook(worksheets))]
    assert found == [("Ann", "A", 1500, "Kiel"), ("Bob", "B", None, "Ulm")]


def test_one_name_with_two_ratings_is_refused(club):
    club.open_event("Cy")
    path = workbook({"One": "Name,Rating\nAnn,1500", "Two": "Name,Rating\nAnn,900"})
    assert "line 2 (Two): Ann is listed twice, here and on line 2 (One)" in club("import", path, code=2).err


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_our_own_workbook_is_read_once(club, language):
    club.open_event("Ann", "Bob")
    club("players", "add", "Cy", "Di", "--team", "Red")
    club("pair", "--system", "manual", "--table", "Ann,Bob", "--table", "Cy,Di")
    club("result", 1, 400, 300)
    club("result", 2, 410, 310)
    club("--lang", language, "export", "event.xlsx")
    assert [(slip.names, slip.scores) for slip in slips(Path("event.xlsx"))] == TWO_GAMES
    assert sorted(player.name for player in players(Path("event.xlsx"))) == ["Ann", "Bob", "Cy", "Di"]
    assert "not read" not in club("import", "event.xlsx").out


def test_a_second_score_sheet_is_not_passed_over(club):
    sheet = "Player,Word,Score\nAnn,CAT,10\nBob,CATS,6"
    assert "score sheets: One; Two" in club("audit", workbook({"One": sheet, "Two": sheet}), code=2).err


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"{GAME},,{GAME}\nAnn,400,Bob,300,,Cy,410,Di,310", TWO_GAMES),
        (f"{GAME},{GAME}\nAnn,400,Bob,300,Cy,410,Di,310", TWO_GAMES),
        (f"{GAME},,{GAME},,{GAME}\nAnn,400,Bob,300\n,,,,,,,,,,Cy,410,Di,310", TWO_GAMES),
        (f"{GAME},Winner,Table,{GAME},Winner\nAnn,400,Bob,300,Ann,2,Cy,410,Di,310,Cy", TWO_GAMES),
        (f"{GAME}\nAnn,400,Bob,300,,{GAME}\n,,,,,Cy,410,Di,310", TWO_GAMES),
        ("Name,Score,Name,Score,,Name,Score,Name,Score\nAnn,400,Bob,300,,Cy,410,Di,310", TWO_GAMES),
        ("Name,Score,Opponent,Score,Name,Score,Opponent,Score\nAnn,400,Bob,300,Cy,410,Di,310", TWO_GAMES),
        ("Winner,Score,Loser,Score,,Winner,Score,Loser,Score\nAnn,400,Bob,300,,Cy,410,Di,310", TWO_GAMES),
        ("Score 1,Player 1,Score 2,Player 2," * 2 + "\n400,Ann,300,Bob,410,Cy,310,Di", TWO_GAMES),
        (f"{GAME},,Name,Points\nAnn,400,Bob,300,,Cy,1\nCy,410,Di,310,,Ann,1\n,,,,,Di,0", TWO_GAMES),
        (f"Name,Rating,,{GAME}\nCy,1500,,Ann,400,Bob,300\nAnn,1400,,Cy,410,Di,310\nDi,900", TWO_GAMES),
        (f"{GAME},,Player 3,Score 3,Player 4,Score 4\nAnn,400,Bob,300,,Cy,410,Di,310", GAME_OF_FOUR),
        ("Name,Score,Name,Score,Name,Score,Name,Score\nAnn,400,Bob,300,Cy,410,Di,310", GAME_OF_FOUR),
        ("Name,Score,,Name,Score,,Name,Score,,Name,Score\nAnn,400,,Bob,300,,Cy,410,,Di,310", GAME_OF_FOUR),
    ],
)
def test_results_side_by_side(text, games):
    for path in csv_file(text), workbook({"Sheet": text}):
        assert [(slip.names, slip.scores) for slip in slips(path)] == games


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        (f"Round,{GAME},Round,{GAME}\n1,Ann,400,Bob,300,2,Cy,410,Di,310", [1, 2]),
        (f"Round,{GAME},,{GAME}\n3,Ann,400,Bob,300,,Cy,410,Di,310\n4,Ann,400,Bob,300", [3, 4, 3]),
        (f"Round 1,,,,,Round 2\n{GAME},,{GAME}\nAnn,400,Bob,300,,Cy,410,Di,310", [1, 2]),
    ],
)
def test_tables_side_by_side_have_their_own_rounds(text, rounds):
    assert [slip.round for slip in slips(csv_file(text))] == rounds


def test_a_fault_names_its_columns(club):
    path = csv_file(f"{GAME},,{GAME}\nAnn,400,Bob,300,,Cy,x,Di,310")
    assert "line 2 (F:I): 'x'" in club("import", path, code=2).err


def test_a_table_that_lacks_a_heading_does_not_join_its_neighbour(club):
    path = csv_file(f"Player 1,Score 1,Score 2,,{GAME}\nAnn,400,300,,Cy,410,Di,310")
    assert "two columns 'Player 1'" in club("import", path, code=2).err


def test_rosters_side_by_side():
    text = "Division A,,,Division B\nName,Rating,,Name,Rating\nAnn,1500,,Bob,900\nTotal,1500,,Cy,800\nTotal,,,,1700"
    found = [(player.name, player.division, player.rating) for player in players(csv_file(text))]
    assert found == [("Ann", "A", 1500), ("Bob", "B", 900), ("Cy", "B", 800)]
    assert [player.name for player in players(csv_file("Name,Name (parent)\nAnn,Mary"))] == ["Ann"]


def test_the_limit_counts_the_filled_rows_that_are_read(club, monkeypatch):
    monkeypatch.setattr(limits, "SPREADSHEET_ROWS", 3)
    short, long = (GAME + "\nAnn,400,Bob,300" * rows for rows in (2, 3))
    assert len(slips(csv_file(short + "\n,,," * 9))) == 2
    assert len(slips(workbook({"Results": short + "\n,,," * 9, "Words": "CAT\n" * 9}))) == 2
    for worksheets in {"A": long}, {"Cover": "Open", "A": long}, {"A": short, "B": short}:
        assert "at most 3 rows" in club("import", workbook(worksheets), code=2).err
    assert "at most 3 rows" in club("import", csv_file(long), code=2).err
