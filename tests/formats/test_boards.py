"""Board files in every form, and the readers of a recount under random damage."""

from contextlib import suppress
from pathlib import Path
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.boards import board_in_text, read_board
from scorekeeper.formats.spreadsheets.sheet_cells import read_turn
from scorekeeper.rules.loading import preset
from tests.formats.test_fuzzing import damage, damaged
from tests.real_words import board_text

ENGLISH = preset("english")
TILES = {804: "Q", 805: "U", 806: "I?", 807: "L", 808: "T", 908: "O"}
TEXT = board_text(ENGLISH, TILES)
ROWS = TEXT.split()
LETTERS = "ABCDEFGHIJKLMNO"


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace("\n", "\r\n\r\n"),
        "\n".join(row.rstrip(".") for row in ROWS),
        "\n".join(row.replace(".", " ") for row in ROWS),
        "\n".join(" ".join(row) for row in ROWS),
        *("\n".join(mark.join(row).replace(".", "") for row in ROWS) for mark in ",;\t"),
        "\n".join(["   " + LETTERS, *(f"{number:2} {row}" for number, row in enumerate(ROWS, 1))]),
        "\n".join([",".join(["", *LETTERS]), *(",".join([str(n), *row]) for n, row in enumerate(ROWS, 1))]),
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert board_in_text(text, ENGLISH).tiles == TILES


def test_a_board_in_a_workbook():
    book = openpyxl.Workbook()
    for square, tile in TILES.items():
        book.active.cell(square // 100, square % 100, tile.replace("I?", "i"))
    book.save("board.xlsx")
    assert read_board(Path("board.xlsx"), ENGLISH).tiles == TILES


def test_small_letters_throughout_are_no_blanks_and_a_question_mark_is_one():
    assert board_in_text(TEXT.lower().replace("i", "?"), ENGLISH).tiles == TILES | {806: "?"}


def test_tiles_of_two_letters():
    assert board_in_text("\n" * 7 + "......CHAL", preset("spanish")).tiles == {807: "CH", 808: "A", 809: "L"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TEXT.replace("...QU", "..QU"), "line 8: This row has 14 squares"),
        (TEXT.replace("...QU", "....QU"), "line 8: This row has 16 squares"),
        (TEXT + ROWS[0], "16 rows"),
        ("\n".join(ROWS[2:]), "centre"),
        ("Z" + TEXT[1:], "Z on A1 is not joined"),
        (TEXT.replace("Q", "Ä"), "line 8: There is no tile Ä"),
        ("", "no word"),
    ],
)
def test_a_board_that_cannot_be_is_refused(text, said):
    with pytest.raises(ScorekeeperError) as refused:
        board_in_text(text, ENGLISH)
    assert said in str(refused.value)


@given(damaged(TEXT) | damaged("\n".join(",".join(row) for row in ROWS)) | st.text())
def test_a_damaged_board_is_read_or_refused(text):
    with suppress(ScorekeeperError):
        assert board_in_text(text, ENGLISH).tiles.keys() <= ENGLISH.board.kinds.keys()


@given(damaged("8D QUILT"), st.sampled_from(["", "8D", "-", "Z99"]), damaged("9+5") | st.just("0"))
def test_damaged_cells_are_read_or_refused(text, square, points):
    with suppress(ScorekeeperError):
        turn = read_turn("Anna", text, square, points, ENGLISH)
        assert turn.kind == "play" or not turn.words


def test_a_recount_of_damaged_files_ends_in_a_ruling_or_a_refusal(club):
    samples = {
        "a.csv": "Player,Word,Score,Total\nAnna,QUILT,46,46\nBen,,2+5,7\nAnna,x,0,46\nBen,,-3,4\n",
        "b.csv": "Anna,Score,Ben,Score\n,46,TO,2\n,,ch,5\n-,0,(EAT),-3\n",
        "board.txt": TEXT,
    }
    chance, codes = Random(0), []
    for _try in range(60):
        victim = chance.choice(list(samples))
        for name, text in samples.items():
            Path(name).write_text(damage(text, chance) if name == victim else text, encoding="utf-8")
        board = ["--board", "board.txt"] * chance.randint(0, 1)
        codes.append(club("recount", "a.csv", "b.csv", *board, code=None).code)
    assert set(codes) == {0, 1, 2}
