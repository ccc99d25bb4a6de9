import pytest


@pytest.fixture
def hall(club):
    club.open_event("Anna Berg", "Ben", "Clara", "Anna Roth")
    club("pair", "--system", "manual", "--table", "Berg,Ben", "--table", "Clara,Roth")
    return club


def test_a_duplicate_is_refused_and_none_of_the_others_added(hall):
    assert "namesakes" in hall("players", "add", "Dirk", "BEN", code=2).err
    assert len(hall.json("players", "list")) == 4


def test_a_result_is_checked_against_the_pairing(hall):
    assert "table 1 is Anna Berg, Ben" in hall("result", "Ben", 400, "Clara", 300, code=2).err
    assert "Anna Berg 300" in hall("result", "anna", 300, "ben", 400).out
    assert "--force" in hall("result", "Clara", 4000, "Roth", 300, code=2).err
    assert "unlikely" in hall("result", "Clara", -10, "Anna", "Roth", 300).err
    assert hall.records()["Clara"] == (0, -310)


def test_a_correction_is_an_entry_and_an_old_round_must_be_named(hall):
    hall("result", "--replace", typed="1 400 300\n2 400 300\n1 300 400\n")
    hall("pair", "--system", "swiss")
    hall("result", "Berg", 1, "Ben", 2, code=2)
    assert "replaces" in hall("result", "Berg", 410, "Ben", 400, "--round", 1).out
    assert hall("tournament", "history").out.count("Round 1: Anna Berg") == 3
    hall("tournament", "undo")
    assert hall.records()["Ben"] == (1, 100)


def test_a_withdrawal_settles_the_open_game(hall):
    hall("players", "withdraw", "Ben")
    assert hall.records()["Anna Berg"] == (1, 50) and "Ben" not in hall.records()
    hall("result", 2, 400, 300)
    assert "Ben" not in str(hall.json("pair"))
    hall("unpair")
    hall("players", "rejoin", "Ben")
    hall("players", "rename", "Ben", "Benno")
    assert "Benno" in str(hall.json("pair")["tables"])


def test_a_round_with_a_result_cannot_be_unpaired(hall):
    hall("result", 1, 400, 300)
    assert "has a result" in hall("unpair", code=2).err


def test_rounds_can_be_added(club):
    club.open_event("A", "B", rounds=1)
    club("pair")
    club("result", "A", 400, "B", 300)
    assert "--rounds 2" in club("pair", code=2).err
    club("tournament", "set", "--rounds", 2)
    assert club.json("pair")["round"] == 2


def test_divisions_are_paired_and_ranked_apart(club):
    club.open_event("A1", "A2")
    club("players", "add", "B1", "B2", "B3", "--division", "B")
    pairing = club.json("pair")
    assert [(table["table"], table["division"]) for table in pairing["tables"]] == [(1, "A"), (2, "B")]
    assert [(row["division"], row["rank"]) for row in club.json("standings")] == [
        ("A", 1),
        ("A", 1),
        ("B", 1),
        ("B", 2),
        ("B", 2),
    ]


def test_a_recorded_game_becomes_the_result_and_a_slip_stands_against_it(hall):
    hall("record", "--table", 2, typed="8H RETAINS\n")
    assert hall.records()["Clara"] == (0, 0)
    hall("record", "--table", 2, typed="end anyway late\n")
    assert hall.records()["Clara"] == (1, 66)
    hall("result", "Clara", 66, "Roth", 70)
    assert hall.records()["Clara"] == (0, -4) and hall.totals(1, "official") == [66, 70]
    assert "result" in [finding["kind"] for finding in hall.json("audit", code=1)[0]["findings"]]
    hall("accept", 1)
    assert hall.records()["Clara"] == (1, 66)
    hall("audit")


def test_prizes_scorecards_and_the_ladder(hall):
    hall("players", "set", "Ben", "--rating", 1200)
    hall("players", "set", "Berg", "--rating", 1500)
    hall("result", "Berg", 400, "Ben", 450)
    hall("record", "--table", 2, typed="8H RETAINS\nend anyway late\n")
    hall.record("english", "8G CAT", "end anyway late", players=("ben", "Clara"))
    prizes = {prize["prize"]: (prize["name"], prize["figure"]) for prize in hall.json("prizes") if not prize["place"]}
    assert prizes == {
        "high-game": ("Ben", 450),
        "high-play": ("Clara", 66),
        "full-racks": ("Clara", 1),
        "upset": ("Ben", 300),
    }
    assert hall.json("standings", "Ben")[0]["against"] == {"Anna Berg": 400}
    top = hall.json("standings", "--ladder")[0]
    assert (top["name"], top["wins"], top["average"]) == ("Ben", 2, 230)
    assert {"opponent": "Clara", "wins": 1, "losses": 0, "spread": 10} in hall.json("standings", "--ladder", "Ben")


def test_commands_act_on_the_current_tournament_or_the_one_named(hall):
    hall("tournament", "new", "Cup", "--rules", "slovodel", "--rounds", 2)
    assert hall.json("standings") == [] and len(hall.json("standings", "--tournament", "open")) == 4
    hall("tournament", "use", "Open")
    assert [row["current"] for row in hall.json("tournament", "list")] == [True, False]


def test_a_bye_given_ahead_lapses_with_a_withdrawal(hall):
    hall("result", typed="1 400 300\n2 400 300\n")
    hall("bye", "Ben")
    hall("players", "withdraw", "Ben")
    hall("pair")
    assert hall.records()["Ben"] == (0, -100)


def test_a_game_of_three_still_counts_when_one_withdraws(club):
    club.open_event("A", "B", "C", rules="slovodel", options=("--table-size", 3))
    club("pair", "--system", "manual", "--table", "A,B,C")
    club("record", "--table", 1, typed="З8 ДОМ\n")
    club("players", "withdraw", "C")
    club("record", "--table", 1, typed="end\n")
    assert club.records() == {"A": (1, 5), "B": (0, -5)}
