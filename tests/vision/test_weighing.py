"""What the word list, the counts and the joinedness of tiles may do to a reading, and what they may not."""

from random import Random

import pytest

from scorekeeper.rules.loading import preset
from scorekeeper.vision.resolve_doubts import CLEAR, weighed
from scorekeeper.vision.scans import EMPTY, Reading
from scorekeeper.words.lexicon import Lexicon, packed

ENGLISH = preset("english")
WORDS = Lexicon("own", packed(["CAT", "COT", "QAT"]), {})


def scan_of(squares, lexicon=WORDS, suspect=()):
    """Each square is a clear tile, or tiles with their chances."""
    seen = {square: [Reading(EMPTY, 1.0)] for square in ENGLISH.board.kinds}
    for square, own in squares.items():
        seen[square] = [Reading(*pair) for pair in ({own: 1.0} if isinstance(own, str) else own).items()]
    return weighed(seen, set(suspect), ENGLISH, lexicon)


def test_the_word_list_tips_an_unclear_letter_which_stays_doubtful():
    squares = {808: {"G": 0.6, "C": 0.4}, 809: "A", 810: "T"}
    assert scan_of(squares, None).tiles[808] == "G"
    scan = scan_of(squares)
    assert (scan.tiles[808], scan.doubtful) == ("C", {808})


def test_a_clear_non_word_stands():
    scan = scan_of({808: {"G": 0.98, "C": 0.02}, 809: "A", 810: "T"})
    assert (scan.tiles[808], scan.doubtful) == ("G", set())


def test_a_blank_stands_for_any_letter_of_a_word():
    assert scan_of({808: {"G": 0.6, "C": 0.4}, 809: "?", 810: "T"}).tiles[808] == "C"


def test_the_only_q_is_not_read_twice():
    assert scan_of({808: "Q", 809: {"Q": 0.6, "O": 0.4}}, None).tiles[809] == "O"


def test_two_clear_qs_stand_but_the_less_clear_is_doubtful():
    scan = scan_of({808: "Q", 809: {"Q": 0.99, "O": 0.01}}, None)
    assert (scan.tiles, scan.doubtful) == ({808: "Q", 809: "Q"}, {809})


def test_a_faint_blank_is_believed_in_a_gap_and_not_on_its_own():
    scan = scan_of({808: "C", 809: {EMPTY: 0.7, "?": 0.3}, 810: "T", 202: {"?": 0.7, EMPTY: 0.3}})
    assert scan.tiles == {808: "C", 809: "?", 810: "T"}


def test_a_gap_a_lone_tile_and_a_bare_centre_are_doubtful():
    assert scan_of({807: "A", 808: "T", 810: "A", 811: "T"}).doubtful == {809}
    assert scan_of({807: "A", 808: "T", 202: "E"}).doubtful == {202}
    assert scan_of({202: "A", 203: "T"}).doubtful == {808}


def test_a_suspect_square_stays_doubtful_however_clear():
    assert scan_of({808: "A", 809: "T"}, suspect=[809, 101]).doubtful == {809, 101}


@pytest.mark.parametrize("seed", range(10))
def test_only_unclear_squares_change_and_each_change_is_doubtful(seed):
    chance, squares = Random(seed), {}
    for square in chance.sample(sorted(ENGLISH.board.kinds), 90):
        first, second = chance.sample([EMPTY, "?", *"CAOTQ"], 2)
        share = chance.choice([0.5, 0.7, 0.95, 0.99])
        squares[square] = {first: share, second: 1 - share}
    scan = scan_of(squares)
    changed = {square for square, own in squares.items() if scan.readings[square][0].tile != next(iter(own))}
    assert changed and changed <= scan.doubtful
    assert all(max(squares[square].values()) < CLEAR for square in changed)
    for readings in scan.readings.values():
        chances = [reading.chance for reading in readings]
        assert chances == sorted(chances, reverse=True) and sum(chances) == pytest.approx(1)
