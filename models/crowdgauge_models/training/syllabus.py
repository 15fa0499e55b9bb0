"""The lessons that a recipe asks for, read from the data folder."""

from pathlib import Path

from crowdgauge.errors import TrainingError
from crowdgauge_models.data.catalogue import UNLABELLED, read_set
from crowdgauge_models.networks import NETWORKS
from crowdgauge_models.networks.columns import Columns
from crowdgauge_models.networks.counter import Counter
from crowdgauge_models.networks.sdcnet import Sdcnet
from crowdgauge_models.training.class_crops import ClassCrops
from crowdgauge_models.training.column_crops import ColumnCrops
from crowdgauge_models.training.crops import Crops
from crowdgauge_models.training.density_crops import DensityCrops
from crowdgauge_models.training.lessons import Lessons
from crowdgauge_models.training.recipe import Recipe
from crowdgauge_models.training.state_frames import StateFrames
from crowdgauge_models.training.taught import Taught


def read_lessons(recipe: Recipe, data_dir: Path) -> Lessons:
    network = NETWORKS[recipe.network]
    if network.fixed_size_wh:
        return StateFrames(recipe, data_dir, network.fixed_size_wh)
    if issubclass(network, Sdcnet):
        return ClassCrops(recipe, data_dir, network)
    if issubclass(network, Columns):
        return ColumnCrops(recipe, data_dir, network)
    if issubclass(network, Counter):
        return DensityCrops(recipe, data_dir, network)
    if not recipe.sets:
        raise TrainingError(f"recipe {recipe.name} has no `sets`; name the data to train on")
    if not recipe.teacher and (bare := UNLABELLED & recipe.sets.keys()):
        raise TrainingError(f"{min(bare)} has no labels; give the recipe a `teacher`")
    sets = {name: read_set(name, data_dir, "train") for name in recipe.sets}
    return (Taught if recipe.teacher else Crops)(recipe, sets, network.stride)
