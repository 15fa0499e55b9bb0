"""Frames pushed by cameras and relays."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import AwareDatetime, BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.access import Anyone, refusal, require_admin
from crowdgauge.api.context import Context, Service
from crowdgauge.api.options import WITH_PLUS
from crowdgauge.api.problems import documented
from crowdgauge.api.uploads import OPENAPI_BODY
from crowdgauge.readings.age import PATIENCE_S
from crowdgauge.site.camera import PUSH, Camera
from crowdgauge.store.pushes import Push
from crowdgauge.vision.pictures import Photo

MOST_AHEAD_S = 5.0
NO_WORKER = "no worker has this location, so the frame was dropped; check that one runs"
ERRORS = documented(
    not_found="There is no such camera.",
    conflict="The camera's `source` is not `push`.",
    service_unavailable="No worker is there to take it.",
)

router = APIRouter(prefix="/v1/locations/{location_id}/cameras/{camera_id}", tags=["cameras"])


class Fault(BaseModel):
    reason: str = Field(min_length=1, max_length=300, pattern=r"^\P{C}*$")


async def _pushing(location_id: str, camera_id: str, service: Service, caller: Anyone) -> Camera:
    if caller.role != "admin" and f"{location_id}/{camera_id}" not in caller.cameras:
        raise refusal(caller, "this camera's token")
    _, camera = service.find_camera(location_id, camera_id)
    if camera.source != PUSH:
        raise HTTPException(409, "this camera is read by a worker; to push, set `source: push`")
    return camera


Pushing = Annotated[Camera, Depends(_pushing)]


@router.post(
    "/frames",
    status_code=202,
    response_class=Response,
    openapi_extra=OPENAPI_BODY,
    responses=ERRORS | documented(unsupported_media_type="The frame is not a JPEG."),
)
async def push_frame(
    location_id: str,
    camera_id: str,
    camera: Pushing,
    request: Request,
    service: Service,
    taken_at: Annotated[
        AwareDatetime | None,
        WITH_PLUS,
        Query(description="When the frame was taken (RFC 3339). By default, on its arrival."),
    ] = None,
) -> None:
    """Hand in one JPEG of a camera whose `source` is `push`. It is not stored."""
    arrived_at = service.store.connection.now()
    moment = taken_at.timestamp() if taken_at else arrived_at
    if moment > arrived_at + MOST_AHEAD_S:
        detail = f"the frame is dated {moment - arrived_at:.0f} s ahead; set the sender's clock"
        raise HTTPException(422, detail)
    async with service.frames.receive(request, {"taken_at"}) as jpeg:
        if (age_s := service.store.connection.now() - moment) > max(
            PATIENCE_S, camera.interval_s()
        ):
            cure = "send only the newest frame, and check the sender's clock"
            raise HTTPException(422, f"the frame is {age_s:.0f} s old, too late to count; {cure}")
        await service.frames.run(lambda: _check(jpeg))
        push = Push(location_id=location_id, camera_id=camera_id, taken_at=min(moment, arrived_at))
        await _send(service, push, jpeg)


@router.post("/fault", status_code=202, response_class=Response, responses=ERRORS)
async def report_fault(
    location_id: str, camera_id: str, _: Pushing, fault: Fault, service: Service
) -> None:
    """Say why a pushing camera has no frame. It reads `no_data`, with this, until its next one."""
    now = service.store.connection.now()
    push = Push(location_id=location_id, camera_id=camera_id, taken_at=now, fault=fault.reason)
    await _send(service, push)


@router.delete(
    "/aim",
    status_code=204,
    dependencies=[Depends(require_admin)],
    responses=documented(not_found="There is no such camera."),
)
async def accept_new_aim(location_id: str, camera_id: str, service: Service) -> None:
    """Forget where a camera used to point, so that where it points now is taken as right."""
    service.find_camera(location_id, camera_id)
    await service.store.aims.forget([f"{location_id}/{camera_id}"])


def _check(jpeg: bytes) -> None:
    if not jpeg.startswith(b"\xff\xd8"):
        raise HTTPException(415, "the frame is not a JPEG; send a JPEG")
    Photo(jpeg).to_rgb((32, 32))


async def _send(service: Context, push: Push, jpeg: bytes = b"") -> None:
    if not await service.store.pushes.send(push, jpeg):
        raise HTTPException(503, NO_WORKER, {"Retry-After": "2"})
