"""Teams, classes, place points and the season in what is exported."""

from pathlib import Path

import openpyxl
import pytest

from scorekeeper.rules.loading import preset
from scorekeeper.tournament.entries import Bye, Configure, Join, Player, Settings, Tournament, Withdraw
from tests.formats.test_handouts import game, printed, store, two_divisions


@pytest.fixture
def schools(club):
    """The Owls have 2.5 + 4 place points and the Foxes 4 + 1, though a Fox wins division A."""
    players = [
        ("Ann", "A", "Foxes"),
        ("Bob", "A", "Owls"),
        ("Cy", "A", None),
        ("Di", "B", "Owls"),
        ("Ed", "B", "Foxes"),
    ]
    log = [Configure(Settings("Schools", 1, "2026-05-09", table_size=3, prizes=1))]
    for number, (name, division, team) in enumerate(players):
        log.append(Join(number, Player(name, division, team=team, prize_class="5" if name == "Cy" else None)))
    log += [*game(1, 1, {0: 200, 1: 150, 2: 100}), *game(1, 2, {3: 180, 4: 170})]
    store(club, Tournament(preset("english"), tuple(log)))
    return club


def test_each_prize_has_one_diploma(schools):
    pages = printed(schools, "--diplomas")
    assert len(pages) == len(schools.json("prizes")) == 6
    assert "Ann Foxes First place Schools · Division A" in pages[0] and "Best in class 5" in pages[1]
    assert "Owls First place among the teams Bob; Di Schools Final" in pages[-1].replace("Di; Bob", "Bob; Di")
    assert "Ann Foxes High game 200 (opponents: Bob, Cy)" in pages[2]
    assert not any("teams" in page for page in printed(schools, "--diplomas", "--division", "A"))


def test_one_division_shows_teams_with_all_their_players(schools):
    assert schools.json("standings", "--teams", "--division", "A") == schools.json("standings", "--teams")
    assert all("1 | Owls | 6.5" in page and "2 | Foxes | 5" in page for page in printed(schools, "--protocol"))


def test_teams_are_in_the_workbook_the_page_and_a_table(schools):
    for name in ("day.xlsx", "day.html", "teams.csv"):
        schools("export", name)
    book = openpyxl.load_workbook("day.xlsx")
    for title in ("Teams", "Protocol A"):
        assert (1, "Owls", 6.5) in [row[:3] for row in book[title].values]
    assert "<h3>Teams</h3>" in Path("day.html").read_text(encoding="utf-8")
    assert "1,Owls,6.5" in Path("teams.csv").read_text(encoding="utf-8-sig")


def test_running_records_are_in_place_points(schools):
    chart = printed(schools, "--wall-chart")[0]
    assert "place points and spread so far" in chart and "2. 150–200–100 v 1, 3 2.5 ±0" in chart
    card = printed(schools, "--scorecards")[1]
    assert "Place points" in card and "150–200–100 | 2.5 | ±0" in card


@pytest.mark.parametrize(("limit", "is_in"), [("--to", False), ("--from", True)])
def test_an_export_can_cover_a_range_of_days(club, limit, is_in):
    store(club, two_divisions())
    club("export", "results.csv", limit, "2026-03-15" if is_in else "2026-03-14")
    text = Path("results.csv").read_text(encoding="utf-8-sig")
    assert ("380" in text, "400" in text) == (is_in, not is_in)


@pytest.mark.parametrize("what", [["a.json"], ["a.html", "--protocol"], ["pairings.csv"], ["a.xlsx", "--game", 1]])
def test_a_range_of_days_is_refused_where_it_cannot_apply(schools, what):
    assert "range of dates" in schools("export", *what, "--from", "2026-01-01", code=2).err


def test_each_division_is_headed_with_its_own_round(club):
    club("tournament", "new", "Open", "--rules", "english", "--rounds", 3)
    club("players", "add", "Ann Young", "Bob Adams", "--division", "A")
    club("players", "add", "Cy", "Di", "--division", "B")
    club("pair")
    club("result", "Ann", 400, "Bob", 300)
    club("pair", "--division", "A")
    headings = [line for line in club("standings").out.splitlines() if line.startswith("Open")]
    assert headings == ["Open: Round 2, Division A", "Open: Round 1, Division B"]
    listed = club("pairings", "--by-name", "--division", "A").out
    assert listed.index("Adams, Bob") < listed.index("Young, Ann") and "Cy" not in listed


def test_exported_pairings_mark_who_rests_and_who_has_left(club):
    log = [Configure(Settings("Open", 3)), *(Join(*each) for each in enumerate(map(Player, ["Ann", "Bob", "Cy"])))]
    log += [*game(1, 1, {0: 400, 1: 300}), Bye(1, 2, "absent", by_pairing=True), Withdraw(1)]
    store(club, Tournament(preset("english"), tuple(log)))
    club("export", "pairings.csv")
    text = Path("pairings.csv").read_text(encoding="utf-8-sig")
    assert "Ann,Bob (withdrawn)" in text and "Cy,,no game" in text
    assert "no game" in club("pairings", "--by-name").out
