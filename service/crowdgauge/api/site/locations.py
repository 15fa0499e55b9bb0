"""Making, changing and removing locations, and trying cameras."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Header, Response
from pydantic import AfterValidator, BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.access import require_admin
from crowdgauge.api.context import Context, Service
from crowdgauge.api.pictures import PictureReply, picture_reply
from crowdgauge.api.problems import documented
from crowdgauge.api.site.fit import check_fit
from crowdgauge.readings.looks import Trial
from crowdgauge.readings.records import Record
from crowdgauge.site.camera import PUSH, STRICT, Camera, Id, Name
from crowdgauge.site.hiding import hide, unhide, unhide_camera
from crowdgauge.site.hours import check_24_hour
from crowdgauge.site.location import Kind, Location, Site
from crowdgauge.site.owned import ChangedMeanwhileError
from crowdgauge.store.site import Changes

NOT_FOUND = documented(not_found="There is no such location.")
GUARDED = documented(
    conflict="The location belongs to the site file.",
    precondition_failed="It has changed since it was read.",
    precondition_required="It exists, and `If-Match` is missing.",
)

router = APIRouter(prefix="/v1/site", tags=["setup"], dependencies=[Depends(require_admin)])

IfMatch = Annotated[str | None, Header(description="The ETag that was read, or `*` for any.")]


class Owned(Record, frozen=True):
    id: str
    owner: Literal["file", "api"] = Field(description="A site file's location is read-only here.")
    etag: str | None = Field(description="For `If-Match`; null for a site file's.")


class ListedLocation(Owned, frozen=True):
    name: str
    kind: Kind
    group: str | None
    pool: str | None
    route: str | None
    cameras: list[str]


class LocationSettings(Owned, frozen=True):
    location: Location = Field(description="Each stored secret reads `***`.")


class CameraTrial(BaseModel):
    model_config = STRICT

    camera: Camera
    kind: Kind = "hall"
    pool: Name | None = None
    location_id: str = Field(default="new", description="Whose stored secrets `***` stands for.")
    camera_id: str = "main"


@router.get("/locations")
async def list_settings(service: Service) -> list[ListedLocation]:
    await service.store.site.refresh()
    return [
        ListedLocation(
            **dict(_owned(service, key)),
            name=each.name or key,
            kind=each.kind,
            group=each.group,
            pool=each.pool,
            route=each.route,
            cameras=list(each.cameras),
        )
        for key, each in service.locations.items()
    ]


@router.get("/locations/{location_id}", responses=NOT_FOUND)
async def read_settings(location_id: str, service: Service, response: Response) -> LocationSettings:
    """A location as a site file would describe it."""
    await service.store.site.refresh()
    _check_exists(service, location_id)
    owned = _owned(service, location_id)
    if owned.etag:
        response.headers["ETag"] = owned.etag
    return LocationSettings(**dict(owned), location=hide(service.locations[location_id]))


def _as_typed(location: Location) -> Location:
    check_24_hour(location.hours)
    return location


@router.put("/locations/{location_id}", responses=GUARDED)
async def write_settings(
    location_id: Id,
    location: Annotated[Location, AfterValidator(_as_typed), Body()],
    service: Service,
    response: Response,
    if_match: IfMatch = None,
    if_none_match: Annotated[str | None, Header(description="`*`: only if it is new.")] = None,
) -> LocationSettings:
    """Make a location (201), or replace one. Counting follows within seconds.

    A password that is `***` or left out stays, if the camera's scheme, host, port and pool do.
    """

    def plan(site: Site) -> Changes:
        stored = site.locations.get(location_id)
        if stored and if_none_match:
            raise ChangedMeanwhileError(f"there is a location {location_id}; choose another id")
        _check_unchanged(service, location_id, if_match)
        response.status_code = 200 if stored else 201
        return {location_id: unhide(location_id, location, stored)}

    await service.store.site.refresh()
    plan(service.store.site.site)
    await check_fit(service, location_id, location)
    await service.store.change_locations(plan)
    return await read_settings(location_id, service, response)


@router.delete("/locations/{location_id}", status_code=204, responses=GUARDED | NOT_FOUND)
async def remove_location(location_id: str, service: Service, if_match: IfMatch = None) -> None:
    """Stop counting a location, and forget its cameras. Its history stays."""

    def plan(_: Site) -> Changes:
        _check_exists(service, location_id)
        _check_unchanged(service, location_id, if_match)
        return {location_id: None}

    await service.store.change_locations(plan)


@router.post("/trial")
async def try_camera(trial: CameraTrial, service: Service, response: Response) -> PictureReply:
    """Have a worker of the pool connect to a camera. It takes 2 to 25 s, and changes nothing."""
    if trial.camera.source == PUSH:
        raise HTTPException(422, "a camera that pushes its frames has no address to try")
    await service.store.site.refresh()
    stored = service.locations.get(trial.location_id)
    camera = unhide_camera(trial.location_id, trial.camera_id, trial.camera, trial.pool, stored)
    asking = service.store.looks.try_camera(Trial(camera=camera, kind=trial.kind, pool=trial.pool))
    return await picture_reply(asking, response)


def _owned(service: Context, location_id: str) -> Owned:
    if revision := service.store.site.revisions.get(location_id):
        return Owned(id=location_id, owner="api", etag=f'"{revision}"')
    return Owned(id=location_id, owner="file", etag=None)


def _check_exists(service: Context, location_id: str) -> None:
    if location_id not in service.locations:
        raise HTTPException(404, f"there is no location {location_id}; /v1/locations lists them")


def _check_unchanged(service: Context, location_id: str, if_match: str | None) -> None:
    service.store.site.check_not_from_file(location_id)
    revision = service.store.site.revisions.get(location_id)
    if revision and if_match is None:
        cure = "read it, and send its ETag as `If-Match`"
        raise HTTPException(428, f"there is a location {location_id} already; {cure}")
    if if_match is not None and not (revision and (if_match == "*" or revision in if_match)):
        what = "changed" if revision else "removed"
        raise ChangedMeanwhileError(
            f"location {location_id} has been {what} since it was read; read it again"
        )
