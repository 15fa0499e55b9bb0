"""Video files: read straight through, or played at their own pace like a camera."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from itertools import count
from pathlib import Path

import av

from crowdgauge.capture.decoding import Decoder, ffmpeg_log
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.skimming import Skimmer
from crowdgauge.errors import CaptureError

# For raw streams, whose frames carry no time.
ASSUMED_FPS = 25
# A playlist must not lead out to the network.
LOCAL_ONLY = {"protocol_whitelist": "file"}


def read_frames(path: Path, wanted: Callable[[float], bool] = lambda _: True) -> Generator[Frame]:
    """Give frames with `taken_at` in seconds from the first: at least all at the times wanted."""
    try:
        with (
            ffmpeg_log() as log,
            av.open(path.absolute(), options=LOCAL_ONLY) as file,
        ):
            if not file.streams.video or file.streams.video[0].codec_context is None:
                raise CaptureError("the file holds no video; give a photo or a video file")
            stream = file.streams.video[0]
            decoder = Decoder(stream.codec_context, float(stream.sample_aspect_ratio or 0))
            log.clear()
            skimmer, numbers, first_s = Skimmer(decoder), count(), None
            for packet in file.demux(stream):
                is_wanted = (
                    first_s is None
                    or packet.pts is None
                    or wanted(float(packet.pts * packet.time_base) - first_s)
                )
                for frame in skimmer.decode(packet, log, wanted=is_wanted):
                    frame.number, time_s = next(numbers) + skimmer.skipped, frame.video.time
                    time_s = frame.number / ASSUMED_FPS if time_s is None else time_s
                    first_s = time_s if first_s is None else first_s
                    frame.taken_at = time_s - first_s
                    yield frame
            if first_s is None:
                raise CaptureError("the file holds no frame that can be decoded; copy it again")
    except av.FFmpegError as error:
        raise CaptureError(
            f"the file cannot be read as video ({error.strerror}); check it"
        ) from None


def duration_s(path: Path) -> float | None:
    with suppress(av.FFmpegError), av.open(path.absolute(), options=LOCAL_ONLY) as file:
        return file.duration / av.time_base if file.duration else None
    return None


def play(path: Path, stopping: threading.Event) -> Generator[Frame]:
    """Give the frames in real time, round and round."""
    due_at, step_s = time.monotonic(), 1 / ASSUMED_FPS
    while True:
        last_s = 0.0
        for frame in read_frames(path):
            # A recorder's file may skip hours; a player need not sit through them.
            step_s = min(frame.taken_at - last_s, 2) if frame.taken_at > last_s else step_s
            last_s, now = frame.taken_at, time.monotonic()
            due_at = max(due_at + step_s, now - step_s)
            stopping.wait(due_at - now)
            frame.taken_at = time.monotonic()
            yield frame
