"""Tables of results: each game counts once, where it belongs."""

from datetime import date
from pathlib import Path
from random import Random

import openpyxl
import pytest

from scorekeeper.club.club import Club as Library
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import Game
from scorekeeper.rules.loading import preset
from scorekeeper.store import games
from tests.conftest import Club

PLAIN = "Player 1,Score 1,Player 2,Score 2"
DATED, ROUNDS = f"Date,{PLAIN}", f"Round,{PLAIN}"
FORM = "Submitted On,Round,Winner,Winners Score,Opponent,Opponents Score"
TODAY = date.today()
TEN_TO_NIL = ("english", "8G CAT", "end anyway the hall closes")


def load(club, *lines, answer=None, code=0):
    Path("r.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    done = club("import", "r.csv", *([f"--{answer}"] if answer else []), code=code)
    return done.out + done.err


def records(club, *options):
    return {row["name"]: (row["wins"], row["losses"], row["spread"]) for row in club.json("standings", *options)}


def ladder(club):
    return records(club, "--ladder")


@pytest.fixture
def event(club):
    club("tournament", "new", "Open", "--rules", "wespa", "--rounds", 2, "--date", "2026-03-01")
    return club


@pytest.fixture
def played(event):
    event("players", "add", "Anna", "Ben")
    event("pair")
    event("result", "Anna", 450, "Ben", 300)
    return event


@pytest.mark.parametrize(
    "header",
    [
        FORM,
        "Timestamp,Round,Winner's name,Winner's score,Loser,Loser's score,Did the winner go first",
        "Zeitstempel,Runde,Sieger,Punkte des Siegers,Gegner,Punkte des Gegners",
        "Отметка времени,Тур,Победитель,Очки победителя,Соперник,Очки соперника",
    ],
)
def test_a_web_form_makes_the_roster_and_the_rounds(event, header):
    rows = ["7/8/2022 9:35,2,Bob Ray,420,Ann Lee,400,First,Yes", "?,1,Ann Lee,500,Bob Ray,300", ",,,,,,a note"]
    load(event, header, *rows)
    assert "changed: 0" in load(event, header, *rows)
    assert records(event) == {"Ann Lee": (1, 1, 180), "Bob Ray": (1, 1, -180)}
    with Library(event.path) as library:
        assert [table.starter_known for table in library.tournaments.event().tables] == [False, False]
    event("tournament", "close")
    load(event, header, *rows)
    assert ladder(event)["Ann Lee"] == (1, 1, 180)


@pytest.mark.parametrize("typo", ["Ann Lea", "An Lee", "Anne Lee", "Ann Ele"])
def test_names_that_differ_by_a_letter_are_pointed_out(event, typo):
    said = load(event, ROUNDS, "1,Ann Lee,400,Bob Ray,300", f"2,{typo},400,Bob Ray,300")
    assert said.count("differ by a letter") == 1 and f"Ann Lee; {typo}" in said


@pytest.mark.parametrize(("name", "nearest"), [("Ann Lee", "Mary Ann Lee"), ("Dan Fir", "Dan Firth"), ("Dan F", "Dan")])
def test_a_part_of_a_name_is_not_another_person(event, name, nearest):
    event("players", "add", "Mary Ann Lee", "Dan Firth", "Bob Ray")
    assert f"Nearest: {nearest}" in load(event, ROUNDS, f"1,{name},400,Bob Ray,300", code=2)
    load(event, ROUNDS, '1,Mary,400,"Ray, Bob",300')
    assert records(event)["Mary Ann Lee"] == (1, 0, 100)


@pytest.mark.parametrize(
    ("row", "record"),
    [
        ("Cy,50,Bye,0", (1, 0, 50)),
        ("Cy,400,BYE,330", (1, 0, 70)),
        ("Cy,-50,Bye,0", (0, 1, -50)),
        ("Freilos,60,Cy,0", (0, 1, -60)),
        ("Cy,0,Bye,0", (0.5, 0.5, 0)),
        ("Cy,,bye,", (1, 0, preset("wespa").bye_spread)),
    ],
)
def test_a_bye_has_its_own_spread(event, row, record):
    load(event, ROUNDS, f"1,{row}", "1,Ann,400,Bob,300")
    assert "changed: 0" in load(event, ROUNDS, f"1,{row}")
    assert records(event)["Cy"] == record and "Bye" not in records(event)
    assert "--replace" in load(event, ROUNDS, "1,Cy,33,Bye,0", code=2)
    load(event, ROUNDS, "1,Cy,33,Bye,0", answer="replace")
    assert records(event)["Cy"] == (1, 0, 33)


def rounds_of(club):
    with Library(club.path) as library:
        return {meeting.scores[0]: meeting.round for meeting in library.season().meetings}


def test_named_rounds_follow_the_numbered_ones(event):
    final, third = "Final,Ann,404,Bob,300", "3rd place,Cy,405,Di,300"
    earlier = ["Semi-final 2,Bob,403,Di,300", "Halbfinale 1,Ann,402,Cy,300", "Round 1,Ann,401,Bob,300"]
    load(event, ROUNDS, *earlier)
    load(event, ROUNDS, final, third)
    for rows in ([final, third, *earlier], [final], earlier[:2]):
        assert "changed: 0" in load(event, ROUNDS, *rows)
    assert rounds_of(event) == {401: 1, 402: 2, 403: 2, 404: 3, 405: 3}
    load(event, ROUNDS, "Финал,Ann,414,Bob,310", code=2)
    load(event, ROUNDS, "Финал,Ann,414,Bob,310", "Final 2,Ann,415,Bob,300", answer="replace")
    assert rounds_of(event) == {401: 1, 402: 2, 403: 2, 414: 3, 405: 3, 415: 4}


def test_a_final_that_was_paired_gets_its_result(played):
    played("pair", "--table", "Anna,Ben")
    load(played, ROUNDS, "Final,Anna,404,Ben,300")
    assert sorted(rounds_of(played).values()) == [1, 2] and records(played)["Anna"] == (2, 0, 254)


@pytest.mark.parametrize("again", ["1,Ann,410,Bob,300", "1,Cy,410,Ann,300", "1,Ann,50,Bye,0"])
def test_a_player_twice_in_a_round_stores_nothing(event, again):
    said = load(event, ROUNDS, "1,Ann,400,Bob,300", "2,Ann,400,Cy,300", again, code=2)
    assert "line 4: Ann plays twice in this round, here and on line 2" in said
    assert event.json("players", "list") == []


def test_a_later_game_leaves_the_tournament_alone(played):
    load(played, DATED, "2026-09-15,Anna,310,Ben,420", "2026-09-15,Anna,400,Guest,390")
    assert (records(played)["Anna"], ladder(played)["Anna"]) == ((1, 0, 150), (2, 1, 50))


@pytest.mark.parametrize(("header", "start"), [(ROUNDS, "1,"), (DATED, "2026-03-01,"), (PLAIN, "")])
def test_a_result_is_not_replaced_unasked(played, header, start):
    assert "changed: 0" in load(played, header, f"{start}Ben,300,Anna,450")
    assert "line 2: Round 1 of Open has another result" in load(played, header, f"{start}Anna,310,Ben,420", code=2)
    for answer in ("add", None, "add", "replace"):
        load(played, header, f"{start}Anna,310,Ben,420", answer=answer)
        assert (records(played)["Anna"], ladder(played)["Anna"]) == ((1, 0, 150), (1, 1, 40))
    load(played, header, f"{start}Anna,440,Ben,300", answer="replace")
    assert "correction stands" in load(played, header, f"{start}Anna,450,Ben,300")
    assert records(played)["Anna"] == (1, 0, 140)


def test_a_forfeit_is_not_replaced_unasked(event):
    event("players", "add", "Anna", "Ben")
    event("pair")
    event("forfeit", "Ben")
    assert "Ben, forfeit" in load(event, ROUNDS, "1,Anna,310,Ben,420", code=2)


def test_rows_without_a_round_find_their_tables_again(played):
    played("pair", "--table", "Anna,Ben")
    for _again in range(2):
        load(played, PLAIN, "Anna,380,Ben,400", "Anna,450,Ben,300")
        assert records(played)["Anna"] == ladder(played)["Anna"] == (1, 1, 130)


def test_results_that_were_imported_before_their_tournament_count_once(club):
    load(club, FORM, "04/13/24 12:47 PM,1,Ann,400,Bob,300")
    club("tournament", "new", "Open", "--rules", "wespa", "--rounds", 1)
    club("import", "r.csv")
    assert records(club)["Ann"] == ladder(club)["Ann"] == (1, 0, 100)


@pytest.mark.parametrize("file", ["results.csv", "event.xlsx"])
@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_our_own_sheet_doubles_nothing_after_closing(played, file, language):
    played("export", f"open-{file}", *(["--sheet", "results"] if file.endswith("csv") else []))
    played("tournament", "close")
    load(played, PLAIN, "Anna,400,Cy,390")
    played.record(*TEN_TO_NIL)
    assert played.process("export", file, env={"SCOREKEEPER_LANG": language}).returncode == 0
    for each in (file, f"open-{file}"):
        assert "changed: 0" in played("import", each).out
    assert ladder(played)["Anna"] == (3, 0, 170)


def test_our_own_workbook_corrects_a_casual_result(club):
    load(club, DATED, "2026-02-15,Anna,455,Ben,402")
    club("export", "ladder.xlsx")
    book = openpyxl.load_workbook("ladder.xlsx")
    book["Results"]["D2"] = 355
    book.save("ladder.xlsx")
    club("import", "ladder.xlsx")
    assert ladder(club)["Anna"] == (0, 1, -47)


def test_a_volunteers_table_with_our_headings_is_not_ours(club):
    header = f"Game,{DATED},Winner"
    load(club, header, "1,2026-02-15,Anna,455,Ben,402,Anna")
    load(club, header, "1,2026-02-15,Anna,300,Ben,410,Ben", code=2)
    load(club, header, "1,2026-02-22,Anna,300,Ben,410,Ben")
    assert ladder(club)["Anna"] == (1, 1, -57)


def test_a_respelt_date_is_the_same_game_and_an_unknown_one_is_refused(club):
    for day in ("2026-02-15", "2/15/2026", "15-Feb-26", "46068", ""):
        load(club, DATED, f"{day},Anna,455,Ben,402")
    assert "line 2: '04/03/2026' could be" in load(club, DATED, "04/03/2026,Anna,401,Cy,302", code=2)
    assert "line 2: 'Easter' is not a date" in load(club, DATED, "Easter,Anna,401,Cy,302", code=2)
    load(club, DATED, ",Anna,401,Cy,302")
    assert [game["started"] for game in club.json("games")] == ["2026-02-15", None]


@pytest.mark.parametrize(
    ("row", "after"),
    [
        ("2026-02-15,Anna,355,Ben,402", {"Anna": (0, 1, -47), "Ben": (1, 0, 47)}),
        ("2026-02-16,Anna,455,Ben,402", {"Anna": (1, 0, 53), "Ben": (0, 1, -53)}),
        ("2026-02-15,Anna,455,Bernd,402", {"Anna": (1, 0, 53), "Bernd": (0, 1, -53)}),
    ],
)
def test_a_corrected_row_is_questioned_and_then_counts_once(club, row, after):
    load(club, DATED, "2026-02-15,Anna,455,Ben,402")
    assert "much like" in load(club, DATED, row, code=2)
    load(club, DATED, row, answer="replace")
    load(club, DATED, row)
    load(club, DATED, "2026-02-15,Anna,455,Ben,402")
    assert ladder(club) == after


def test_rematches_stay_two_games(club):
    row = "2026-02-15,Anna,455,Ben,402"
    load(club, DATED, row)
    load(club, DATED, row, row, answer="add")
    for answer in ("add", None):
        load(club, DATED, "2026-02-15,Anna,400,Ben,300", answer=answer)
    assert ladder(club)["Anna"] == (3, 0, 206)


def test_an_undated_row_is_questioned_only_with_cause(club):
    load(club, PLAIN, "Anna,455,Ben,402", "Cy,400,Di,300")
    load(club, PLAIN, "Anna,355,Ben,402", code=2)
    load(club, PLAIN, "Anna,455,Bernd,402", code=2)
    load(club, PLAIN, "Anna,355,Ben,412", "Cy,400,Di,300", code=2)
    load(club, PLAIN, "Anna,355,Ben,412", "Cy,380,Di,310")
    assert ladder(club)["Anna"] == (1, 1, -4)


def test_a_recorded_game_is_its_row_and_a_rematch_is_another(club):
    club.record(*TEN_TO_NIL)
    row = f"{TODAY},Ben,0,Anna,10"
    assert "changed: 0" in load(club, DATED, row)
    for answer in ("add", None):
        load(club, DATED, row, row, answer=answer)
        assert ladder(club)["Anna"] == (2, 0, 20)


def test_a_game_that_came_in_two_ways_is_corrected_in_both(club):
    load(club, DATED, f"{TODAY},Anna,10,Ben,0")
    club.record(*TEN_TO_NIL)
    load(club, DATED, f"{TODAY},Anna,12,Ben,0", answer="replace")
    assert ladder(club)["Anna"] == (1, 0, 12)


def test_a_voided_game_stays_void(club):
    load(club, DATED, "2026-02-15,Anna,455,Ben,402")
    club("void", 1)
    assert "set aside" in club("import", "r.csv").out
    assert ladder(club) == {}


def test_a_result_that_has_the_time_of_its_import_is_recognised(club):
    with Library(club.path) as library:
        games.add_game(library.db, Game(preset("english"), ("Anna", "Ben"), (Signed((455, 402)),), source=""))
    assert "changed: 0" in load(club, DATED, "15 Feb 2020,Anna,455,Ben,402")


def test_two_laptops_that_import_one_table_have_the_same_games(club):
    laptop, row = Club("laptop.db"), "Anna,455,Ben,402"
    load(club, DATED, f"2026-02-15,{row}", f"2026-02-15,{row}", answer="add")
    load(laptop, DATED, f"15.02.2026,{row}", f"15.02.2026,{row}", answer="add")
    laptop("export", "back.json")
    club("import", "back.json")
    assert len(club.json("games")) == 2 and ladder(club)["Anna"] == (2, 0, 106)


@pytest.mark.parametrize("seed", range(5))
def test_a_growing_table_in_any_order_gives_each_game_once(club, seed):
    chance, rows, spread = Random(seed), [], 0
    for _week in range(6):
        for _game in range(4):
            own, other, day = chance.choice([400, 410]), chance.choice([390, 420]), chance.choice("123")
            rows.append(f"2026-02-0{day},Anna,{own},{chance.choice(['Ben', 'Cy'])},{other}")
            spread += own - other
        load(club, DATED, *chance.sample(rows, len(rows)), answer="add")
        wins, losses, found = ladder(club)["Anna"]
        assert (wins + losses, found) == (len(rows), spread)
