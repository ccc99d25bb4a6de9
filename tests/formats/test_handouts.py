import re
from contextlib import closing
from html import unescape
from pathlib import Path
from random import Random

import openpyxl
import pytest

from scorekeeper.reports.divisions import divisions_of
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.reports.wall_chart import wall_chart
from scorekeeper.rules.loading import preset
from scorekeeper.store import tournaments
from scorekeeper.store.database import Database
from scorekeeper.tournament.entries import (
    Bye,
    Configure,
    Join,
    Pair,
    Penalty,
    Player,
    Result,
    Settings,
    Tournament,
    Withdraw,
)
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, play_round, with_round

PAPERS = ["--wall-chart", "--by-name", "--scorecards", "--protocol", "--diplomas", "--slips", "--score-sheets"]


def store(club, tournament):
    with closing(Database(club.path)) as db:
        tournaments.make_current(db, tournaments.add_tournament(db, tournament))


def game(round_, table, scores):
    return [Pair(round_, table, tuple(scores)), Result(round_, tuple(scores), tuple(scores.values()))]


def two_divisions(name="Open", second="B"):
    """A has played both its rounds. The other has played one of three, and is paired for its second."""
    dates = {"date": "2026-03-14", "round_dates": {2: "2026-03-15"}}
    settings = Settings(name, 3, division_rounds={"A": 2}, prizes=2, location="Town hall", **dates)
    players = [Player("Zoe Adams"), Player("Doe, Jane"), Player("Al Young")]
    players += [Player("Иван Яшин", second), Player("Ким Олег", second)]
    log = [Configure(settings), *(Join(number, player) for number, player in enumerate(players))]
    log += [*game(1, 1, {0: 400, 1: 350}), Bye(1, 2, spread=50), *game(1, 2, {3: 300, 4: 310})]
    log += [*game(2, 1, {2: 380, 0: 380}), Penalty(2, 0, -10), Withdraw(1), Pair(2, 2, (4, 3))]
    return Tournament(preset("english"), tuple(log))


@pytest.fixture
def hall(club):
    store(club, two_divisions())
    return club


def printed(club, *options, language="en"):
    """The text of each section of a page, with a bar between cells."""
    club("--lang", language, "export", "page.html", *options)
    sections = re.findall("<section.*?</section>", Path("page.html").read_text(encoding="utf-8"), re.S)
    with_bars = [re.sub("</t[dh]>", " | ", section) for section in sections]
    return [" ".join(unescape(re.sub("<.*?>", " ", section)).split()) for section in with_bars]


def test_the_wall_chart_has_running_records_and_each_divisions_own_round(hall):
    first, second = printed(hall, "--wall-chart")
    assert "Open · Division A Wall chart · Final standings after round 2 · 2026-03-15" in first
    assert "1 | Al Young Rank 1 · 1.5–0.5 +50 | bye 1–0 +50 | T 380–380 v 2 1.5–0.5 +50 |" in first
    assert "Zoe Adams Rank 2 · 1.5–0.5 +40 | W 400–350 v 3 1–0 +50 | T 380–380 v 1 penalty −10 1.5–0.5 +40" in first
    assert "Doe, Jane (withdrawn)" in first
    assert "After round 1 of 3 · 2026-03-14" in second and "Round 2" not in second and "W 310–300 v 2" in second


def test_numbers_and_days_are_written_as_in_the_language(hall):
    first, _second = printed(hall, "--wall-chart", language="de")
    assert "15.03.2026" in first and "1,5–0,5 +50" in first


def test_an_earlier_round_can_be_printed(hall):
    first, _second = printed(hall, "--protocol", "--round", 1)
    assert "Provisional protocol" in first and "After round 1 of 2" in first and "Zoe Adams | 1 | 0 | 50 |" in first


def test_a_table_of_three_shows_places(club):
    store(club, with_round(event_of(3, table_size=3), {0: 100, 1: 130, 2: 100}).tournament)
    [chart] = printed(club, "--wall-chart")
    assert "1. 130–100–100 v 2, 3" in chart
    assert chart.count("2. 100–") == 2


@pytest.mark.parametrize(("size", "rounds", "pages"), [(2, 3, 1), (2, 8, 1), (2, 31, 4), (3, 7, 2), (4, 11, 3)])
def test_each_round_is_on_one_page_and_opponents_name_each_other(size, rounds, pages):
    event, chance = event_of(13, rounds, table_size=size), Random(size)
    for _round in range(rounds):
        event = play_round(event, "random", chance)
    [division] = divisions_of(ReportData("Open", event, standings(event), {}, [], []))
    chart = wall_chart(division)
    assert len(chart.pages) == pages and [each for page in chart.pages for each in page] == [*range(1, rounds + 1)]
    met = {
        (round_, row.number, int(opponent))
        for row in chart.rows
        for round_, box in enumerate(row.boxes)
        for opponent in re.findall(r"\d+", box[1])
    }
    assert met and met == {(round_, other, one) for round_, one, other in met}
    for row, standing in zip(chart.rows, standings(event)):
        tally, *_losses, spread = map(float, re.split("[– ]", row.boxes[-1][2].replace("−", "-")))
        expected = standing.wins if size == 2 else standing.place_points
        assert tally == pytest.approx(expected, abs=0.006) and spread == pytest.approx(standing.spread, abs=0.06)


def test_pairings_are_by_surname_for_the_divisions_that_are_playing(hall):
    [playing] = printed(hall, "--by-name")
    assert "Division B Pairings · Round 2" in playing
    assert playing.endswith("Ким Олег | 2 | * | Иван Яшин | Яшин Иван | 2 | | Ким Олег |")
    first, _second = printed(hall, "--by-name", "--round", 1)
    assert first.endswith(
        "Adams, Zoe | 1 | * | Doe, Jane | Doe, Jane (withdrawn) | 1 | | Zoe Adams | Young, Al | | | bye |"
    )


