"""From a density map to the places of heads."""

import cv2
import numpy as np
from numpy.typing import NDArray

MOST_HEADS = 5000
# How far, in cells, the density of one head may be spread.
REACH = 3
_OFFSETS_YX = np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1].reshape(2, -1).T
NEAREST_FIRST_YX = _OFFSETS_YX[np.argsort(np.hypot(*_OFFSETS_YX.T), kind="stable")]


def head_points(density: NDArray[np.float32]) -> list[tuple[float, float]]:
    """Give as many points as the map sums to, as fractions (x, y), the surest first.

    Each takes one head's worth from around the highest peak left, so a crowded cell gives several.
    """
    left = np.pad(np.maximum(density, 0), REACH)
    points_xy = []
    for _ in range(min(round(float(density.sum())), MOST_HEADS)):
        peaks = cv2.GaussianBlur(left, (3, 3), 0)[REACH:-REACH, REACH:-REACH]
        cells_yx = NEAREST_FIRST_YX + np.unravel_index(peaks.argmax(), peaks.shape)
        rows, columns = cells_yx.T + REACH
        taken = np.diff(np.minimum(left[rows, columns].cumsum(), 1), prepend=0)
        if taken.sum() <= 0:
            break
        left[rows, columns] = np.maximum(left[rows, columns] - taken, 0)
        y, x = (np.average(cells_yx, axis=0, weights=taken) + 0.5) / density.shape
        points_xy.append((round(float(x), 4), round(float(y), 4)))
    return points_xy
