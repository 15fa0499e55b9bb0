from dataclasses import replace

import numpy as np
import pytest
import torch

from crowdgauge.errors import TrainingError
from crowdgauge_models.export import TOLERANCE, export
from crowdgauge_models.networks.light_state import ThinState
from crowdgauge_models.training import loop
from crowdgauge_models.training.checkpoint import load_checkpoint
from crowdgauge_models.training.lessons import Key
from crowdgauge_models.training.recipe import Recipe, read_recipe
from crowdgauge_models.training.start import starting_network
from crowdgauge_models.training.syllabus import read_lessons
from crowdgauge_models.training.taught import filled_in

SMALL = {"name": "a", "crop_px": 64, "batch": 2, "crops": 2, "start_from": "random"}
STREETS = {"shanghaitech_b": {"share": 1}}


@pytest.fixture(scope="module")
def with_photos(data_dir, tmp_path_factory):
    root = tmp_path_factory.mktemp("photos")
    (root / "shanghaitech_b").symlink_to(data_dir / "shanghaitech_b")
    (root / "open_images").symlink_to(data_dir / "shanghaitech_b/test_data/images")
    return root


def trained(data, run_dir, **keys):
    recipe = Recipe(**SMALL | keys)
    return list(loop.Run(recipe, read_lessons(recipe, data), run_dir, "cpu").train())


def test_unlabelled_photos_teach_only_through_a_teacher(with_photos, tmp_path):
    photos, teacher = {"open_images": {"share": 1}}, tmp_path / "heavy"
    with pytest.raises(TrainingError, match="open_images has no labels"):
        trained(with_photos, tmp_path / "alone", sets=photos)
    with pytest.raises(TrainingError, match="holds no readable checkpoint"):
        trained(with_photos, tmp_path / "early", sets=photos, teacher=str(teacher))
    trained(with_photos, teacher, network="heavy", sets=STREETS)
    [step] = trained(with_photos, tmp_path / "pupil", sets=photos, teacher=str(teacher))
    assert step.loss > 0


def test_thin_network_exports_and_a_run_that_starts_from_it_stays_thin(data_dir, tmp_path):
    # Its coarsest stage does not divide this size.
    trained(data_dir, tmp_path, network="thin", sets=STREETS, working_side_px=160)
    path = tmp_path / "thin.onnx"
    assert export(tmp_path, path) < TOLERANCE
    for crops in (2, 4):
        trained(data_dir, tmp_path / "on", start_from=str(path), sets=STREETS, crops=crops)
    saved = load_checkpoint(tmp_path / "on")
    assert (saved["recipe"]["network"], saved["step"]) == ("thin", 2)
    assert isinstance(starting_network(read_recipe("state"), str(path))[0], ThinState)


def test_teacher_speaks_where_the_labels_are_silent_and_never_where_they_say_nobody():
    zeros, left = torch.zeros(1, 16, 16), torch.zeros(1, 16, 16)
    left[..., :8] = 1
    crowd = torch.full((1, 3, 16, 16), 0.5)
    density, known, cover, *_ = filled_in([zeros, left, zeros, left, zeros], crowd)
    for each in (density, cover):
        torch.testing.assert_close(each, 0.5 * (1 - left))
    assert known.all()


def test_tiled_crop_holds_the_heads_of_four_pictures(data_dir):
    part = {"share": 1, "scales": [0.9, 0.9], "tile_scales": [0.9, 0.9]}
    recipe = Recipe(**SMALL | {"crop_px": 512, "sets": {"shanghaitech_b": part}})
    lessons = read_lessons(recipe, data_dir)
    [(examples, _)] = lessons.sets
    # Only one of a picture's three heads is large enough for a tile.
    examples[:] = [replace(each, head_sizes_px=np.array([2.0, 9, 2])) for each in examples]
    assert {round(float(lessons[Key(i)][1][0].sum())) for i in range(20)} == {3, 4}
