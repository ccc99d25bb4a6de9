"""Reading made-up photos."""

import pytest

pytest.importorskip("cv2")
pytest.importorskip("PIL")

import numpy as np
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.rules.alphabet import on_rack
from scorekeeper.rules.board import ACROSS, DOWN, Board
from scorekeeper.rules.loading import preset, preset_names
from scorekeeper.rules.ruleset import Tile
from scorekeeper.vision import network
from scorekeeper.vision.reading import read_photo
from scorekeeper.words.lexicon import bundled
from tests.vision.pictures import BLACK, GREEN, WOODEN, jpeg, photo_of, picture_of, squares_of, table

ENGLISH = preset("english")
GAME = squares_of(
    (804, ACROSS, "JOCKEYS"),
    (408, DOWN, "BRaVE"),
    (810, DOWN, "SQUAWKED"),
    (1510, ACROSS, "DOZING"),
    (405, ACROSS, "THUB"),
) | {1310: "I"}
RUSSIAN_GAME = squares_of(
    (804, ACROSS, "ПЛОЩАДЬ"), (509, DOWN, "ЖАЖДА"), (804, DOWN, "ПЫЛЬЦА"), (1304, ACROSS, "АФИШКИ")
)


def as_seen(tiles):
    return {square: on_rack(tile) for square, tile in tiles.items()}


def check(rules, tiles, lexicon=None, **how):
    scan = read_photo(photo_of(rules, tiles, **how), rules, lexicon)
    assert scan.tiles == as_seen(tiles)
    assert len(scan.doubtful) <= 1 + len(tiles) / 10
    assert scan.readings.keys() == rules.board.kinds.keys()


def wrong_squares(scan, tiles):
    return {square for square, _tile in scan.tiles.items() ^ as_seen(tiles).items()}


@pytest.mark.parametrize("edition", [GREEN, WOODEN, BLACK])
def test_any_colours(edition):
    check(ENGLISH, GAME, edition=edition)


@pytest.mark.parametrize("turn", [40, 90, 180, 250])
def test_any_way_up(turn):
    check(ENGLISH, GAME, turn=turn, fill=0.95)


@pytest.mark.parametrize(
    "how",
    [{"tilt": 50, "size": (1600, 1200)}, {"light": 0.2}, {"blur": 0.04}, {"size": (4000, 1000), "fill": 0.45}],
    ids=["low", "dark", "soft", "far"],
)
def test_poorer_photos(how):
    check(ENGLISH, GAME, **how)


@pytest.mark.parametrize("edition", [GREEN, BLACK])
def test_an_empty_board(edition):
    scan = read_photo(photo_of(ENGLISH, {}, edition=edition), ENGLISH)
    assert (scan.tiles, scan.doubtful) == ({}, set())


@pytest.mark.parametrize(("word", "turn"), [("AT", 0), ("QI", 90), ("GO", 180), ("HEn", 270)])
def test_one_short_word(word, turn):
    check(ENGLISH, squares_of((808, ACROSS, word)), turn=turn)


def test_a_word_that_reads_the_same_upside_down_is_right_or_doubtful():
    tiles = squares_of((808, ACROSS, "OHO"))
    scan = read_photo(photo_of(ENGLISH, tiles, turn=180), ENGLISH)
    assert scan.tiles == tiles or scan.tiles.keys() <= scan.doubtful


@pytest.mark.parametrize("name", ["erudit", "slovodel"])
def test_russian(name):
    check(preset(name), RUSSIAN_GAME, bundled("ru"), edition=BLACK, turn=90)