def test_a_scorecard_leaves_room_for_the_rounds_to_come(hall):
    cards = printed(hall, "--scorecards")
    assert [card.split()[0] for card in cards] == ["Zoe", "Doe,", "Al", "Ким", "Иван"]
    assert cards[3].endswith(
        "1 | 2 | Иван Яшин | W | 310–300 | 1–0 | +10 | 2 | 2* | Иван Яшин | | | | | 3 | | | | | | |"
    )


def test_the_protocol_is_official_only_when_its_division_is_over(hall):
    first, second = printed(hall, "--protocol")
    assert first.startswith("Official protocol Open · Division A Date 2026-03-14 – 2026-03-15 Venue Town hall")
    assert "2 | Zoe Adams | 1.5 | 0.5 | 40 | 780 |" in first and "Tournament director Signature" in first
    assert second.startswith("Provisional protocol")


def test_diplomas_go_to_places_and_feats_and_an_unfinished_division_is_named(hall):
    won = [re.search("Awarded to (.*) Open", text)[1] for text in printed(hall, "--diplomas", "--division", "A")]
    assert won == ["Al Young First place", "Zoe Adams Second place", "Zoe Adams High game 400 (opponent: Doe, Jane)"]
    said = hall("export", "page.html", "--diplomas").err
    assert "Division B is not over" in said and "Division A" not in said


@pytest.mark.parametrize("language", ["en", "de", "ru"])
@pytest.mark.parametrize("options", [[], *([paper] for paper in PAPERS)])
def test_a_page_can_be_limited_to_a_division(hall, options, language):
    text = " ".join(printed(hall, *options, "--division", "b", language=language))
    assert "Ким Олег" in text and "Adams" not in text


@pytest.mark.parametrize("table", ["standings", "crosstable", "pairings", "results", "statistics"])
def test_a_table_can_be_limited_to_a_division(hall, table):
    hall("export", f"{table}.csv", "--division", "B")
    text = Path(f"{table}.csv").read_text(encoding="utf-8")
    assert "Ким Олег" in text and "Adams" not in text


def test_a_workbook_and_a_rating_file_can_be_limited_to_a_division(hall):
    hall("export", "event.xlsx", "--division", "B")
    book = openpyxl.load_workbook("event.xlsx")
    text = str([list(worksheet.values) for worksheet in book])
    assert {"Wall chart B", "Protocol B"} <= set(book.sheetnames) and "Ким Олег" in text and "Adams" not in text
    hall("export", "event.tou", "--division", "A")
    assert re.findall(r"^\*(\w)$", Path("event.tou").read_text(encoding="utf-8"), re.M) == ["A"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["x.html", "--protocol", "--diplomas"], "one kind"),
        (["x.xlsx", "--diplomas"], ".html"),
        (["x.json", "--division", "A"], "cannot be limited"),
        (["x.xlsx", "--all", "--division", "A"], "cannot be limited"),
        (["x.html", "--division", "Z"], "Nothing here is called"),
        (["x.html", "--wall-chart", "--round", 3], "no round 3"),
        (["x.html", "--by-name", "--round", 0], "no round 0"),
    ],
)
def test_what_cannot_be_printed_is_refused(hall, arguments, said):
    assert said in hall("export", *arguments, code=2).err and not Path(arguments[0]).exists()


def test_before_the_first_round_there_are_blank_cards_and_no_diplomas(club):
    club.open_event("Anna", "Ben")
    assert len(printed(club, "--scorecards")) == 2 and "Before round 1" in printed(club, "--wall-chart")[0]
    assert "no finished games" in club("export", "x.html", "--diplomas", code=2).err


@pytest.mark.parametrize("paper", PAPERS)
def test_there_is_no_paper_without_a_tournament(club, paper):
    club.record("english", "8G CAT")
    assert "tournament" in club("export", "x.html", paper, code=2).err


def test_names_that_excel_forbids_or_takes_for_codes_stay_text(club):
    store(club, two_divisions("=R&D " + "&" * 95, "U12/13: [girls] " + "x" * 40))
    club("export", "event.xlsx")
    book = openpyxl.load_workbook("event.xlsx")
    assert len([name for name in book.sheetnames if name.startswith("Wall chart")]) == 2
    for worksheet in book:
        header = worksheet.oddHeader.center.text
        assert len(worksheet.title) <= 31 and len(header) < 245 and "=R&&D" in header
        assert "f" not in {cell.data_type for row in worksheet.iter_rows() for cell in row}


def test_a_long_events_workbook_prints_on_further_pages_and_is_still_a_roster(club):
    event, chance = event_of(60, 17), Random(0)
    for _round in range(17):
        event = play_round(event, "random", chance)
    store(club, event.tournament)
    club("export", "event.xlsx")
    book = openpyxl.load_workbook("event.xlsx")
    chart, protocol = book["Wall chart"], book["Protocol"]
    assert chart.page_setup.fitToWidth == 3 and chart.print_title_cols == "$A:$B"
    last_break = protocol.row_breaks.brk[-1].id
    assert isinstance(protocol.cell(last_break + 1, 1).value, int)
    assert book["Statistics"].page_setup.fitToHeight == 1 or book["Statistics"].row_breaks.brk
    club("tournament", "new", "Next", "--rules", "english", "--rounds", 3)
    club("players", "import", "event.xlsx")
    assert {row["name"] for row in club.json("standings")} == {f"P{number}" for number in range(60)}
