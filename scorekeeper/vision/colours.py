"""The colours of squares, in a form in which a shadow counts for little."""

import numpy as np

from scorekeeper.vision.arrays import Numbers, Pixels

# From the logarithms of red, green and blue to brightness and two differences of hue.
_OPPONENTS = np.array([[1 / 6, 1, 0.5], [1 / 6, -1, 0.5], [1 / 6, 0, -1]], np.float32)


def square_colours(flat: Pixels, pitch: int) -> Numbers:
    """For each row and column of a flattened picture, the colour of most of that square's middle."""
    rows, columns, rim = flat.shape[0] // pitch, flat.shape[1] // pitch, pitch // 6
    middles = flat.reshape(rows, pitch, columns, pitch, 3)[:, rim:-rim, :, rim:-rim]
    medians = np.median(middles.transpose(0, 2, 4, 1, 3).reshape(rows, columns, 3, -1), axis=3)
    return np.asarray(np.log(medians + 2 + medians.mean() / 5, dtype=np.float32) @ _OPPONENTS)


def distances(some: Numbers, others: Numbers) -> Numbers:
    """How far each of some colours is from each of the others."""
    return np.asarray(np.sqrt(sum(np.square(some[:, None, axis] - others[None, :, axis]) for axis in range(3))))
