"""Video files: read straight through, or played at their own pace like a camera."""

import re
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from crowdgauge.capture.decoding import Decoder, Log, ffmpeg_log
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.skimming import Skimmer
from crowdgauge.errors import CaptureError

# For raw streams that state no rate.
ASSUMED_FPS = 25
# A playlist must not lead out to the network.
LOCAL_ONLY = {"protocol_whitelist": "file"}
# FFmpeg ends such a file as it does a whole one, and says so only in its log.
CUT_SHORT = re.compile(r"partial file|ended prematurely")

# Whether a frame is wanted, by its number and its seconds from the first.
type Wanted = Callable[[int, float], bool]


class CutShortError(CaptureError):
    """Raised once all the frames that the file still holds have been given."""


def read_frames(path: Path, wanted: Wanted = lambda *_: True) -> Generator[Frame]:
    """Give frames with `taken_at` in seconds from the first: at least all that are wanted."""
    try:
        with ffmpeg_log() as log, av.open(path.absolute(), options=LOCAL_ONLY) as file:
            yield from _frames(file, log, wanted)
    except av.FFmpegError as error:
        raise CaptureError(
            f"the file cannot be read as video ({error.strerror}); check it"
        ) from None


def _frames(file: InputContainer, log: Log, wanted: Wanted) -> Iterator[Frame]:
    stream = _video_in(file)
    skimmer = Skimmer(Decoder(stream.codec_context, float(stream.sample_aspect_ratio or 0)))
    fps, first_s, torn = float(stream.guessed_rate or ASSUMED_FPS), None, False
    # A short file may be read to its end as it is opened.
    cut_short = _says_cut_short(log)
    log.clear()
    for packet in file.demux(stream):
        cut_short |= _says_cut_short(log)
        torn = packet.is_corrupt if packet.size else torn
        is_wanted = (
            first_s is None
            or packet.pts is None
            or wanted(skimmer.next_number, float(packet.pts * packet.time_base) - first_s)
        )
        for frame in skimmer.decode(packet, log, wanted=is_wanted):
            time_s = frame.number / fps if frame.video.time is None else frame.video.time
            first_s = time_s if first_s is None else first_s
            frame.taken_at = time_s - first_s
            yield frame
    if first_s is None:
        raise CaptureError("the file holds no frame that can be decoded; copy it again")
    if cut_short or torn:
        raise CutShortError(f"the file is cut short at frame {skimmer.next_number}; copy it again")


def _video_in(file: InputContainer) -> av.VideoStream:
    for stream in file.streams.video:
        is_cover = stream.disposition & Disposition.attached_pic
        if stream.codec_context is not None and not is_cover:
            return stream
    raise CaptureError("the file holds no video; give a photo or a video file")


def _says_cut_short(log: Log) -> bool:
    return any(CUT_SHORT.search(text) for _, _, text in log)


def duration_s(path: Path) -> float | None:
    with suppress(av.FFmpegError), av.open(path.absolute(), options=LOCAL_ONLY) as file:
        return file.duration / av.time_base if file.duration else None
    return None


def _what_is_left(path: Path) -> Iterator[Frame]:
    """A camera gives no account of a whole file, so it does not matter where that ends."""
    with suppress(CutShortError):
        yield from read_frames(path)


def play(path: Path, stopping: threading.Event) -> Generator[Frame]:
    """Give the frames in real time, round and round."""
    due_at, step_s = time.monotonic(), 1 / ASSUMED_FPS
    while True:
        last_s = 0.0
        for frame in _what_is_left(path):
            # A recorder's file may skip hours; a player need not sit through them.
            step_s = min(frame.taken_at - last_s, 2) if frame.taken_at > last_s else step_s
            last_s, now = frame.taken_at, time.monotonic()
            due_at = max(due_at + step_s, now - step_s)
            stopping.wait(due_at - now)
            frame.taken_at = time.monotonic()
            yield frame
