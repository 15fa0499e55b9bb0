"""One camera of a leased location: its feed, and whether its figures may be used."""

import asyncio
import logging
import time
from collections.abc import Callable

from crowdgauge.capture.feed import Feed
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.pushed import PushFeed
from crowdgauge.readings.records import Figures
from crowdgauge.readings.tally import Tally
from crowdgauge.site.camera import PUSH
from crowdgauge.worker.aim import MOVED_AFTER_S, Aim
from crowdgauge.worker.analysis import Analysis, Client, Outcome

OVERLOADED = "the worker cannot keep up; lower the cameras' `fps`, or add a worker"
MOVED = "the camera has been moved; aim it back, or {}accept its new view (DELETE {})"
# In a bus, a near body may show no head.
LEAST_PEOPLE, LEAST_COVER = 0.5, 0.05

logger = logging.getLogger(__name__)


class WatchedCamera:
    """Lives on the event loop. Other threads reach it only by scheduling a call there."""

    def __init__(
        self, camera_id: str, tally: Tally, analysis: Analysis, on_change: Callable[[], None]
    ) -> None:
        self.id, self.tally, self.on_change = camera_id, tally, on_change
        self.name, camera = f"{tally.location_id}/{camera_id}", tally.location.cameras[camera_id]
        self.loop = asyncio.get_running_loop()
        self.aim = Aim(camera)
        self.refused_at = self.peopled_at = float("-inf")
        # A recording may cut from scene to scene.
        client = Client(
            camera, tally.location.kind, self._deliver, wants_outlines=not camera.is_file
        )
        # What an admin is shown.
        self.newest: Frame | None = None

        def offer(frame: Frame) -> None:
            self.newest = frame
            analysis.line.offer(client, frame)

        if camera.source == PUSH:
            self.feed: Feed = PushFeed(self.name, camera, offer)
        else:
            self.feed = Feed(self.name, camera, camera.interval_s(on_gpu=analysis.on_gpu), offer)
        self.said: str | None = self.feed.reason
        tally.drop(camera_id, self.feed.reason)
        self.feed.start()

    def check(self, now: float) -> None:
        """Take the camera out if it has failed, or its figures are too old."""
        own = self.tally.cameras[self.id]
        if fault := self.feed.check(now):
            self._drop(fault)
        elif own.figures and now >= own.stale_at:
            self._drop(OVERLOADED)

    def _deliver(self, frame: Frame, outcome: Outcome | str) -> None:
        self.loop.call_soon_threadsafe(self._take, frame.taken_at, frame.stale_at, outcome)

    def _take(self, taken_at: float, stale_at: float, outcome: Outcome | str) -> None:
        if (now := time.monotonic()) >= stale_at or self.feed.check(now):
            return
        if isinstance(outcome, str):
            self.refused_at = max(self.refused_at, taken_at)
            self._drop(outcome)
        # A frame that was overtaken by a newer, blank one must not bring the camera back.
        elif taken_at >= self.refused_at:
            self._use(taken_at, stale_at + self.feed.interval_s, outcome)

    def _use(self, taken_at: float, stale_at: float, outcome: Outcome) -> None:
        if outcome.outline is not None:
            self.aim.look(outcome.outline, taken_at)
        warning = self._moved() if self.aim.moved else None
        if _shows_people(outcome.figures):
            self.peopled_at = taken_at
        # Its shapes would count the wrong part of the room, and a wall passes for an empty room.
        if warning and (self.aim.has_shapes or taken_at - self.peopled_at >= MOVED_AFTER_S):
            self._drop(warning)
        else:
            self.tally.add(self.id, outcome.figures, taken_at, stale_at, warning)
            self._say(warning)
            self.on_change()

    def _moved(self) -> str:
        path = f"/v1/locations/{self.tally.location_id}/cameras/{self.id}/aim"
        return MOVED.format("draw its shapes again, or " if self.aim.has_shapes else "", path)

    def _drop(self, reason: str) -> None:
        own = self.tally.cameras[self.id]
        if own.figures or own.reason != reason:
            self.tally.drop(self.id, reason)
            self._say(reason)
            self.on_change()

    def _say(self, reason: str | None) -> None:
        if reason != self.said:
            self.said, level = reason, logging.WARNING if reason else logging.INFO
            logger.log(level, "camera %s: %s", self.name, reason or "live")


def _shows_people(figures: Figures) -> bool:
    return (figures.estimate or 0) >= LEAST_PEOPLE or (figures.cover or 0) >= LEAST_COVER
