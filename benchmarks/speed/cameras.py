"""Live cameras: vtest.avi as H.264, through a real RTSP server, to a WebSocket client."""

import json
import time
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import NamedTuple

import numpy as np
from tests.rig.cameras import Recorder
from tests.rig.footage import clip
from tests.rig.service import Service, hall
from websockets.sync.client import connect

from benchmarks.speed import peer
from benchmarks.speed.meters import BYTECODE, OURS, PEER, cpu_s, one_core

FULL_HD, SUB_STREAM = (1920, 1080), (640, 360)
# As at 25 frames a second: a key frame each 2 s, and 4 Mbit/s for 1080p.
KEY_EVERY, FRAME_KBITS = 50, {FULL_HD: 160, SUB_STREAM: 20}
WARM_UP_S = 8


class Cameras(NamedTuple):
    number: int
    size_wh: tuple[int, int]
    fps: int
    # One frame in this many is to be analysed.
    stride: int
    measure_s: float = 12


class Watched(NamedTuple):
    span_s: float
    cpu_s: float
    frames: int
    readings: list[tuple[float, dict]]


def footage(size_wh, fps, frames=200):
    filters = f"scale={size_wh[0]}:{size_wh[1]},setsar=1,setpts=N/{fps}/TB"
    rate = f"-r {fps} -g {KEY_EVERY} -b:v {FRAME_KBITS[size_wh] * fps}k"
    return clip(range(100, 100 + frames), filters, options=rate)


@contextmanager
def playing(cameras):
    with Recorder() as recorder:
        recorder.play("hall", footage(cameras.size_wh, cameras.fps))
        yield recorder.url("hall")


def halls(url, cameras):
    fps = cameras.fps / cameras.stride if cameras.stride > 1 else "all"
    return {f"hall-{number}": hall(url, fps=fps) for number in range(cameras.number)}


@contextmanager
def _ours(url, cameras):
    with Service(locations=halls(url, cameras), env=BYTECODE) as service, service.socket() as link:
        yield service, link


@contextmanager
def _peers(url, cameras):
    arguments = cameras.size_wh, cameras.stride, *[url] * cameras.number
    with peer.serving("watch", *arguments) as (process, host), connect(f"ws://{host}") as link:
        yield process, link


def watch(link, cameras, meter):
    """Listen until every camera is live and warm, then for a stretch between two readings."""
    frames, heard = {}, []

    def listen(for_s):
        deadline = time.monotonic() + for_s
        while len(frames) < cameras.number or time.monotonic() < deadline:
            heard.append((json.loads(link.recv(120)), time.time()))
            if (reading := heard[-1][0])["status"] == "live":
                frames[reading["id"]] = reading["cameras"][0]["frames_analysed"]
        return time.monotonic(), meter(), sum(frames.values())

    listen(0)
    first = listen(WARM_UP_S)
    heard.clear()
    last = listen(cameras.measure_s)
    return Watched(*(end - start for start, end in zip(first, last, strict=True)), heard)


def _watched(start, url, cameras, cores=one_core):
    with cores(), start(url, cameras) as (process, link):
        return watch(link, cameras, lambda: cpu_s(process))


def _both(cameras, cores=one_core):
    with playing(cameras) as url:
        for side, start in ((OURS, _ours), (PEER, _peers)):
            yield side, _watched(start, url, cameras, cores)


def every_frame():
    # Slow enough for one core, so that neither side decodes frames only to drop them.
    for side, seen in _both(Cameras(1, FULL_HD, 8, 1)):
        yield side, "every frame", seen.frames / seen.cpu_s


def held():
    for side, seen in _both(Cameras(1, FULL_HD, 40, 1), nullcontext):
        yield side, "held", seen.frames / seen.span_s


def _per_core(figure, cameras):
    """Going by frames analysed, a side that falls behind gains nothing by it."""
    for side, seen in _both(cameras):
        yield side, figure, seen.frames / seen.cpu_s / (cameras.fps / cameras.stride)


def key_frames():
    return _per_core("key frames", Cameras(5, FULL_HD, 25, KEY_EVERY))


def sub_streams():
    return _per_core("sub-streams", Cameras(2, SUB_STREAM, 25, 5))


def delay():
    with playing(cameras := Cameras(1, FULL_HD, 25, 5, measure_s=60)) as url:
        seen = _watched(_ours, url, cameras, nullcontext)
    # A reading may be sent again; the first is the one that counts.
    heard_at = {reading["observed_at"]: at for reading, at in reversed(seen.readings)}
    delays_s = [at - datetime.fromisoformat(taken).timestamp() for taken, at in heard_at.items()]
    for name, share in (("median", 50), ("p99", 99)):
        yield OURS, f"delay, {name}", 1000 * np.percentile(delays_s[:-1], share)
