import re
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.formats.spreadsheets.reading import read_spreadsheet
from scorekeeper.rules.loading import preset
from scorekeeper.rules.ruleset import Words

ROSTER = [("Jürgen Weiß", 1650), ("Käthe Roth", None)]


def roster(club):
    return [(player["name"], player["rating"]) for player in club.json("players", "list")]


@pytest.fixture
def empty(club):
    club("tournament", "new", "Open", "--rules", "german-8", "--rounds", 3)
    return club


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name,Rating\nJürgen Weiß,1650\nKäthe Roth,\n", "utf-8"),
        ("Name,Rating\nJürgen Weiß,1.65E+03\nKäthe Roth,0E+00\n", "utf-8"),
        ("sep=;\r\nWERTUNG;name\r\n1650,0;Jürgen Weiß\r\n0;Käthe Roth\r\n", "cp1252"),
        ("Spieler\n\n\t\tVorname\tName\t\tElo\n\t\t Jürgen \tWeiß\t\t1.650\n\n\t\tKäthe\tRoth\n", "utf-16"),
        ('Open 2026,,\nФамилия,Имя,Рейтинг\nWeiß,Jürgen,"1 650"\nRoth,Käthe,-\nИтого,,1650\n', "utf-8-sig"),
        (
            "Last name;First name;Rating\nWeiß;Jürgen;1650.0\nLast name;First name;Rating\nRoth;Käthe;n/a\n-----\n",
            "utf-8",
        ),
    ],
)
def test_a_roster_as_volunteers_save_it(empty, text, encoding):
    Path("roster.csv").write_bytes(text.encode(encoding))
    empty("players", "import", "roster.csv")
    assert roster(empty) == ROSTER


def test_a_workbook_with_a_cover_sheet_and_numbers_as_text(empty):
    book = openpyxl.Workbook()
    book.active.append(["Open 2026"])
    worksheet = book.create_sheet()
    for row in [
        ["Players"],
        [],
        [None, "NAME ", "Rating"],
        [None, "Jürgen Weiß", " 1650"],
        [None, "Käthe Roth", None, "paid"],
    ]:
        worksheet.append(row)
    book.save("roster.xlsx")
    empty("import", "roster.xlsx", "--dry-run")
    assert roster(empty) == []
    empty("import", "roster.xlsx")
    assert roster(empty) == ROSTER


def test_names_that_look_like_headings_are_players(empty):
    Path("roster.csv").write_text("Name\nPlayer A\nPlayer 2\nDoe, Jane\n", encoding="utf-8")
    empty("players", "import", "roster.csv")
    assert [name for name, _rating in roster(empty)] == ["Player A", "Player 2", "Doe, Jane"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Rating\nA,1\nB,high\n", "line 3: 'high'"),
        ("Name\nAnna\nBen\nANNA\n", "line 4"),
        ("Name,Rating\nA,2.000\n", "two numbers"),
        ("Name,Rating\nDoe, Jane,1500\n", "quotes"),
        ('Name,Rating\nA,1\n"B,2\nC,3\n', "line 3"),
        ("Anna\nBen\n", "needs Name"),
    ],
)
def test_a_fault_names_its_row_and_nothing_is_stored(empty, text, said):
    Path("roster.csv").write_bytes(text.encode("cp1251"))
    assert said in empty("players", "import", "roster.csv", code=2).err
    assert roster(empty) == []


def edit_results(change):
    book = openpyxl.load_workbook("event.xlsx")
    rows = list(book["Results"].iter_rows())
    change([dict(zip([cell.value for cell in rows[0]], row)) for row in rows[1:]])
    book.save("event.xlsx")


def test_the_results_sheet_can_be_filled_in_and_corrected(club):
    club.open_event("=1+1", "Ben", "Clara", "Dirk")
    club("pair", "--system", "manual", "--table", "=1+1,Ben", "--table", "Clara,Dirk")
    club("result", 1, 400, 300)
    club("export", "event.xlsx")
    assert "changed: 0" in club("import", "event.xlsx").out

    def fill(rows):
        rows[0]["Score 2"].value, rows[1]["Score 1"].value, rows[1]["Score 2"].value = 410.0, "350", 380

    edit_results(fill)
    club("import", "event.xlsx")
    assert club.records() == {"Dirk": (1, 30), "Ben": (1, 10), "=1+1": (0, -10), "Clara": (0, -30)}
    club("export", "results.csv")
    assert "changed: 0" in club("import", "results.csv").out


def test_without_a_tournament_a_corrected_result_is_signed(club):
    club.record("slovodel", "З8 ДОМ", "end")
    club("export", "event.xlsx")
    edit_results(lambda rows: setattr(rows[0]["Score 2"], "value", 9))
    club("import", "event.xlsx")
    assert (club.totals(1, "official"), club.totals(1)) == ([5, 9], [5, 0])


