"""The prompt and the judge's station, driven by keystrokes."""

import io
from contextlib import contextmanager
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from scorekeeper.cli.recorder.prompt import Prompt
from scorekeeper.club.recording.recording import Recording
from scorekeeper.store.database import Database
from scorekeeper.store.games import load_game


@contextmanager
def keys(*lines):
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text("".join(line + "\r" for line in lines) + "\x04")
        yield


@pytest.fixture
def keyboard(monkeypatch):
    for module in ("commands.record", "commands.judge", "commands.results", "questions"):
        monkeypatch.setattr(f"scorekeeper.cli.{module}.at_keyboard", lambda: True)


def prompt_for(club):
    db = Database(club.path)
    prompt = Prompt(Recording(db, load_game(db, 1), 1))
    prompt.screen.console.file, prompt.screen.console.width = io.StringIO(), 80
    return prompt


def test_a_bare_record_asks_for_everything_and_later_offers_the_open_game(club, keyboard):
    with keys("1", "Аня", "", ", Борис", "з8 год"):
        club("--lang", "ru", "record")
    with keys("", "8З ГОРА"):
        club("record")
    assert club.totals() == [3 + 1 + 2, 3 + 1 + 2 + 1]


def test_questions_are_asked_where_a_pipe_is_refused(club, keyboard):
    stall = ["pass"] * 4
    with keys("8H Qi", "2", "NOTE 12", "2", *stall, "end", "AAAAAAA", "eee eeez"):
        club("record", "--rules", "english", "Anna", "Ben")
    game = club.json("show", 1)
    assert club.totals() == [20 - 7, -16] and game["finished"] and game["turns"][0]["notes"] == ["12"]


def test_the_screen_fits_80_by_24_and_reads_without_colour(club):
    club.record(
        "german-8",
        "H4 REISENDE",
        "tauschen QV",
        "4H RAU?",
        players=("Anna-Magdalena von Hohenlohe-Langenburg", "B", "C", "D"),
    )
    prompt = prompt_for(club)
    prompt.screen.tell(["one line"])
    lines = prompt.above("", 24).splitlines()
    assert len(lines) == 18 and max(map(len, lines)) <= 80
    screen = "\n".join(lines)
    assert "[A]" in screen and "[u]" in screen and "[R]" not in screen
    assert "exchange QV" in screen and "> D" in screen and f"{119 - 32 - 10}" in screen


def test_the_preview_scores_without_storing(club):
    club.record("english")
    prompt = prompt_for(club)
    assert prompt.below("8G CAT") == "+10  CAT (3+1+1)×2 = 10"
    assert "H8" in prompt.below("1A CAT")
    assert club.json("show", 1)["turns"] == []


def test_a_recorder_who_is_behind_is_told_and_shown_the_new_position(club):
    club.record("english")
    prompt = prompt_for(club)
    club("record", "--game", 1, typed="8G CAT\n")
    prompt.take("8G DOG")
    assert "Somebody else" in prompt.above("", 24)
    prompt.take("8G CATS")
    assert club.totals() == [10, 6]


def test_the_station_asks_again_for_a_full_stop_and_ignores_a_double_press(club, keyboard, monkeypatch):
    monkeypatch.setattr("scorekeeper.cli.judge_station._DOUBLE_PRESS_SECONDS", 60)
    with keys("quiz house.", "quiz house", "", ""):
        out = club("judge", "--lexicon", "en").out
    assert "“.” is not a letter" in out and "QUIZ   HOUSE" in out and "V A L I D" not in out


def test_the_station_rules_only_on_confirmed_words(club, keyboard, monkeypatch):
    monkeypatch.setattr("scorekeeper.cli.judge_station._DOUBLE_PRESS_SECONDS", 0)
    with keys("cat xzx", "x", "cat xzx", "", "", "dog", "", ""):
        out = club("judge", "--lexicon", "en").out
    assert "N O T   V A L I D" in out
    assert [ruling["valid"] for ruling in club.json("lexicon", "rulings")] == [False, True]


def test_a_stack_of_slips_questions_an_unlikely_score(club, keyboard):
    club.open_event("Anna", "Ben", "Clara", "Dirk")
    club("pair", "--system", "manual", "--table", "Anna,Ben", "--table", "Clara,Dirk")
    with keys("anna 41 ben 380", "n", "anna 410 ben 380", "2 300 350"):
        err = club("result").err
    assert "still out: 1, 2" in err and "is complete" in err
    assert club.records()["Anna"] == (1, 30) and club.records()["Dirk"] == (1, 50)


def test_paired_players_are_offered_their_table(club, keyboard):
    club.open_event("Anna", "Ben")
    club("pair", "--table", "Anna,Ben")
    with keys("", "8G CAT", "end anyway late"):
        club("record", "Ben", "Anna")
    assert club.records()["Ben"] == (1, 10)


def test_the_round_and_the_division_are_asked_for(club, keyboard):
    club.open_event("Anna", "Ben")
    club("pair")
    club("pair")
    with keys("7", "2"):
        assert "Round 2, table 1" in club("result", 1, 400, 300).out
    club("players", "add", "Cy", "--division", "B")
    with keys("b"):
        club("players", "add", "Di")
    assert club.json("players", "list")[-1]["division"] == "B"


def test_an_import_asks_whether_a_game_is_a_correction(club, keyboard):
    for word, answers in (("CAT", []), ("FAT", ["1"])):
        Path("game.txt").write_text(f"rules english\nplayers A, B\n8G {word}\nend anyway late\n", encoding="utf-8")
        with keys(*answers):
            club("import", "game.txt")
    assert club.records()["A"] == (1, (4 + 1 + 1) * 2)
