import numpy as np
import pytest
from tests.rig.footage import still

from crowdgauge_models.calibration import calibrate
from crowdgauge_models.training.checkpoint import load_checkpoint, save_checkpoint, trained_network
from crowdgauge_models.training.features import as_batch
from crowdgauge_models.training.recipe import read_recipe
from crowdgauge_models.training.scenes import Scene
from crowdgauge_models.training.start import starting_network


@pytest.mark.parametrize(("frames", "scaled"), [(13, True), (2, False)])
def test_count_is_scaled_to_the_labels_if_there_are_enough(tmp_path, frames, scaled):
    still().save(path := tmp_path / "frame.png")
    scene, recipe = Scene(path, (768, 576), np.zeros((8, 2))), read_recipe("adapt")
    weights = starting_network(recipe, "shipped")[0].state_dict()
    save_checkpoint(tmp_path, {"recipe": recipe.model_dump(), "average": weights})

    def count():
        network = trained_network(load_checkpoint(tmp_path)).eval()
        return network.serve(as_batch(scene.read_rgb(), network))[0].sum().item()

    before = count()
    calibrate(tmp_path, [scene] * frames)
    assert abs(count() - 8) < abs(before - 8) / 2 if scaled else count() == before
