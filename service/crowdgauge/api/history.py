"""History by REST."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal, TypedDict
from urllib.parse import quote
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Depends, Query, Response
from pydantic import AfterValidator, BaseModel, Field
from pydantic_core import to_json

from crowdgauge.api.access import Anyone, require_admin, require_viewer
from crowdgauge.api.context import Context, Service
from crowdgauge.api.options import WITH_PLUS
from crowdgauge.api.problems import documented
from crowdgauge.api.subjects import Subject, find_location, find_place, find_route
from crowdgauge.readings.history.series import Point, Sums, points_of
from crowdgauge.readings.history.sheet import as_csv
from crowdgauge.readings.history.span import Span, choose_range, choose_step, span_of
from crowdgauge.readings.history.steps import Step, local_texts, seconds_of
from crowdgauge.readings.history.usual import UsualQuarter, last_weeks, usual_week
from crowdgauge.store.history import Place

router = APIRouter(
    prefix="/v1",
    tags=["history"],
    responses=documented(
        not_found="There is no such location, zone or route.",
        too_many_requests="Too many queries are waiting.",
    ),
)
VIEWERS = [Depends(require_viewer)]
OR_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}


def _in_range(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 2200:
        raise ValueError("give a time from 2000 to 2199, like 2027-01-05 or 2027-01-05T09:00")
    return moment


Moment = Annotated[datetime, WITH_PLUS, AfterValidator(_in_range)]


# A misspelt option would give the figures of another time or place, if it were passed over.
class Range(BaseModel, extra="forbid"):
    start: Moment | None = Field(
        default=None,
        description="By default a day before `end`. With no offset, on the location's clock.",
    )
    end: Moment | None = Field(default=None, description="Not included. By default, now.")
    step: Step | None = Field(default=None, description="By default, one that suits the range.")
    format: Literal["json", "csv"] = "json"


class OfLocation(BaseModel, extra="forbid"):
    zone: str = Field(default="", description="A zone's figures, not the whole location's.")


class OfRoute(BaseModel, extra="forbid"):
    timezone: ZoneInfo | None = Field(default=None, description="By default, its buses' own.")


class LocationRange(Range, OfLocation):
    pass


class RouteRange(Range, OfRoute):
    pass


class Heading(TypedDict):
    id: str
    name: str
    zone: str | None
    zones: list[str]
    timezone: Annotated[str | None, Field(description="Null for the server's own.")]
    start: str
    end: str


class History(Heading):
    step: Step
    points: list[Point]


class UsualWeek(Heading):
    quarters: list[UsualQuarter]


class ListedPlace(Place, frozen=True):
    id: str
    removed: bool = Field(description="Whether the site no longer has it.")


class Histories(BaseModel):
    locations: list[ListedPlace]
    routes: dict[str, list[str]] = Field(description="The buses that have run each.")


@router.get("/history", dependencies=VIEWERS)
async def list_histories(service: Service) -> Histories:
    """The locations and routes that have a history, removed ones too."""
    places = [
        ListedPlace(**dict(place), id=key, removed=key not in service.locations)
        for key, place in (await service.store.history.places()).items()
    ]
    return Histories(locations=places, routes=await service.store.history.routes())


@router.get("/locations/{location_id}/history", response_model=History, responses=OR_CSV)
async def read_history(
    location_id: str, query: Annotated[LocationRange, Query()], service: Service, caller: Anyone
) -> Response:
    """The range is widened to whole steps. A gap has null figures, never zeros."""
    subject = await find_location(service, caller, location_id, query.zone)
    return await _history(service, subject, query)


@router.get("/locations/{location_id}/usual")
async def read_usual_week(
    location_id: str, query: Annotated[OfLocation, Query()], service: Service, caller: Anyone
) -> UsualWeek:
    """The median of the last eight weeks, for each open quarter hour that has whole data."""
    return await usual_of(service, await find_location(service, caller, location_id, query.zone))


@router.delete(
    "/locations/{location_id}/history", status_code=204, dependencies=[Depends(require_admin)]
)
async def delete_history(location_id: str, service: Service) -> None:
    """Delete all of a location's history, for good."""
    await find_place(service, location_id)
    await service.store.history.delete(location_id)


@router.get(
    "/routes/{route:path}/history", response_model=History, responses=OR_CSV, dependencies=VIEWERS
)
async def read_route_history(
    route: str, query: Annotated[RouteRange, Query()], service: Service
) -> Response:
    """All buses, for the time that each ran this route. `mean` is the people on one bus."""
    return await _history(service, await find_route(service, route, query.timezone), query)


@router.get("/routes/{route:path}/usual", dependencies=VIEWERS)
async def read_route_usual_week(
    route: str, query: Annotated[OfRoute, Query()], service: Service
) -> UsualWeek:
    return await usual_of(service, await find_route(service, route, query.timezone))


async def _history(service: Context, subject: Subject, query: Range) -> Response:
    now, timezone = service.store.connection.now(), subject.timezone
    start, end = (seconds_of(each, timezone) if each else None for each in (query.start, query.end))
    start, end = choose_range(start, end, now)
    step = choose_step(start, end, query.step, now, service.store.site.site.history)
    span = span_of(start, end, step, timezone)

    def answer(blocks: list[bytes]) -> Response:
        sums = subject.add_up(blocks, span)
        history = History(**_heading(subject, span, sums), step=step, points=points_of(sums, span))
        if query.format == "csv":
            return _sheet(history)
        return Response(to_json(history), media_type="application/json")

    return await service.queries.run(subject.location_ids, span, answer)


async def usual_of(service: Context, subject: Subject) -> UsualWeek:
    span = last_weeks(service.store.connection.now(), subject.timezone)

    def answer(blocks: list[bytes]) -> UsualWeek:
        sums = subject.add_up(blocks, span)
        quarters = usual_week(sums, span, subject.hours)
        return UsualWeek(**_heading(subject, span, sums), quarters=quarters)

    return await service.queries.run(subject.location_ids, span, answer)


def _heading(subject: Subject, span: Span, sums: Sums) -> Heading:
    start, end = local_texts(span.edges[[0, -1]], span.timezone)
    return Heading(
        id=subject.id,
        name=subject.name,
        zone=subject.zone or None,
        zones=sums.zones,
        timezone=span.timezone.key if span.timezone else None,
        start=start,
        end=end,
    )


def _sheet(history: History) -> Response:
    texts = {"id": history["id"], "name": history["name"], "zone": history["zone"] or ""}
    name = quote(re.sub(r"[^\w.-]", "-", f"{history['id']}-{history['start'][:10]}.csv"))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(as_csv(history["points"], texts), media_type="text/csv", headers=headers)
