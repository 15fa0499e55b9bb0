"""Choosing between a model's FP32 and INT8 forms, by trying both on this CPU."""

import hashlib
import os
import platform
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from crowdgauge.errors import ModelError
from crowdgauge.vision.card import INPUT
from crowdgauge.vision.pictures import Pixels
from crowdgauge.vision.runtime import FAILURES, open_session

TRIAL_WH, TRIALS = (256, 192), 3
# The mean gaps from FP32 beyond which a model's batch norms did not tell its true ranges.
MOST_GAPS = {"density": 0.5, "cover": 0.03}
# Between nobody and one person, the network's test of evidence magnifies what rounding does.
DOUBTFUL_PEOPLE = (0.05, 1.0)
DIGEST_BYTES = 32
SOURCES = ("int8.py", "rounding.py", "quickest.py")

type Session = onnxruntime.InferenceSession
type Outputs = list[NDArray[np.float32]]


class Int8Session:
    """Runs a model in INT8, and again in FP32 where it is in doubt whether anyone is there."""

    def __init__(self, rounded: Session, content: bytes) -> None:
        self.rounded, self.content = rounded, content

    @cached_property
    def exact(self) -> Session:
        return open_session(self.content, "in FP32", "cpu")

    def run(self, names: Sequence[str], inputs: dict[str, Pixels]) -> Outputs:
        batch = inputs[INPUT]
        density, *outputs = self.rounded.run(["density", *names], {INPUT: _rgba(batch)})
        people, (least, most) = density.sum((1, 2)), DOUBTFUL_PEOPLE
        if (doubtful := (least < people) & (people < most)).any():
            again = self.exact.run(names, {INPUT: batch[doubtful]})
            for output, better in zip(outputs, again, strict=True):
                output[doubtful] = better
        return list(outputs)


def _rgba(batch_rgb: Pixels) -> Pixels:
    rows = cv2.cvtColor(batch_rgb.reshape(-1, *batch_rgb.shape[2:]), cv2.COLOR_RGB2RGBA)
    return np.asarray(rows, np.uint8).reshape(*batch_rgb.shape[:3], 4)


def int8_if_better(content: bytes, exact: Session) -> bytes:
    """Give the model in INT8 if that agrees with it and is no slower, or else nothing."""
    # Importing onnx would slow every start.
    from crowdgauge.vision.int8 import to_int8

    # A file may name a network whose graph it does not have.
    with suppress(ModelError, LookupError, ValueError, TypeError, ArithmeticError, *FAILURES):
        with np.errstate(all="raise", under="ignore"):
            rounded = to_int8(content)
        exact_s, wanted = _try(exact, batch := _made_up_batch())
        rounded_s, found = _try(open_session(rounded, "in INT8", "cpu"), _rgba(batch))
        gaps = {name: np.abs(found[name] - wanted[name]).mean() for name in MOST_GAPS}
        if rounded_s <= exact_s and all(gaps[name] < most for name, most in MOST_GAPS.items()):
            return rounded
    return b""


def remembered_int8(content: bytes, name: str) -> bytes:
    """Give the trial's result from the user's cache, as it takes longer than a photo does."""
    # A service may have no home, or none that it can write to.
    with suppress(OSError, RuntimeError):
        saved = _cache_path().read_bytes()
        if saved[:DIGEST_BYTES] == _digest(content, saved[DIGEST_BYTES:]):
            return saved[DIGEST_BYTES:]
    rounded = int8_if_better(content, open_session(content, name, "cpu"))
    with suppress(OSError, RuntimeError):
        (path := _cache_path()).parent.mkdir(0o700, parents=True, exist_ok=True)
        path.write_bytes(_digest(content, rounded) + rounded)
    return rounded


def _cache_path() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "crowdgauge", "int8")


def _digest(content: bytes, rounded: bytes) -> bytes:
    """It fits no file that is torn, or that came of other weights, code or hardware."""
    machine = f"{platform.node()} {os.cpu_count()} {onnxruntime.__version__}".encode()
    code = (Path(__file__).with_name(each).read_bytes() for each in SOURCES)
    return hashlib.sha256(b"".join([content, machine, *code, rounded])).digest()


def _made_up_batch() -> Pixels:
    blots = np.random.default_rng(0).integers(40, 216, (12, 16, 3), np.uint8)
    return np.asarray([cv2.resize(blots, TRIAL_WH, interpolation=cv2.INTER_CUBIC)], np.uint8)


def _try(session: Session, batch: Pixels) -> tuple[float, dict[str, NDArray[np.float32]]]:
    """Give the least CPU time that a run takes, and its cover and log density."""
    times_s = []
    for _ in range(TRIALS):
        started_s = time.thread_time()
        density, cover = session.run(["density", "cover"], {INPUT: batch})
        times_s.append(time.thread_time() - started_s)
    return min(times_s), {"density": np.log(density + 1e-12), "cover": cover}
