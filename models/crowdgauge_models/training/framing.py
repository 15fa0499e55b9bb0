"""Where in a picture a crop lies, and how it is turned."""

import cv2
import numpy as np

from crowdgauge_models.data.example import Example, Floats
from crowdgauge_models.training.damage import Pixels

# Left to chance alone, most crops of a sparse picture would miss its people.
AIMED_SHARE = 0.4


def choose_aim(example: Example, picture_rgb: Pixels, rng: np.random.Generator) -> Floats:
    if len(example.reach_xyxy):
        aimed = len(example.heads_xy) and rng.random() < AIMED_SHARE
        return np.asarray(
            rng.choice(example.heads_xy) if aimed else rng.uniform(0, picture_rgb.shape[1::-1])
        )
    # Where there is nobody, clutter is what passes for heads; a bare wall teaches nothing.
    edges = cv2.Laplacian(picture_rgb[::4, ::4, 1].astype(np.float32), cv2.CV_32F)
    clutter = cv2.resize(np.abs(edges), (8, 8), interpolation=cv2.INTER_AREA).ravel()
    odds = clutter.astype(float) ** 2 + 1
    row, column = divmod(rng.choice(64, p=odds / odds.sum()), 8)
    return np.array([column + 0.5, row + 0.5]) / 8 * picture_rgb.shape[1::-1]


def choose_view(
    aim_xy: Floats, size_wh: Floats, scale_xy: Floats, side: int, rng: np.random.Generator
) -> Floats:
    """Give the affine map from a picture to a scaled, stretched, tilted or mirrored crop."""
    scale_xy = scale_xy * np.exp(rng.normal(0, 0.06) * np.array([1, -1]))
    half_xy = np.minimum(side / 2 / scale_xy, size_wh / 2)
    centre_xy = np.clip(aim_xy, half_xy, size_wh - half_xy)
    degrees = rng.normal(0, 10) if rng.random() < 0.25 else 0.0
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    linear = turn * scale_xy * [rng.choice([-1, 1]), 1]
    return np.column_stack([linear, side / 2 - linear @ centre_xy])


def warp(picture_rgb: Pixels, affine: Floats, side: int, border: int) -> Pixels:
    """A picture that must shrink a lot is halved first, or its detail would turn into specks."""
    if abs(np.linalg.det(affine[:, :2])) < 0.5**2:
        height, width = (each // 2 for each in picture_rgb.shape[:2])
        picture_rgb = cv2.resize(picture_rgb[: 2 * height, : 2 * width], (width, height))
        affine = affine * [2, 2, 1]
    return cv2.warpAffine(picture_rgb, affine, (side, side), borderValue=[border] * 3)
