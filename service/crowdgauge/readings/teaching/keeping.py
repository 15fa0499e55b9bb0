"""A plan to keep a camera's frames, spread over its opening hours."""

from datetime import UTC, datetime, timedelta
from typing import Self

from pydantic import Field

from crowdgauge.readings.records import Record
from crowdgauge.site.location import Location

# Frames that were missed are made up for, but a camera that comes back after months keeps none.
GRACE = timedelta(days=7)
SAMPLES = 1000
RETRY_S = 20


class Keeping(Record, frozen=True):
    left: int = Field(description="Frames still to be kept.")
    every_s: float
    next_at: datetime = Field(description="Or later, once the place is open and the camera live.")
    until: datetime

    @classmethod
    def spread(cls, location: Location, frames: int, span: timedelta, now: datetime) -> Self:
        # Where the span is all closed, as on a Sunday, the frames go over a like one after it.
        spans = (_open_share(location, now + timedelta(days), span) for days in range(GRACE.days))
        every = span * next(filter(None, spans), 1) / frames
        until = (now + span + GRACE).astimezone(UTC)
        return cls(left=frames, every_s=every.total_seconds(), next_at=now, until=until)

    def after_one(self, now: datetime) -> Self | None:
        """The next is timed from this one, so that an outage is not followed by a burst."""
        changes = {"left": self.left - 1, "next_at": now + timedelta(seconds=self.every_s)}
        return self.model_copy(update=changes) if self.left > 1 else None

    def put_off(self, now: datetime) -> Self:
        wait = timedelta(seconds=min(self.every_s, RETRY_S))
        return self.model_copy(update={"next_at": now + wait})


def _open_share(location: Location, start: datetime, span: timedelta) -> float:
    moments = (start + span * number / SAMPLES for number in range(SAMPLES))
    return sum(map(location.is_open_at, moments)) / SAMPLES
