"""What light, a hand-held camera and the straightening of its photo do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from scorekeeper.vision.arrays import Numbers, Pixels, Points
from tools.glyphs.boards import PITCH, any_colour, near
from tools.glyphs.canvas import clouds, shade


def obstruct(chance: Generator, picture: Pixels, centres: Points) -> Numbers:
    """Paint a hand, a piece of paper or blinding glare over the picture. Gives which of those centres it hides."""
    side = len(picture)
    cover = np.zeros((side, side), np.float32)
    middle, axes = chance.uniform(0.2, 0.8, 2) * side, chance.uniform((1, 2), (3, 6)) * PITCH
    shape = (middle.tolist(), axes.tolist(), chance.uniform(0, 180))
    which = chance.random()
    if which < 0.3:
        cv2.fillPoly(cover, [cv2.boxPoints(shape).astype(np.int32)], (1,))
    else:
        cv2.ellipse(cover, shape, (1,), cv2.FILLED)
    if which < 0.65:
        colour = near(chance, (205, 155, 130), 30) if chance.random() < 0.5 else any_colour(chance)
        thing = shade(np.full_like(picture, colour), 1 + clouds(chance, side, 12, 12) * chance.uniform(0, 0.1))
        alpha = cv2.blur(cover, (3, 3))
    else:
        thing = np.full_like(picture, 255)
        alpha = np.minimum(cv2.blur(cv2.blur(cover, (PITCH, PITCH)), (PITCH, PITCH)) * 1.3, 1)
    picture[:] = cv2.blendLinear(thing, picture, alpha, 1 - alpha)
    covered = cv2.blur((alpha > 0.9).astype(np.float32), (PITCH // 2, PITCH // 2))
    x, y = centres.astype(int).T
    return np.asarray(covered[y, x] > 0.35)


def photographed(chance: Generator, picture: Pixels) -> Pixels:
    """The picture at the same size: unevenly lit, blurred, noisy and compressed."""
    side = len(picture)
    picture = _blurred(chance, picture)
    # A low angle leaves fewer pixels one way than the other.
    pitch = np.exp(chance.uniform(np.log(17), np.log(60)))
    pitches = np.clip(chance.permutation([pitch, pitch * chance.uniform(0.55, 1)]), 13, PITCH)
    width, height = (pitches / PITCH * side).astype(int)
    small = _lit(chance, cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA))
    if chance.random() < 0.35:
        sharpening = chance.uniform(0.3, 1.3)
        small = cv2.addWeighted(small, 1 + sharpening, cv2.GaussianBlur(small, (0, 0), 1.2), -sharpening, 0)
    _ok, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(45, 98))])
    return cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), (side, side))


def _blurred(chance: Generator, picture: Pixels) -> Pixels:
    which = chance.random()
    if which < 0.4:
        return cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.5, 2.3))
    if which < 0.52:
        shake = np.zeros((9, 9), np.float32)
        x, y = chance.integers(-3, 4, 2).tolist()
        cv2.line(shake, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
        return cv2.filter2D(picture, -1, shake / shake.sum())
    return picture


def _lit(chance: Generator, picture: Pixels) -> Pixels:
    height, width = picture.shape[:2]
    side = max(height, width)
    light = 1 + clouds(chance, side, 3, 3) * chance.uniform(0, 0.15)
    if chance.random() < 0.2:
        shadow = np.clip(clouds(chance, side, 4, 4) * chance.uniform(2, 15), 0, 1)
        light *= 1 - shadow * chance.uniform(0.2, 0.55)
    lit = picture * light[:height, :width, None]
    if chance.random() < 0.25:
        bumps = int(chance.integers(3, 12))
        glare = np.clip(clouds(chance, side, bumps, bumps) - 0.5, 0, 1) * chance.uniform(0.2, 0.75)
        lit += (255 - lit) * glare[:height, :width, None]
    exposure = chance.uniform(0.15, 0.5) if chance.random() < 0.15 else chance.uniform(0.6, 1.15)
    lit *= (exposure * chance.uniform(0.85, 1.15, 3)).astype(np.float32)
    noise = chance.standard_normal((height, width, 1), dtype=np.float32) * chance.uniform(0.5, 7) * exposure**0.5
    return np.asarray(np.clip(lit + noise, 0, 255).astype(np.uint8))
