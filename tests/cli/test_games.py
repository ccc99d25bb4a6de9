import json
import re
from pathlib import Path

import jsonschema
import pytest

SCHEMAS = Path(__file__).parents[2] / "schemas"
LOG = "#player1 a Ann\n#player2 b Bö\n>a: ACT 8G CAT +{0} {0}\n>b: S 8G ...S +6 6\n>b: (QI) +22 28\n"


def fits(value, name):
    jsonschema.validate(value, json.loads((SCHEMAS / f"{name}.json").read_text(encoding="utf-8")))


def test_a_refused_line_stops_a_pipe_and_says_how_to_resume(club):
    answer = club.record("english", "8G CAT 12", "# remark", "1A DOG", "pass", code=2)
    assert "line 3" in answer.err and "record --game 1" in answer.err
    club("record", "--game", 1, typed="8G CATS\nquit\npass\n")
    game = club.json("show", 1)
    assert game["players"][0] == {"name": "Anna", "announced": 12, "computed": 10, "official": 10}
    assert [(t["number"], t["square"], t["words"]) for t in game["turns"]] == [(1, "8G", ["CAT"]), (2, "8G", ["CATS"])]
    assert [(f["kind"], f["turn"], f["line"]) for f in game["findings"]] == [("score", 1, 1)]


def test_a_pipe_can_hold_its_own_rules_and_players(club):
    club("record", typed="\ufeffправила slovodel\nигроки Аня, Борис\nз8 дом\nдоска\nмешок\nпомощь\nпротокол\nконец\n")
    assert club.json("show", 1)["outcome"] == {"winner": "Аня", "reason": "agreed"}
    assert "--rules" in club("record", "A", "B", typed="8G CAT\n", code=2).err


def test_json_fits_the_schemas(club):
    club.record("wespa", "8G CAT 12", "challenge invalid", "exchange 2", "end anyway late")
    fits(club.json("show", 1), "game")
    fits(club.json("rules", "show", "slovodel"), "rule-set")
    club.open_event("A", "B", "C")
    fits(club.json("pair"), "pairing")
    fits(club.json("standings"), "standings")
    club("export", "all.json")
    fits(json.loads(Path("all.json").read_text(encoding="utf-8")), "archive")


def test_show_gives_an_earlier_position_and_the_history(club):
    club.record("english", "8G CAT", "8G CATS", "fix 1 8G FAT", "pass", "undo")
    assert [player["computed"] for player in club.json("show", 1, "--turn", 1)["players"]] == [12, 0]
    changed, undone = club("show", 1, "--history").out.splitlines()
    assert (
        re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d .*CAT \+10 → .*FAT \+12", changed)
        and "Taken back: 3. Anna: pass" in undone
    )


def test_tiles_lists_what_is_unseen(club):
    out = club.record("english", "8H QI", "rack ZZ", "tiles").out
    assert "I×8" in out and "Q×" not in out and "Z×" not in out


@pytest.mark.parametrize(
    "command", ["games", "standings", "audit", "rules list", "lexicon list", "tournament list", "prizes", "lookup CAT"]
)
def test_reading_never_creates_the_database(club, command):
    club(*command.split())
    assert not club.path.exists()


@pytest.mark.parametrize(
    "command",
    ["show 1", "pair", "players add A", "result A 1 B 2", "export x.xlsx", "backup", "accept 1", "import no.gcg"],
)
def test_nor_does_a_refusal(club, command):
    assert club(*command.split(), code=2).err
    assert not club.path.exists()


def test_audit_goes_on_past_an_unreadable_file(club):
    Path("logs").mkdir()
    Path("logs/a.gcg").write_text(LOG.format(30), encoding="latin-1")
    Path("logs/b.gcg").write_text(LOG.format(10) + ">a: what", encoding="utf-8")
    Path("logs/c.GCG").write_text(LOG.format(10), encoding="utf-8")
    wrong, unread, clean = club.json("audit", "logs", code=2)
    assert wrong["winner_changes"] and wrong["players"][1]["name"] == "Bö"
    assert "line 6" in unread["error"] and clean["findings"] == []
    out = club("audit", "logs/a.*", code=1).out
    assert "a.gcg, line 3: Ann announced 30" in out and "THE WINNER CHANGES to Bö" in out


def test_an_imported_log_counts_with_its_own_totals_until_the_recount_is_accepted(club):
    Path("a.gcg").write_text(LOG.format(30), encoding="utf-8")
    Path("copy.gcg").write_text(LOG.format(30), encoding="utf-16")
    club("import", "a.gcg", "copy.gcg")
    assert club.records() == {"Ann": (1, 2), "Bö": (0, -2)}
    club("accept", 1)
    assert club.records() == {"Bö": (1, 18), "Ann": (0, -18)}


def test_our_own_gcg_is_recognised(club):
    club.record("english", "8G CAT")
    club("export", "own.gcg")
    assert "here already" in club("import", "own.gcg").out


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8-sig", "utf-16"])
def test_typed_games_and_rule_files_saved_by_notepad(club, encoding):
    Path("клуб.toml").write_bytes('extends = "slovodel"\r\n[tiles]\r\nЖ = { value = 5 }\r\n'.encode(encoding))
    Path("игра.txt").write_bytes("правила клуб.toml\r\nигроки Аня, Пётр\r\nЗ8 ЖУК\r\n".encode(encoding))
    club("import", "игра.txt")
    assert club.totals() == [10, 0]


def test_an_edited_rule_file_changes_no_stored_game(club):
    Path("club.toml").write_text('extends = "english"\ntiles.C.value = 9', encoding="utf-8")
    club.record("club.toml", "8G CAT")
    Path("club.toml").unlink()
    assert club.totals() == [22, 0]


def test_users_text_stays_text_in_the_terminal(club):
    club.record("english", "8G CAT", "note \x1b[31m[bold]x", "end anyway x", players=("[red]A\x07", "\x1b]0;B"))
    for arguments in (["show", 1], ["games"], ["standings"], ["audit"]):
        out = club(*arguments).out
        assert "[red]A" in out and not {"\x1b", "\x07"} & set(out)
