import pytest

from scorekeeper.errors import Unreadable
from scorekeeper.rules.loading import preset, preset_names, read_rules
from tests.playing import played, scores


@pytest.mark.parametrize(
    ("name", "tiles", "points"),
    [
        ("english", 100, 187),
        ("english-super", 200, None),
        ("german", 102, None),
        ("german-8", 119, None),
        ("german-8-modern", 102, None),
        ("russian", 104, None),
        ("erudit", 131, None),
        ("slovodel", 120, None),
        ("french", 102, 197),
        ("spanish", 100, None),
        ("polish", 100, 190),
        ("dutch", 102, None),
        ("norwegian", 100, None),
        ("catalan", 100, None),
    ],
)
def test_each_box_holds_its_tiles(name, tiles, points):
    rules = preset(name)
    assert rules.bag_size == tiles
    assert points is None or sum(tile.count * tile.value for tile in rules.tiles.values()) == points


@pytest.mark.parametrize("name", preset_names())
def test_each_preset_names_its_source_and_has_a_symmetric_board(name):
    rules = preset(name)
    assert rules.title and rules.source
    assert rules.board.rows == rules.board.rows[::-1] == tuple(map("".join, zip(*rules.board.rows)))


def test_the_large_board_has_quadruple_squares():
    # 11K is the centre. C and T on neither side of a premium: (3+1+1)x2.
    assert scores("english-super", "11J CAT") == [10]
    assert preset("english-super").board.premiums[101] == (1, 4)


def test_a_tile_of_several_letters_is_read_by_the_longest_match():
    assert list(played("spanish", "8H CHARRO").board.values()) == ["CH", "A", "RR", "O"]
    assert scores("spanish", "8H CHARRO") == [(5 + 1 + 8 + 1) * 2]
    assert scores("spanish", "8H [C][H]A") == [(3 + 4 + 1) * 2]
    assert scores("spanish", "8H chA") == scores("spanish", "8H CH?A") == [(0 + 1) * 2]
    assert scores("catalan", "8H COL·LA") == [(2 + 1 + 10 + 1) * 2]


def test_a_file_changes_any_setting_tile_or_square():
    text = 'extends = "german"\nrack = 3\nbonus = 7\n[tiles]\nÄ = { value = 20 }\n[squares]\nH9 = "t"\n'
    rules = read_rules(text, "club")
    assert scores(rules, "H7 BÄR") == [(3 + 20 + 1 * 3) * 2 + 7]
    assert rules.tiles["Ä"].count == 1 and preset("german").tiles["Ä"].value == 6


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("bonsu = 3", "bonsu"),
        ('bonus = "many"', "bonus"),
        ("rack = 99", "rack"),
        ("[ending]\nleftovers = 'all'", "ending.leftovers"),
        ("[plays]\nseveral = true", "plays.several"),
        ("[tiles]\nQ = { value = -1 }", "tiles.Q.value"),
        ("[tiles]\nQ = 3", "tiles.Q"),
        ("[tiles]\nq = { value = 1, count = 1 }", "tiles.q"),
        ('[squares]\nZ99 = "T"', "squares.Z99"),
        ('[squares]\nH8 = "x"', "squares.H8"),
        ('[board]\nrows = ["...", "..", "..."]', "board.rows"),
        ('[board]\nletters = "AB"', "board.letters"),
        ("bonus = = 3", "line 2"),
        ("x = " + "[" * 50, "nested"),
        ("a" + ".a" * 500 + " = 1", "nested"),
        ("[board]\nrows = [" + '".",' * 99 + "]", "board.rows"),
    ],
)
def test_a_mistake_is_reported_by_key(text, named):
    with pytest.raises(Unreadable, match=named):
        read_rules(f'extends = "english"\n{text}', "club")
