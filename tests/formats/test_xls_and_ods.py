"""Workbooks of old Excel and of LibreOffice.

LibreOffice saved both samples from one workbook. Each table begins at B3. "Игроки" is a roster in which one rating is
a formula, "Runde 1" and "Runde 2" are dated results, and "Alt" is a hidden roster. The error samples have 1/0 in C4.
"""

import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "workbooks"
both = pytest.mark.parametrize("ending", ["xls", "ods"])


@both
def test_a_roster_and_results(club, ending):
    club("tournament", "new", "Open", "--rules", "german-8", "--rounds", 2, "--date", "2026-03-04")
    club("players", "import", SAMPLES / f"event.{ending}")
    listed = [(player["name"], player["rating"], player["team"]) for player in club.json("players", "list")]
    assert listed == [("Jürgen Weiß", 1500, "5"), ("Вера Ким", 1420, "17")]
    Path("folder").mkdir()
    shutil.copy(SAMPLES / f"event.{ending}", "folder")
    club("import", "folder")
    assert club.records() == {"Вера Ким": (1, -100 + 150), "Jürgen Weiß": (1, 100 - 150)}


@both
def test_a_formula_that_failed_is_reported_with_its_cell(club, ending):
    club.open_event("Ann")
    assert "line 4: The formula in cell C4" in club("import", SAMPLES / f"error.{ending}", code=2).err


@both
def test_a_workbook_is_told_by_its_content(club, ending):
    club.open_event("Ann")
    club("players", "import", shutil.copy(SAMPLES / f"event.{ending}", "roster.xlsx"))
    assert len(club.records()) == 3


@both
def test_half_a_workbook_is_refused(club, ending):
    Path(f"half.{ending}").write_bytes((SAMPLES / f"event.{ending}").read_bytes()[:3000])
    assert "no readable workbook" in club("import", f"half.{ending}", code=2).err
