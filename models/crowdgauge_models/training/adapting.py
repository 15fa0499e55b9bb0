"""A user's frames as lessons, with the model that is being adapted as a second teacher."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from crowdgauge_models.data.example import Example
from crowdgauge_models.networks.light import plain_maps
from crowdgauge_models.training.crops import Crops
from crowdgauge_models.training.damage import Pixels, damage
from crowdgauge_models.training.lessons import Key
from crowdgauge_models.training.loss import map_loss
from crowdgauge_models.training.pictures import read_rgb
from crowdgauge_models.training.recipe import Recipe
from crowdgauge_models.training.start import starting_network
from crowdgauge_models.training.targets import draw_targets
from crowdgauge_models.training.textures import clutter

# One crop in this many is a strange one, on which the model must answer as it did before.
STRANGE_EVERY = 4
STRANGE_SCALES = (0.3, 2.5)
# Drift in the logarithm matters most where the map is near 0, which is what keeps a room empty.
DRIFT_WEIGHT = 2.0


class Adapting(Crops):
    """Clicks say nothing of bodies or of other rooms, so there the old model's word stands."""

    def __init__(self, recipe: Recipe, examples: list[Example]) -> None:
        self.teacher = starting_network(recipe, recipe.start_from)[0].eval()
        super().__init__(recipe, dict.fromkeys(recipe.sets, examples), self.teacher.stride)
        self.examples = examples

    def __getitem__(self, key: Key) -> tuple[Pixels, Sequence[Pixels]]:
        if key.number % STRANGE_EVERY:
            return super().__getitem__(key)
        rng, side = np.random.default_rng([self.recipe.seed, key.number]), self.recipe.crop_px
        path = self.examples[rng.integers(len(self.examples))].path
        picture_rgb = read_rgb(path)
        centre_xy = rng.uniform(0, picture_rgb.shape[1::-1])
        scale = np.exp(rng.uniform(*np.log(STRANGE_SCALES)))
        degrees = float(rng.choice([0, 0, 90, 180]))
        affine = np.asarray(cv2.getRotationMatrix2D(centre_xy.tolist(), degrees, scale), float)
        affine[:, 2] += side / 2 - centre_xy
        crop_rgb = cv2.warpAffine(picture_rgb, affine, (side, side), borderMode=cv2.BORDER_REFLECT)
        crop_rgb = clutter(crop_rgb, rng) if rng.random() < 0.4 else crop_rgb
        nobody = draw_targets(Example(path), np.eye(2, 3), side // self.stride)
        unknown = nobody._replace(density_weight=np.zeros_like(nobody.density))
        return damage(np.ascontiguousarray(crop_rgb[..., rng.permutation(3)]), rng), unknown

    def loss(self, pictures_nchw: Tensor, answers: Tensor, targets: list[Tensor]) -> Tensor:
        with torch.no_grad():
            before = self.teacher.to(answers.device)(pictures_nchw)
        old_density, cover, large = plain_maps(before).unbind(dim=1)
        density, known = targets[:2]
        everywhere = torch.ones_like(known)
        density = density.lerp(old_density, 1 - known)
        drift = functional.smooth_l1_loss(answers, before, reduction="none")
        drift = (drift[:, 0] * (1 - known)).mean() + drift[:, 1:].mean()
        kept = [density, everywhere, cover, everywhere, large]
        return map_loss(answers, kept) + DRIFT_WEIGHT * drift
