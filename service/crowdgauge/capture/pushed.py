"""A camera whose frames are handed in as JPEGs."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from math import inf

import av

from crowdgauge.capture.decoding import Decoder, ffmpeg_log
from crowdgauge.capture.feed import Feed
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.stream import Arrival
from crowdgauge.readings.age import pushed_patience_s
from crowdgauge.site.camera import Camera

UNREADABLE = "the pushed frames are damaged; check the sender, and send plain JPEGs"


class PushFeed(Feed):
    def __init__(self, name: str, camera: Camera, on_frame: Callable[[Frame], None]) -> None:
        super().__init__(name, camera, 0, on_frame)
        self.reason = self.silence = (
            f"no frame has been pushed lately, though one is due every {camera.interval_s():g} s; "
            "check the sender's power, link and token, and that `fps` matches its rate"
        )
        self.newest: deque[tuple[bytes, float, int]] = deque(maxlen=1)
        # How many faults the sender has reported: by now, and before the frame that is in hand.
        self.faults = self.faults_before = 0
        self.wake = threading.Event()

    def push(self, jpeg: bytes, taken_at: float) -> None:
        self.pushed_at = min(self.pushed_at, time.monotonic())
        self.newest.append((jpeg, taken_at, self.faults))
        self.wake.set()

    def report(self, fault: str) -> None:
        """Take the sender's word that its camera is out."""
        self.faults += 1
        self.reason, self.stale_at = f"its sender reports: {fault}", -inf

    def stop(self) -> None:
        super().stop()
        self.wake.set()

    def _accept(self, frame: Frame) -> None:
        # A frame that a fault has overtaken must not bring the camera back.
        if self.faults_before == self.faults:
            super()._accept(frame)

    def _arrivals(self) -> Generator[Arrival]:
        decoder = Decoder(av.CodecContext.create("mjpeg", "r"))
        with ffmpeg_log() as log:
            while self.wake.wait() and not self.stopping.is_set():
                self.wake.clear()
                while self.newest:
                    jpeg, taken_at, self.faults_before = self.newest.pop()
                    if frame := decoder.decode_picture(av.Packet(jpeg), log):
                        frame.taken_at = taken_at
                        frame.patience_s = pushed_patience_s(self.camera)
                    yield frame if frame and not frame.damaged else UNREADABLE
