"""A bus's state, from what the shipped network finds in each part of the picture."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from crowdgauge.readings.bus import STATES
from crowdgauge_models.networks.light import HEAD_WIDTH, Light, plain_maps
from crowdgauge_models.networks.thin import Thin

SIZE_WH = (384, 288)
# The aisle and the seats mean different things, so each square of this many cells has its say.
SQUARE_CELLS = 12


class LightState(Light):
    outputs = ("state",)
    fixed_size_wh = SIZE_WH

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__(pretrained=pretrained)
        squares = SIZE_WH[0] * SIZE_WH[1] // (SQUARE_CELLS * self.stride) ** 2
        self.state = nn.Sequential(
            nn.Flatten(),
            nn.BatchNorm1d(squares * (HEAD_WIDTH + 2), affine=False, eps=1e-3),
            nn.Linear(squares * (HEAD_WIDTH + 2), len(STATES)),
        )

    def forward(self, pictures_nchw: Tensor) -> Tensor:
        features = self.features(pictures_nchw)
        found = plain_maps(self.exact_maps(features))
        with torch.autocast(features.device.type, enabled=False):
            found = torch.cat([found[:, :1] * SQUARE_CELLS**2, found[:, 1:2], features.float()], 1)
            logits: Tensor = self.state(functional.avg_pool2d(found, SQUARE_CELLS))
        return logits

    def serve(self, pictures_nchw: Tensor) -> tuple[Tensor, ...]:
        return (self(pictures_nchw).softmax(dim=1),)


class ThinState(LightState, Thin):
    """The same last layers, on `Thin`."""
