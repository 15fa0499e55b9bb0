"""Keeping a camera's frames, labelling them, and taking them away."""

from datetime import timedelta
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.context import Context, Service
from crowdgauge.api.guard import NO_STORE
from crowdgauge.api.problems import documented
from crowdgauge.api.teaching.cameras import PREFIX, CameraName
from crowdgauge.api.teaching.zipping import zipped
from crowdgauge.errors import CaptureError
from crowdgauge.readings.looks import Glance
from crowdgauge.readings.records import Record
from crowdgauge.readings.teaching.frames import KeptFrame, Label, Marks
from crowdgauge.readings.teaching.job import Job
from crowdgauge.readings.teaching.keeping import Keeping
from crowdgauge.store.teaching.erasing import erase_deleted
from crowdgauge.store.teaching.frames import MOST_OF_A_CAMERA, check_room

NO_FRAME = "there is no such kept frame; it may have been deleted"
SAME = "the camera's newest frame is kept already; wait for its next one"
NO_ROOM = documented(insufficient_storage="The store has no room for more frames.")

router = APIRouter(prefix=PREFIX)


class KeepingPlan(BaseModel, extra="forbid"):
    frames: int = Field(default=24, ge=1, le=MOST_OF_A_CAMERA)
    hours: float = Field(default=24, ge=0.001, le=14 * 24, description="To spread them over.")


class DeletedFrames(Record, frozen=True):
    frames: int
    erased: bool = Field(
        description="False if Redis's files, or a replica's, may hold them until next rewritten."
    )


async def _frame(name: CameraName, frame_id: str, service: Service) -> KeptFrame:
    frame = await service.store.teaching.frames.get(frame_id)
    if frame is None or frame.camera != name:
        raise HTTPException(404, NO_FRAME)
    return frame


Frame = Annotated[KeptFrame, Depends(_frame)]


@router.put("/keeping", responses=NO_ROOM)
async def start_keeping(name: CameraName, plan: KeepingPlan, service: Service) -> Keeping:
    """Have the camera's worker keep frames, spread over the time that the location is open."""
    (location, _), teaching = service.find_camera(*name.split("/")), service.store.teaching
    check_room(await teaching.frames.all(), name, plan.frames)
    keeping = Keeping.spread(location, plan.frames, timedelta(hours=plan.hours), teaching.now())
    await teaching.plans.put(name, keeping)
    return keeping


@router.delete("/keeping", status_code=204)
async def stop_keeping(name: CameraName, service: Service) -> None:
    await service.store.teaching.plans.delete(name)


@router.post(
    "/kept", status_code=201, responses=NO_ROOM | documented(conflict="It is kept already.")
)
async def keep_frame(name: CameraName, service: Service) -> KeptFrame:
    """Keep the camera's newest frame."""
    location, _ = service.find_camera(*name.split("/"))
    look = await service.store.looks.glance(Glance(camera=name))
    if look.figures is None:
        raise CaptureError(look.reason)
    if (frame := await service.store.teaching.frames.keep(name, location.kind, look)) is None:
        raise HTTPException(409, SAME)
    return frame


@router.get(
    "/kept.zip", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
async def export_frames(name: CameraName, service: Service) -> Response:
    """The camera's frames and labels. Once it is unpacked, `crowdgauge adapt` reads the folder."""
    if not (frames := await service.store.teaching.frames.of(name)):
        raise HTTPException(404, f"camera {name} has no kept frames; keep some first")
    files = service.store.teaching.frames.files(frames, service.store.site.site.cameras)
    saved_as = f"attachment; filename*=UTF-8''{quote(name.replace('/', '-'))}-frames.zip"
    headers = NO_STORE | {"Content-Disposition": saved_as}
    return StreamingResponse(zipped(files), media_type="application/zip", headers=headers)


@router.delete("/kept")
async def delete_frames(name: CameraName, service: Service) -> DeletedFrames:
    """Delete all the camera's frames for good, stop keeping more, and cancel its job."""
    teaching = service.store.teaching
    await teaching.plans.delete(name)
    for job in (await teaching.jobs.all()).values():
        if name in job.cameras and job.is_active:
            await teaching.jobs.change(job.id, Job.cancelled)
    return await _delete(service, name)


@router.delete("/kept/{frame_id}")
async def delete_frame(frame: Frame, service: Service) -> DeletedFrames:
    return await _delete(service, frame.camera, frame.id)


@router.get(
    "/kept/{frame_id}/picture",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
)
async def read_kept_picture(frame: Frame, service: Service) -> Response:
    if (jpeg := await service.store.teaching.frames.picture(frame.id)) is None:
        raise HTTPException(404, NO_FRAME)
    return Response(jpeg, media_type="image/jpeg", headers=NO_STORE)


@router.get("/kept/{frame_id}/label")
async def read_label(frame: Frame, service: Service) -> Marks:
    return await service.store.teaching.frames.marks(frame.id)


@router.put("/kept/{frame_id}/label")
async def put_label(frame: Frame, label: Label, service: Service) -> KeptFrame:
    if label.kind != frame.kind:
        needed = "heads" if frame.kind == "hall" else "state"
        raise HTTPException(422, f"this frame is of a {frame.kind}; give its `{needed}`")
    if (labelled := await service.store.teaching.frames.label(frame.id, label)) is None:
        raise HTTPException(404, NO_FRAME)
    return labelled


async def _delete(service: Context, camera: str, only: str | None = None) -> DeletedFrames:
    frames = await service.store.teaching.frames.delete(camera, only)
    return DeletedFrames(frames=frames, erased=await erase_deleted(service.store.connection))
