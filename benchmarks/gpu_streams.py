"""Many cameras decoded, scaled and counted, with threads and batches laid out as a worker's are.

The packets come from memory, so RTSP and Redis are left out.
"""

import faulthandler
import multiprocessing
import os
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import av
import cv2
import numpy as np
from av.codec.hwaccel import HWAccel

from crowdgauge.capture.decoding import Decoder, ffmpeg_log
from crowdgauge.capture.freeze import FreezeWatch
from crowdgauge.vision.figures import WHOLE_VIEW, measure
from crowdgauge.vision.model import Model
from crowdgauge.vision.runtime import choose_device

THREADS, BATCH = 4, 8
SETTLING_S = 1.0


class Result(NamedTuple):
    precision: str
    decoded: int
    # For each frame counted: its camera, its delay in seconds, its estimate and its batch's size.
    counted: list[tuple[int, float, float, int]]
    cpu_s: float


def set_up_process():
    sys.stdout.reconfigure(line_buffering=True)
    faulthandler.enable()
    cv2.setNumThreads(1)


def open_clip(path, hardware):
    """Give a decoder, and the packets for it."""
    # With a CUDA context each, cameras would take turns on the GPU.
    hwaccel = hardware and HWAccel(
        hardware, allow_software_fallback=False, options={"primary_ctx": "1"}
    )
    file = av.open(path, hwaccel=hwaccel)
    stream = file.streams.video[0]
    return Decoder(stream.codec_context), [packet for packet in file.demux(stream) if packet.size]


def compare_decoders(path, hardware):
    try:
        clips = [open_clip(path, each) for each in (hardware, None)]
        found, wanted = (
            [frame for packet in packets[:8] for frame in decoder.decode(packet, [])]
            for decoder, packets in clips
        )
    except (av.FFmpegError, RuntimeError) as error:
        sys.exit(f"  there is no {hardware} decoder here ({error})")
    if len(found) != len(wanted):
        sys.exit(f"  the {hardware} decoder gave {len(found)} frames of {len(wanted)}")
    pairs = list(zip(found, wanted, strict=True))
    gap = max(cv2.absdiff(a.to_rgb((1024, 576)), b.to_rgb((1024, 576))).mean() for a, b in pairs)
    marks = all(
        (a.is_key, a.damaged, a.video.pts) == (b.is_key, b.damaged, b.video.pts) for a, b in pairs
    )
    print(f"  {found[0].video.format.name}: {gap:.2f} levels from software's; same marks: {marks}")


class Worker:
    def __init__(self, cameras, hardware, settings):
        self.settings, self.waiting, self.changed = settings, {}, threading.Condition()
        self.decoded, self.counted = [], []
        # FFmpeg refuses a CUDA context that another library has set up.
        self.clips = {camera: open_clip(settings.clip, hardware) for camera in cameras}
        frames = [decoder.decode(packets[0], [])[0] for decoder, packets in self.clips.values()]
        device, _ = choose_device(settings.device)
        self.model = Model(settings.model, device, precision=settings.precision)
        picture_rgb = self.model.prepare(frames[0], WHOLE_VIEW, live=True)
        for size in {2 ** n.bit_length() for n in range(min(BATCH, len(cameras)))}:
            self.model.run([picture_rgb] * size)

    def run(self):
        self.timed_from = time.monotonic() + SETTLING_S
        self.ends_at = self.timed_from + self.settings.seconds
        with ThreadPoolExecutor(len(self.clips) + THREADS) as pool:
            jobs = [pool.submit(self.play, camera) for camera in self.clips]
            jobs += [pool.submit(self.count) for _ in range(THREADS)]
            time.sleep(max(0, self.timed_from - time.monotonic()))
            cpu_s = -time.process_time()
            time.sleep(max(0, self.ends_at - time.monotonic()))
            cpu_s += time.process_time()
        for job in jobs:
            job.result()
        return Result(self.model.precision, len(self.decoded), self.counted, cpu_s)

    def is_timed(self):
        return self.timed_from <= time.monotonic() < self.ends_at

    def play(self, camera):
        (decoder, packets), freeze = self.clips[camera], FreezeWatch()
        step_s = 1 / self.settings.fps
        due_at = self.timed_from - SETTLING_S + step_s * camera / self.settings.cameras
        with ffmpeg_log() as log:
            for packet in islice(cycle(packets), 1, None):
                due_at += step_s
                time.sleep(max(0, due_at - time.monotonic()))
                if time.monotonic() >= self.ends_at:
                    return
                for frame in decoder.decode(packet, log):
                    frame.taken_at = due_at
                    if not (frame.damaged or freeze.is_frozen(frame)):
                        with self.changed:
                            self.decoded += [camera] * self.is_timed()
                            self.waiting[camera] = frame
                            self.changed.notify()

    def count(self):
        while time.monotonic() < self.ends_at:
            with self.changed:
                if not self.changed.wait_for(lambda: self.waiting, 0.1):
                    continue
                frames = {key: self.waiting.pop(key) for key in list(self.waiting)[:BATCH]}
            pictures = [self.model.prepare(each, WHOLE_VIEW, live=True) for each in frames.values()]
            for (camera, frame), maps in zip(frames.items(), self.model.run(pictures), strict=True):
                estimate = measure(maps, WHOLE_VIEW).estimate
                if self.is_timed():
                    delay_s = time.monotonic() - frame.taken_at
                    self.counted.append((camera, delay_s, estimate, len(frames)))


def work(hardware, settings, all_ready, ends_at, number):
    set_up_process()
    faulthandler.dump_traceback_later(max(1, ends_at - time.time()), exit=True)
    try:
        worker = Worker(range(number, settings.cameras, settings.workers), hardware, settings)
    finally:
        # One that fails must not leave the others waiting.
        all_ready.wait()
    return worker.run()


def run(hardware, settings):
    ends_at, spawn = time.time() + settings.limit_s - 2, multiprocessing.get_context("spawn")
    print(
        f"{settings.cameras} cameras at {settings.fps:g} frames a second, {settings.workers} "
        f"workers, {os.cpu_count()} cores, {hardware or 'software'} decoding"
    )
    if hardware:
        compare_decoders(settings.clip, hardware)
    with spawn.Manager() as manager, ProcessPoolExecutor(settings.workers, spawn) as pool:
        job = partial(work, hardware, settings, manager.Barrier(settings.workers), ends_at)
        report(list(pool.map(job, range(settings.workers))), settings)


def report(results, settings):
    camera_s = settings.cameras * settings.seconds
    cores = sum(each.cpu_s for each in results) / settings.seconds
    decoded = sum(each.decoded for each in results) / camera_s
    print(f"  decoded: {decoded:.1f} frames a second for each camera; {cores:.1f} cores busy")
    if not (counted := [row for each in results for row in each.counted]):
        sys.exit("  no frame was counted")
    cameras, delays_s, estimates, batches = map(np.array, zip(*counted, strict=True))
    rates = np.bincount(cameras, minlength=settings.cameras) / settings.seconds
    middle_ms, worst_ms = 1000 * np.percentile(delays_s, [50, 99])
    print(
        f"  counted in {results[0].precision}: {rates.mean():.1f} for each camera (the slowest "
        f"{rates.min():.1f}), {rates.sum():.0f} in all\n"
        f"  delay: {middle_ms:.0f} ms, p99 {worst_ms:.0f}; mean batch {batches.mean():.1f}; "
        f"mean count {estimates.mean():.2f}"
    )
