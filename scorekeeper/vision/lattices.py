"""Fitting a lattice of squares to blobs. A lattice does not say where the board begins and ends."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.vision.arrays import Numbers, Pixels, Points
from scorekeeper.vision.blobs import Blobs

# A blob is smaller than its square by the grid's lines.
_PITCHES = (1.04, 1.14, 1.25, 1.38, 1.52)
_MOST_SEEDS = 250
_MOST_GROWN = 8
_LEAST_BLOBS = 10
_TOLERANCE = 0.22


class Lattice(NamedTuple):
    """Squares whose centres are at whole numbers."""

    view: Numbers
    """The homography from columns and rows to pixels."""
    cells: Points
    """The column and row of each square at which a blob was seen."""


def projected(view: Numbers, points: Points) -> Points:
    """Where a homography takes the points."""
    lifted = points @ view[:, :2].T + view[:, 2]
    return np.asarray(lifted[:, :2] / np.maximum(lifted[:, 2:], 1e-9))


def framing(left: float, top: float, scale: float = 1) -> Numbers:
    """The homography that scales, and then moves the origin to (left, top)."""
    return np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]])


def resizing(scale: float) -> Numbers:
    """The homography from a picture's pixels to those of a copy that is `scale` times as large."""
    return framing((scale - 1) / 2, (scale - 1) / 2, scale)


def flattened(picture: Pixels, view: Numbers, columns: int, rows: int, pitch: int) -> Pixels:
    """The given columns and rows from the lattice's origin, seen from above with `pitch` pixels to a square."""
    first = 0.5 / pitch - 0.5
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (columns * pitch, rows * pitch)
    return cv2.warpPerspective(
        picture, view @ framing(first, first, 1 / pitch), size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def find_lattices(blobs: Blobs, size: int) -> Iterator[Lattice]:
    """Lattices that may hold a board with `size` squares on each side, the likeliest first."""
    used = np.zeros(len(blobs.centres), bool)
    seeds = (seed for seed in _seeds(blobs) if not used[seed[0]])
    for _attempt, (index, view) in zip(range(_MOST_GROWN), seeds):
        used[index] = True
        lattice, members = grown(blobs, view, [2.5, 3.5, 5, 7, 10, size, size, size])
        if len(lattice.cells) >= min(_LEAST_BLOBS, size * size // 2):
            used |= members
            yield lattice


def grown(blobs: Blobs, view: Numbers, reaches: list[float]) -> tuple[Lattice, Numbers]:
    """Fit a lattice to the blobs within each of the `reaches` of its origin in turn.

    The result is the lattice, and a mask of the blobs that lie on it.
    """
    for reach in reaches:
        places, members = _on_lattice(blobs, view, reach)
        cells = places[members].round()
        view = _fitted(cells, blobs.centres[members], view)
    return Lattice(view, np.unique(cells, axis=0).astype(int)), members


def _seeds(blobs: Blobs) -> list[tuple[int, Numbers]]:
    """Blobs with many like them in line nearby, each with the lattice that it suggests."""
    seeds = []
    for index in range(0, len(blobs.centres), 1 + len(blobs.centres) // _MOST_SEEDS):
        inverse = np.linalg.inv(blobs.sides[index])
        places = (blobs.centres - blobs.centres[index]) @ inverse.T
        near = np.abs(places).max(axis=1) < 4
        places = places[near][_is_square(inverse @ blobs.sides[near], 0.75, 1.3)]
        misses = [np.abs(places / pitch - (places / pitch).round()).max(axis=1) for pitch in _PITCHES]
        support = np.maximum(1 - np.array(misses) / _TOLERANCE, 0).sum(axis=1)
        view = framing(*blobs.centres[index])
        view[:2, :2] = blobs.sides[index] * _PITCHES[support.argmax()]
        seeds.append((support.max(), index, view))
    return [(index, view) for support, index, view in sorted(seeds, key=lambda seed: -seed[0]) if support > 1.5]


def _is_square(sides: Numbers, least: float, most: float) -> Numbers:
    """Whether both sides of each blob run along the axes, with a length between `least` and `most`."""
    along, aside = np.abs(sides).max(axis=1), np.abs(sides).min(axis=1)
    return np.asarray(((least < along) & (along < most) & (aside < 0.25)).all(axis=1))


def _on_lattice(blobs: Blobs, view: Numbers, reach: float) -> tuple[Points, Numbers]:
    inverse = np.linalg.pinv(view)
    places = projected(inverse, blobs.centres)
    ends = [projected(inverse, blobs.centres + blobs.sides[:, :, side]) for side in (0, 1)]
    sides = np.stack([end - places for end in ends], axis=2)
    centred = np.abs(places - places.round()).max(axis=1) < _TOLERANCE
    return places, centred & (np.abs(places).max(axis=1) < reach) & _is_square(sides, 0.52, 1.2)


def _fitted(cells: Points, centres: Points, view: Numbers) -> Numbers:
    """A better view, with perspective only if the blobs are many and far enough apart to show it."""
    if len(cells) < 3:
        return view
    breadth = np.linalg.eigvalsh(np.cov(cells.T))[0]
    if len(cells) >= 8 and breadth > 1:
        homography, _inliers = cv2.findHomography(cells, centres)
        return view if homography is None else homography
    if breadth > 0.15:
        affine = np.linalg.lstsq(np.column_stack([cells, np.ones(len(cells))]), centres, rcond=None)[0]
        return np.vstack([affine.T, (0, 0, 1)])
    return view
