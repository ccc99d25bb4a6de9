"""Decoding the bytes of a photo into pixels."""

import io
import struct
import warnings
from contextlib import suppress

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.language import _
from scorekeeper.vision.arrays import Pixels

_FORMATS = ("JPEG", "PNG", "WEBP")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
# Pillow raises these errors for damaged files.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error)


def decoded(photo: bytes, side: int) -> Pixels:
    """A photo's RGB pixels, turned as its EXIF data says.

    A large photo is shrunk, but its longer side stays at least `side` pixels. Raises Unreadable if the bytes are not a
    photo, are damaged or are past the limits.
    """
    if len(photo) > limits.PHOTO_BYTES:
        megabytes = limits.PHOTO_BYTES // limits.MEGABYTE
        raise Unreadable(_("The photo is larger than {limit} MB. Save a smaller copy as a JPEG.", limit=megabytes))
    if photo[4:8] == b"ftyp" and photo[8:12] in _HEIC_BRANDS:
        raise Unreadable(
            _(
                "This is a HEIC photo, which cannot be read. Save it as a JPEG. "
                "An iPhone takes JPEGs with Settings > Camera > Formats > Most Compatible."
            )
        )
    try:
        # Pillow warns of large images, which have a limit here, and of odd EXIF data, which does not matter.
        with warnings.catch_warnings(action="ignore"):
            return _pixels(Image.open(io.BytesIO(photo), formats=_FORMATS), side)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Unreadable(_("This is not a photo that can be read. Give a JPEG, PNG or WebP file.")) from None
    except _DAMAGE:
        raise Unreadable(_("The photo is damaged or cut short. Copy it again, or take another.")) from None


def shrunk(picture: Pixels, side: int) -> Pixels:
    """The picture, shrunk so that its longer side has at most `side` pixels."""
    height, width = picture.shape[:2]
    scale = side / max(height, width)
    if scale >= 1:
        return picture
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _pixels(image: Image.Image, side: int) -> Pixels:
    if image.width * image.height > limits.PHOTO_PIXELS:
        raise _too_many_pixels()
    # A JPEG is decoded much faster at a half or a quarter of its size.
    factor = max(1, max(image.size) // side)
    image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
    image.load()
    if image.mode.startswith("I"):
        # Converting 16-bit grey would cut off everything above 255.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode != "RGB":
        image = image.convert("RGB")
    image = image.reduce(max(1, max(image.size) // side))
    # The letters show which way is up, so damaged EXIF data does no harm.
    with suppress(*_DAMAGE):
        ImageOps.exif_transpose(image, in_place=True)
    return np.asarray(image)


def _too_many_pixels() -> Unreadable:
    megapixels = limits.PHOTO_PIXELS // 1_000_000
    return Unreadable(_("The photo has more than {limit} megapixels. Save a smaller copy.", limit=megapixels))
