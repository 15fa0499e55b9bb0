"""The people in each cell of a coarse grid over a picture, by its labels and by a model."""

import numpy as np

from crowdgauge.errors import PictureError
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo
from crowdgauge_models.data.example import Example, Floats

SIDE = 4


def labelled_cells(examples: list[Example]) -> Floats:
    rows = []
    for example in examples:
        x, y = (example.heads_xy / Photo(example.path).size_wh).T
        rows.append((_shares(y) @ _shares(x).T).ravel())
    return np.array(rows)


def counted_cells(model: Model, examples: list[Example]) -> Floats:
    model.card.check_fits("hall")
    rows = []
    for example in examples:
        try:
            density = look_at(model, Photo(example.path)).maps.density
        except PictureError as error:
            raise PictureError(f"{example.path}: {error}") from error
        assert density is not None
        y, x = ((np.arange(cells) + 0.5) / cells for cells in density.shape)
        rows.append((_shares(y) @ density @ _shares(x).T).ravel())
    return np.array(rows)


def _shares(places: Floats) -> Floats:
    """Share each place between the two nearest cells, so that one near an edge is no error."""
    along = np.clip(places * SIDE - 0.5, 0, SIDE - 1)
    return np.asarray(np.maximum(0, 1 - np.abs(along - np.arange(SIDE)[:, None])))