def test_results_alone_go_on_the_ladder_once(club):
    Path("r.csv").write_text("Очки 2;Игрок 1;Очки 1;Игрок 2\n300;Аня;400;Борис\n350;Аня;450;Борис\n", encoding="cp1251")
    club("import", "r.csv", "r.csv", "--rules", "slovodel")
    assert club.records() == {"Аня": (2, 200), "Борис": (0, -200)}


def test_one_bad_result_stops_them_all(club):
    club.open_event("Anna", "Ben", "Clara", "Dirk")
    Path("r.csv").write_text(
        "Round,Player,Score,Opponent,Opponent score\n1,Anna,400,Ben,300\n1,Clara,400,Anna,300\n", encoding="utf-8"
    )
    assert "line 3" in club("import", "r.csv", code=2).err
    assert club.records()["Anna"] == (0, 0)


def test_input_past_a_limit_is_refused(empty, monkeypatch):
    Path("long.csv").write_text("Name\n" + "x" * 20_000, encoding="utf-8")
    assert "line 2: The line is longer" in empty("import", "long.csv", code=2).err
    with Path("huge.gcg").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "larger than" in empty("import", "huge.gcg", code=2).err
    Path("deep.json").write_text('{"x":' + "[" * 100_000, encoding="utf-8")
    assert "damaged" in empty("import", "deep.json", code=2).err
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK_BYTES", 1000)
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("sheet.xml", " " * 1001)
    assert "unpacks" in empty("import", "bomb.xlsx", code=2).err


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("a.gcg", "#player1 a Ann\n#player2 b Bo\n" + "#note x\n" * 5_000 + ">broken", "at most 5000 entries"),
        ("a.gcg", "#player1 a Ann\n#player2 b Bo\n#note" + "\nx" * 20_000, "at most 20000 lines"),
        ("a.txt", "rules english\nplayers Ann, Bo\n" + "pass\n" * 20_000, "at most 20000 lines"),
        ("a.t", "Ann 1500" + " 0" * 501 + "\nbroken\n", "line 1: A tournament has at most 500 rounds"),
        ("a.tou", "*A\nAnn" + " 2001 1" * 501 + "\nbroken\n", "line 2: A tournament has at most 500 rounds"),
        ("a.csv", "Player,Word,Score\n" + "Ann,CAT,10\n" * 3_000 + '"broken', "1 to 300 turns"),
    ],
    ids=lambda value: value[:20],
)
def test_a_limit_is_met_before_the_rest_is_read(club, file, text, said):
    Path(file).write_text(text, encoding="utf-8")
    assert said in club("import", file, code=2).err


def test_a_word_list_is_counted_without_its_comments(club, monkeypatch):
    monkeypatch.setattr(limits, "WORDS", 2)
    Path("own.txt").write_text("CAT\n\n# a\n# b\nDOG\n", encoding="utf-8")
    club("lexicon", "add", "own.txt")
    Path("long.txt").write_text("CAT\nDOG\nEMU\n", encoding="utf-8")
    assert "at most 2 words" in club("lexicon", "add", "long.txt", code=2).err


def test_a_sheet_from_before_a_correction_does_not_undo_it(club):
    club.open_event("Anna", "Ben")
    club("pair")
    club("result", "Anna", 400, "Ben", 300)
    club("export", "event.xlsx")
    club("result", "Anna", 300, "Ben", 400)
    assert "correction stands" in club("import", "event.xlsx").out
    assert club.records()["Ben"] == (1, 100)


def test_a_volunteers_game_column_names_no_stored_game(club):
    for scores in ("400,Ben,300", "410,Ben,305"):
        Path("week.csv").write_text(f"Game,Player 1,Score 1,Player 2,Score 2\n1,Anna,{scores}\n", encoding="utf-8")
        club("import", "week.csv")
    assert club.records()["Anna"] == (2, 205)


def test_results_of_another_tournament_are_refused(club):
    club.open_event("Anna", "Ben")
    Path("r.csv").write_text("Tournament,Round,Player,Score,Player,Score\nCup,1,Anna,400,Ben,300\n", encoding="utf-8")
    assert "no tournament Cup" in club("import", "r.csv", code=2).err


def test_division_banners_and_unused_columns(empty):
    text = (
        "Division A\nName (full);NASPA Rating;Paid\nAnna;1500;x\n\nDivision B\nName (full);NASPA Rating;Paid\nBen;;\n"
    )
    Path("roster.csv").write_text(text, encoding="utf-8")
    assert "not used: Paid" in empty("players", "import", "roster.csv").out
    assert [(p["division"], p["name"], p["rating"]) for p in empty.json("players", "list")] == [
        ("A", "Anna", 1500),
        ("B", "Ben", None),
    ]


def import_roster(club, text, *options, code=0):
    Path("roster.csv").write_text(text, encoding="utf-8")
    return club("players", "import", "roster.csv", *options, code=code)


