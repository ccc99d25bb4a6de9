"""A recount beside a record, and the way from each sheet's totals to the recounted ones."""

import random
from pathlib import Path

import pytest

from tests.real_words import real_game, rows_of, save_board, save_sheet

WITH_TOTALS = ("Player", "Word", "Score", "Total")
# KÄU on the centre scores (4+6+1)×2 with today's German tiles, and KÄUE 4+6+1+1.
GERMAN = ("--rules", "german", "--board", "board.txt")


def board(*rows):
    Path("board.txt").write_text("\n" * 7 + "\n".join(rows), encoding="utf-8")


def items(sheet):
    return {own["name"]: [(item["kind"], item["points"]) for item in own["items"]] for own in sheet["players"]}


@pytest.fixture
def sheets():
    board("......KÄUE")
    words = [["Anna", "KAEU"], ["Jürgen", "KAEUE"]]
    save_sheet("blatt-anna.csv", [[*words[0], 22, 22], [*words[1], 12, 12]], WITH_TOTALS)
    save_sheet("b.csv", [[*words[0], 14, 14], [*words[1], 12, 22]], WITH_TOTALS)
    return "blatt-anna.csv", "b.csv"


def test_each_total_is_reconciled_and_the_wrong_sheet_is_overturned(club, sheets):
    game = club.json("recount", *sheets, *GERMAN, "--left", "Anna", "K", "--left", "Jürgen", "E", code=1)
    annas, juergens = game["sheets"]
    assert [(sheet["owner"], sheet["verdict"]) for sheet in game["sheets"]] == [
        ("Anna", "confirmed"),
        ("Jürgen", "overturned"),
    ]
    assert items(annas) == {"Anna": [("leftovers", -4)], "Jürgen": [("leftovers", -1)]}
    assert items(juergens) == {
        "Anna": [("score", 8), ("leftovers", -4)],
        "Jürgen": [("addition", -10), ("leftovers", -1)],
    }
    assert "Anna: 14, then +8 KÄU (turn 1), -4 leftovers. That makes 18." in game["ruling"]
    assert all(finding["certain"] for finding in game["findings"]) and ".csv" not in " ".join(game["ruling"])


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("de", ["Jürgen hat 14 notiert, richtig sind 22", "mit 7 Punkten Vorsprung", "von Jürgen ist widerlegt"]),
        ("ru", ["За слово KÄU", "с разницей в 7 очков", "Протокол игрока Jürgen опровергнут"]),
    ],
)
def test_the_terminal_and_the_page_read_alike(club, sheets, language, phrases):
    left = ("--left", "Anna", "K", "--left", "Jürgen", "E")
    said = club("--lang", language, "recount", *sheets, *GERMAN, *left, "--export", "r.html", code=1).out
    for text in (said, Path("r.html").read_text(encoding="utf-8")):
        assert all(phrase in text for phrase in (*phrases, "+8 KÄU", "-10 "))


@pytest.mark.parametrize("seed", range(2))
def test_the_items_lead_from_what_was_written_to_the_true_total(club, seed):
    turns, chance = real_game("slovodel", seed, 10), random.Random(seed)
    written = []
    for name in ("anna.csv", "ben.csv"):
        rows, totals = rows_of(turns), {"Anna": 0, "Ben": 0}
        chance.choice(rows)[2] += 3
        slip = chance.choice(rows)
        for row in rows:
            totals[row[0]] += row[2] + 10 * (row is slip)
            row.append(totals[row[0]])
        save_sheet(name, rows, WITH_TOTALS)
        written.append(totals)
    save_board("board.txt", "slovodel", turns)
    game = club.json("recount", "anna.csv", "ben.csv", "--rules", "slovodel", "--board", "board.txt", code=1)
    for sheet, totals in zip(game["sheets"], written):
        assert sorted(item for own in items(sheet).values() for item in own) == [("addition", -10), ("score", -3)]
        for seat, own in enumerate(sheet["players"]):
            assert (own["written"], own["recounted"]) == (totals[own["name"]], sum(t.score for t in turns[seat::2]))


@pytest.mark.parametrize(("announced", "expected"), [(" 48", 48), ("", None)])
def test_a_misplaced_record_accuses_nobody_and_stays_open(club, announced, expected):
    # At 8D the Q lies on a double letter: (20+1+1+1+1)×2.
    club.record("english", f"8H QUILT{announced}", "hold", "exchange 3", "8H QUILTS")
    board("...QUILTS")
    game = club.json("recount", "--game", 1, "--board", "board.txt", "--store", code=1)
    assert {finding["kind"] for finding in game["findings"]} == {"record"}
    assert "The game is not finished, so nobody has won yet." in game["ruling"]
    stored = club.json("show", 2)
    assert [(turn["kind"], turn["announced"]) for turn in stored["turns"]] == [
        ("play", expected),
        ("exchange", None),
        ("play", None),
    ]
    assert not stored["finished"] and stored["turns"][0]["notes"] == ["Ben held this play."]
    club("record", "--game", 2, typed="pass\nend anyway late\n")
    assert club.totals(2, "official") == [48 + 15, 0]


def test_a_finished_record_keeps_its_ending(club):
    club.record("english", "8H QUILT", "end anyway late")
    board("...QUILT")
    assert club.json("recount", "--game", 1, "--board", "board.txt", code=1)["outcome"]["reason"] == "anyway"


@pytest.mark.parametrize(
    ("remark", "kind", "tiles"),
    [
        ("ex 3", "exchange", []),
        ("Tausch", "exchange", []),
        ("обм.", "exchange", []),
        ("exchange QV", "exchange", ["Q", "V"]),
        ("-QV", "exchange", ["Q", "V"]),
        ("pass", "pass", []),
        ("-", "pass", []),
    ],
)
def test_an_exchange_on_a_sheet_is_no_pass(club, remark, kind, tiles):
    save_sheet("s.csv", [["Anna", "CAT", 10], ["Ben", remark, 0], ["Anna", "CATS", 6]])
    turn = club.json("recount", "s.csv", "--rules", "english", "--store")["turns"][1]
    assert (turn["kind"], turn["tiles"]) == (kind, tiles)
    club("export", "g.gcg", "--game", 1)
    assert club.json("audit", "g.gcg")[0]["players"][0]["computed"] == 16
