"""Each game counts once, and where it belongs."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.conftest import Club
from tests.store.test_merging import send

SHORT_GAME = ("8G CAT", "end anyway late")
TYPED = "rules english\nplayers Anna, Ben\n8G CAT\n8G CATS\nH7 BAD\n9H DO\n"
DIVISION = """Berg, Anna 1710 2 3; {} 410
Roth, Clara 1580 1 4; 350 390
Lang, Eva 1490 4 1; 420 300
Sommer, Dirk 1400 3 2; 380 395
"""


def ladder(club):
    return {row["name"]: (row["wins"], row["losses"], row["spread"]) for row in club.json("standings", "--ladder")}


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def hall(club):
    club.open_event("Anna", "Ben", "Cy", "Di", rounds=2)
    club("pair", "--system", "manual", "--table", "Anna,Ben", "--table", "Cy,Di")
    return club


def test_a_closed_tournament_takes_no_entries_and_is_not_current(hall):
    hall("record", "--table", 2, typed="8G CAT\nend anyway late\n")
    hall("result", 1, 450, 300)
    hall("tournament", "close")
    assert "no current tournament" in hall("players", "add", "Ed", code=2).err
    for command in (["result", 1, 300, 450], ["tournament", "undo"], ["pair"], ["record", "--table", 1]):
        assert "tournament reopen 1" in hall(*command, "--tournament", "Open", code=2).err
    assert "closed" in hall("record", "--game", 1, typed="undo\n", code=2).err + hall("void", 1, code=2).err
    assert hall.json("standings")[0]["division"] is None and hall.json("standings", "--tournament", 1)[0]["wins"] == 1
    hall("tournament", "reopen")
    hall("result", 1, 300, 450, "--replace")
    assert hall.records()["Ben"] == (1, 150)


def test_a_result_of_months_ago_is_not_overwritten_unasked(hall):
    hall("result", typed="1 450 300\n2 400 300\n")
    hall("export", "march.json")
    text = Path("march.json").read_text(encoding="utf-8")
    year = hall.json("tournament", "history")[0]["at"][:4]
    autumn = Club("autumn.db")
    autumn("import", saved("march.json", text.replace(f'"at":"{year}', '"at":"2020')))
    assert "--casual" in autumn("result", "Anna", 310, "Ben", 420, code=2).err and autumn.records()["Anna"] == (1, 150)
    autumn("result", "Anna", 460, "Ben", 300, "--round", 1)
    assert autumn.records()["Anna"] == (1, 160)


def test_undo_can_be_redone_until_something_else_is_entered(hall):
    hall("result", 1, 400, 300)
    hall("result", 2, 400, 300)
    for command in ("undo", "undo", "redo"):
        hall("tournament", command)
    assert (hall.records()["Anna"], hall.records()["Cy"]) == ((1, 100), (0, 0))
    hall("penalty", "Di", -5)
    assert "nothing to redo" in hall("tournament", "redo", code=2).err


def test_a_game_recorded_off_its_table_is_pointed_out_and_attached(hall):
    assert "attach 1" in hall.record("english", *SHORT_GAME, players=("ben", "Anna")).err
    assert "attach 1" in hall("result", "Anna", 300, "Ben", 400).err
    assert "not paired there" in hall("attach", 1, "--table", 2, code=2).err
    assert "the record gives Ben 10, Anna 0" in hall("attach", 1, "--table", 1).err
    assert ladder(hall)["Ben"] == (1, 0, 100)
    hall("accept", 1)
    assert hall.records()["Ben"] == (1, 10)


def test_a_table_takes_one_record(hall):
    hall("record", "--table", 1, typed="8G CAT\n")
    hall.record("english", *SHORT_GAME)
    assert "void 1" in hall("attach", 2, code=2).err
    hall("void", 1)
    hall("attach", 2)
    assert hall.records()["Anna"] == (1, 10)


def test_a_record_with_the_scores_of_a_slip_is_that_game(hall):
    hall.record("english", *SHORT_GAME)
    hall("result", "Anna", 10, "Ben", 0, "--force")
    assert ladder(hall)["Anna"] == (1, 0, 10)
    hall.record("english", *SHORT_GAME)
    assert ladder(hall)["Anna"] == (2, 0, 20)


def test_a_void_game_counts_nowhere_until_it_is_preferred(hall):
    hall("record", "--table", 1, typed="8G CAT\nend anyway late\n")
    hall("void", 1)
    assert (ladder(hall), hall.records()["Anna"]) == ({}, (0, 0))
    send(hall, laptop := Club("laptop.db"))
    assert ladder(laptop) == {}
    hall("prefer", 1)
    assert hall.records()["Anna"] == (1, 10)


def test_an_edited_typed_game_is_questioned(club):
    club("import", saved("game.txt", TYPED + "end anyway late\n"))
    saved("game.txt", TYPED.replace("H7 BAD", "H7 MAD").replace("9H DO\n", "") + "end anyway late\n")
    assert "--replace" in club("import", "game.txt", code=2).err
    club("import", "game.txt", "--replace")
    assert ladder(club)["Anna"] == (1, 0, 10 + 6 - 6)
    assert "here already" in club("import", "game.txt").out
    assert "set aside" in club("import", saved("old.txt", TYPED + "end anyway late\n")).out
    club("import", saved("other.txt", TYPED.replace("BAD", "HAD") + "end anyway late\n"), "--add")
    assert ladder(club)["Anna"][0] == 2


def test_a_typed_game_with_a_corrected_name_is_questioned(club):
    club("import", saved("game.txt", TYPED.replace("Anna", "Ana") + "end anyway late\n"))
    club("import", saved("game.txt", TYPED + "end anyway late\n"), code=2)
    club("import", "game.txt", "--replace")
    assert set(ladder(club)) == {"Anna", "Ben"} and ladder(club)["Ben"][:2] == (0, 1)


def test_an_open_game_grows_and_a_remark_makes_no_second_game(club):
    for ending in ("", "end anyway late\n", "note good game\nend anyway late\n"):
        club("import", saved("game.txt", TYPED + ending))
    assert [game["finished"] for game in club.json("games")] == [True]


def test_a_log_of_a_game_that_was_recorded_is_the_same_game(club):
    club.record("english", *SHORT_GAME)
    log = "#player1 b Ben\n#player2 a Anna\n>a: ACT H7 CAT +10 10\n#note The game is over.\n"
    assert "here already" in club("import", saved("a.gcg", log)).out and ladder(club)["Anna"] == (1, 0, 10)


def test_a_corrected_tournament_file_counts_and_the_old_one_does_not_come_back(club):
    club("import", saved("a.t", DIVISION.format(400)))
    assert "Berg, Anna 400, Roth, Clara 350 →" in club("import", saved("a.t", DIVISION.format(300))).out
    assert ladder(club)["Berg, Anna"] == (1, 1, -50 + 110) and club.records()["Berg, Anna"] == (1, 60)
    assert "number 2 counts" in club("import", saved("a.t", DIVISION.format(400))).out
    assert ladder(club)["Berg, Anna"][0] == 1
    club("import", "a.t", "--replace")
    assert ladder(club)["Berg, Anna"] == (2, 0, 160) and club.records()["Berg, Anna"] == (2, 160)


def test_a_file_never_undoes_a_correction_that_was_made_here(hall):
    hall("result", typed="1 400 300\n2 410 310\n")
    hall("export", "a.t")
    assert "here already" in hall("import", "a.t").out
    hall("result", 1, 400, 390, "--replace")
    assert "--replace" in hall("import", "a.t", code=2).err and ladder(hall)["Anna"] == (1, 0, 10)


def test_one_event_that_two_laptops_imported_from_different_files_counts_once(club):
    club("import", saved("a.t", DIVISION.format(400)))
    club("export", "a.tou")
    (laptop := Club("laptop.db"))("import", "a.tou")
    send(laptop, club)
    assert sum(wins for wins, _losses, _spread in ladder(club).values()) == 4


def test_a_table_number_that_is_open_twice_is_questioned(hall):
    hall("pair", "--table", "Anna,Cy", "--table", "Ben,Di", "--system", "manual")
    for command in (["result", 2, 333, 444], ["record", "--table", 2]):
        assert "Round 1: Cy, Di. Round 2: Ben, Di." in hall(*command, code=2).err
    hall("result", 2, 333, 444, "--round", 2)
    assert (hall.records()["Ben"], hall.records()["Cy"]) == ((0, -111), (0, 0))


def test_unpairing_keeps_a_forfeit_and_frees_the_opponent(hall):
    hall("forfeit", "Anna")
    hall("unpair")
    assert (hall.records()["Anna"], hall.records()["Ben"]) == ((0, -50), (0, 0))
    again = hall.json("pair")
    assert again["round"] == 1 and sorted([*again["byes"], *again["tables"][0]["players"]]) == ["Ben", "Cy", "Di"]


def test_a_tournament_fixes_its_tile_values(club):
    club.record("slovodel", "value Д 4")
    assert "Д 4" in club("tournament", "new", "Cup", "--rules", "slovodel", "--rounds", 1).out
    club("players", "add", "Anna", "Ben")
    club("pair")
    club.record("slovodel", "value Д 9", players=("Cy", "Di"))
    assert "at every table" in club("record", "--table", 1, typed="З8 ДОМ\nvalue О 5\n", code=2).err
    assert club.totals(3) == [4 + 1 + 2, 0]


def test_official_play_has_the_official_tiles(club):
    club.record("wespa", "value Q 1")
    club.open_event("Anna", "Ben", rules="wespa")
    club("pair")
    club("record", "--table", 1, typed="8G QI\n")
    assert club.totals(2) == [(10 + 1) * 2, 0]


def test_a_score_sheet_is_read_by_the_tournaments_rules_and_the_audit_names_them(club):
    club.open_event("Anna", "Ben", rules="german-8")
    assert "Rules: german-8" in club("audit", saved("s.csv", "Player,Word,Score\nAnna,ÖL,18\nBen,-,0\n"), code=None).out


def test_who_never_played_is_in_no_standings(club):
    club.open_event("Anna", "Ben", "Cy", "Di", rounds=1)
    club("players", "withdraw", "Cy")
    club("players", "remove", "Di")
    club("pair")
    assert "only withdraw" in club("players", "remove", "Anna", code=2).err
    club("players", "add", "Late")
    club("result", "Anna", 400, "Ben", 300)
    assert list(club.records()) == ["Anna", "Ben"]


def test_nobody_lands_in_a_division_by_default_or_gets_wins_by_changing_it(hall):
    hall("result", typed="1 400 300\n2 400 300\n")
    hall("players", "add", "Eva", "--division", "B")
    assert "--division" in hall("players", "add", "Late", code=2).err
    hall("players", "set", "Eva", "--division", "A")
    assert hall.json("pair")["round"] == 2


@pytest.mark.parametrize("table", ["game_entries", "tournament_entries", "games"])
def test_a_damaged_file_is_never_copied_as_a_backup(hall, table):
    hall("record", "--table", 1, typed="8G CAT\n")
    with closing(sqlite3.connect(hall.path)) as connection:
        sql = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        [(page, size)] = connection.execute(sql, [table])
    with hall.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert "damaged" in hall("backup", "copy.db", code=2).err and not Path("copy.db").exists()


def test_a_log_that_was_imported_under_the_wrong_rules_can_be_replaced(club):
    saved("a.gcg", "#player1 a Anna\n#player2 b Ben\n>a: KO 8G KO +8 8\n>a: (Q) +20 28\n")
    club("import", "a.gcg")
    club("import", "a.gcg", "--rules", "dutch", "--replace")
    assert [game["rules"] for game in club.json("games") if game["counts"]] == ["dutch"]
