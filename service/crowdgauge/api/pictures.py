"""Cameras' pictures, for the admin."""

from collections.abc import Awaitable
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from crowdgauge.api.access import require_admin
from crowdgauge.api.context import Service
from crowdgauge.api.guard import NO_STORE
from crowdgauge.api.inline import data_url
from crowdgauge.api.problems import documented
from crowdgauge.errors import CaptureError
from crowdgauge.readings.looks import SIDE_PX, Findings, Glance, Look
from crowdgauge.readings.records import Record
from crowdgauge.site.camera import View

ERRORS = documented(not_found="There is no such camera.")

router = APIRouter(
    prefix="/v1/locations/{location_id}/cameras/{camera_id}/picture",
    tags=["cameras"],
    dependencies=[Depends(require_admin)],
)

Heatmap = Annotated[bool, Query(description="Draw the heat map over the picture.")]
Side = Annotated[int, Query(ge=64, le=3840, description="The longer side, at most.")]


class Picture(Findings, frozen=True):
    image: str = Field(description="Upright, as a JPEG `data:` URL.")


class PictureReply(Record, frozen=True):
    picture: Picture | None = None
    cause: str | None = Field(default=None, description="Why there is no picture.")


@router.get("", responses=ERRORS)
async def read_picture(
    location_id: str,
    camera_id: str,
    service: Service,
    response: Response,
    heatmap: Heatmap = False,
    side_px: Side = SIDE_PX,
) -> PictureReply:
    """A camera's newest frame, with its figures and the heads found. It is not stored."""
    service.find_camera(location_id, camera_id)
    glance = Glance(camera=f"{location_id}/{camera_id}", heatmap=heatmap, side_px=side_px)
    return await picture_reply(service.store.looks.glance(glance), response)


@router.post("", responses=ERRORS)
async def try_view(
    location_id: str,
    camera_id: str,
    view: View,
    service: Service,
    response: Response,
    heatmap: Heatmap = False,
    side_px: Side = SIDE_PX,
) -> PictureReply:
    """The same, as it would be with these shapes, turn and model. Nothing is changed."""
    service.find_camera(location_id, camera_id)
    name = f"{location_id}/{camera_id}"
    glance = Glance(camera=name, view=view, heatmap=heatmap, side_px=side_px)
    return await picture_reply(service.store.looks.glance(glance), response)


async def picture_reply(asking: Awaitable[Look], response: Response) -> PictureReply:
    response.headers.update(NO_STORE)
    try:
        look = await asking
    except CaptureError as error:
        return PictureReply(cause=str(error))
    image = data_url(look.jpeg)
    return PictureReply(picture=Picture(**dict(look), image=image))
