"""Sets in YOLO's layout: a text file of boxes for each picture, under labels/ beside images/."""

from pathlib import Path

import numpy as np
from PIL import Image

from crowdgauge_models.data.example import Example, Floats, Split, from_heads, hold_out

PERSON_CLASS = 0


def read_rows(labels: Path, columns: int = 5) -> Floats:
    return np.array(labels.read_text().split(), dtype=float).reshape(-1, columns)


def read_boxes(path: Path, only: int | None = None) -> tuple[Floats, Floats]:
    """Give a picture's boxes (centre and size, in pixels) and its width and height."""
    with Image.open(path) as picture:
        size_wh = np.array(picture.size, dtype=float)
    rows = read_rows(_labels_of(path))
    if only is not None:
        rows = rows[rows[:, 0] == only]
    return rows[:, 1:] * np.tile(size_wh, 2), size_wh


def read_head_boxes(folder: Path, split: Split) -> list[Example]:
    """Read a Roboflow export of head boxes, keeping one of each picture's augmented copies."""
    paths = sorted(folder.glob(f"{'valid' if split == 'val' else split}/images/*.jpg"))
    examples = []
    for path in {path.name.partition(".rf.")[0]: path for path in paths}.values():
        boxes_xywh, _ = read_boxes(path)
        sizes_px = boxes_xywh[:, 2:].mean(axis=1)
        examples.append(from_heads(path, boxes_xywh[:, :2], sizes_px, sizes_px))
    return examples


def read_coco_nobody(folder: Path, split: Split) -> list[Example]:
    """Read those photos, labelled with COCO's classes, that show no person."""
    paths = [
        path
        for path in sorted(folder.glob("images/*/*.jpg"))
        if PERSON_CLASS not in read_rows(_labels_of(path))[:, 0]
    ]
    return [] if split == "test" else [Example(path) for path in hold_out(paths, split)]


def _labels_of(picture: Path) -> Path:
    before, _, after = picture.with_suffix(".txt").as_posix().rpartition("images/")
    return Path(f"{before}labels/{after}")
