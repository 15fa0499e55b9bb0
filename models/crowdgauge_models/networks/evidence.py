"""Weighing density by its evidence: a haze is no head, and most of a head is a whole one."""

from torch import Tensor
from torch.nn import functional

# Density is summed over this many cells, for small heads and for large ones.
SMALL_CELLS, LARGE_CELLS = 7, 17
# Between these sums a cell goes from dropped to kept: the most near it, then in the whole picture.
NEAR_CELLS, NEARBY, ANYWHERE = 9, (0.04, 0.14), (0.45, 0.75)
# A trace is left, so that the export's check still has something to compare.
LEAST_SHARE = 0.02
# The loss leaves all heads a little short, and those in doubt much shorter.
GAIN, DOUBTFUL_GAIN, DOUBTFUL = 1.04, 0.3, (1.0, 0.5)


def believed(maps: Tensor, *, make_up: bool) -> Tensor:
    """Take density, cover and large heads; give the density that has evidence for it."""
    density, large = maps[:, :1], maps[:, 2:]
    sums = _sums(density, SMALL_CELLS).maximum(_sums(density * large, LARGE_CELLS))
    evidence = widened(sums, NEAR_CELLS)
    share = ramp(evidence, *NEARBY) * ramp(sums.amax(dim=(2, 3), keepdim=True), *ANYWHERE)
    if make_up:
        share = share * (GAIN + DOUBTFUL_GAIN * ramp(evidence, *DOUBTFUL))
    return density * share.clamp(min=LEAST_SHARE)


def ramp(values: Tensor, at_0: float, at_1: float) -> Tensor:
    return ((values - at_0) / (at_1 - at_0)).clamp(0, 1)


def widened(values: Tensor, cells: int) -> Tensor:
    for down, across in ((cells, 1), (1, cells)):
        values = functional.max_pool2d(values, (down, across), 1, (down // 2, across // 2))
    return values


def _sums(values: Tensor, cells: int) -> Tensor:
    for down, across in ((cells, 1), (1, cells)):
        values = functional.avg_pool2d(values, (down, across), 1, (down // 2, across // 2))
    return values * cells**2
