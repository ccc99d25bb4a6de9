"""The colours of squares, in a form in which a shadow counts for little."""

import numpy as np

from scorekeeper.vision.arrays import Numbers, Pixels

# This matrix turns the logarithms of red, green and blue into brightness and two differences of hue.
_OPPONENTS = np.array([[1 / 6, 1, 0.5], [1 / 6, -1, 0.5], [1 / 6, 0, -1]], np.float32)


def square_colours(flat: Pixels, pitch: int) -> Numbers:
    """The median colour of the middle of each square of a flattened picture, by row and column."""
    rows, columns, rim = flat.shape[0] // pitch, flat.shape[1] // pitch, pitch // 6
    middles = flat.reshape(rows, pitch, columns, pitch, 3)[:, rim:-rim, :, rim:-rim]
    medians = np.median(middles.transpose(0, 2, 4, 1, 3).reshape(rows, columns, 3, -1), axis=3)
    return np.asarray(np.log(medians + 2 + medians.mean() / 5, dtype=np.float32) @ _OPPONENTS)


def distances(some: Numbers, others: Numbers) -> Numbers:
    """The distance from each colour in `some` to each colour in `others`."""
    return np.asarray(np.sqrt(sum(np.square(some[:, None, axis] - others[None, :, axis]) for axis in range(3))))
