"""Age: how long a frame stays live, and what a stored report is worth when it is read."""

from datetime import UTC, datetime
from typing import Protocol

from crowdgauge.readings.records import CameraReading, Reading, Report, ZoneReading
from crowdgauge.site.camera import Camera
from crowdgauge.site.location import Location

# A camera has no data when its next frame is this late.
PATIENCE_S = 6.0
# Workers report every second. A report that is not followed by another in this time is void.
REPORT_LIFE_S = 6.0
MOST_AHEAD_S = 2.0
NO_WORKER = (
    "no worker is reporting this camera; check that `crowdgauge worker` runs and reaches Redis"
)


class Expiring(Protocol):
    @property
    def reading(self) -> Reading: ...
    @property
    def expires_at(self) -> float: ...


def pushed_patience_s(camera: Camera) -> float:
    """Two frames in a row may be lost on the way before a pushing camera is out."""
    return max(PATIENCE_S, 3 * camera.interval_s())


def without_data(location_id: str, location: Location, now: float, reason: str) -> Reading:
    cameras = [CameraReading(id=each, reason=reason) for each in location.cameras]
    return blank_reading(location_id, location, now, cameras)


def blank_reading(
    location_id: str, location: Location, now: float, cameras: list[CameraReading]
) -> Reading:
    return Reading(
        id=location_id,
        name=location.name or location_id,
        kind=location.kind,
        open=location.is_open_at(datetime.fromtimestamp(now, UTC)),
        zones={name: ZoneReading() for each in location.cameras.values() for name in each.zones},
        cameras=cameras,
    )


def judge(location_id: str, location: Location, report: Report | None, now: float) -> Reading:
    """Give the reading that is true now, on Redis's clock."""
    reading = judge_ageless(location_id, location, report, now)
    if reading.observed_at is None:
        return reading
    age_s = round(max(0.0, now - reading.observed_at.timestamp()), 3)
    return reading.model_copy(update={"age_s": age_s})


def judge_ageless(
    location_id: str, location: Location, report: Expiring | None, now: float
) -> Reading:
    """The same, for a caller that fills in `age_s` as it sends."""
    if report is None or now >= report.expires_at:
        pool = f", with --pool {location.pool}" if location.pool else ""
        return without_data(location_id, location, now, NO_WORKER + pool)
    reading = report.reading
    # It was dated by the clock of a Redis that has since been replaced, or set back.
    if reading.observed_at and reading.observed_at.timestamp() > now + MOST_AHEAD_S:
        return without_data(location_id, location, now, NO_WORKER)
    return reading
