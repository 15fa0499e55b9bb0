"""A GPU's counts beside the CPU's, its speed, and many 1080p cameras at once.

It needs no Redis, and runs on Python 3.12 too. Each part has its own process, so fails alone.
"""

import argparse
import faulthandler
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks import gpu_streams
from crowdgauge.capture.recording import read_frames
from crowdgauge.errors import CrowdgaugeError
from crowdgauge.vision.figures import WHOLE_VIEW
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo
from crowdgauge.vision.runtime import choose_device

SAMPLE = Path(__file__).parents[1] / ".tools" / "vtest.avi"
# In people, plus a share of the count.
TOLERANCES = {"FP32": (0.02, 0.002), "FP16": (0.05, 0.01)}
TIMING_S = 0.5


def network(precision, settings):
    device, where = choose_device(settings.device)
    model = Model(settings.model, device, precision=precision)
    if model.precision != precision:
        sys.exit(f"{precision} does not run on {where}")
    print(f"{precision} on {where}")
    frames = islice(read_frames(settings.clip), 0, 10 * settings.pictures, 10)
    pictures = [model.prepare(frame, WHOLE_VIEW, live=True) for frame in frames]
    pictures += [Photo(path).to_rgb(pictures[0].shape[1::-1]) for path in settings.photos]
    agrees = compare(model, Model(settings.model, precision="FP32"), pictures)
    for size in settings.batches:
        batch = [pictures[0]] * size
        model.run(batch)
        started_at, runs = time.perf_counter(), 0
        while (taken_s := time.perf_counter() - started_at) < TIMING_S:
            model.run(batch)
            runs += 1
        height, width, _ = batch[0].shape
        print(f"  {width}x{height}, batch {size}: {runs * size / taken_s:.1f} frames a second")
    if model.too_many_bytes < np.inf:
        print(f"  batches of {model.too_many_bytes // pictures[0].nbytes} or more ran in parts")
    sys.exit(0 if agrees else "  the counts differ from the CPU's")


def compare(model, on_cpu, pictures):
    found, wanted = model.run(pictures), [on_cpu.run([each])[0] for each in pictures]
    counts, truth = (np.array([maps.density.sum() for maps in each]) for each in (found, wanted))
    cover = max(abs(a.cover.mean() - b.cover.mean()) for a, b in zip(found, wanted, strict=True))
    print("  counts:    ", *(f"{each:.3f}" for each in counts))
    print("  on the CPU:", *(f"{each:.3f}" for each in truth))
    print(f"  worst gap: {abs(counts - truth).max():.4f} people, {cover:.5f} of cover")
    people, share = TOLERANCES[model.precision]
    return np.allclose(counts, truth, atol=people, rtol=share)


PARTS = {
    "fp32": partial(network, "FP32"),
    "fp16": partial(network, "FP16"),
    "software": partial(gpu_streams.run, None),
    "hardware": partial(gpu_streams.run, "cuda"),
}


def run_part(name, settings):
    gpu_streams.set_up_process()
    # Says where a part that hangs is stuck, and ends it.
    faulthandler.dump_traceback_later(settings.limit_s, exit=True)
    try:
        PARTS[name](settings)
    except CrowdgaugeError as error:
        sys.exit(str(error))


def make_clip(path):
    encoder = "-c:v libx264 -preset veryfast -tune zerolatency -g 60 -b:v 4M -pix_fmt yuv420p"
    shape = "-vf scale=1920:1080,setpts=N/30/TB -r 30 -frames:v 120"
    command = ["ffmpeg", "-nostdin", "-v", "error", "-ss", "10", "-i", SAMPLE]
    subprocess.run([*command, *shape.split(), *encoder.split(), path], check=True)
    return path


def read_settings():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    add("--device", choices=["auto", "cpu", "cuda", "webgpu"], default="auto")
    add("--model", type=Path)
    add("--clip", type=Path, help="H.264 with no B-frames; by default, vtest.avi as 1080p")
    add("--pictures", type=int, default=4, help="how many frames to compare with the CPU")
    add("--photos", type=Path, nargs="*", default=[], help="more pictures to compare")
    add("--batches", type=int, nargs="+", default=[1, 8, 32])
    add("--cameras", type=int, default=32)
    add("--fps", type=float, default=30)
    add("--workers", type=int, default=max(1, (os.cpu_count() or 1) // 4))
    add("--precision", choices=TOLERANCES, help="for the streams; by default, a worker's")
    add("--seconds", type=float, default=4, help="how long to time the streams")
    add("--limit-s", type=float, default=45, help="when to give up on a part")
    return parser.parse_args()


def main():
    settings, failed = read_settings(), False
    with tempfile.TemporaryDirectory() as folder:
        settings.clip = settings.clip or make_clip(Path(folder, "clip.mp4"))
        for name in settings.parts:
            print(f"== {name}", flush=True)
            started_at = time.monotonic()
            part = multiprocessing.get_context("spawn").Process(
                target=run_part, args=(name, settings)
            )
            part.start()
            part.join()
            failed |= bool(part.exitcode)
            verdict = f"FAILED ({part.exitcode})" if part.exitcode else "done"
            print(f"== {name} {verdict} in {time.monotonic() - started_at:.0f} s", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
