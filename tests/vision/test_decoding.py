"""Files that are photos, and files that are not."""

import io
import struct
import zlib
from random import Random

import pytest

pytest.importorskip("cv2")
pytest.importorskip("PIL")

import numpy as np
from PIL import Image

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.rules.loading import preset
from scorekeeper.vision.decoding import decoded
from scorekeeper.vision.reading import read_photo

ORIENTATION = 0x0112


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def half_white():
    image = Image.new("RGB", (64, 32))
    image.paste("white", (0, 0, 32, 32))
    return image


def exif(orientation):
    notes = Image.Exif()
    notes[ORIENTATION] = orientation
    return notes


def png_that_claims(width, height):
    file = saved(half_white(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "L"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("PNG", "P"), ("PNG", "1"), ("WEBP", "RGB")],
)
def test_each_kind_of_file_gives_rgb(kind, mode):
    pixels = decoded(saved(half_white().convert(mode), kind), 100)
    assert pixels.shape == (32, 64, 3) and pixels[16, 8].min() > 240 and pixels[16, 56].max() < 15


def test_sixteen_bit_grey_keeps_its_shades():
    grey = Image.fromarray(np.full((8, 8), 100 * 256, np.uint16))
    assert (decoded(saved(grey, "PNG"), 100) == 100).all()


def test_the_cameras_orientation_is_honoured():
    # Orientation 6 asks for a quarter turn clockwise, which takes the left half to the top.
    pixels = decoded(saved(half_white(), "JPEG", exif=exif(6)), 100)
    assert pixels.shape == (64, 32, 3) and pixels[8, 16].min() > 240 and pixels[56, 16].max() < 15


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_shrunk_but_not_too_far(kind):
    assert 100 <= decoded(saved(Image.new("RGB", (900, 600)), kind), 100).shape[1] < 200


@pytest.mark.parametrize(
    ("photo", "message"),
    [
        pytest.param(b"", "JPEG, PNG or WebP", id="empty"),
        pytest.param(b"8H QUIZ 44\n", "JPEG, PNG or WebP", id="text"),
        pytest.param(saved(half_white(), "GIF"), "JPEG, PNG or WebP", id="gif"),
        pytest.param(b"\0\0\0\x18ftypheic" + bytes(100), "HEIC.*JPEG", id="heic"),
        pytest.param(saved(half_white(), "JPEG")[:-30], "cut short", id="cut"),
        pytest.param(png_that_claims(9_000, 8_000), "65 megapixels", id="large"),
        pytest.param(png_that_claims(12_000, 12_000), "65 megapixels", id="larger"),
        pytest.param(png_that_claims(90_000, 90_000), "65 megapixels", id="huge"),
    ],
)
def test_what_is_no_usable_photo_is_refused(photo, message):
    with pytest.raises(Unreadable, match=message):
        decoded(photo, 100)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Unreadable, match="40 MB"):
        decoded(saved(half_white(), "JPEG") + bytes(limits.PHOTO_BYTES), 100)


@pytest.mark.parametrize("size", [(1, 1), (2, 5000), (5000, 1), (30, 30)])
def test_odd_shapes_hold_no_board(size):
    with pytest.raises(Unreadable, match="No board"):
        read_photo(saved(Image.new("RGB", size, "green"), "PNG"), preset("english"))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_damaged_files_are_decoded_or_refused(kind):
    chance, whole, refused = Random(0), saved(half_white(), kind, exif=exif(6)), 0
    for _try in range(300):
        file = bytearray(whole)
        for _change in range(chance.randint(1, 4)):
            start = chance.randrange(len(file))
            file[start : start + chance.choice([1, 1, 1, 9])] = chance.randbytes(chance.choice([1, 1, 1, 0, 4]))
        try:
            assert decoded(bytes(file), 100).shape[2] == 3
        except Unreadable:
            refused += 1
    assert 0 < refused < 300
