"""The choice between bfloat16 and float32: one is twenty times faster, and which depends."""

import time
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional


def choose_bfloat16(device: torch.device) -> bool:
    """Time a step both ways. The trial is one layer: a large network could take minutes."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    weights = torch.ones(64, 64, 3, 3, requires_grad=True)
    features = torch.ones(2, 64, 32, 32).to(memory_format=torch.channels_last)

    def step_s(*, bfloat16: bool) -> float:
        started = time.process_time()
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            functional.conv2d(features, weights).sum().backward()  # type: ignore[no-untyped-call]
        return time.process_time() - started

    half_s, full_s = (min(step_s(bfloat16=each) for _ in range(5)) for each in (True, False))
    return half_s < full_s


def keep_depthwise_in_float32(network: nn.Module) -> None:
    """oneDNN has no fast bfloat16 gradient for these: they would take half of each CPU step."""
    for layer in network.modules():
        if isinstance(layer, nn.Conv2d) and layer.groups > 1:
            layer.forward = partial(_in_float32, layer)  # type: ignore[method-assign]


def _in_float32(layer: nn.Conv2d, features: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=False):
        return nn.Conv2d.forward(layer, features.float()).to(features.dtype)
