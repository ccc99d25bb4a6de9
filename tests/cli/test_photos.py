"""`scan`, `record --board` and `photo FILE`, on readings that the tests lay down."""

import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorekeeper
from scorekeeper.cli.recorder.photos import dragged_path
from scorekeeper.cli.recorder.prompt import Prompt
from scorekeeper.formats.boards import board_in_text, board_text
from scorekeeper.rules.loading import preset, preset_names
from tests.camera import position
from tests.cli.test_prompt import keys
from tests.cli.test_words_without_squares import DOWN, at_the_prompt, game
from tests.dealer import deal
from tests.real_words import save_sheet
from tools.schemas import schemas

CAT = position("english", "8G CAT")
MANUAL = Path(__file__).parents[2] / "docs" / "guides" / "photos.md"
CLEAR_THE_LINE = "\x15"


@pytest.fixture
def keyboard(monkeypatch):
    monkeypatch.setattr("scorekeeper.cli.commands.record.at_keyboard", lambda: True)


def test_scan_marks_doubtful_squares_without_colour_and_creates_no_database(club, camera):
    photo = camera.file(position("english", "8G CaT"), {809: {"T": 0.6, "I": 0.4}, 810: {"": 0.6, "S": 0.4}})
    shown = club("scan", photo).out
    assert " C  ? (T)( )" in shown and "look at the board: I8, J8" in shown and "3 tiles, read as english" in shown
    seen = club.json("scan", photo)
    assert seen == {"rows": ["." * 15] * 7 + ["......C?T......"] + ["." * 15] * 7, "doubtful": [[8, 9], [8, 10]]}
    jsonschema.validate(seen, json.loads(schemas()["scan.json"]))
    assert not club.path.exists()


def test_scan_lets_the_list_help_only_under_home_rules(club, camera):
    club("scan", camera.file(CAT), "--rules", "naspa", "--lexicon", "en")
    assert not camera.lists_consulted
    club("scan", camera.file(CAT))
    assert camera.lists_consulted


def test_a_saved_board_starts_a_game_and_is_never_overwritten(club, camera):
    photo = camera.file(CAT, {square: {"": 0.9} for square in range(101, 216) if square % 100 in range(1, 16)})
    assert json.loads(club("scan", photo, "--save", "b.txt", "--json").out)["rows"][7] == "......CAT......"
    Path("b.txt").write_text(Path("b.txt").read_text("utf-8").replace("C  A  T", "C  o  T"), "utf-8")
    assert "there already" in club("scan", photo, "--save", "b.txt", code=2).err
    assert ".txt" in club("scan", photo, "--save", photo, code=2).err
    club("record", "--rules", "english", "A", "B", "--board", "b.txt", typed="8G COTS\n")
    assert club.totals() == [3 + 0 + 1 + 1, 0]


@pytest.mark.parametrize("name", preset_names())
@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_saved_board_reads_back_the_same(name, language):
    rules, recording = preset(name), scorekeeper.new_game(name, "P1", "P2")
    for line in deal(rules, seed=1).lines[:14]:
        recording.enter(f"play {line}")
    tiles = {square: "?" if "?" in tile else tile for square, tile in recording.board.items()}
    with scorekeeper.speaking(language):
        text = board_text(rules, tiles, Random(0).sample(sorted(rules.board.kinds), 40))
    assert board_in_text(text, rules).tiles == tiles


def test_the_library_scans_a_file_or_its_bytes(camera):
    with scorekeeper.Club("club.db") as club:
        scanned = club.games.scan(camera.file(position("english", "8G QUiZ")), "english")
        assert scanned.tiles == club.games.scan(Path("board.jpg").read_bytes()).tiles
        assert scanned.letters_for(809) == ["I"]
        with pytest.raises(scorekeeper.Question):
            club.games.record("english", "A", "B", board="board.jpg")
        with pytest.raises(scorekeeper.Illegal):
            club.games.record("english", "A", "B", board=scanned.tiles)
        assert club.games.record("english", "A", "B", board=scanned.tiles | {809: "I?"}).number == 1


