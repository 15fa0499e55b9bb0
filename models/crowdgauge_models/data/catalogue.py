"""The data sets by name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from crowdgauge.errors import TrainingError
from crowdgauge_models.data import bus_interiors, coco, houses, in_time, points, unlabelled, yolo
from crowdgauge_models.data.example import Example, Split

UNLABELLED = {"open_images", "own_photos"}
READERS: dict[str, Callable[[Path, Split], list[Example]]] = {
    "shanghaitech_a": points.read_shanghaitech_a,
    "shanghaitech_b": points.read_shanghaitech_b,
    "beijing_brt": points.read_beijing_brt,
    "mall": points.read_mall,
    "mall:400": points.read_mall_400,
    **{f"ucf_cc_50:{fold}": partial(points.read_ucf_cc_50, fold) for fold in points.UCF_FOLDS},
    "own_hall": in_time.read_own_hall,
    "coco_people": coco.read_coco_people,
    "coco_small": coco.read_coco_small,
    "coco_nobody": yolo.read_coco_nobody,
    "hard_hats": yolo.read_head_boxes,
    "bus_doors": yolo.read_head_boxes,
    "houses": houses.read_houses,
    **dict.fromkeys(UNLABELLED, unlabelled.read_unlabelled),
    "bus_interiors": bus_interiors.read_bus_interiors,
}


def read_set(name: str, data_dir: Path, split: Split) -> list[Example]:
    """Read one split of the set under data_dir, in the folder of its name up to any colon."""
    if name not in READERS:
        raise TrainingError(f"there is no data set called {name}; use one of {', '.join(READERS)}")
    folder, cure = data_dir / name.partition(":")[0], "docs/training.md gives the layout"
    try:
        examples = READERS[name](folder, split)
    except (OSError, ValueError, KeyError) as error:
        raise TrainingError(f"{folder} cannot be read as {name} ({error}); {cure}") from error
    if not examples:
        raise TrainingError(f"{folder} holds no {split} pictures of {name}; {cure}")
    return examples
