"""The README and the manual say only what the program does."""

import doctest
import re
import shlex
import shutil
from datetime import date
from pathlib import Path

import pytest

from scorekeeper.tournament.pairing import lot

ROOT = Path(__file__).resolve().parent.parent
README, CHANGELOG = ROOT / "README.md", ROOT / "CHANGELOG.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.fixture(autouse=True)
def a_readers_lot(no_lot_of_the_day, monkeypatch):
    """Readers get a real lot, so the examples have to work with one. It is that of a fixed day."""
    today = str(date.today())
    monkeypatch.setattr(
        lot,
        "_digest",
        lambda name, day, about: no_lot_of_the_day(name, "2026-03-01" if day == today else day, about),
    )


def name_of(file):
    return file.relative_to(ROOT).as_posix()


def prose(page):
    """The text of a page, without its code blocks."""
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def links(page):
    """Each relative link or picture of a page: as it is written, the file that it names, and its anchor."""
    for target in re.findall(r"\]\(([^)]+)\)", prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield target, (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """The anchors that GitHub makes from the headings of a page."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page):
    return [
        target for target, file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]


def steps(page):
    """Each command of the page's console blocks, with what is typed into it and the lines shown for it."""
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
        for step in block.split("$ scorekeeper ")[1:]:
            command, *lines = step.splitlines()
            typed = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
            yield shlex.split(command), typed, [line for line in lines if not line.startswith("> ")]


@pytest.mark.parametrize("page", [page for page in PAGES if any(steps(page))], ids=name_of)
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


@pytest.mark.parametrize("page", [CHANGELOG, *PAGES], ids=name_of)
def test_every_link_and_picture_leads_to_a_file_and_every_anchor_to_a_heading(page):
    assert dead_links(page) == []


def test_dead_links_are_found(tmp_path):
    (tmp_path / "other.md").write_text("# The hall's `screen`\n```sh\n# comment\n```\n## Ход 2\n", encoding="utf-8")
    alive = ["other.md", "other.md#the-halls-screen", "other.md#ход-2", "#top", "https://example.org/a#b"]
    dead = ["gone.md", "gone.png", "other.md#top", "other.md#comment", "#the-halls-screen"]
    page = tmp_path / "page.md"
    page.write_text("# Top\n" + " ".join(f"[text]({target})" for target in alive + dead), encoding="utf-8")
    assert dead_links(page) == dead


def test_every_page_and_picture_can_be_reached_from_the_readme():
    reached, waiting = set(), [README]
    while waiting:
        file = waiting.pop()
        if file not in reached and file.suffix == ".md":
            waiting += [linked for _target, linked, _anchor in links(file)]
        reached.add(file)
    assert [name_of(file) for file in [*PAGES, *(ROOT / "docs" / "pictures").iterdir()] if file not in reached] == []


def test_every_page_that_the_source_mentions_exists():
    folders = ("scorekeeper", "tools", "tests", "examples", "schemas", ".ci")
    endings = ("", ".py", ".toml", ".txt", ".po", ".html", ".js", ".json")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.suffix in endings]
    mentions = [
        (name_of(file), path.decode())
        for file in [ROOT / "pyproject.toml", *filter(Path.is_file, files)]
        for path in re.findall(rb"(?<![\w/])docs/[\w./-]*\w", file.read_bytes())
    ]
    assert mentions
    assert [(file, path) for file, path in mentions if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(("name", "totals"), [("slovodel", [184, 314, 202]), ("german-8", [397 - 4, 509 + 4])])
def test_the_example_games_score_as_announced(name, totals, club):
    # The announced scores in the files come from the reference scorer. Anna is left with C and T, worth 4.
    [game] = club.json("audit", ROOT / "examples" / f"{name}.txt")
    assert game["finished"] and game["findings"] == []
    assert [player["computed"] for player in game["players"]] == totals


def test_the_example_house_rules_change_a_setting_a_tile_and_a_square(club):
    club.record(ROOT / "examples" / "house-rules.toml", "З6 ФОН", "6З ФАС, К6 СОК")
    assert club.totals() == [(8 + 1 + 2) * 2, (8 + 1 + 2 * 3) + (2 * 3 + 1 + 2)]


def test_the_files_that_the_architecture_names_exist():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([\w.]+/[\w./]+)`", text)
    missing = [path for path in paths if not any((start / path).exists() for start in (ROOT, ROOT / "scorekeeper"))]
    assert len(paths) > 10 and missing == []
