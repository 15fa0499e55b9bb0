"""The one record that every data set is read into."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from crowdgauge.vision.pictures import Photo

type Floats = NDArray[np.floating]
type Split = Literal["train", "val", "test"]


@dataclass(frozen=True)
class Example:
    """A picture and what is known of the people in it, in pixels. The defaults say "nobody"."""

    path: Path
    heads_xy: Floats = field(default_factory=lambda: np.empty((0, 2)))
    head_sizes_px: Floats = field(default_factory=lambda: np.empty(0))
    # Boxes that may hold heads missing from heads_xy.
    unlabelled_xyxy: Floats = field(default_factory=lambda: np.empty((0, 4)))
    # No body lies outside these boxes.
    reach_xyxy: Floats = field(default_factory=lambda: np.empty((0, 4)))
    # Thick lines that surely lie on a body: both ends, then the width.
    limbs_xyxyw: Floats = field(default_factory=lambda: np.empty((0, 5)))

    def with_others_anywhere(self) -> Self:
        """Keep its people, but no longer say that the rest of the picture holds nobody."""
        whole_xyxy = np.array([[0.0, 0.0, *Photo(self.path).size_wh]])
        return replace(self, unlabelled_xyxy=whole_xyxy, reach_xyxy=whole_xyxy)

    def without_heads_under(self, least_px: float) -> Self:
        """Leave the smaller heads unlabelled."""
        small = self.head_sizes_px < least_px
        around_xyxy = np.tile(self.heads_xy[small], 2) + np.array([-1, -1, 1, 1]) * 1.5 * least_px
        return replace(
            self,
            heads_xy=self.heads_xy[~small],
            head_sizes_px=self.head_sizes_px[~small],
            unlabelled_xyxy=np.vstack([self.unlabelled_xyxy, around_xyxy]),
        )


def from_heads(path: Path, heads_xy: Floats, sizes_px: Floats, largest_px: Floats) -> Example:
    """Make an example from heads alone: a body starts at its head and hangs somewhere below."""
    centres = np.tile(heads_xy, 2)
    chests = centres + np.outer(sizes_px, [0, 0, 0, 1.5])
    return Example(
        path,
        heads_xy,
        sizes_px,
        reach_xyxy=centres + np.outer(largest_px, [-2.2, -1.2, 2.2, 8]),
        limbs_xyxyw=np.column_stack([chests, sizes_px * 0.8]),
    )


def from_points(path: Path, points: Floats) -> Example:
    size_wh = np.array(Photo(path).size_wh)
    # A point just outside its picture is still a head in the published count.
    heads_xy = np.clip(np.reshape(points, (-1, 2)).astype(float), 0, size_wh - 1)
    # Points carry no size. Heads grow down the picture, and are no wider than their spacing.
    largest_px = size_wh.max() * (0.012 + 0.03 * heads_xy[:, 1] / size_wh[1])
    spacing_px, _ = KDTree(heads_xy).query(heads_xy, k=[2, 3])
    sizes_px = np.minimum(largest_px, 0.8 * np.mean(spacing_px, axis=1))
    return from_heads(path, heads_xy, sizes_px, 1.6 * largest_px)


def hold_out[T](published_train: list[T], split: Split) -> list[T]:
    """Keep every tenth training item apart, as the validation split."""
    return [item for i, item in enumerate(published_train) if (i % 10 == 9) == (split == "val")]