def test_without_the_extra_a_photo_gets_the_line_that_installs_it(club, monkeypatch):
    monkeypatch.setattr("scorekeeper.club.photos.find_spec", lambda _module: None)
    club.record("english", "8G CAT")
    answers = [
        club("scan", "a.jpg", code=2),
        club("recount", "--game", 1, "--board", "a.jpg", code=2),
        club("record", "--rules", "english", "A", "B", "--board", "a.jpg", code=2),
        club.record("english", "photo a.jpg", code=2),
    ]
    assert all('pip install ".[photo]"' in answer.err for answer in answers)
    assert "[photo]" in at_the_prompt(game("english"), "photo a.jpg").above("", 24)


def test_nothing_heavy_is_imported_until_a_photo_is_read():
    code = (
        "import sys, scorekeeper.cli.commands.record, scorekeeper.cli.commands.recount, scorekeeper.cli.commands.scan;"
        "import scorekeeper.cli.recorder.prompt, scorekeeper.club.photos as photos; photos.can_read_photos();"
        "print(sorted({'cv2', 'PIL', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def join(club, photo, *typed, code=0):
    with keys(*typed):
        return club("record", "--rules", "english", "Anna", "Ben", "--board", photo, code=code)


def test_a_game_is_joined_once_doubtful_squares_and_blanks_are_settled(club, camera, keyboard):
    unclear = {303: {"E": 0.6, "": 0.4}, 807: {"G": 0.6, "C": 0.4}, 809: {"T": 0.6, "I": 0.4}}
    photo = camera.file(position("english", "8G CaT"), unclear)
    join(club, photo, "-", "cc", "c", "", "", "7", "a", "", "yes", "Ben: 8G CATS")
    assert club.totals() == [0, 3 + 0 + 1 + 1]


def test_any_square_can_be_corrected_and_a_stray_must_be(club, camera, keyboard):
    answer = join(club, camera.file(CAT | {303: "E"}), "y", "c3 .", "Z99 A", "g8 b?", "y", "8G BATS")
    assert "E on C3 is not joined" in answer.err and club.totals() == [0 + 1 + 1 + 1, 0]


@pytest.mark.parametrize("typed", [["no"], ["", "", ""]])
def test_a_position_that_is_not_agreed_to_stores_nothing(club, camera, keyboard, typed):
    join(club, camera.file(CAT), *typed, code=2)
    assert not club.path.exists()


def test_a_script_cannot_join_from_a_photo(club, camera):
    club.open_event("Anna", "Ben")
    club("pair")
    for game_named in (["--rules", "english", "A", "B"], ["--table", 1]):
        assert "scan PHOTO --save" in club("record", *game_named, "--board", camera.file(CAT), code=2).err
    assert club.json("games") == []


def test_the_play_waits_in_the_next_line_with_its_arithmetic(camera):
    prompt = Prompt(game("english", "8G CAT"))
    prompt.take("photo " + camera.file(CAT | position("english", "J8 SO"), {910: {"O": 0.6, "H": 0.4}}))
    assert prompt.retype == ["J8 SO"] and len(prompt.recording.state.turns) == 1
    assert prompt.below("J8 SO") == "+8  SO 1+1 = 2; CATS 3+1+1+1 = 6"
    assert "[S]" in prompt.above("J8 SO", 24) and "(O)" in prompt.above("J8 SO", 24)


@pytest.mark.parametrize(
    ("reply", "total", "announced"), [("", 10, None), (" 12", 10, 12), (DOWN, (3 + 1 + 8) * 2, None)]
)
def test_enter_confirms_it_with_a_score_or_another_reading(camera, reply, total, announced):
    recording = game("english")
    at_the_prompt(recording, "photo " + camera.file(CAT, {809: {"J": 0.6, "T": 0.4}}), reply)
    assert (recording.totals, recording.state.turns[0].announced) == ([total, 0], announced)


def test_it_can_be_dropped_and_pasted_lines_wait_behind_it(camera):
    recording = game("english")
    at_the_prompt(recording, f"photo {camera.file(CAT)}", CLEAR_THE_LINE)
    prompt = Prompt(recording)
    prompt.take("photo board.jpg\npass")
    assert prompt.retype == ["8G CAT", "pass"] and not recording.state.turns


def test_a_blank_is_asked_for_and_may_make_no_word(camera):
    line = "photo " + camera.file(position("english", "8G QUiZ"))
    recording = game("english")
    at_the_prompt(recording, line, "", "")
    assert not recording.state.turns
    at_the_prompt(recording, line, "yy", "y", "")
    assert recording.board[809] == "Y?"


@pytest.mark.parametrize(("rules", "hint"), [("english", " Likely: I."), ("naspa", "")])
def test_likely_letters_are_named_only_under_home_rules(camera, monkeypatch, rules, hint):
    asked = []
    monkeypatch.setattr("scorekeeper.cli.keyboard.ask", lambda question: asked.append(question))
    Prompt(scorekeeper.new_game(rules, "A", "B", lexicon="en")).take("foto " + camera.file(position(rules, "8G QUiZ")))
    assert asked == ["Which letter is the blank on I8?" + hint]


def test_a_named_photo_goes_to_that_player(camera):
    recording = game("english", "setup 8G CAT")
    at_the_prompt(recording, "Ben: photo " + camera.file(CAT | {810: "S"}), "")
    assert recording.totals == [0, 6]


@pytest.mark.parametrize(
    ("line", "told"),
    [("photo", "photo FILE"), ("photo lost.jpg", "lost.jpg: There is no such"), ("photo .", "not a file")],
)
def test_mistakes_are_told_and_the_prompt_goes_on(camera, line, told):
    assert told in at_the_prompt(game("english"), line).above("", 24)


@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}'", "& '{}'"])
def test_a_dragged_path(camera, form):
    name = camera.file(CAT, name=str(Path("Мои  фото #1", "Spiel 2.jpg")))
    prompt = Prompt(game("english"))
    prompt.take("фото " + form.format(Path(name).resolve()) + " ")
    assert prompt.retype == ["8G CAT"]


