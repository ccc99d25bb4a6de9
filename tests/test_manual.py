"""The README and the manual say only what the program does."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def steps(page):
    """Each command of the page's console blocks, with what is typed into it and the lines shown for it."""
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
        for step in block.split("$ scorekeeper ")[1:]:
            command, *lines = step.splitlines()
            typed = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
            yield shlex.split(command), typed, [line for line in lines if not line.startswith("> ")]


@pytest.mark.parametrize("page", [page for page in PAGES if any(steps(page))], ids=lambda page: page.name)
def test_the_examples_run_as_shown(page, club, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for arguments, typed, shown in steps(page):
        answer = club(*arguments, typed=typed, code=None)
        assert answer.code < 2, answer
        for line in shown:
            assert line in (answer.out + answer.err).replace("\\", "/"), arguments


def test_the_library_examples_run_as_shown(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    result = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(("name", "totals"), [("slovodel", [184, 314, 202]), ("german-8", [397 - 4, 509 + 4])])
def test_the_example_games_score_as_announced(name, totals, club):
    # The announced scores in the files come from the reference scorer. Anna is left with C and T, worth 4.
    [game] = club.json("audit", ROOT / "examples" / f"{name}.txt")
    assert game["finished"] and game["findings"] == []
    assert [player["computed"] for player in game["players"]] == totals


def test_the_example_house_rules_change_a_setting_a_tile_and_a_square(club):
    club.record(ROOT / "examples" / "house-rules.toml", "З6 ФОН", "6З ФАС, К6 СОК")
    assert club.totals() == [(8 + 1 + 2) * 2, (8 + 1 + 2 * 3) + (2 * 3 + 1 + 2)]
