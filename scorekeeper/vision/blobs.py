"""Patches of a picture that could be squares seen at an angle: premiums, plain squares and tiles alike."""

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
    """Each patch once, however many ways it stands out."""
    largest = picture.shape[0] * picture.shape[1] / 20
    found = []
    for mask in _masks(picture):
        # Premiums touch at their corners.
        parted = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _CROSS)
        outlines, _nesting = cv2.findContours(parted, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        for outline in outlines:
            if len(outline) >= 24 and _LEAST_AREA < cv2.contourArea(outline) < largest:
                found += _parallelogram(outline)
    return _distinct(found)


def _masks(picture: Pixels) -> Iterator[Pixels]:
    """Where the picture is lighter, darker or of another hue than nearby, and where it is smooth."""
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


def _parallelogram(outline: Points) -> list[tuple[float, Points, Numbers]]:
    """How clear its corners are, its centre and its sides; or nothing, if it has another shape."""
    moments = cv2.moments(outline)
    area = moments["m00"]
    xx, xy, yy = moments["mu20"] / area, moments["mu11"] / area, moments["mu02"] / area
    spread = max(xx * yy - xy * xy, 1e-6) ** 0.5
    too_thin = xx + yy > 4.5 * spread
    if too_thin or not _PARALLELOGRAM[0] < area / spread < _PARALLELOGRAM[1]:
        return []
    centre = np.array([moments["m10"], moments["m01"]]) / area
    stretch = np.array([[xx + spread, xy], [xy, yy + spread]]) / (xx + yy + 2 * spread) ** 0.5
    # Unstretched, a parallelogram is a square, and the fourth powers of a square's corners all point one way.
    points = (outline[:, 0] - centre) @ (np.linalg.inv(stretch).T @ (1, 1j))
    radii = np.abs(points)
    corners = ((radii - radii.mean()) * (points / np.maximum(radii, 1e-6)) ** 4).mean()
    if abs(corners) < 0.05:
        return []
    angle = np.angle(-corners) / 4
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return [(abs(corners), centre, stretch @ turn * 12**0.5)]


def _distinct(found: list[tuple[float, Points, Numbers]]) -> Blobs:
    found = sorted(found, key=lambda blob: -blob[0])[:_MOST_BLOBS]
    centres = np.array([centre for _clearness, centre, _sides in found]).reshape(-1, 2)
    sides = np.array([sides for _clearness, _centre, sides in found]).reshape(-1, 2, 2)
    sizes = np.sqrt(np.linalg.det(sides))
    kept = np.ones(len(found), bool)
    for index, size in enumerate(sizes):
        if kept[index]:
            near = np.hypot(*(centres[index + 1 :] - centres[index]).T) < size / 4
            kept[index + 1 :] &= ~(near & (np.abs(sizes[index + 1 :] - size) < size / 4))
    return Blobs(centres[kept], sides[kept])
