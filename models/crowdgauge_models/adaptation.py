"""From a user's labelled frames to a model for their camera, with its error before and after."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from crowdgauge.errors import TrainingError
from crowdgauge.readings.teaching.frames import LEAST_FRAMES
from crowdgauge.readings.teaching.outcome import Outcome, compare_counts
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo
from crowdgauge.vision.runtime import DeviceChoice
from crowdgauge_models import evaluation
from crowdgauge_models.calibration import calibrate
from crowdgauge_models.cells import counted_cells, labelled_cells
from crowdgauge_models.data.example import Example
from crowdgauge_models.export import export
from crowdgauge_models.networks import BODIES
from crowdgauge_models.onnx_file import record_scores
from crowdgauge_models.training.adapting import Adapting
from crowdgauge_models.training.loop import Progress, Run
from crowdgauge_models.training.pictures import read_as_served
from crowdgauge_models.training.recipe import Recipe, read_recipe
from crowdgauge_models.training.scenes import scene_of

HELD_OUT_SHARE, MOST_HELD_OUT = 0.2, 50
# More frames repay longer training, up to a point.
CROPS_A_FRAME, MOST_CROPS = 20, 16_000
MOST_CALIBRATING = 40


class Adaptation:
    def __init__(self, examples: list[Example], start: Model, name: str, crops: int | None) -> None:
        if len(examples) < LEAST_FRAMES:
            cure = f"label about 20, and {LEAST_FRAMES} at the least"
            raise TrainingError(f"only {len(examples)} frames are labelled; {cure}")
        if start.card.network not in BODIES:
            raise TrainingError(f"{start.path} cannot be adapted; start from the shipped model")
        self.start, recipe = start, read_recipe("adapt")
        self.train_on, self.held_out = hold_out_frames(examples)
        usual = min(MOST_CROPS, max(recipe.crops, CROPS_A_FRAME * len(examples)))
        self.recipe = Recipe.model_validate(
            recipe.model_dump()
            | {
                "name": name,
                "start_from": str(start.path),
                "working_side_px": start.card.working_side_px,
                "crops": crops or usual,
            }
        )
        # Scored first, so that a frame which the service would refuse stops this at once.
        self.before = counted_cells(start, self.held_out)

    def train(self, work_dir: Path, choice: DeviceChoice) -> Iterator[Progress]:
        examples = [
            self._at_working_size(example, work_dir / f"{number}.jpg")
            for number, example in enumerate(self.train_on)
        ]
        return Run(self.recipe, Adapting(self.recipe, examples), work_dir, choice).train()

    def finish(self, work_dir: Path, path: Path) -> Outcome:
        whole = [each for each in self.train_on if not len(each.unlabelled_xyxy)]
        some = whole[:: 1 + len(whole) // MOST_CALIBRATING]
        calibrate(work_dir, [scene_of(each, self.start.card) for each in some])
        export(work_dir, path)
        true, after = (
            labelled_cells(self.held_out),
            counted_cells(new := Model(path), self.held_out),
        )
        totals = zip(after.sum(axis=1), true.sum(axis=1).round(), strict=True)
        record_scores(new, "held-out frames", evaluation.score(totals))
        return compare_counts(true, self.before, after, len(self.train_on))

    def _at_working_size(self, example: Example, path: Path) -> Example:
        picture_rgb = read_as_served(example.path, self.start.card.working_size_wh)
        Image.fromarray(picture_rgb).save(path, quality=95, subsampling=0)
        scale_xy = np.divide(picture_rgb.shape[1::-1], Photo(example.path).size_wh)
        return replace(
            example,
            path=path,
            heads_xy=example.heads_xy * scale_xy,
            head_sizes_px=example.head_sizes_px * scale_xy.mean(),
            unlabelled_xyxy=example.unlabelled_xyxy * np.tile(scale_xy, 2),
        )


def hold_out_frames(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Keep two runs of frames apart. Single ones would have their near twins in the training."""
    run = max(1, min(MOST_HELD_OUT, round(HELD_OUT_SHARE * len(examples))) // 2)
    starts = [len(examples) * third // 3 - run // 2 for third in (1, 2)]
    apart = {start + step for start in starts for step in range(run)}
    return (
        [each for number, each in enumerate(examples) if number not in apart],
        [each for number, each in enumerate(examples) if number in apart],
    )
