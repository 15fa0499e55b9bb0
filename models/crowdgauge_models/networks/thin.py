"""MobileNetV4-conv-small at half the usual scale, beside a shallow branch that keeps far heads."""

from torch import Tensor, nn
from torch.nn import functional

from crowdgauge_models.networks.light import HEAD_WIDTH, Light, convolution, doubled, normalised

PATCH_PX, DETAIL_WIDTH = 4, 32


class Thin(Light):
    """The backbone's stages are at strides 16, 32 and 64, so it costs a quarter of `Light`'s."""

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__(pretrained=pretrained)
        first, norm, to_8 = self.stem.children()
        assert isinstance(first, nn.Conv2d)
        self.stem = nn.Sequential(_on_patches(first), norm)
        self.backbone[0] = nn.Sequential(to_8, self.backbone[0])
        self.detail = convolution(first.out_channels, DETAIL_WIDTH, 3, stride=2)
        self.down = convolution(DETAIL_WIDTH, self.width, 3, stride=2)
        self.up = nn.Sequential(
            convolution(self.width, self.width, 3), convolution(self.width, DETAIL_WIDTH, 1)
        )
        self.head = nn.Sequential(
            convolution(DETAIL_WIDTH, DETAIL_WIDTH, 3), convolution(DETAIL_WIDTH, HEAD_WIDTH, 3)
        )

    def features(self, pictures_nchw: Tensor) -> Tensor:
        patches = self.stem(normalised(pictures_nchw))
        detail = self.detail(patches)
        context = self.up(self.pyramid(patches) + self.down(detail))
        blended: Tensor = self.head(detail + doubled(context, like=detail))
        return blended


def _on_patches(first: nn.Conv2d) -> nn.Conv2d:
    """Stretch the first layer's filters over whole patches, which halves the scale after it."""
    layer = nn.Conv2d(first.in_channels, first.out_channels, PATCH_PX, PATCH_PX, bias=False)
    stretched = functional.interpolate(first.weight.detach(), PATCH_PX, mode="bilinear")
    layer.weight = nn.Parameter(stretched * (first.kernel_size[0] / PATCH_PX) ** 2)
    return layer