@pytest.mark.parametrize("name", ["english", "german", "russian", "polish", "spanish", "catalan", "norwegian"])
def test_every_letter_is_read_or_doubted(name):
    rules = preset(name)
    letters = [letter for letter in rules.tiles if rules.counts[letter]]
    tiles = {704 + index // 9 * DOWN + index % 9: letter for index, letter in enumerate(letters)}
    scan = read_photo(photo_of(rules, tiles, fill=0.95), rules)
    wrong = wrong_squares(scan, tiles)
    assert wrong <= scan.doubtful and len(wrong) <= 1 and len(scan.doubtful) <= 4


def test_the_network_is_small_and_knows_every_presets_letters():
    needed = {network.glyph_of(letter) for name in preset_names() for letter in preset(name).tiles}
    assert needed <= set(network.known_glyphs())
    assert network.WEIGHTS.stat().st_size < 2 * limits.MEGABYTE


def test_a_larger_board():
    check(preset("english-super"), squares_of((1108, ACROSS, "LARGER"), (1111, DOWN, "GRIDWORKING")), fill=0.95)


@pytest.mark.parametrize("turn", [0, 90])
def test_a_small_board_whose_premiums_are_not_the_same_each_way(turn):
    rows = ("T.....d", ".d.....", "..t..D.", ".......", "D...d..", "..t....", "T....dD")
    check(replace(ENGLISH, board=Board(rows)), squares_of((402, ACROSS, "SMALL")), turn=turn, fill=0.6)


def test_a_clear_non_word_is_read_as_it_lies():
    check(ENGLISH, squares_of((806, ACROSS, "HQUSE")), bundled("en"))


def test_the_squares_under_a_hand_are_doubtful():
    picture = picture_of(ENGLISH, GAME, tilt=0)
    picture[380:520, 490:670] = (215, 165, 140)
    scan = read_photo(jpeg(picture), ENGLISH)
    assert {807, 808} <= wrong_squares(scan, GAME) <= scan.doubtful


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"shift": 0.3}, "outside the photo"),
        ({"blur": 0.13}, "too blurred"),
        ({"size": (240, 200)}, "too small"),
        ({"tilt": 70, "size": (1600, 1200), "fill": 1}, "too low"),
    ],
    ids=["cut", "blurred", "small", "low"],
)
def test_a_useless_photo_is_refused(how, message):
    with pytest.raises(Unreadable, match=message):
        read_photo(photo_of(ENGLISH, GAME, **how), ENGLISH)


@pytest.mark.parametrize("turn", [0, 90])
def test_thick_tiles_from_low_down_are_not_moved_to_the_next_square(monkeypatch, turn):
    monkeypatch.setattr("tests.vision.pictures.THICKNESS", 0.38)
    with pytest.raises(Unreadable, match="too low"):
        read_photo(photo_of(ENGLISH, GAME, tilt=62, turn=turn, size=(1600, 1200), fill=1), ENGLISH)


@pytest.mark.parametrize("quarters", [1, 2])
def test_a_tile_that_lies_the_wrong_way_round_is_read_and_doubtful(quarters):
    scan = read_photo(photo_of(ENGLISH, GAME, turned={807: quarters}), ENGLISH)
    assert scan.tiles == as_seen(GAME) and 807 in scan.doubtful


def test_a_table_noise_and_a_tiled_wall_are_no_boards():
    chance = np.random.default_rng(0)
    wall = np.full((600, 600, 3), 220, np.uint8)
    wall[np.arange(600) % 40 < 3] = wall[:, np.arange(600) % 40 < 3] = 90
    for picture in (table(chance, (800, 600)), chance.integers(0, 256, (400, 400, 3), np.uint8), wall):
        with pytest.raises(Unreadable, match=r"No board|not the premium squares"):
            read_photo(jpeg(picture), ENGLISH)


@pytest.mark.parametrize(("shown", "named"), [("english", "english-super"), ("english-super", "english")])
def test_another_games_board_is_refused(shown, named):
    with pytest.raises(Unreadable, match="not the premium squares"):
        read_photo(photo_of(preset(shown), GAME, fill=0.6), preset(named))


def test_a_mirror_image_is_refused():
    with pytest.raises(Unreadable, match="mirror image"):
        read_photo(jpeg(picture_of(ENGLISH, GAME)[:, ::-1]), ENGLISH)


def test_another_alphabet_is_refused():
    with pytest.raises(Unreadable, match="letters that the rule set"):
        read_photo(photo_of(preset("russian"), RUSSIAN_GAME), ENGLISH)


def test_a_letter_that_the_rule_set_lacks_is_doubtful():
    tiles = squares_of((806, ACROSS, "HÄUSER"))
    assert 807 in read_photo(photo_of(preset("german"), tiles), ENGLISH).doubtful


def test_tiles_that_the_network_does_not_know_are_named():
    greek = replace(ENGLISH, tiles=ENGLISH.tiles | {"Ω": Tile(1, 3)})
    with pytest.raises(Unreadable, match="cannot be read from a photo: Ω"):
        read_photo(photo_of(ENGLISH, {}), greek)
