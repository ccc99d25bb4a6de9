"""Names for the arrays that photos are read with. OpenCV's own types say nothing of what an array holds."""

from typing import Any

from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Rows of pixels, grey or RGB, or a stack of such pictures."""

Points = NDArray[Any]
"""A row of x and y for each point."""

Numbers = NDArray[Any]
