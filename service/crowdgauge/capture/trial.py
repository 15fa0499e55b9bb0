"""Trying a camera once, to say what it sends."""

import threading
import time
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

from crowdgauge.capture.causes import DAMAGED, NOT_LIVE
from crowdgauge.capture.feed import arrivals
from crowdgauge.capture.frame import Frame
from crowdgauge.errors import CaptureError
from crowdgauge.site.camera import Camera

LEAST_S, MOST_S = 2.0, 12.0


@dataclass(frozen=True)
class Findings:
    frame: Frame
    fps: float | None
    # None if no two key frames came in the time allowed.
    key_spacing_s: float | None
    damaged_share: float


def try_camera(camera: Camera) -> Findings:
    started_at, reason = time.monotonic(), NOT_LIVE
    times: list[float] = []
    key_times: list[float] = []
    sound, damaged = None, 0
    # With a rate of its own and no interval, a snapshot would be asked for without a pause.
    camera = camera.model_copy(update={"fps": None})
    with closing(arrivals(camera, 0, threading.Event(), wary=True)) as stream:
        for arrival in stream:
            if not isinstance(arrival, Frame):
                reason = arrival or reason
            else:
                times.append(arrival.taken_at)
                key_times += [arrival.taken_at] * arrival.is_key
                damaged += arrival.damaged
                sound, reason = (sound, DAMAGED) if arrival.damaged else (arrival, reason)
            if time.monotonic() - started_at > (LEAST_S if len(key_times) > 1 else MOST_S):
                break
    if sound is None:
        raise CaptureError(reason)
    span_s = times[-1] - times[0]
    return Findings(
        sound,
        (len(times) - 1) / span_s if span_s > 0 else None,
        max((b - a for a, b in pairwise(key_times)), default=None),
        damaged / len(times),
    )
