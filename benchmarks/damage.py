"""How much damaged video gets past the checks, and how wrong its counts are."""

import tempfile
from contextlib import suppress
from pathlib import Path

import av
from tests.rig.footage import clip, ffmpeg

from benchmarks.tables import rewrite_table
from crowdgauge.capture.decoding import Decoder, ffmpeg_log
from crowdgauge.capture.keys import KeyFrames
from crowdgauge.errors import PictureError
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.model import Model

FRAMES, FPS, KEY_EVERY = range(600), 10, 20
# One frame in so many is counted, from which on. At the second rate, only key frames are decoded.
STRIDES = ((5, 2), (KEY_EVERY, 0))
FAULTS = {
    "none": "null",
    "1 byte in 2,000": "noise=amount=2000",
    "1 byte in 20,000": "noise=amount=20000",
    "1 byte in 200,000": "noise=amount=200000",
    "every third key frame lost": r"noise=drop=key*eq(mod(n\,60)\,40)",
    "all key frames but the first lost": r"noise=drop=key*gt(n\,0)",
}
MODEL = Model()


def counts(path, stride, first):
    """The estimate for each sampled frame that the checks let through, by its number."""
    found = {}
    with ffmpeg_log() as log, av.open(path) as file:
        keys = KeyFrames(Decoder(file.streams.video[0].codec_context), stride / FPS)
        for packet in (each for each in file.demux(video=0) if each.size):
            for frame in keys.decode(packet, log, float(packet.pts * packet.time_base)):
                if (number := round(frame.video.time * FPS)) % stride == first:
                    with suppress(PictureError):
                        if not frame.damaged:
                            found[number] = look_at(MODEL, frame, live=True).figures.estimate
    return found


def cells(codec, stride, first):
    sound = clip(FRAMES, codec=codec, options=f"-g {KEY_EVERY} -b:v 800k")
    true = counts(sound, stride, first)
    for fault in FAULTS.values():
        with tempfile.TemporaryDirectory() as folder:
            ffmpeg("-i", sound, "-c", "copy", "-bsf:v", fault, path := Path(folder) / "a.mp4")
            found = true if fault == "null" else counts(path, stride, first)
        errors = [abs(found[each] - true[each]) for each in found.keys() & true.keys()]
        worst = f", worst error {max(errors):.1f}" if errors and found is not true else ""
        yield f"{len(found) * stride / len(FRAMES):.0%} counted{worst}"


def main():
    columns = [cells(codec, *each) for each in STRIDES for codec in ("h264", "h265")]
    rewrite_table("health.md", "damage", list(zip(FAULTS, *columns, strict=True)))


if __name__ == "__main__":
    main()
