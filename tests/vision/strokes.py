"""Capitals as pen strokes, so that tests need no font. The reader has never been trained on these shapes."""

import math
import unicodedata


def arc(x, y, width, height, start, end):
    """Part of an ellipse around x, y. Degrees run clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 16) for step in range(17))
    return [(x + width * math.cos(angle), y + height * math.sin(angle)) for angle in angles]


def bowl(top, bottom, right, left=0):
    """The belly of a P or a B."""
    radius = (bottom - top) / 2
    return [(left, top), *arc(right - radius, top + radius, radius, radius, -90, 90), (left, bottom)]


def bar(y, left, right):
    return [(left, y), (right, y)]


def stem(x, top=0, bottom=10):
    return [(x, top), (x, bottom)]


RING = arc(4.3, 5, 4.3, 5, 0, 360)
# A capital is 10 high, and y grows downwards.
STROKES = {
    "AА": [[(0, 10), (4, 0), (8, 10)], bar(6.8, 1.4, 6.6)],
    "BВ": [stem(0), bowl(0, 4.7, 6), bowl(4.7, 10, 6.6)],
    "CС": [arc(4.3, 5, 4.3, 5, 42, 318)],
    "D": [stem(0), [(0, 0), *arc(3, 5, 4.4, 5, -90, 90), (0, 10)]],
    "EЕ": [[(6, 0), (0, 0), (0, 10), (6, 10)], bar(4.9, 0, 5.4)],
    "F": [[(6, 0), (0, 0), (0, 10)], bar(4.9, 0, 5.2)],
    "G": [[*arc(4.3, 5, 4.3, 5, 318, 35), (7.9, 5.3), (4.6, 5.3)]],
    "HН": [stem(0), stem(7), bar(4.9, 0, 7)],
    "I": [stem(0)],
    "J": [[(5, 0), *arc(2.5, 7.3, 2.5, 2.7, 0, 170)]],
    "KК": [stem(0), [(6.4, 0), (0, 6.2)], [(2.3, 4.2), (6.8, 10)]],
    "L": [[(0, 0), (0, 10), (5.8, 10)]],
    "MМ": [[(0, 10), (0, 0), (4.5, 9), (9, 0), (9, 10)]],
    "N": [[(0, 10), (0, 0), (7, 10), (7, 0)]],
    "OО": [RING],
    "PР": [stem(0), bowl(0, 5.6, 6.4)],
    "Q": [RING, [(4.8, 7), (8.8, 11.2)]],
    "R": [stem(0), bowl(0, 5.3, 6.4), [(3.4, 5.3), (6.8, 10)]],
    "S": [arc(3.3, 2.4, 3.1, 2.4, 335, 100) + arc(3.3, 7.4, 3.3, 2.6, -80, 160)],
    "TТ": [bar(0, 0, 7.4), stem(3.7)],
    "U": [[(7, 0), *arc(3.5, 6.6, 3.5, 3.4, 0, 180), (0, 0)]],
    "V": [[(0, 0), (3.8, 10), (7.6, 0)]],
    "W": [[(0, 0), (2.6, 10), (5.5, 0.5), (8.4, 10), (11, 0)]],
    "XХ": [[(0, 0), (7.2, 10)], [(7.2, 0), (0, 10)]],
    "Y": [[(0, 0), (3.7, 5.6), (7.4, 0)], stem(3.7, 5.6)],
    "Z": [[(0.2, 0), (6.8, 0), (0, 10), (7, 10)]],
    "Æ": [[(0, 10), (5, 0), (11, 0)], [(6, 0), (6, 10), (11, 10)], bar(4.9, 6, 10.5), bar(7, 1.6, 6)],
    "Ø": [RING, [(8.4, -0.6), (0.2, 10.6)]],
    "Ł": [[(1.5, 0), (1.5, 10), (7.3, 10)], [(-0.3, 6.4), (4.6, 3.4)]],
    "Б": [[(6, 0), (0, 0), (0, 10)], bowl(4.3, 10, 6.6)],
    "Г": [[(5.8, 0), (0, 0), (0, 10)]],
    "Д": [[(0, 12), (0, 10), (9, 10), (9, 12)], [(1, 10), (2.3, 6), (2.7, 0), (7.6, 0), (7.6, 10)]],
    "Ж": [stem(5.5), [(0.4, 0), (4, 4.8), (0, 10)], [(10.6, 0), (7, 4.8), (11, 10)], bar(4.8, 4, 7)],
    "З": [[*arc(3, 2.4, 3, 2.4, 205, 450), (2.2, 4.8), *arc(3, 7.4, 3.3, 2.6, -90, 155)]],
    "И": [[(0, 0), (0, 10), (7, 0), (7, 10)]],
    "Л": [[(0, 10), (1.2, 9.6), (1.9, 7), (2.2, 0), (7.6, 0), (7.6, 10)]],
    "П": [[(0, 10), (0, 0), (7, 0), (7, 10)]],
    "У": [[(0, 0), (3.9, 7)], [(7.4, 0), (3.2, 9), (2.3, 9.9), (1, 10)]],
    "Ф": [stem(4.8, -0.3, 10.3), arc(4.8, 5, 4.8, 3.4, 0, 360)],
    "Ц": [[(0, 0), (0, 10), (8.2, 10), (8.2, 12.3)], stem(6.7)],
    "Ч": [[(0, 0), *arc(2.8, 3.4, 2.8, 2.6, 180, 90), (6.6, 5.5)], stem(6.6)],
    "Ш": [[(0, 0), (0, 10), (10, 10), (10, 0)], stem(5)],
    "Щ": [[(0, 0), (0, 10), (11.2, 10), (11.2, 12.5)], stem(4.8), stem(9.6)],
    "Ъ": [[(0, 0), (2.8, 0), (2.8, 10)], bowl(4.2, 10, 9, 2.8)],
    "Ы": [stem(0), bowl(4.2, 10, 5.8), stem(9)],
    "Ь": [stem(0), bowl(4.2, 10, 6.4)],
    "Э": [arc(3, 5, 4.3, 5, -135, 135), bar(4.9, 2.4, 7.3)],
    "Ю": [stem(0), bar(5, 0, 3), arc(6.9, 5, 3.9, 5, 0, 360)],
    "Я": [stem(6.8), [(6.8 - x, y) for x, y in bowl(0, 5.3, 6.4)], [(3.4, 5.3), (0, 10)]],
    "·": [stem(0, 4.8, 5.2)],
    "0": [arc(3, 5, 3, 5, 0, 360)],
    "1": [[(0, 2), (2.5, 0), (2.5, 10)]],
    "2": [[*arc(3, 2.8, 3, 2.8, 190, 400), (0, 10), (6, 10)]],
    "3": [arc(3, 2.4, 2.8, 2.4, 205, 450) + arc(3, 7.4, 3, 2.6, -90, 155)],
    "4": [[(5, 10), (5, 0), (0, 7), (6.6, 7)]],
    "5": [[(5.6, 0), (1, 0), *arc(2.8, 6.8, 3.2, 3.2, -130, 150)]],
    "6": [[(4.4, 0), *arc(3, 7, 3, 3, 205, 565)]],
    "7": [[(0, 0), (6, 0), (2, 10)]],
    "8": [arc(3, 2.3, 2.6, 2.3, 0, 360), arc(3, 7.3, 3, 2.7, 0, 360)],
    "9": [[(1.6, 10), *arc(3, 3, 3, 3, 25, 385)]],
}
SHAPES = {letter: strokes for letters, strokes in STROKES.items() for letter in letters}
# Around the middle of their letter.
ACCENTS = {
    "\N{COMBINING DIAERESIS}": [stem(-1.8, -2.9, -2.6), stem(1.8, -2.9, -2.6)],
    "\N{COMBINING BREVE}": [arc(0, -3.5, 2, 1.4, 0, 180)],
    "\N{COMBINING ACUTE ACCENT}": [[(-0.4, -2.2), (1.6, -3.8)]],
    "\N{COMBINING DOT ABOVE}": [stem(0, -2.9, -2.6)],
    "\N{COMBINING TILDE}": [[(-2.4, -2.3), (-1.1, -3.2), (1.1, -2.3), (2.4, -3.2)]],
    "\N{COMBINING RING ABOVE}": [arc(0, -2.4, 1.3, 1.3, 0, 360)],
    "\N{COMBINING CEDILLA}": [[(0.3, 10), (1.3, 12), (-0.6, 13)]],
    "\N{COMBINING OGONEK}": [[(3.2, 10), (2, 12), (3.6, 12.8)]],
}
GAP = 2.8


def strokes_of(text):
    """The strokes of a text with its middle at 0, 0, and its width."""
    strokes, left, width = [], -GAP, 0
    for sign in unicodedata.normalize("NFD", text):
        if sign in ACCENTS:
            strokes += [[(left + width / 2 + x, y) for x, y in stroke] for stroke in ACCENTS[sign]]
        else:
            left += width + GAP
            width = max(x for stroke in SHAPES[sign] for x, _y in stroke)
            strokes += [[(left + x, y) for x, y in stroke] for stroke in SHAPES[sign]]
    width += left
    return [[(x - width / 2, y - 5) for x, y in stroke] for stroke in strokes], width
