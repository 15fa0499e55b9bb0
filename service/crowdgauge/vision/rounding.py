"""The arithmetic of going to 8 bits: what range to give each channel, and rounding weights."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]

# How many deviations from its mean a channel may go. The tails are long, and heads are in them.
SIGNED_REACH, RECTIFIED_REACH, DEPTHWISE_REACH = 10.0, 10.0, 28.0
MIDDLE_GREY = 114.0


@dataclass(frozen=True)
class Code:
    """In each channel, a byte stands for `(byte - zero) * step + offset`."""

    steps: Floats
    zero: int
    offsets: Floats
    means: Floats

    @classmethod
    def of_pixels(cls) -> Self:
        return cls(np.ones(3), 0, np.zeros(3), np.full(3, MIDDLE_GREY))

    def less(self, amount: float) -> Self:
        levels = round(amount / self.steps[0])
        offsets = self.offsets + levels * self.steps - amount
        return replace(self, zero=self.zero + levels, offsets=offsets, means=self.means - amount)

    def times(self, gain: float) -> "Code":
        return Code(self.steps * gain, self.zero, self.offsets * gain, self.means * gain)


@dataclass(frozen=True)
class Spread:
    """How each channel's values lie."""

    means: Floats
    deviations: Floats
    # The highest values, where none is negative.
    tops: Floats | None = None

    def rectified(self, *, depthwise: bool) -> "Spread":
        """Give the spread after a ReLU, taking it to be normal before."""
        means, deviations = self.means, self.deviations
        z = np.clip(means / (deviations + 1e-12), -8, 8)
        above = 1 / (1 + np.exp(-1.702 * z))
        after = means * above + deviations * np.exp(-z * z / 2) / np.sqrt(2 * np.pi)
        reach = DEPTHWISE_REACH if depthwise else RECTIFIED_REACH
        return Spread(after.clip(0), deviations, (means + reach * deviations).clip(0))

    def __add__(self, other: "Spread") -> "Spread":
        tops = None if self.tops is None or other.tops is None else np.hypot(self.tops, other.tops)
        return Spread(self.means + other.means, np.hypot(self.deviations, other.deviations), tops)

    def code(self, *, centred: bool) -> Code:
        offsets = self.means * (centred and self.tops is None)
        if self.tops is None:
            zero, reach = 128, np.abs(self.means - offsets) + SIGNED_REACH * self.deviations
        else:
            zero, reach = 0, self.tops
        steps = np.maximum(reach, reach.max() / 1000) / (255 - zero)
        return Code(steps, zero, offsets, self.means)


def integer_layer(
    weights: Floats, shifts: Floats, given: Code, made: Code
) -> tuple[NDArray[np.int8], NDArray[np.float32], NDArray[np.int32]]:
    """Give the weights, scales and shifts of a convolution from one code to another."""
    by_input = (-1, 1, 1, 1) if weights.shape[1] == 1 else (1, -1, 1, 1)
    shifts = shifts - made.offsets + (weights * given.offsets.reshape(by_input)).sum((1, 2, 3))
    weights = weights * given.steps.reshape(by_input)
    usual = ((given.means - given.offsets) / given.steps).reshape(by_input)
    if weights.shape[1] == 3:
        alpha = ((0, 0), (0, 1), (0, 0), (0, 0))
        weights, usual = np.pad(weights, alpha), np.pad(usual, alpha)
    # A channel that has died has tiny weights, and its shift must still fit in 32 bits.
    scales = np.maximum(_least_scales(weights), np.abs(shifts) / 2**30 + 1e-20)
    exact = weights / scales.reshape(-1, 1, 1, 1)
    whole = _round_kernels(exact)
    # What rounding takes from the result for the usual input is put back.
    shifts = np.rint(shifts / scales + ((exact - whole) * usual).sum((1, 2, 3)))
    return whole.astype(np.int8), (scales / made.steps).astype(np.float32), shifts.astype(np.int32)


def _least_scales(weights: Floats) -> Floats:
    largest = np.abs(weights).max((1, 2, 3))
    if weights.shape[1] > 1:
        # AVX2 adds the products of two neighbouring inputs in 16 bits, which must not overflow.
        largest = np.maximum(largest, np.abs(weights[:, ::2] + weights[:, 1::2]).max((1, 2, 3)))
    return np.asarray(largest / 126)


def _round_kernels(exact: Floats) -> Floats:
    """Neighbouring pixels are alike, so errors that cancel within a kernel do least harm."""
    whole = np.rint(exact)
    if exact.shape[2:] == (1, 1):
        return whole
    errors = (exact - whole).reshape(*exact.shape[:2], -1)
    short = np.rint(errors.sum(2, keepdims=True))
    ranks = np.argsort(np.argsort(-errors * np.sign(short), axis=2), axis=2)
    return np.asarray(whole + (np.sign(short) * (ranks < np.abs(short))).reshape(exact.shape))
