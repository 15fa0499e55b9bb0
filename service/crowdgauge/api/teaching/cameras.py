"""How far each camera can be trusted, and how far its teaching has come."""

from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from crowdgauge.api.context import Context, Service
from crowdgauge.readings.records import Record
from crowdgauge.readings.teaching.checks import SpotCheck, Trust, in_force, setting_of, trust_from
from crowdgauge.readings.teaching.frames import KeptFrame
from crowdgauge.readings.teaching.keeping import Keeping
from crowdgauge.site.location import Kind

PREFIX = "/cameras/{location_id}/{camera_id}"

router = APIRouter()


async def _camera_name(location_id: str, camera_id: str) -> str:
    return f"{location_id}/{camera_id}"


CameraName = Annotated[str, Depends(_camera_name)]


class TaughtCamera(Record, frozen=True):
    camera: str = Field(description="LOCATION/CAMERA.")
    location_name: str
    kind: Kind
    model: str | None = Field(default=None, description="Null for the default model.")
    from_file: bool = Field(default=False, description="Only its site file can change its model.")
    removed: bool = Field(default=False, description="It is gone, and its frames are still kept.")
    trust: Trust = Trust()
    kept: int
    labelled: int
    keeping: Keeping | None = None


class TaughtCameras(Record, frozen=True):
    can_train: bool = Field(description="Whether some worker has the `train` extra.")
    cameras: list[TaughtCamera] = Field(description="Those that need teaching come first.")


class TaughtCameraDetail(TaughtCamera, frozen=True):
    can_train: bool
    checks: list[SpotCheck] = Field(description="Those that `trust` comes from, oldest first.")
    frames: list[KeptFrame]


@router.get("/cameras")
async def list_cameras(service: Service) -> TaughtCameras:
    """Every camera's measured error, and the frames that are kept of it."""
    teaching, frames = service.store.teaching, defaultdict(list)
    for frame in await teaching.frames.all():
        frames[frame.camera].append(frame)
    checks, plans = await teaching.checks.all(), await teaching.plans.all()
    digests, cameras = await model_digests(service), []
    for name in dict.fromkeys([*service.store.site.site.cameras, *frames]):
        own = _in_force(service, name, checks.get(name, []), digests)
        cameras.append(_describe(service, name, own, frames[name], plans.get(name)))
    cameras.sort(key=lambda each: each.trust.verdict != "needs_teaching")
    return TaughtCameras(can_train=await teaching.jobs.has_trainer(), cameras=cameras)


@router.get(PREFIX)
async def read_camera(name: CameraName, service: Service) -> TaughtCameraDetail:
    teaching = service.store.teaching
    if not (frames := await teaching.frames.of(name)):
        service.find_camera(*name.split("/"))
    checks = _in_force(service, name, await teaching.checks.of(name), await model_digests(service))
    summary = _describe(service, name, checks, frames, await teaching.plans.get(name))
    can_train = await teaching.jobs.has_trainer()
    return TaughtCameraDetail(**dict(summary), can_train=can_train, checks=checks, frames=frames)


async def model_digests(service: Context) -> dict[str | None, str]:
    """What tells each model's contents apart, by its name. The default's card changes with it."""
    stored = await service.store.models.all()
    default: dict[str | None, str] = {None: service.models.default.card.model_dump_json()}
    return default | {name: entry.sha256 for name, entry in stored.items()}


def _in_force(
    service: Context, name: str, checks: list[SpotCheck], digests: dict[str | None, str]
) -> list[SpotCheck]:
    location_id, camera_id = name.split("/")
    location = service.locations.get(location_id)
    if not checks or not location or not (camera := location.cameras.get(camera_id)):
        return []
    return in_force(checks, setting_of(camera, location.kind, digests.get(camera.model)))


def _describe(
    service: Context,
    name: str,
    checks: list[SpotCheck],
    frames: list[KeptFrame],
    keeping: Keeping | None,
) -> TaughtCamera:
    location_id, camera_id = name.split("/")
    location = service.locations.get(location_id)
    camera = location.cameras.get(camera_id) if location else None
    return TaughtCamera(
        camera=name,
        location_name=(location and location.name) or location_id,
        kind=location.kind if location else frames[0].kind,
        model=camera.model if camera else None,
        from_file=location_id in service.store.site.from_file.locations,
        removed=camera is None,
        trust=trust_from(checks),
        kept=len(frames),
        labelled=sum(frame.is_labelled for frame in frames),
        keeping=keeping,
    )
