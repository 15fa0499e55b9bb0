"""A location whose cameras a worker has open: its own, or one on its way from another worker."""

import time
from collections.abc import Callable, Collection
from math import inf

from crowdgauge.readings.tally import Tally
from crowdgauge.site.camera import PUSH
from crowdgauge.site.location import Location
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera

# Its last worker goes on until this one's cameras are live, or have had this long.
WARM_UP_S = 10.0
# The last worker's last report stands this long, if this one has nothing as good to say.
HUSH_S = 4.5
# A camera is slowed if less than this share of its frames is analysed, and back at the second.
SLOWED_UNDER, RESTORED_OVER = 0.7, 0.85
LEAST_FRAMES = 8


class Holding:
    def __init__(
        self, location_id: str, location: Location, analysis: Analysis, note: Callable[[], None]
    ) -> None:
        self.tally, self.analysis, self.note = Tally(location_id, location), analysis, note
        self.cameras: dict[str, WatchedCamera] = {}
        self.opened_at, self.leased_at = time.monotonic(), inf
        # Another worker had its lease when this one came to it.
        self.inherited = False
        # For each camera, the frames that had been offered and analysed at the last look.
        self.counts: dict[str, tuple[int, int]] = {}
        self.reopen(location)

    @property
    def leased(self) -> bool:
        return self.leased_at < inf

    def amend(self, location: Location) -> None:
        """Take new settings, and keep open the cameras that they leave as they were."""
        before = self.tally.location
        if location != before:
            same = {k for k, each in location.cameras.items() if before.cameras.get(k) == each}
            self.reopen(location, same if location.kind == before.kind else ())

    def reopen(self, location: Location, kept: Collection[str] = ()) -> None:
        for key in self.cameras.keys() - kept:
            self.cameras.pop(key).feed.stop()
            self.counts.pop(key, None)
        self.tally.amend(location, kept)
        self.cameras = {
            key: self.cameras.get(key) or WatchedCamera(key, self.tally, self.analysis, self.note)
            for key in location.cameras
        }
        self.note()

    def close(self) -> None:
        for camera in self.cameras.values():
            camera.feed.stop()

    def note_lease(self, leased: bool, now: float) -> None:
        self.inherited |= not leased
        self.leased_at = min(self.leased_at, now) if leased else inf

    def is_ready(self, now: float) -> bool:
        """Pushed frames go only to the worker with the lease, so they are not waited for."""
        settings = self.tally.location.cameras
        return now - self.opened_at >= WARM_UP_S or all(
            each.figures or settings[key].source == PUSH for key, each in self.tally.cameras.items()
        )

    def may_report(self, now: float) -> bool:
        if self.inherited and self.leased:
            all_live = all(each.figures for each in self.tally.cameras.values())
            self.inherited = not all_live and now - self.leased_at < HUSH_S
        return self.leased and not self.inherited

    def weigh_rates(self) -> int:
        """Mark and count the cameras that have had too few frames analysed since the last look."""
        for key, camera in self.cameras.items():
            own, counts = self.tally.cameras[key], self.counts.pop(key, None)
            # With `fps: all`, a camera asks only for what there is capacity for.
            if own.figures and camera.feed.interval_s:
                self.counts[key] = counts or (camera.feed.offered, own.frames)
                if counts and (offered := camera.feed.offered - counts[0]) >= LEAST_FRAMES:
                    least = RESTORED_OVER if own.slowed else SLOWED_UNDER
                    own.slowed = own.frames - counts[1] < least * offered
                    self.counts[key] = camera.feed.offered, own.frames
        return sum(each.slowed for each in self.tally.cameras.values() if each.figures)
