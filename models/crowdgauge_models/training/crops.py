"""The endless, repeatable stream of random crops that a recipe describes."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator
from torch import Tensor

from crowdgauge.errors import TrainingError
from crowdgauge_models.data.example import Example
from crowdgauge_models.training.damage import Pixels, damage
from crowdgauge_models.training.framing import choose_aim, choose_view, warp
from crowdgauge_models.training.lessons import Key, Lessons
from crowdgauge_models.training.loss import map_loss, phantoms
from crowdgauge_models.training.pictures import read_rgb
from crowdgauge_models.training.recipe import Recipe
from crowdgauge_models.training.targets import Targets, draw_targets
from crowdgauge_models.training.textures import clutter

CLUTTERED_SHARE = 0.22
# Of the crops of a set that has `tile_scales`.
TILED_SHARE = 0.4
# In a tile, a smaller head is neither asked for nor held against the network.
LEAST_TILED_HEAD_PX = 5


class Crops(Lessons):
    def __init__(self, recipe: Recipe, sets: Mapping[str, list[Example]], stride: int) -> None:
        self.recipe, self.stride = recipe, stride
        self.names, self.sets = list(recipe.sets), []
        for name, part in recipe.sets.items():
            most = part.most_heads or np.inf
            if not (kept := [each for each in sets[name] if len(each.heads_xy) <= most]):
                raise TrainingError(f"no picture of {name} has {most} heads or fewer; allow more")
            self.sets.append((kept, part))
        self.about = f"There are {sum(len(kept) for kept, _ in self.sets)} pictures."
        self.shares = np.array([part.share for part in recipe.sets.values()])
        self.tile_shares = self.shares * [bool(part.tile_scales) for part in recipe.sets.values()]

    def __getitem__(self, key: Key) -> tuple[Pixels, Sequence[Pixels]]:
        crop_rgb, targets, look = self.cut(key)
        return damage(crop_rgb, look), targets

    def cut(self, key: Key) -> tuple[Pixels, Targets, Generator]:
        """Give the sound crop, its targets, and the chance with which to damage it."""
        place = np.random.default_rng([self.recipe.seed, key.number])
        look = np.random.default_rng([self.recipe.seed, key.number, key.look + 1])
        chosen = _draw(self.shares, place)
        if not (self.tile_shares[chosen] and place.random() < TILED_SHARE):
            return *self._piece(chosen, place, look, tile=False), look
        # Near people in photos, made small, are what far people look like to a hall's camera.
        tiles = (
            self._piece(_draw(self.tile_shares, place), place, look, tile=True) for _ in range(4)
        )
        pictures, targets = zip(*tiles, strict=True)
        return _tiled(pictures), Targets(*map(_tiled, zip(*targets, strict=True))), look

    def _piece(
        self, chosen: int, place: Generator, look: Generator, *, tile: bool
    ) -> tuple[Pixels, Targets]:
        (examples, part), side = self.sets[chosen], self.recipe.crop_px // (2 if tile else 1)
        example = examples[place.integers(len(examples))]
        picture_rgb = read_rgb(example.path)
        scale = np.exp(place.uniform(*np.log((tile and part.tile_scales) or part.scales)))
        aim_xy = choose_aim(example, picture_rgb, place)
        aim_xy = aim_xy + place.uniform(-0.4, 0.4, 2) * side / scale
        size_wh, scale_xy = np.array(picture_rgb.shape[1::-1]), scale * np.array([part.widened, 1])
        affine = choose_view(aim_xy, size_wh, scale_xy, side, look)
        crop_rgb = warp(picture_rgb, affine, side, border=int(look.integers(256)))
        if tile:
            example = example.without_heads_under(LEAST_TILED_HEAD_PX / scale)
        elif not len(example.reach_xyxy) and place.random() < CLUTTERED_SHARE:
            crop_rgb = clutter(crop_rgb, place)
        return crop_rgb, draw_targets(example, affine / self.stride, side // self.stride)

    def loss(self, pictures_nchw: Tensor, answers: Tensor, targets: list[Tensor]) -> Tensor:
        return map_loss(answers, targets)

    def mistakes(self, answers: Tensor, targets: list[Tensor]) -> list[float]:
        return phantoms(answers, targets).tolist()


def _draw(shares: Pixels, rng: Generator) -> int:
    return int(rng.choice(len(shares), p=shares / shares.sum()))


def _tiled(four: Sequence[Pixels]) -> Pixels:
    return np.vstack([np.hstack(four[:2]), np.hstack(four[2:])])
