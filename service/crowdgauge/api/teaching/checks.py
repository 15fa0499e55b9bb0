"""Spot checks. The model's figure stays here until the admin has given theirs."""

import hashlib
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from crowdgauge.api.context import Service
from crowdgauge.api.guard import NO_STORE
from crowdgauge.api.inline import data_url
from crowdgauge.api.teaching.cameras import PREFIX, CameraName, model_digests
from crowdgauge.errors import CaptureError
from crowdgauge.readings.bus import AISLE_ZONE, DEFAULT_AISLE
from crowdgauge.readings.looks import Glance
from crowdgauge.readings.records import Record, State
from crowdgauge.readings.teaching.checks import SpotCheck, setting_of
from crowdgauge.site.camera import View

EXPIRED = "there is no such spot check, or it was begun over an hour ago; begin another"

Outline = tuple[tuple[float, float], ...]

router = APIRouter(prefix=f"{PREFIX}/checks")


class CheckQuestion(Record, frozen=True):
    id: str
    image: str = Field(description="Upright, as a JPEG `data:` URL. It is not stored.")
    size_wh: tuple[int, int]
    area: Outline | None = Field(description="Count only the heads in here.")
    ignore: tuple[Outline, ...] = Field(description="Leave out the heads in these.")
    aisle: Outline | None = Field(description="A bus's.")


class CheckAnswer(BaseModel, extra="forbid"):
    true: Annotated[int, Field(ge=0, le=100_000, strict=True)] | State = Field(
        description="The people that you count, or for a bus the state that you see."
    )


@router.post("", status_code=201)
async def begin_check(name: CameraName, service: Service, response: Response) -> CheckQuestion:
    """Give the camera's newest frame to be counted, with no sign of what the model made of it."""
    location, camera = service.find_camera(*name.split("/"))
    setting = setting_of(camera, location.kind, (await model_digests(service)).get(camera.model))
    # The worker may not have heard of a change yet, so it is told what is being checked.
    view = View(**{field: getattr(camera, field) for field in View.model_fields})
    look = await service.store.looks.glance(Glance(camera=name, view=view))
    on_bus, figures = location.kind == "bus", look.figures
    if figures is None or (found := figures.state if on_bus else figures.count) is None:
        raise CaptureError(look.reason)
    # So a frame that is checked again is still one check.
    check_id = hashlib.sha256(setting.encode() + look.jpeg).hexdigest()[:16]
    check = SpotCheck(id=check_id, taken_at=look.taken_at, setting=setting, found=found, true=found)
    await service.store.teaching.checks.open(name, check)
    response.headers.update(NO_STORE)
    return CheckQuestion(
        id=check_id,
        image=data_url(look.jpeg),
        size_wh=look.size_wh,
        area=camera.area,
        ignore=camera.ignore,
        aisle=camera.zones.get(AISLE_ZONE, DEFAULT_AISLE) if on_bus else None,
    )


@router.put("/{check_id}")
async def answer_check(
    name: CameraName, check_id: str, answer: CheckAnswer, service: Service
) -> SpotCheck:
    """Give your own figure, and get the model's."""
    checks = service.store.teaching.checks
    if (check := await checks.opened(name, check_id)) is None:
        raise HTTPException(404, EXPIRED)
    if type(answer.true) is not type(check.found):
        raise HTTPException(422, "`true` is a number of people for a hall, and a state for a bus")
    await checks.put(name, check_id, check := check.model_copy(update={"true": answer.true}))
    return check


@router.delete("/{check_id}", status_code=204)
async def delete_check(name: CameraName, check_id: str, service: Service) -> None:
    """Take out a check that was miscounted."""
    await service.store.teaching.checks.put(name, check_id, None)