@pytest.mark.parametrize(
    "row",
    ["Bye,0", "BYE 2,", "(Freilos),", "Пропуск,", "Total: 2,", "Gesamt: 2 Spieler,", "Всего 2 игрока,", ",Total: 2"],
)
def test_a_roster_has_only_people(empty, row):
    import_roster(empty, f"Name,Rating\nAnn O'Neil,(1500)\nBob Byers,870*\n{row}\n")
    assert roster(empty) == [("Ann O'Neil", 1500), ("Bob Byers", 870)]


def test_an_updated_roster_updates(empty):
    import_roster(empty, "Name,Rating,Club\nAnn O'Neil,1500,Kiel\nBob Ray,870,Ulm\nCy Ito,900,\n")
    said = import_roster(empty, 'Name,Rating\nAnn O’Neil,1520\n"Ray, Bob",\nDi Fox,700\n').out
    assert "(A, 1500, Kiel) → Ann O'Neil (A, 1520, Kiel)" in said and "still on the roster: Cy Ito" in said
    assert [(each["name"], each["rating"], each["club"]) for each in empty.json("players", "list")] == [
        ("Ann O'Neil", 1520, "Kiel"),
        ("Bob Ray", 870, "Ulm"),
        ("Cy Ito", 900, None),
        ("Di Fox", 700, None),
    ]
    assert "up to date" in empty("players", "import", "roster.csv").out
    assert "line 3: Ann O’Neil is listed twice" in import_roster(empty, "Name\nAnn O'Neil\nAnn O’Neil\n", code=2).err


def test_nobody_lands_in_a_division_by_default(empty):
    assert "line 4: Cy needs a division" in import_roster(empty, "Name,Division\nAnn,1\nBob,2\nCy,\n", code=2).err
    import_roster(empty, "Name,Division\nAnn,1\nBob,\n")
    import_roster(empty, "Name,Division\nBob,2\n")
    assert "line 4: Cy needs a division" in import_roster(empty, "Name\nAnn\nBob\nCy\n", code=2).err
    import_roster(empty, "Name\nAnn\nBob\nCy\n", "--division", "2")
    assert [each["division"] for each in empty.json("players", "list")] == ["1", "2", "2"]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("table.xlsx")
    return "table.xlsx"


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Rating"], ["Ann", "=1400+100"]],
        [["Name"], ['="Ann"'], ["Bob"]],
        [["Name"], ["#REF!"], ["Bob"]],
        [["Player 1", "Score 1", "Player 2", "Score 2"], ["Ann", "=400", "Bob", "=300"]],
        [["Player", "Word", "Score"], ["Ann", "HAUS", "=2*5"]],
    ],
)
def test_a_formula_with_no_stored_value_is_reported(empty, rows):
    assert "line 2: The formula in cell" in empty("import", workbook(*rows), code=2).err


def test_a_formula_that_has_a_value_or_is_not_needed_is_no_fault(empty):
    workbook(["Name", "Rating", "Fee"], ["Ann", "=1400+100", "=5"], ["Bob", '=""'], [None, None, "=SUM(C2:C3)"])
    with zipfile.ZipFile("table.xlsx") as unsaved, zipfile.ZipFile("saved.xlsx", "w") as saved:
        for name in unsaved.namelist():
            part = re.sub(rb"(1400\+100</f>)<v ?(/>|></v>)", rb"\1<v>1500</v>", unsaved.read(name))
            saved.writestr(name, part.replace(b'<c r="B3"', b'<c r="B3" t="str"'))
    empty("import", "saved.xlsx")
    assert roster(empty) == [("Ann", 1500), ("Bob", None)]


@pytest.mark.parametrize(
    ("header", "language", "words"),
    [
        (["Name", "Rating"], "en", ["TRUE", "FALSE"]),
        (["Name", "Rating"], "de", ["WAHR", "FALSCH"]),
        (["Spieler", "Wertung"], "en", ["WAHR", "FALSCH"]),
        (["Имя", "Рейтинг"], "de", ["ИСТИНА", "ЛОЖЬ"]),
        (["Wort", "Spieler", "Punkte"], "en", ["TRUE", "FALSE"]),
        (["Word", "Player", "Score"], "ru", ["ИСТИНА", "ЛОЖЬ"]),
        (["Wort", "Spieler", "Punkte"], "", ["WAHR", "FALSCH"]),
    ],
)
def test_a_truth_value_is_the_word_that_was_typed(header, language, words):
    rules = replace(preset("english"), words=Words(language))
    [spreadsheet] = read_spreadsheet(Path(workbook(header, [True], [False])), rules).tables
    assert [row.text(0) for row in spreadsheet.rows] == words


def test_a_date_cell_needs_no_order(club):
    rows = [["Date", "Player 1", "Score 1", "Player 2", "Score 2"], [datetime(2026, 3, 4, 19), "Ann", 400, "Bob", 300]]
    club("import", workbook(*rows))
    assert [game["started"] for game in club.json("games")] == ["2026-03-04"]
