"""A location, which is a hall or a bus, and the site, which is all of them."""

from datetime import date, datetime
from functools import cached_property
from typing import Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, field_validator, model_validator

from crowdgauge.site.camera import STRICT, Camera, Id, Name
from crowdgauge.site.gtfs import Gtfs
from crowdgauge.site.hours import Week, is_open, parse_week
from crowdgauge.site.retention import Retention
from crowdgauge.site.thresholds import DEFAULT_THRESHOLDS

type Kind = Literal["hall", "bus"]


class Location(BaseModel):
    model_config = STRICT

    kind: Kind
    name: Name | None = None
    group: Name | None = None
    pool: Name | None = None
    public: bool = False
    address: Name | None = None
    capacity: PositiveInt | None = None
    area_m2: PositiveFloat | None = None
    timezone: ZoneInfo | None = None
    hours: dict[str, str] | None = Field(default=None, min_length=1)
    closed: tuple[date, ...] = ()
    vehicle_id: Name | None = None
    route: Name | None = None
    combine: Literal["sum", "max"] | None = None
    cameras: dict[Id, Camera] = Field(min_length=1, max_length=64)

    @field_validator("hours")
    @classmethod
    def _check_hours(cls, hours: dict[str, str] | None) -> dict[str, str] | None:
        parse_week(hours or {})
        return hours

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if self.kind == "hall" and len(self.cameras) > 1 and not self.combine:
            raise ValueError(
                "a hall with several cameras needs `combine: sum` (they see different parts) "
                "or `combine: max` (they see the same floor)"
            )
        if self.kind == "bus" and self.combine:
            raise ValueError("a bus's cameras see one cabin; remove `combine`")
        if self.kind == "bus" and "aisle" in {name.lower() for name in self.zones - {"aisle"}}:
            raise ValueError("the zone that decides a bus's state is `aisle`, in lower case")
        if self.kind == "hall" and (self.vehicle_id or self.route):
            raise ValueError("`vehicle_id` and `route` are for buses; remove them, or set the kind")
        if self.kind == "hall" and any(
            c.thresholds != DEFAULT_THRESHOLDS for c in self.cameras.values()
        ):
            raise ValueError("`thresholds` are for a bus's cameras; remove them, or set the kind")
        return self

    @property
    def zones(self) -> set[str]:
        return {name for camera in self.cameras.values() for name in camera.zones}

    def with_camera(self, camera_id: str, **changes: object) -> Self:
        """Give the location with some of one camera's settings changed."""
        camera = Camera.model_validate(dict(self.cameras[camera_id]) | changes)
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_validate(fields | {"cameras": self.cameras | {camera_id: camera}})

    @cached_property
    def week(self) -> Week | None:
        return None if self.hours is None else parse_week(self.hours)

    def is_open_at(self, moment: datetime) -> bool:
        """With no timezone, hours are read in the machine's own."""
        return is_open(self.week, self.closed, moment.astimezone(self.timezone))


def _vehicles(locations: dict[str, Location]) -> list[tuple[str, str]]:
    return [(each.vehicle_id or key, key) for key, each in locations.items() if each.kind == "bus"]


def check_vehicles(locations: dict[str, Location]) -> None:
    last = dict(_vehicles(locations))
    for vehicle_id, location_id in _vehicles(locations):
        if last[vehicle_id] != location_id:
            raise ValueError(
                f"buses {location_id} and {last[vehicle_id]} have the same `vehicle_id`; "
                "give each its own"
            )


class Site(BaseModel):
    model_config = STRICT

    locations: dict[Id, Location] = {}
    gtfs: Gtfs = Gtfs()
    history: Retention = Retention()

    @field_validator("locations")
    @classmethod
    def _check_vehicles(cls, locations: dict[str, Location]) -> dict[str, Location]:
        check_vehicles(locations)
        return locations

    @property
    def buses(self) -> dict[str, str]:
        """Each bus's location id, by its vehicle id."""
        return dict(_vehicles(self.locations))

    @property
    def cameras(self) -> dict[str, Camera]:
        """Every camera, by its name: LOCATION/CAMERA."""
        return {
            f"{location_id}/{camera_id}": camera
            for location_id, location in self.locations.items()
            for camera_id, camera in location.cameras.items()
        }

    @property
    def models(self) -> list[str]:
        """What the cameras' `model` keys say, each once."""
        cameras = (each for place in self.locations.values() for each in place.cameras.values())
        return sorted({each.model for each in cameras if each.model is not None})

    def cameras_with_model(self, model: str | None) -> dict[str, Kind]:
        """Give the name of each camera that has this `model`, with its location's kind."""
        return {
            name: self.locations[name.partition("/")[0]].kind
            for name, camera in self.cameras.items()
            if camera.model == model
        }