def test_backslashes_are_escapes_only_if_that_finds_the_file():
    Path("Ann's game.jpg").touch()
    assert dragged_path(r"Ann\'s\ game.jpg") == dragged_path("Ann's game.jpg") == "Ann's game.jpg"
    assert dragged_path(r'"C:\new\table 1.jpg"') == r"C:\new\table 1.jpg"


@given(st.text())
def test_no_file_name_upsets_the_prompt(name):
    prompt = Prompt(game("english"))
    prompt.take("photo: " + " ".join(name.splitlines()))
    assert prompt.screen.messages and not prompt.recording.state.turns


def test_a_pipe_names_the_play_and_stores_no_guess(club, camera):
    answer = club.record("english", "photo " + camera.file(CAT), "pass", code=2)
    assert "line 1" in answer.err and "8G CAT" in answer.err and club.json("show", 1)["turns"] == []


def test_a_pipe_goes_on_only_after_a_photo_that_agrees(club, camera):
    assert "no new tiles" in club.record("english", "8G CAT", "photo " + camera.file(CAT), "pass").out
    assert "H8 O" in club.record("english", "8G COT", "photo board.jpg", "pass", code=2).err
    assert [len(club.json("show", number)["turns"]) for number in (1, 2)] == [2, 1]


def test_a_typed_file_does_not_skip_a_photo(club):
    Path("game.txt").write_text("rules english\nplayers A, B\nphoto 1.jpg\n8G CAT\n", encoding="utf-8")
    assert "line 3" in club("import", "game.txt", code=2).err


def test_the_manual_shows_what_is_printed(club, camera):
    camera.file(position("english", "8H QUILT", "L8 TaXES"), {1012: {"K": 0.6, "X": 0.4}})
    # TaXES is (1+0+8+1+1)×2.
    save_sheet("sheet.csv", [["Anna", "QUILT", 30], ["Ben", "TAXES", 22]])
    examples = re.findall(r"```text\n\$ scorekeeper (.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    assert len(examples) == 2
    for command, *shown in map(str.splitlines, examples):
        assert set(shown) <= {line.rstrip() for line in club(*command.split()).out.splitlines()}
