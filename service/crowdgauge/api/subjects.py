"""Whose history a query is about: a location, one of its zones, or a route."""

from dataclasses import dataclass

from starlette.exceptions import HTTPException

from crowdgauge.api.access import readable
from crowdgauge.api.context import Context
from crowdgauge.api.gate import Caller
from crowdgauge.errors import QueryError
from crowdgauge.readings.history.series import Sums, add_up
from crowdgauge.readings.history.span import Span
from crowdgauge.readings.history.steps import Timezone
from crowdgauge.site.hours import Week
from crowdgauge.store.history import Place, place_of


@dataclass(frozen=True, kw_only=True)
class Subject:
    id: str
    name: str
    timezone: Timezone
    location_ids: list[str]
    zone: str = ""
    route: str = ""
    # As the site has them now.
    zones: frozenset[str] = frozenset()
    hours: Week | None = None

    def add_up(self, blocks: list[bytes], span: Span) -> Sums:
        sums = add_up(blocks, span.edges, self.zone, self.route)
        zones = sorted(self.zones.union(sums.zones))
        if self.zone and self.zone not in zones:
            cure = f"use one of: {', '.join(zones)}" if zones else "leave `zone` out"
            raise HTTPException(404, f"{self.id} has no zone {self.zone} in this range; {cure}")
        return sums._replace(zones=zones)


async def find_place(service: Context, location_id: str) -> Place:
    if location := service.locations.get(location_id):
        return place_of(location_id, location)
    if place := await service.store.history.place(location_id):
        return place
    raise HTTPException(
        404, f"there is no history of {location_id}; /v1/history lists what there is"
    )


async def find_location(service: Context, caller: Caller, location_id: str, zone: str) -> Subject:
    if not caller.reads_all:
        readable(service, caller, [location_id])
    return await find_subject(service, location_id, zone)


async def find_subject(service: Context, location_id: str, zone: str = "") -> Subject:
    place, location = await find_place(service, location_id), service.locations.get(location_id)
    return Subject(
        id=location_id,
        name=place.name,
        timezone=place.timezone,
        location_ids=[location_id],
        zone=zone,
        zones=frozenset(location.zones if location else ()),
        hours=location.week if location else None,
    )


async def find_route(service: Context, route: str, timezone: Timezone) -> Subject:
    buses = (await service.store.history.routes()).get(route)
    if not buses:
        raise HTTPException(404, f"no bus has run route {route}; /v1/history lists the routes")
    if timezone is None:
        timezone, *others = {(await find_place(service, each)).timezone for each in buses}
        if others:
            raise QueryError(f"route {route}'s buses are in several time zones; give `timezone`")
    return Subject(id=route, name=route, timezone=timezone, location_ids=buses, route=route)
