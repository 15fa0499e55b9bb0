"""Photos with no labels. Only a teacher can say what they show."""

from pathlib import Path

import numpy as np

from crowdgauge.vision.pictures import Photo
from crowdgauge_models.data.example import Example, Split


def read_unlabelled(folder: Path, split: Split) -> list[Example]:
    paths = sorted(folder.rglob("*.jpg")) if split == "train" else []
    wholes = (np.array([[0.0, 0.0, *Photo(path).size_wh]]) for path in paths)
    return [
        Example(path, unlabelled_xyxy=whole, reach_xyxy=whole)
        for path, whole in zip(paths, wholes, strict=True)
    ]
