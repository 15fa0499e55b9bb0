"""One location's cameras, combined into its reading."""

from collections import defaultdict, deque
from collections.abc import Collection
from datetime import UTC, datetime

from crowdgauge.readings.age import PATIENCE_S, REPORT_LIFE_S, blank_reading
from crowdgauge.readings.bus import bus_level
from crowdgauge.readings.records import Backlog, CameraReading, Figures, Report, ZoneReading
from crowdgauge.readings.steady import SteadyCount
from crowdgauge.readings.steady_state import SteadyState
from crowdgauge.site.location import Location

# After a longer absence, what the bus's state was says little about what it is.
SHORT_ABSENCE_S = 30.0
RATE_WINDOW_S = 5.0
# Time for the worker's own word that a camera is out to arrive before its last report expires.
GRACE_S = 1.5
CONNECTING = "waiting for the first frame"
SLOWED = "the worker is overloaded, so counts at less than `fps`; add a worker, or lower `fps`"


class CameraTally:
    def __init__(self) -> None:
        self.figures: Figures | None = None
        self.reason: str | None = CONNECTING
        self.taken_at = self.stale_at = float("-inf")
        self.frames = 0
        # Its worker is overloaded, and analyses fewer of its frames than were asked for.
        self.slowed = False
        self.times: deque[float] = deque(maxlen=300)
        self.people = SteadyCount()

    def reading(self, camera_id: str, now: float) -> CameraReading:
        if self.figures is None:
            return CameraReading(id=camera_id, reason=self.reason, frames_analysed=self.frames)
        while len(self.times) > 2 and now - self.times[0] > RATE_WINDOW_S:
            self.times.popleft()
        span_s = self.times[-1] - self.times[0]
        return CameraReading(
            id=camera_id,
            status="live",
            reason=self.reason or (SLOWED if self.slowed else None),
            count=None if self.figures.estimate is None else self.people.count,
            fps=round((len(self.times) - 1) / span_s, 2) if span_s else 0,
            frames_analysed=self.frames,
        )


class Tally:
    """All times are seconds on one clock that never jumps."""

    def __init__(self, location_id: str, location: Location) -> None:
        self.location_id, self.location = location_id, location
        self.cameras = {camera_id: CameraTally() for camera_id in location.cameras}
        self.bus = SteadyState()
        self._start_afresh()

    def amend(self, location: Location, kept: Collection[str]) -> None:
        """Take a location's new settings. The cameras that are kept keep their figures."""
        before, self.location = self.location, location
        self.cameras = {
            key: self.cameras[key] if key in kept else CameraTally() for key in location.cameras
        }
        if (before.cameras, before.combine) != (location.cameras, location.combine) or not kept:
            self.bus = SteadyState()
            self._start_afresh()

    def add(
        self,
        camera_id: str,
        figures: Figures,
        taken_at: float,
        stale_at: float,
        warning: str | None = None,
    ) -> None:
        camera = self.cameras[camera_id]
        camera.frames += 1
        if taken_at < camera.taken_at:
            return
        came_back = camera.figures is None
        last_seen_at = max(each.taken_at for each in self.cameras.values())
        if came_back and taken_at - last_seen_at > SHORT_ABSENCE_S:
            self.bus = SteadyState()
        camera.figures, camera.taken_at, camera.stale_at = figures, taken_at, stale_at
        camera.reason = warning
        camera.times.append(taken_at)
        if figures.estimate is not None:
            camera.people.add(taken_at, figures.estimate)
        if came_back:
            self._start_afresh()
        else:
            self._combine()

    def drop(self, camera_id: str, reason: str) -> None:
        camera = self.cameras[camera_id]
        camera.reason = reason
        if camera.figures is not None:
            camera.figures, camera.people = None, SteadyCount()
            camera.times.clear()
            self._start_afresh()

    def report(self, now: float, to_epoch_s: float, backlog: Backlog | None = None) -> Report:
        """Give the reading at `now`; adding to_epoch_s to a time puts it on Redis's clock."""
        live = [each for each in self.cameras.values() if each.figures]
        cameras = [each.reading(camera_id, now) for camera_id, each in self.cameras.items()]
        blank = blank_reading(self.location_id, self.location, now + to_epoch_s, cameras)
        fields: dict[str, object] = {}
        if live:
            observed_at = max(each.taken_at for each in live) + to_epoch_s
            fields = self._figures() | {
                "status": "live" if len(live) == len(self.cameras) else "partial",
                "observed_at": datetime.fromtimestamp(observed_at, UTC),
                "zones": blank.zones | self._zones(),
            }
        expires_at = min([now + REPORT_LIFE_S, *(each.stale_at + GRACE_S for each in live)])
        reading = blank.model_copy(update=fields)
        return Report(reading=reading, expires_at=expires_at + to_epoch_s, backlog=backlog)

    def _figures(self) -> dict[str, object]:
        count, estimate = self.people.count, self.people.estimate
        fields: dict[str, object] = {"count": count, "estimate": estimate} if self.counts else {}
        if self.location.kind == "bus":
            return fields | {"state": self.bus.state}
        capacity, area_m2 = self.location.capacity, self.location.area_m2
        return fields | {
            "occupancy": round(count / capacity, 3) if capacity else None,
            "people_per_m2": round(count / area_m2, 3) if area_m2 else None,
        }

    def _zones(self) -> dict[str, ZoneReading]:
        return {
            name: ZoneReading(count=each.count, estimate=each.estimate)
            for name, each in self.zones.items()
        }

    def _start_afresh(self) -> None:
        """Forget past counts: figures from another set of cameras must not blend into these."""
        self.people = SteadyCount()
        self.zones: dict[str, SteadyCount] = defaultdict(SteadyCount)
        self.counts = False
        self._combine()

    def _combine(self) -> None:
        views = [each.figures for each in self.cameras.values() if each.figures]
        if not views:
            self.bus.pause()
            return
        at = max(each.taken_at for each in self.cameras.values())

        def join(people: list[float]) -> float:
            return sum(people) if self.location.combine == "sum" else max(people)

        estimates = [view.estimate for view in views if view.estimate is not None]
        self.counts = bool(estimates)
        if estimates:
            self.people.add(at, join(estimates))
        for name in {name for view in views for name in view.zones}:
            self.zones[name].add(at, join([v.zones[name] for v in views if name in v.zones]))
        if self.location.kind == "bus":
            self._add_level(at)

    def _add_level(self, at: float) -> None:
        cameras = self.location.cameras
        views = [
            (each.figures, cameras[camera_id].thresholds)
            for camera_id, each in self.cameras.items()
            if each.figures
        ]
        # A frame must not stand for those that were lost before it.
        most_s = max(PATIENCE_S, *(each.interval_s() for each in cameras.values()))
        self.bus.add(at, bus_level(views), [bus_level([view]) for view in views], most_s)
