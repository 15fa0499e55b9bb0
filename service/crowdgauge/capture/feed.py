"""A camera, kept open on a thread of its own, that hands on sound frames at the rate asked for."""

import logging
import random
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from math import ceil, inf
from pathlib import Path

from crowdgauge.capture import causes
from crowdgauge.capture.crashes import mark_of, marked, resting
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.freeze import FreezeWatch
from crowdgauge.capture.recording import play
from crowdgauge.capture.stream import Arrival, read_stream
from crowdgauge.errors import CaptureError, LoginRefusedError
from crowdgauge.site.camera import PUSH, Camera

FIRST_RETRY_S, LONGEST_RETRY_S = 0.25, 5.0
# A connection that held this long was a good one, and the back-off starts over.
HELD_S = 10.0
# Longer than any time-out. Only an RTSP camera that sends reports and no video holds a read so.
STUCK_S = 20.0
# Of any other camera, a thread that is silent this long has hung in its decoder.
HUNG_S = 30.0
HUNG = "the decoder hung, and was started again; if this repeats, change the camera's encoding"
CRASHED = "its video crashed a worker; change the camera's encoding. Next try in {} min"
CLOSED = "the camera has been closed"

logger = logging.getLogger(__name__)


def arrivals(
    camera: Camera, interval_s: float, stopping: threading.Event, *, wary: bool
) -> Generator[Arrival]:
    if address := camera.address:
        return read_stream(camera, address, interval_s, stopping, wary=wary)
    return play(Path(camera.source), stopping)


class Feed:
    def __init__(
        self, name: str, camera: Camera, interval_s: float, on_frame: Callable[[Frame], None]
    ) -> None:
        self.name, self.camera, self.interval_s, self.on_frame = name, camera, interval_s, on_frame
        self.reason = causes.CONNECTING
        # The reason if nothing at all follows a sound frame.
        self.silence = causes.SILENT
        self.stale_at = self.due_at = -inf
        self.freeze = FreezeWatch()
        self.stopping = threading.Event()
        address = camera.address
        self.may_stick = bool(address and address.scheme.startswith("rtsp"))
        self.wary = False
        self.offered, self.mark = 0, mark_of(name, camera)
        # When the first frame was pushed that the thread has yet to take.
        self.pushed_at = inf
        # Threads that hung and were replaced. Only the end of the process can stop them.
        self.abandoned: list[threading.Thread] = []

    def start(self) -> None:
        self.heard_at = time.monotonic()
        # A daemon, as a thread inside a network read cannot be woken before its time-out.
        run = marked(self.mark, self._run)
        self.thread = threading.Thread(target=run, name=f"camera {self.name}", daemon=True)
        self.thread.start()

    def stop(self) -> None:
        self.stopping.set()

    def check(self, now: float) -> str | None:
        """Say why the camera is out, if it is."""
        if self.stopping.is_set():
            return CLOSED
        if self.may_stick and now - self.heard_at > STUCK_S:
            # The old thread ends when its read does. The new one's reads have a deadline.
            self.may_stick, self.wary, self.reason = False, True, causes.SILENT
            self.start()
        elif now - self._awaited_since() > HUNG_S:
            self.abandoned = [each for each in (*self.abandoned, self.thread) if each.is_alive()]
            self.reason, self.pushed_at = HUNG, inf
            self.start()
        return self.reason if now >= self.stale_at else None

    def _awaited_since(self) -> float:
        return self.pushed_at if self.camera.source == PUSH else self.heard_at + self.interval_s

    def _arrivals(self) -> Generator[Arrival]:
        return arrivals(self.camera, self.interval_s, self.stopping, wary=self.wary)

    def _is_wanted(self) -> bool:
        return not self.stopping.is_set() and threading.current_thread() is self.thread

    def _run(self) -> None:
        retry_s = FIRST_RETRY_S
        while self._is_wanted():
            self.heard_at = opened_at = time.monotonic()
            try:
                self._drain()
            except CaptureError as error:
                self.reason = str(error)
                if isinstance(error, LoginRefusedError):
                    retry_s = LONGEST_RETRY_S
            except Exception:
                # Whatever one stream does to a decoder, its camera must get another try.
                logger.exception("camera %s failed unexpectedly", self.name)
                self.reason = "reading the camera failed unexpectedly; see the worker's log"
            self.heard_at = time.monotonic()
            if self.heard_at - opened_at > HELD_S:
                retry_s = FIRST_RETRY_S
            self.stopping.wait(retry_s * random.uniform(0.8, 1))
            retry_s = min(2 * retry_s, LONGEST_RETRY_S)

    def _drain(self) -> None:
        if (rest_s := resting.get(self.mark, -inf) - time.monotonic()) > 0:
            raise CaptureError(CRASHED.format(ceil(rest_s / 60)))
        with closing(self._arrivals()) as stream:
            for arrival in stream:
                if not self._is_wanted():
                    return
                self.heard_at, self.pushed_at = time.monotonic(), inf
                if not isinstance(arrival, Frame):
                    self.reason = arrival or self.reason
                elif arrival.damaged:
                    self.reason = causes.DAMAGED
                elif self.freeze.is_frozen(arrival):
                    self.reason, self.stale_at = causes.FROZEN, -inf
                else:
                    self._accept(arrival)

    def _accept(self, frame: Frame) -> None:
        self.reason, self.stale_at = self.silence, max(self.stale_at, frame.stale_at)
        if frame.taken_at >= self.due_at:
            self.due_at = max(self.due_at + self.interval_s, frame.taken_at + self.interval_s / 2)
            self.offered += 1
            self.on_frame(frame)
