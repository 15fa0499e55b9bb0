"""Finding damage that a decoder does not report, by colours that no camera can see.

A sensor's colours all lie in the RGB cube, and so does any average of them. A decoder that has
lost its place in the bits drifts out of the cube, and what it leaves undecoded is far outside.
"""

import cv2
import numpy as np
from av import VideoFrame
from numpy.typing import NDArray

from crowdgauge.capture.frame import plane_of

CELLS_WH = (64, 36)
SAMPLES_WH = (192, 108)
YUV_TO_RGB = np.array(
    [[1, 0, 1.402, -179.5], [1, -0.344, -0.714, 135.4], [1, 1.772, 0, -226.8]], np.float32
)
# In levels: how far outside the cube is impossible, and how near two colours are the same.
MARGIN, SAME = 24, 16
MOST_NEW_SHARE, MOST_SHARE = 0.001, 0.1


class ColourCheck:
    def __init__(self) -> None:
        self.last_key_rgb: NDArray[np.float32] | None = None

    def is_garbled(self, video: VideoFrame) -> bool:
        if video.format.name not in {"yuv420p", "yuvj420p", "nv12"}:
            return False
        cells_rgb, before_rgb = _cells(video), self.last_key_rgb
        if video.key_frame:
            self.last_key_rgb = cells_rgb
        impossible = cv2.inRange(cells_rgb, (-MARGIN,) * 3, (255 + MARGIN,) * 3) == 0
        share = np.count_nonzero(impossible) / impossible.size
        if share <= MOST_NEW_SHARE or share > MOST_SHARE or before_rgb is None:
            return bool(share > MOST_NEW_SHARE)
        # A camera that boosts its colours can push a lit sign out too, but always in one place.
        changed = np.abs(cells_rgb - before_rgb).max(axis=2) > SAME
        return bool((impossible & changed).mean() > MOST_NEW_SHARE)


def _cells(video: VideoFrame) -> NDArray[np.float32]:
    if video.format.name == "nv12":
        video = video.reformat(format="yuv420p", threads=1)
    samples = cv2.merge(
        [
            cv2.resize(plane_of(video, i), SAMPLES_WH, interpolation=cv2.INTER_NEAREST)
            for i in range(3)
        ]
    )
    cells_yuv = cv2.resize(samples, CELLS_WH, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.transform(cells_yuv.astype(np.float32), YUV_TO_RGB), np.float32)
