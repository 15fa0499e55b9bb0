"""A teacher for the shipped network: the same pyramid and maps, on ConvNeXt-Tiny."""

import timm
from torch import nn

from crowdgauge_models.networks.light import SHRINK, Light

BACKBONE = "convnext_tiny.fb_in22k_ft_in1k"


class Heavy(Light):
    stage_widths = (192, 384, 768)
    width = 128
    # ConvNeXt rounds sizes down, so the smaller copy too must divide by its stride.
    multiple = 32 * SHRINK

    def make_stages(self, *, pretrained: bool) -> list[nn.Module]:
        whole = timm.create_model(BACKBONE, pretrained=pretrained, drop_path_rate=0.15)
        to_4, *later = whole.get_submodule("stages").children()
        return [nn.Sequential(whole.get_submodule("stem"), to_4), *later]
