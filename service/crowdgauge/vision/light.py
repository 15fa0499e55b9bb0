"""Brightening a dim picture, and refusing one whose people are lost in the dark or in noise."""

import cv2
import numpy as np

from crowdgauge.errors import PictureError
from crowdgauge.vision.pictures import Pixels

# A picture is lifted until this share of it, which leaves out lamps and clocks, reaches this level.
SHARE, LEVEL = 0.95, 140
MOST_GAIN = 10.0
# A photo that needs less than this is taken to be rough by nature, like gravel, and not noisy.
DIM_GAIN = 2.0
MOST_GRAIN = 12.0
STRIP_ROWS, STRIPS_A_ROW = 16, 16
DARK = "the picture is too dark to count; light the room, or turn on the camera's infrared"
NOISY = "the picture is too noisy to count; light the room, or turn up the camera's noise reduction"


def brighten(picture_rgb: Pixels) -> Pixels:
    return _lifted(picture_rgb, _gain_for(picture_rgb))


def legible(picture_rgb: Pixels, *, live: bool) -> Pixels:
    """Give the picture brightened, unless a count of it would be far too low."""
    if (gain := _gain_for(picture_rgb)) > MOST_GAIN:
        raise PictureError(DARK)
    lifted = _lifted(picture_rgb, gain)
    if (live or gain > DIM_GAIN) and grain(lifted) > MOST_GRAIN:
        raise PictureError(NOISY)
    return lifted


def grain(picture_rgb: Pixels) -> float:
    """Give the noise in grey levels: the roughness that even the smoother parts have."""
    rows = picture_rgb[::STRIP_ROWS, :, 1].astype(np.float32)
    # Two pixels apart, since a small picture has been enlarged.
    bends = np.abs(rows[:, :-4] - 2 * rows[:, 2:-2] + rows[:, 4:]) / 2
    strips = cv2.resize(bends, (STRIPS_A_ROW, len(rows)), interpolation=cv2.INTER_AREA)
    return float(np.sort(strips, axis=None)[strips.size // 4])


def _gain_for(picture_rgb: Pixels) -> float:
    sample = picture_rgb[::16, ::16].ravel()
    bright = np.searchsorted(np.bincount(sample).cumsum(), SHARE * len(sample))
    return LEVEL / max(int(bright), 1)


def _lifted(picture_rgb: Pixels, gain: float) -> Pixels:
    if gain <= 1:
        return picture_rgb
    return np.asarray(cv2.convertScaleAbs(picture_rgb, alpha=min(gain, MOST_GAIN)), np.uint8)
