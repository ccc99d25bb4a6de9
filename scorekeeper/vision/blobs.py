"""Finding blobs: areas of a picture that could be squares seen at an angle, be they premiums, plain or tiles."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.vision.arrays import Numbers, Pixels, Points

_LEAST_AREA = 45
_MOST_BLOBS = 2500
# Area over the root of the determinant of the covariance: 12 for any parallelogram, 12.57 for an ellipse.
_PARALLELOGRAM = (11.55, 12.52)
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Blobs(NamedTuple):
    """Parallelograms, with a row for each."""

    centres: Points
    sides: Numbers
    """A matrix whose columns are two sides, the second a quarter turn clockwise from the first."""


def find_blobs(picture: Pixels) -> Blobs:
    """The blobs of a picture. Each is listed once, even if several masks find it."""
    largest = picture.shape[0] * picture.shape[1] / 20
    found, measures = [], []
    for mask in _masks(picture):
        # Premiums touch at their corners.
        parted = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _CROSS)
        outlines, _nesting = cv2.findContours(parted, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        for outline in outlines:
            right_size = len(outline) >= 24 and _LEAST_AREA < cv2.contourArea(outline) < largest
            if right_size and (own := _measures(outline)):
                found.append(outline)
                measures.append(own)
    if not found:
        return Blobs(np.empty((0, 2)), np.empty((0, 2, 2)))
    return _distinct(_parallelograms(found, np.array(measures)))


def _masks(picture: Pixels) -> Iterator[Pixels]:
    """Masks of where the picture is lighter, darker or of another hue than nearby, and of where it is smooth."""
    red, green, blue = cv2.split(cv2.LUT(cv2.GaussianBlur(picture, (0, 0), 0.8), _logarithms(picture)))
    channels = [(red + green + blue) / 3, red - green, (red + green) / 2 - blue]
    window = (max(picture.shape) // 14 | 1,) * 2
    for channel in channels:
        contrast = channel - cv2.blur(channel, window)
        for level in (0.03, 0.14):
            yield contrast > level
            yield contrast < -level
    steps = [cv2.morphologyEx(channel, cv2.MORPH_GRADIENT, _CROSS) for channel in channels]
    edges = steps[0] + (steps[1] + steps[2]) / 2
    for level in (0.05, 0.09, 0.17):
        yield edges < level


def _logarithms(picture: Pixels) -> Numbers:
    # Ratios of brightness are the same in any light. The floor keeps the noise of black from counting.
    floor = 4 + picture[::8, ::8].mean() / 5
    return np.asarray(np.log(np.arange(256) + floor), np.float32)


def _measures(outline: Points) -> tuple[float, ...] | None:
    """The centre of an outline and the covariance of its area, or None if these do not fit a parallelogram."""
    moments = cv2.moments(outline)
    area = moments["m00"]
    xx, xy, yy = moments["mu20"] / area, moments["mu11"] / area, moments["mu02"] / area
    spread = max(xx * yy - xy * xy, 1e-6) ** 0.5
    too_thin = xx + yy > 4.5 * spread
    if too_thin or not _PARALLELOGRAM[0] < area / spread < _PARALLELOGRAM[1]:
        return None
    return moments["m10"] / area, moments["m01"] / area, xx, xy, xy, yy


def _parallelograms(outlines: list[Points], measures: Numbers) -> Blobs:
    """The outlines that have corners, as blobs, the clearest first."""
    centres, covariances = measures[:, :2], measures[:, 2:].reshape(-1, 2, 2)
    stretches = np.linalg.cholesky(covariances)
    lengths = np.array([len(outline) for outline in outlines])
    starts, owners = lengths.cumsum() - lengths, np.repeat(np.arange(len(lengths)), lengths)
    # Unstretched, a parallelogram is a square, and the fourth powers of a square's corners all point one way.
    unstretching = np.array([1, 1j]) @ np.linalg.inv(stretches)
    x, y = (np.concatenate(outlines)[:, 0] - centres[owners]).T
    points = x * unstretching[owners, 0] + y * unstretching[owners, 1]
    radii = np.maximum(np.abs(points), 1e-6)
    bulges = radii - (np.add.reduceat(radii, starts) / lengths)[owners]
    corners = np.add.reduceat(bulges * (points / radii) ** 4, starts) / lengths

    angles = np.angle(-corners) / 4
    turns = np.stack([np.cos(angles), -np.sin(angles), np.sin(angles), np.cos(angles)], axis=1).reshape(-1, 2, 2)
    clearest = np.argsort(-np.abs(corners))[: min(_MOST_BLOBS, np.count_nonzero(np.abs(corners) > 0.05))]
    return Blobs(centres[clearest], (stretches @ turns)[clearest] * 12**0.5)


def _distinct(blobs: Blobs) -> Blobs:
    centres, sizes = blobs.centres, np.sqrt(np.linalg.det(blobs.sides))
    kept = np.ones(len(sizes), bool)
    for index, size in enumerate(sizes):
        if kept[index]:
            near = np.hypot(*(centres[index + 1 :] - centres[index]).T) < size / 4
            kept[index + 1 :] &= ~(near & (np.abs(sizes[index + 1 :] - size) < size / 4))
    return Blobs(centres[kept], blobs.sides[kept])
