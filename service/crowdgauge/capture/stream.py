"""A network camera's frames, each with the time that it was taken, and never an old one."""

import threading
import time
from collections.abc import Generator, Iterator
from math import inf

from av.container import InputContainer

from crowdgauge.capture import causes
from crowdgauge.capture.connection import TIMEOUT_S, connect
from crowdgauge.capture.decoding import Decoder, Log, Packet, ffmpeg_log
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.keys import KeyFrames
from crowdgauge.capture.lag import Lag
from crowdgauge.errors import CaptureError
from crowdgauge.site.address import Address
from crowdgauge.site.camera import Camera

# With no timestamps, a frame's lag includes the wait for it.
MOST_LAG_S, MOST_UNSTAMPED_LAG_S = 2.0, 3.5
LONGEST_SEGMENT_S = 12.0
# A stream that stays late is first skipped through, and then opened afresh.
SKIP_AFTER_S, GIVE_UP_AFTER_S = 1.0, 3.0
USUAL_KEY_WAIT_S, LONGEST_KEY_WAIT_S = 3.0, 75.0
# MJPEG that queues at the camera cannot be told from new. A new connection empties that queue.
MJPEG_FORMATS, MJPEG_LIFE_S = ("mpjpeg", "mjpeg"), 30.0
SNAPSHOT_INTERVAL_S = 1.0

# A frame, or the reason why a packet gave none, or None if that is no news.
type Arrival = Frame | str | None


def read_stream(
    camera: Camera, address: Address, interval_s: float, stopping: threading.Event, *, wary: bool
) -> Generator[Arrival]:
    """Read until the stream fails. An address that gives one picture is asked again and again."""
    poll_s = interval_s if camera.fps else SNAPSHOT_INTERVAL_S
    while not stopping.is_set():
        asked_at = time.monotonic()
        with ffmpeg_log() as log, connect(camera, address, log, wary=wary) as container:
            if not container.streams.video or container.streams.video[0].codec_context is None:
                raise CaptureError(causes.NOT_VIDEO)
            if not container.format.name.endswith(("_pipe", "image2")):
                yield from _Stream(container, log, camera, interval_s).read()
                continue
            frame = _snapshot(container, log)
        frame.taken_at = asked_at
        frame.patience_s += poll_s
        yield frame
        stopping.wait(asked_at + poll_s - time.monotonic())


def _snapshot(container: InputContainer, log: Log) -> Frame:
    stream = container.streams.video[0]
    if frame := Decoder(stream.codec_context).decode_picture(next(container.demux(stream)), log):
        return frame
    raise CaptureError(causes.NOT_VIDEO)


class _Stream:
    def __init__(
        self, container: InputContainer, log: Log, camera: Camera, interval_s: float
    ) -> None:
        self.container, self.log, self.interval_s = container, log, interval_s
        self.video = container.streams.video[0]
        self.decoder = Decoder(self.video.codec_context)
        self.keys = KeyFrames(self.decoder, interval_s)
        self.is_mjpeg = container.format.name in MJPEG_FORMATS
        # FFmpeg makes up MJPEG's timestamps, at 25 a second whatever the camera sends.
        self.stamped = camera.timestamps and not self.is_mjpeg
        self.lag = Lag(in_segments=container.format.name == "hls")
        self.slack_s = LONGEST_SEGMENT_S if self.lag.in_segments else 0
        self.most_lag_s = (MOST_LAG_S if self.stamped else MOST_UNSTAMPED_LAG_S) + self.slack_s
        self.opened_at = self.sound_at = time.monotonic()
        self.late_since, self.decoded_at = inf, -inf

    def read(self) -> Iterator[Arrival]:
        """End without an error only when it is time for a new connection."""
        if self.lag.in_segments and self.container.duration:
            raise CaptureError(causes.NOT_LIVE)
        for packet, now, waited_s in self._packets():
            timed = self.stamped and packet.pts is not None
            stamp_s = float((packet.pts or 0) * packet.time_base) if timed else None
            late = (
                self.lag.arrive(now, waited_s, stamp_s, is_key=packet.is_keyframe) > self.most_lag_s
            )
            self.late_since = min(self.late_since, now) if late else inf
            if now - self.late_since > GIVE_UP_AFTER_S:
                raise CaptureError(causes.LATE)
            if now - self.late_since > SKIP_AFTER_S:
                self.decoder.skip_ahead()
                yield causes.LATE
            elif self._is_wanted(now):
                # Key frames that arrive in a burst, as HLS's do, are no nearer together for that.
                frames = self.keys.decode(packet, self.log, self.lag.taken_at(stamp_s))
                yield from [causes.LATE] if late else self._stamp(frames, now)
            if now - self.sound_at > LONGEST_KEY_WAIT_S or (
                self.is_mjpeg and now - self.opened_at > MJPEG_LIFE_S
            ):
                return
        raise CaptureError(causes.ENDED if self.lag.is_live else causes.NOT_LIVE)

    def _packets(self) -> Iterator[tuple[Packet, float, float]]:
        """Give each video packet, when it came, and how long this thread sat waiting for it."""
        idle_before = time.monotonic() - time.thread_time()
        # Every track is read, or sound with no video would keep the read from ever timing out.
        for packet in self.container.demux():
            now = time.monotonic()
            waited_s = now - time.thread_time() - idle_before
            # On a time-out, FFmpeg first hands over what it was holding back.
            if waited_s > TIMEOUT_S * 0.98 + self.slack_s:
                raise CaptureError(causes.SILENT)
            if packet.size and packet.stream is self.video:
                yield packet, now, waited_s
                idle_before = time.monotonic() - time.thread_time()

    def _is_wanted(self, now: float) -> bool:
        """Where each frame stands alone, as in MJPEG, those not analysed need no decoding."""
        if (
            self.decoder.codec.codec.intra_only
            and now - self.decoded_at < min(self.interval_s, 2) / 2
        ):
            return False
        self.decoded_at = now
        return True

    def _stamp(self, frames: list[Frame], now: float) -> Iterator[Arrival]:
        if not (frames and self.lag.is_live):
            yield self._why_none(now)
            return
        for frame in frames:
            frame.taken_at = self.lag.taken_at(frame.video.time if self.stamped else None)
            frame.patience_s += min(max(self.lag.segment_waits_s, default=0), self.slack_s)
            self.sound_at = self.sound_at if frame.damaged else now
            yield frame

    def _why_none(self, now: float) -> str | None:
        if self.decoder.trust.broken:
            return causes.DAMAGED
        if now - self.opened_at < USUAL_KEY_WAIT_S + self.slack_s:
            return None
        if self.decoder.awaiting_key:
            return causes.AWAITING_KEY
        return None if self.lag.is_live else causes.NOT_LIVE
