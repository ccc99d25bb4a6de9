"""A tournament's workbook, imported again, brings the roster and the high words, and says what it does not bring."""

from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.conftest import Club

LANGUAGES = ["en", "de", "ru"]
NOT_BROUGHT = "The JSON export holds everything"


def started(*options, name="Open"):
    other = Club("other.db")
    other("tournament", "new", name, "--rules", "german", "--rounds", 2, *options)
    return other


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def details(club, *keys):
    return {row["name"]: tuple(row.get(key) for key in keys) for row in club.json("players", "list")}


def said(answer):
    return answer.out + answer.err


def headings(worksheet):
    return [cell.value for cell in load_workbook("w.xlsx")[worksheet][1]]


@pytest.fixture
def played(club):
    club("tournament", "new", "Open", "--rules", "german", "--rounds", 2)
    roster = (
        "Name,Rating,Club,Team,Class\nAnna,1690,Kiel,Nord,\nEva,1400,Ulm,Süd,Jugend\nOlaf,,,Nord,\nUte,1200,,Süd,\n"
    )
    club("players", "import", written("roster.csv", roster))
    club("pair", "--system", "manual", "--table", "Anna,Eva", "--table", "Olaf,Ute")
    club("result", "Anna", 450, "Eva", 380, "high", "Anna", "QUARZEN", 104)
    club("result", "Olaf", 300, "Ute", 350, "high", "Ute", "HÄXE", 61)
    return club


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file", ["w.xlsx", "results.csv"])
def test_high_words_come_back(played, language, file):
    played("--lang", language, "export", file)
    other = started()
    answer = other("import", file).out
    assert "QUARZEN" in answer and "HÄXE" in answer
    [line] = [line for line in other("prizes").out.splitlines() if "High play" in line]
    assert "Anna" in line and "QUARZEN" in line and "104" in line


def test_columns_are_added_at_the_end_and_only_if_needed(played):
    played("export", "w.xlsx")
    assert headings("Results")[-3:] == ["Winner", "High word 1", "High word 2"]
    assert headings("Standings")[-1] == "Class"
    played("tournament", "undo")
    played("export", "w.xlsx")
    assert headings("Results")[-2:] == ["Winner", "High word 1"]


