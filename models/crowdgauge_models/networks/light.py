"""The shipped network: MobileNetV4-conv-small under a feature pyramid, with two maps."""

from typing import ClassVar

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from crowdgauge_models.networks.evidence import believed, ramp, widened
from crowdgauge_models.networks.network import Network, Output

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
HEAD_WIDTH = 32
# ImageNet's figures, averaged over the colours: one number is far quicker to apply than three.
MEAN_LEVEL, LEVEL_SPREAD = 114.5, 57.6
# Nearly every cell is empty, so the maps start out saying so.
FIRST_LOGITS = (-6.0, -2.0, -4.0)
MOST_LOG_DENSITY = 4.0
# Heads too near to fit the network's view are counted in a copy this many times smaller, and
# so is all within a square of this many of its cells: hands and collars would pass for heads.
SHRINK, NEAR_CELLS = 4, 5


def convolution(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Light(Network):
    outputs: ClassVar[tuple[Output, ...]] = ("density", "cover")
    # The channels at strides 8, 16 and 32, and in the pyramid.
    stage_widths: ClassVar[tuple[int, int, int]] = (64, 96, 128)
    width: ClassVar[int] = 64

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__(pretrained=pretrained)
        (self.stem, *later), width = self.make_stages(pretrained=pretrained), self.width
        self.backbone: nn.ModuleList = nn.ModuleList(later)
        self.laterals = nn.ModuleList(convolution(each, width, 1) for each in self.stage_widths)
        self.blend = convolution(width, width, 3)
        self.head = nn.Sequential(convolution(width, width, 3), convolution(width, HEAD_WIDTH, 3))
        self.maps = nn.Conv2d(HEAD_WIDTH, len(FIRST_LOGITS), 1)
        self.maps.bias = nn.Parameter(torch.tensor(FIRST_LOGITS))

    def make_stages(self, *, pretrained: bool) -> list[nn.Module]:
        """Give the layers that lead to strides 4, 8, 16 and 32."""
        parts = dict(timm.create_model(BACKBONE, pretrained=pretrained).named_children())
        to_4, *later, _ = parts["blocks"].children()
        return [nn.Sequential(parts["conv_stem"], parts["bn1"], to_4), *later]

    def features(self, pictures_nchw: Tensor) -> Tensor:
        blended: Tensor = self.head(self.pyramid(self.stem(normalised(pictures_nchw))))
        return blended

    def pyramid(self, features: Tensor) -> Tensor:
        """Run the backbone, and add its three stages up at the size of the first."""
        levels: list[Tensor] = []
        for stage, lateral in zip(self.backbone, self.laterals, strict=True):
            features = stage(features)
            levels.append(lateral(features))
        fine, middle, coarse = levels
        middle = self.blend(middle + doubled(coarse, like=middle))
        return fine + doubled(middle, like=fine)

    def forward(self, pictures_nchw: Tensor) -> Tensor:
        """Give three maps a picture: log density, and the logits of cover and of a large head."""
        return self.exact_maps(self.features(pictures_nchw))

    def exact_maps(self, features: Tensor) -> Tensor:
        # Half precision is too coarse for a logarithm that is then summed into a count.
        with torch.autocast(features.device.type, enabled=False):
            maps: Tensor = self.maps(features.float())
        return maps

    def serve(self, pictures_nchw: Tensor) -> tuple[Tensor, ...]:
        """Give density and cover: from the smaller copy where it shows a large head."""
        whole = plain_maps(self(pictures_nchw))
        # Pooling would shrink it more smoothly, but costs a tenth of the whole pass on a CPU.
        shrunk = functional.interpolate(pictures_nchw, scale_factor=1 / SHRINK, mode="bilinear")
        small = plain_maps(self(shrunk))
        density = believed(small, make_up=False) / SHRINK**2
        parts = density, small[:, 1:2], widened(small[:, 2:], NEAR_CELLS)
        small = functional.interpolate(torch.cat(parts, 1), scale_factor=SHRINK, mode="bilinear")
        whole = torch.cat([believed(whole, make_up=True), whole[:, 1:2]], 1)
        near = ramp(small[:, 2:], 0.25, 0.6)
        return (whole * (1 - near) + small[:, :2] * near).unbind(dim=1)


def normalised(pictures_nchw: Tensor) -> Tensor:
    return (pictures_nchw - MEAN_LEVEL) * (1 / LEVEL_SPREAD)


def plain_maps(maps: Tensor) -> Tensor:
    """Turn the logarithm into heads, and the logits into chances."""
    return torch.cat([maps[:, :1].clamp(max=MOST_LOG_DENSITY).exp(), maps[:, 1:].sigmoid()], dim=1)


def doubled(features: Tensor, like: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)[..., : like.size(2), : like.size(3)]
