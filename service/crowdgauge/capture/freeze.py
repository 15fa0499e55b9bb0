"""Telling a frozen picture from a quiet room.

Identical frames prove nothing, as an encoder repeats a quiet room exactly. But it codes each key
frame afresh, so a live sensor's noise makes those differ, and a frozen picture's do not. At a
constant bit rate they all differ, but a frozen picture's patches keep coming back to the bit.
"""

from collections import deque
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from crowdgauge.capture.frame import Frame

FROZEN_AFTER_S = 30.0
LEAST_KEY_FRAMES = 3
LOOK_EVERY_S = 1.0
# The share of the height, at the top and the bottom, where a clock may tick on.
CAPTION_SHARE = 0.15
SAMPLE_WIDTH_PX = 320
BLOCKS_WH = (40, 20)
# One block's change, in grey levels.
MOVEMENT = 6.0
# A patch has detail if its levels span this much. Flat ones come back in a live picture too.
PATCH_PX, DETAIL = 8, 24
# The share of a region's patches with detail that come back, and their least share of all its own.
RECURRING_SHARE, LEAST_SHARE = 0.15, 0.02
# A caption or a sunlit window has no noise either, so they must come back nearly all over.
REGIONS_WH, LEAST_REGIONS = (4, 2), 7
REMEMBERED_KEYS, LEAST_RECURRENCES = 15, 2


class Limits(NamedTuple):
    # The mean change between key frames, in grey levels, up to which one counts as still.
    noise: float
    still_share: float


VIDEO = Limits(noise=0.6, still_share=0.6)
# JPEG codes a frozen picture the same way each time. But a relay's JPEGs of a quiet room also
# repeat, between its camera's key frames, so every one must be still.
JPEG = Limits(noise=0.01, still_share=1.0)

type Grey = NDArray[np.uint8]


class FreezeWatch:
    def __init__(self) -> None:
        self.looked_at = self.key_at = self.moved_at = float("-inf")
        self.blocks: MatLike | None = None
        self.keys: deque[Grey] = deque(maxlen=LEAST_KEY_FRAMES)
        # For each recent key frame since the last movement: its time, and whether it had no noise.
        self.still: deque[tuple[float, bool]] = deque()
        self.recurrence = Recurrence()

    def is_frozen(self, frame: Frame) -> bool:
        now, limits = frame.taken_at, JPEG if frame.codec == "mjpeg" else VIDEO
        is_key = frame.is_key and now - self.key_at >= LOOK_EVERY_S
        if is_key or now - self.looked_at >= LOOK_EVERY_S:
            self.looked_at, sample = now, _sample(frame.brightness())
            if is_key:
                self.key_at = now
                self.still.append((now, self._noise(sample) <= limits.noise))
                if limits is VIDEO and frame.stands_alone and min(sample.shape) >= PATCH_PX:
                    self.recurrence.look(sample)
            if self._moved(sample):
                self.moved_at = now
                self.still.clear()
                self.recurrence = Recurrence()
        while len(self.still) > LEAST_KEY_FRAMES and now - self.still[0][0] > FROZEN_AFTER_S:
            self.still.popleft()
        if now - self.moved_at <= FROZEN_AFTER_S or len(self.still) < LEAST_KEY_FRAMES:
            return False
        return self.recurrence.holds or fmean(each for _, each in self.still) >= limits.still_share

    def _moved(self, sample: Grey) -> bool:
        blocks = cv2.resize(sample, BLOCKS_WH, interpolation=cv2.INTER_AREA)
        moved = self.blocks is None or cv2.norm(blocks, self.blocks, cv2.NORM_INF) > MOVEMENT
        if moved:
            self.blocks = blocks
        return moved

    def _noise(self, sample: Grey) -> float:
        # An encoder that hunts for its bit rate also changes a frozen picture, but comes back to
        # where it has been. Noise never does.
        changes = [
            cv2.norm(sample, key, cv2.NORM_L1) / sample.size
            for key in self.keys
            if key.shape == sample.shape
        ]
        self.keys.append(sample)
        return min(changes, default=0)


class Recurrence:
    """Whether key frames of a scene in which nothing moves keep sharing patches with past ones."""

    def __init__(self) -> None:
        self.past: deque[Grey] = deque(maxlen=REMEMBERED_KEYS)
        self.recurred: deque[bool] = deque(maxlen=2 * REMEMBERED_KEYS)

    @property
    def holds(self) -> bool:
        return sum(self.recurred) >= LEAST_RECURRENCES

    def look(self, sample: Grey) -> None:
        past = [each for each in self.past if each.shape == sample.shape]
        self.past.append(sample)
        if past:
            detailed = np.ptp(_patches(sample), axis=2) > DETAIL
            least = np.maximum(RECURRING_SHARE * _shares(detailed), LEAST_SHARE)
            changes = (_patches(each ^ sample).max(axis=2) > 0 for each in past)
            # A key frame that comes back whole is a recording's, which plays round and round.
            shares = (_shares(detailed & ~each) for each in changes if each.any())
            self.recurred.append(any((each > least).sum() >= LEAST_REGIONS for each in shares))


def _shares(patches: NDArray[np.bool]) -> MatLike:
    """Give the share of each region that these patches cover."""
    return cv2.resize(patches.astype(np.float32), REGIONS_WH, interpolation=cv2.INTER_AREA)


def _patches(sample: Grey) -> Grey:
    rows, columns = (side // PATCH_PX for side in sample.shape)
    grid = sample[: rows * PATCH_PX, : columns * PATCH_PX].reshape(
        rows, PATCH_PX, columns, PATCH_PX
    )
    return grid.swapaxes(1, 2).reshape(rows, columns, PATCH_PX**2)


def _sample(grey: Grey) -> Grey:
    """Pick pixels from the middle band. Averaging them would remove the noise."""
    margin, step = int(len(grey) * CAPTION_SHARE), max(1, grey.shape[1] // SAMPLE_WIDTH_PX)
    return grey[margin : len(grey) - margin : step, ::step].copy()
