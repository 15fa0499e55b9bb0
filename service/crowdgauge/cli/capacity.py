"""Measuring how many cameras one worker can carry on this machine."""

import io
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import repeat
from typing import NamedTuple

import av
import cv2
import numpy as np

from crowdgauge.capture.decoding import Decoder
from crowdgauge.capture.frame import Frame
from crowdgauge.cores import usable_cores
from crowdgauge.site.camera import CPU_FPS
from crowdgauge.vision.figures import WHOLE_VIEW, measure
from crowdgauge.vision.model import Model
from crowdgauge.worker.analysis import GPU_BATCH

SIZE_WH, CAMERA_FPS, BITS_A_SECOND = (1920, 1080), 25, 4_000_000
STAGE_S = 0.6
# The rest is for the API, Redis and bursts.
USABLE_SHARE = 0.75


class Rates(NamedTuple):
    """Frames a second, with every core given to one stage."""

    decoding: float
    scaling: float
    network: float

    def cameras(self, counted_fps: float, *, on_gpu: bool) -> int:
        cores = CAMERA_FPS / self.decoding + counted_fps / self.scaling
        network = counted_fps / self.network
        return int(USABLE_SHARE / (max(cores, network) if on_gpu else cores + network))


def describe_capacity(model: Model) -> str:
    rates, on_gpu = measure_rates(model), model.device != "cpu"
    some, every = (rates.cameras(fps, on_gpu=on_gpu) for fps in (CPU_FPS, CAMERA_FPS))
    return (
        f"of 1080p H.264 cameras at {CAMERA_FPS} frames a second, a worker can carry about {some} "
        f"with `fps: {CPU_FPS:g}`, or {every} with `fps: all` (frames a second: "
        f"{rates.decoding:.0f} decoded, {rates.scaling:.0f} scaled, {rates.network:.0f} counted)"
    )


def measure_rates(model: Model) -> Rates:
    clip, cores = _made_up_clip(), usable_cores()
    prepare = partial(model.prepare, view=WHOLE_VIEW, live=False)
    batch = [prepare(next(_frames(clip)))] * (1 if model.device == "cpu" else GPU_BATCH)
    # A GPU is slow the first time that it meets a shape.
    model.run(batch)
    return Rates(
        _rate(lambda: _frames(clip), cores),
        _rate(lambda: map(prepare, repeat(next(_frames(clip)))), cores),
        len(batch)
        * _rate(
            lambda: ([measure(maps, WHOLE_VIEW) for maps in model.run(b)] for b in repeat(batch)),
            cores if model.device == "cpu" else 2,
        ),
    )


def _rate(start: Callable[[], Iterator[object]], threads: int) -> float:
    """Give the steps a second that these threads take together."""
    works = [start() for _ in range(threads)]
    started_at = time.perf_counter()

    def steps_a_second(work: Iterator[object]) -> float:
        steps, taken_s = 0, 0.0
        while taken_s < STAGE_S:
            next(work)
            steps, taken_s = steps + 1, time.perf_counter() - started_at
        return steps / taken_s

    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(steps_a_second, works))


def _frames(clip: bytes) -> Iterator[Frame]:
    with av.open(io.BytesIO(clip), "r") as file:
        stream = file.streams.video[0]
        decoder, packets = Decoder(stream.codec_context), [p for p in file.demux() if p.size]
        while True:
            for packet in packets:
                yield from decoder.decode(packet, [])


def _made_up_clip() -> bytes:
    """One second of drifting texture, coded as a camera would."""
    width, height = SIZE_WH
    noise = np.random.default_rng(0).integers(60, 200, (90, 120), np.uint8)
    planes = cv2.resize(noise, (width, height * 3 // 2), interpolation=cv2.INTER_CUBIC)
    with av.open(clip := io.BytesIO(), "w", "matroska") as file:
        stream = file.add_stream("libx264", CAMERA_FPS, {"preset": "superfast", "bf": "0"})
        stream.width, stream.height, stream.bit_rate = width, height, BITS_A_SECOND
        for number in range(CAMERA_FPS):
            moved = np.roll(planes, 2 * number, axis=1).astype(np.uint8)
            file.mux(stream.encode(av.VideoFrame.from_ndarray(moved, "yuv420p")))
        file.mux(stream.encode())
    return clip.getvalue()
