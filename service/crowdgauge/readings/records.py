"""The records that pass between stages, and that the API publishes."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from crowdgauge.site.location import Kind

type Status = Literal["live", "partial", "no_data"]
type State = Literal["state0", "state1", "state2", "state3"]


@dataclass(frozen=True)
class Figures:
    """What one picture shows. Shares run from 0 to 1. What the model cannot tell is None."""

    estimate: float | None = None
    cover: float | None = None
    aisle: float | None = None
    zones: dict[str, float] = field(default_factory=dict)
    # Of state0 to state3.
    probabilities: tuple[float, ...] | None = None


class Record(BaseModel, frozen=True, json_schema_serialization_defaults_required=True):
    pass


class ZoneReading(Record, frozen=True):
    count: int | None = None
    estimate: float | None = None


class CameraReading(Record, frozen=True):
    id: str
    status: Literal["live", "no_data"] = "no_data"
    reason: str | None = Field(default=None, description="What is wrong, and what to do about it.")
    count: int | None = None
    fps: float = Field(default=0, description="Frames analysed a second, lately.")
    frames_analysed: int = Field(
        default=0, description="A running total, since its worker took it."
    )


EXAMPLE: JsonValue = {
    "id": "river-road",
    "name": "River Road",
    "kind": "hall",
    "status": "live",
    "open": True,
    "count": 23,
    "estimate": 22.71,
    "occupancy": 0.288,
    "people_per_m2": 0.164,
    "state": None,
    "vehicle_id": None,
    "route": None,
    "in_service": None,
    "observed_at": "2027-01-05T09:30:12.480Z",
    "age_s": 0.12,
    "zones": {"queue": {"count": 9, "estimate": 8.8}},
    "cameras": [
        {
            "id": "floor",
            "status": "live",
            "reason": None,
            "count": 23,
            "fps": 5,
            "frames_analysed": 940,
        }
    ],
}


class Reading(Record, frozen=True, json_schema_extra={"examples": [EXAMPLE]}):
    """How crowded a location is. With `no_data`, every figure is null."""

    id: str
    name: str
    kind: Kind
    status: Status = Field(
        default="no_data",
        description="`partial`: some cameras are out, so the count is a lower bound.",
    )
    open: bool
    count: int | None = Field(default=None, description="People, as a steady whole number.")
    estimate: float | None = Field(default=None, description="People, with the fraction.")
    occupancy: float | None = Field(default=None, description="A hall's count over its capacity.")
    people_per_m2: float | None = None
    state: State | None = Field(default=None, description="A bus's crowding; null for a hall.")
    vehicle_id: str | None = Field(default=None, description="A bus's id in GTFS-Realtime.")
    route: str | None = None
    in_service: bool | None = Field(
        default=None, description="If false, a bus's figures are null and `open` is false."
    )
    observed_at: datetime | None = Field(
        default=None, description="When the newest frame was taken."
    )
    age_s: float | None = Field(default=None, description="Seconds since then, on being sent.")
    zones: dict[str, ZoneReading] = {}
    cameras: list[CameraReading] = []


class Backlog(Record, frozen=True):
    """What is waiting in a worker."""

    worker_id: str
    frames: int
    minutes: int
    # Cameras that get fewer frames analysed than they ask for.
    slowed: int = 0


class Report(Record, frozen=True):
    """A worker's reading, and the time on Redis's clock at which it stops being true."""

    reading: Reading
    expires_at: float
    backlog: Backlog | None = None


class PictureCount(Record, frozen=True):
    """What one photo or frame shows."""

    count: int | None = Field(description="Null if the model counts no heads.")
    estimate: float | None
    cover: float | None = Field(description="The share of the picture that shows people's bodies.")
    state: State | None = Field(description="A bus's crowding; null for a hall.")
    aisle: float | None = Field(description="The share of a bus's aisle that is taken.")
    probabilities: list[float] | None = Field(
        description="Of state0 to state3, from a model with a `state` output."
    )
    zones: dict[str, ZoneReading]
    model: str
