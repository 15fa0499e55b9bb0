"""From a picture's maps to its figures, within a camera's shapes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from crowdgauge.errors import SiteError
from crowdgauge.readings.bus import AISLE_ZONE, DEFAULT_AISLE
from crowdgauge.readings.records import Figures
from crowdgauge.site.camera import View
from crowdgauge.site.location import Location
from crowdgauge.site.shapes import Corners
from crowdgauge.vision.model import Maps, Model
from crowdgauge.vision.pictures import Picture, Pixels

WHOLE = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
WHOLE_VIEW = View()
# Shapes are drawn finer than the cells, so a cell on an edge counts for its share.
FINER = 8


class Sight(NamedTuple):
    picture_rgb: Pixels
    view: View
    maps: Maps
    figures: Figures


def measure(maps: Maps, view: View) -> Figures:
    density, cover, state = maps
    return Figures(
        estimate=None if density is None else _people(density, view),
        cover=None if cover is None else _taken(cover, view),
        aisle=None if cover is None else _taken(cover, view, _aisle(view)),
        zones={
            name: _people(density, view, shape)
            for name, shape in view.zones.items()
            if density is not None
        },
        probabilities=None if state is None else tuple(state.tolist()),
    )


def sees_aisle(view: View) -> bool:
    """An aisle outside the area, or all ignored, would read as clear however full it was."""
    return bool(weights(view, (36, 64), _aisle(view)).sum() >= 1)


def check_aisles(locations: Mapping[str, Location]) -> None:
    for location_id, location in locations.items():
        for camera_id, camera in location.cameras.items():
            if location.kind == "bus" and not sees_aisle(camera):
                raise SiteError(
                    f"camera {location_id}/{camera_id}: its `area` and `ignore` leave none of the "
                    "aisle; draw a zone named `aisle` inside what they leave"
                )


def _aisle(view: View) -> Corners:
    return view.zones.get(AISLE_ZONE, DEFAULT_AISLE)


def _people(density: NDArray[np.float32], view: View, *within: Corners) -> float:
    return max(0.0, float(np.vdot(density, weights(view, density.shape, *within))))


def _taken(cover: NDArray[np.float32], view: View, *within: Corners) -> float:
    cells = weights(view, cover.shape, *within)
    return float(np.vdot(cover, cells)) / max(float(cells.sum()), 1e-6)


def look_at(
    model: Model, picture: Picture, view: View = WHOLE_VIEW, *, live: bool = False
) -> Sight:
    """Take one picture the whole way."""
    picture_rgb = model.prepare(picture, view, live=live)
    [maps] = model.run([picture_rgb])
    return Sight(picture_rgb, view, maps, measure(maps, view))


def weights(view: View, shape_hw: tuple[int, ...], *within: Corners) -> NDArray[np.float32]:
    """Give each cell's share in the area and the shapes given, less what is ignored."""
    return _weights((view.area or WHOLE, *within), view.ignore, shape_hw)


@lru_cache(maxsize=1024)
def _weights(
    within: tuple[Corners, ...], ignore: tuple[Corners, ...], shape_hw: tuple[int, int]
) -> NDArray[np.float32]:
    size_wh = np.array(shape_hw[::-1]) * FINER

    def fill(shape: Corners) -> NDArray[np.bool_]:
        corners = (np.array(shape) * (size_wh - 1)).round().astype(np.int32)
        return cv2.fillPoly(np.zeros(size_wh[::-1], np.uint8), [corners], 1) > 0

    inside = np.all([fill(each) for each in within] + [~fill(each) for each in ignore], axis=0)
    cells = inside.reshape(shape_hw[0], FINER, shape_hw[1], FINER)
    return np.asarray(cells.mean(axis=(1, 3), dtype=np.float32))
