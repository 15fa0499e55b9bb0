"""Labels drawn as the maps that a network should give for one crop."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from crowdgauge_models.data.example import Example, Floats
from crowdgauge_models.training.density import bells

# Cover is drawn finer than the cells and averaged, so thin limbs count for their share.
FINER = 4
# A head grows from not large to large between these sizes, in cells.
LARGE_CELLS = (2.5, 4.0)


class Targets(NamedTuple):
    """Each map beside its weight, which is 0 where the labels say nothing."""

    density: NDArray[np.float32]
    density_weight: NDArray[np.float32]
    cover: NDArray[np.float32]
    cover_weight: NDArray[np.float32]
    # Whether the cell is on or beside a large head. It shares the density's weight.
    large: NDArray[np.float32]


def draw_targets(example: Example, to_cells: Floats, cells: int) -> Targets:
    """Draw a square of cells; to_cells is the 2x3 affine map from the picture's pixels."""
    scale = float(np.sqrt(abs(np.linalg.det(to_cells[:, :2]))))
    heads_xy, sizes = _move(example.heads_xy, to_cells), example.head_sizes_px * scale
    density = _density(heads_xy, sizes, cells)
    unlabelled = _boxes(example.unlabelled_xyxy, to_cells, cells)
    if unlabelled.any():
        for centre, size in zip(heads_xy.astype(int).tolist(), sizes.tolist(), strict=True):
            cv2.circle(unlabelled, centre, round(0.7 * size), 0, cv2.FILLED)
    body = np.zeros((cells * FINER, cells * FINER), np.float32)
    ends = _move(example.limbs_xyxyw[:, :4].reshape(-1, 2), to_cells * FINER).reshape(-1, 2, 2)
    widths = np.maximum(1, example.limbs_xyxyw[:, 4] * scale * FINER).round().astype(int)
    for (start, end), width in zip(ends.astype(int).tolist(), widths.tolist(), strict=True):
        cv2.line(body, start, end, 1, width)
    known = np.maximum(body, 1 - _boxes(example.reach_xyxy, to_cells * FINER, cells * FINER))
    body_share, known_share = (
        cv2.resize(each, (cells, cells), interpolation=cv2.INTER_AREA) for each in (body, known)
    )
    cover = body_share / np.maximum(known_share, 1e-6)
    maps = density, 1 - unlabelled, cover, known_share, _large(heads_xy, sizes, cells)
    return Targets(*(each.astype(np.float32) for each in maps))


def _move(points_xy: Floats, affine: Floats) -> Floats:
    return np.asarray(points_xy @ affine[:, :2].T + affine[:, 2])


def _density(heads_xy: Floats, sizes: Floats, cells: int) -> Floats:
    """Spread each head in the crop as a Gaussian that sums to one, at the edges too."""
    inside = ((heads_xy >= 0) & (heads_xy < cells)).all(axis=1)
    sigmas = np.clip(sizes[inside] / 4, 0.5, 5)
    across, down = (bells(centres, sigmas, cells) for centres in heads_xy[inside].T)
    density: Floats = down.T @ across
    return density


def _large(heads_xy: Floats, sizes: Floats, cells: int) -> NDArray[np.float32]:
    large = np.zeros((cells, cells), np.float32)
    shares = np.interp(sizes, LARGE_CELLS, (0, 1))
    in_reach = np.abs(heads_xy - cells / 2).max(axis=1) < cells / 2 + sizes + 1
    for head in sorted(np.flatnonzero(in_reach & (shares > 0)), key=sizes.__getitem__):
        cv2.circle(large, heads_xy[head].astype(int).tolist(), round(sizes[head]), shares[head], -1)
    return large


def _boxes(boxes_xyxy: Floats, affine: Floats, side: int) -> NDArray[np.float32]:
    inside = np.zeros((side, side), np.float32)
    corners = _move(boxes_xyxy[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2), affine)
    for box in corners.reshape(-1, 4, 2).astype(np.int32):
        cv2.fillConvexPoly(inside, box, 1)
    return inside