def test_an_old_workbook_undoes_no_correction(played):
    played("export", "w.xlsx")
    played("result", "Anna", 450, "Eva", 380, "high", "Anna", "QUARZE", 98, "--replace")
    played("players", "set", "Anna", "--rating", 1700)
    played("players", "set", "Eva", "--club", "")
    answer = said(played("import", "w.xlsx"))
    assert "corrected since" in answer and NOT_BROUGHT not in answer
    assert "QUARZEN" not in played("prizes").out
    found = details(played, "rating", "club")
    assert found["Anna"] == (1700, "Kiel") and found["Eva"] == (1400, None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_roster_comes_back_with_its_entry_ratings(played, language):
    played("--lang", language, "export", "w.xlsx")
    other = started()
    assert said(other("import", "w.xlsx")).count(NOT_BROUGHT) == 1
    assert details(other, "rating", "club", "team", "class") == {
        "Anna": (1690, "Kiel", "Nord", None),
        "Eva": (1400, "Ulm", "Süd", "Jugend"),
        "Olaf": (None, None, "Nord", None),
        "Ute": (1200, None, "Süd", None),
    }


def test_a_roster_that_is_there_gets_only_what_it_lacks(played):
    played("export", "w.xlsx")
    other = started()
    other("players", "import", written("own.csv", "Name,Rating,Club\nAnna,1710,\nEva,,Bonn\nOlaf,,\nUte,,\n"))
    other("import", "w.xlsx")
    found = details(other, "rating", "club", "class")
    assert found["Anna"] == (1710, "Kiel", None) and found["Eva"] == (1400, "Bonn", "Jugend")


def test_a_player_without_a_game_comes_back_unless_they_have_left(played):
    played("players", "add", "Wim", "Xaver", "--division", "B")
    played("players", "withdraw", "Xaver")
    played("export", "w.xlsx")
    other = started()
    other("import", "w.xlsx")
    assert sorted(details(other)) == ["Anna", "Eva", "Olaf", "Ute", "Wim"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_estimate_stays_an_estimate(played, language):
    played("tournament", "close", "--force", code=None)
    played("tournament", "new", "Next", "--rules", "german", "--rounds", 2)
    played("players", "add", "Anna", "Eva")
    played("pair")
    played("result", "Anna", 400, "Eva", 300)
    played("--lang", language, "export", "w.xlsx")
    other = started(name="Next")
    other("import", "w.xlsx")
    other("export", "w.xlsx")
    assert headings("Standings")[-1] == "Rating is estimated"
    assert details(other, "rating") == details(played, "rating")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_class_that_follows_from_the_rating_goes_on_following_it(played, language):
    played("import", written("prizes.csv", "Place,Amount,Class\n1,30,U1700\n2,20,U1700\n1,10,U1300\n"))
    played("--lang", language, "export", "w.xlsx")
    other = started()
    other("import", "w.xlsx")
    other("import", "prizes.csv")
    # Ute is second of those under 1700, which pays more than her own class.
    [line] = [line for line in other("prizes").out.splitlines() if "20.00" in line]
    assert "Ute" in line


def test_the_ladders_ratings_are_no_entry_ratings(played):
    played("export", "w.xlsx", "--all")
    other = started()
    other("import", "w.xlsx")
    assert set(details(other, "rating").values()) == {(None,)}


def test_a_faulty_row_of_the_standings_does_not_keep_the_results_out(played):
    played("export", "w.xlsx")
    book = load_workbook("w.xlsx")
    book["Standings"].cell(2, headings("Standings").index("Rating") + 1, "ask her")
    book.save("w.xlsx")
    other = started()
    assert "line 2 (Standings)" in said(other("import", "w.xlsx"))
    assert other.records()["Anna"] == (1, 70) and details(other, "rating")["Eva"] == (1400,)


def test_without_a_tournament_nothing_is_stored(played):
    played("export", "w.xlsx")
    other = Club("other.db")
    answer = other("import", "w.xlsx", code=2).err
    assert answer.count("This file holds the tournament Open") == 1
    assert "tournament new" in answer and "--team-matches" not in answer
    assert "Anna" not in other("standings", code=None).out


def test_another_tournament_is_refused_once(played):
    played("export", "w.xlsx")
    assert started(name="Cup")("import", "w.xlsx", code=2).err.count("There is no tournament Open") == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_workbook_is_no_prize_list(played, language):
    played("import", written("prizes.csv", "Place,Amount\n1,30\n"))
    played("--lang", language, "export", "w.xlsx")
    assert "names the winners, but holds no prize list" in started()("prizes", "--import", "w.xlsx", code=2).err


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_league_comes_back(club, language):
    club("tournament", "new", "Open", "--rules", "german", "--rounds", 2, "--team-matches")
    roster = "Name,Team,Board\nAbe,Nord,2\nAda,Nord,1\nAl,Nord,3\nBea,Ost,1\nBen,Ost,2\nCy,Süd,1\nCol,Süd,2\n"
    club("players", "import", written("roster.csv", roster))
    club("pair", "--table", "Nord,Ost", "--bye", "Süd")
    club("result", "Ada", 420, "Bea", 380)
    club("result", "Abe", 400, "Ben", 400)
    club("--lang", language, "export", "w.xlsx")
    assert "tournament new --team-matches" in Club("other.db")("import", "w.xlsx", code=2).err
    other = started()
    assert "tournament set --team-matches" in said(other("import", "w.xlsx", "--dry-run"))
    other("tournament", "set", "--team-matches")
    other("import", "w.xlsx")
    points = {row["name"]: row["match_points"] for row in other.json("standings", "--teams")}
    assert points == {"Nord": 2, "Süd": 2, "Ost": 0}
    boards = details(other, "board")
    assert [boards[name] for name in ("Ada", "Abe", "Al")] == [(1,), (2,), (3,)]
    assert [board["players"] for board in other.json("matches")[0]["boards"]] == [["Ada", "Bea"], ["Abe", "Ben"]]
