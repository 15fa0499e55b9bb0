"""Crops whose labels are filled in and softened by a larger network."""

from functools import cache
from pathlib import Path

import torch
from torch import Tensor

from crowdgauge.errors import TrainingError
from crowdgauge_models.networks.evidence import believed
from crowdgauge_models.networks.light import Light, plain_maps
from crowdgauge_models.training.checkpoint import load_checkpoint, trained_network
from crowdgauge_models.training.crops import Crops
from crowdgauge_models.training.damage import Pixels, damage
from crowdgauge_models.training.lessons import Key
from crowdgauge_models.training.loss import map_loss

# The teacher's say on labelled people. Where the labels say "nobody", it has none.
TEACHER_SHARE = 0.4


class Taught(Crops):
    """The teacher sees each crop before it is damaged, so the pupil learns to see through that."""

    def __getitem__(self, key: Key) -> tuple[Pixels, list[Pixels]]:
        crop_rgb, targets, look = self.cut(key)
        return damage(crop_rgb, look), [*targets, crop_rgb]

    def loss(self, pictures_nchw: Tensor, answers: Tensor, targets: list[Tensor]) -> Tensor:
        *labels, sound_nhwc = targets
        teacher = read_teacher(Path(str(self.recipe.teacher)), answers.device)
        with torch.no_grad():
            maps = plain_maps(teacher(sound_nhwc.permute(0, 3, 1, 2).float()))
        return map_loss(answers, filled_in(labels, maps))

    def mistakes(self, answers: Tensor, targets: list[Tensor]) -> list[float]:
        return super().mistakes(answers, targets[:-1])


def filled_in(labels: list[Tensor], teacher_maps: Tensor) -> list[Tensor]:
    density, known, cover, cover_known, large = labels
    on_people = (1 - cover_known + cover).clamp(max=1)
    say, everywhere = (1 - known).maximum(TEACHER_SHARE * on_people), torch.ones_like(known)
    return [
        density.lerp(believed(teacher_maps, make_up=False)[:, 0], say),
        everywhere,
        cover.lerp(teacher_maps[:, 1], 1 - cover_known),
        everywhere,
        large.lerp(teacher_maps[:, 2], 1 - known),
    ]


# Kept out of the lessons, which are copied to every process that makes crops.
@cache
def read_teacher(run_dir: Path, device: torch.device) -> Light:
    teacher = trained_network(load_checkpoint(run_dir))
    if not isinstance(teacher, Light) or "density" not in teacher.outputs:
        raise TrainingError(f"{run_dir} cannot teach; give the folder of a `heavy` or `light` run")
    teacher.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    return teacher.eval()
