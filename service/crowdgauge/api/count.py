"""Counting a posted photo."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field, JsonValue

from crowdgauge.api.access import require_viewer
from crowdgauge.api.context import Service
from crowdgauge.api.inline import data_url
from crowdgauge.api.problems import documented
from crowdgauge.api.uploads import OPENAPI_BODY
from crowdgauge.readings.picture import picture_count
from crowdgauge.readings.records import PictureCount
from crowdgauge.site.camera import View
from crowdgauge.site.location import Kind
from crowdgauge.vision.figures import WHOLE_VIEW, look_at
from crowdgauge.vision.heatmap import heatmap_jpeg
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo

EXAMPLE: JsonValue = {
    "count": 23,
    "estimate": 22.71,
    "cover": 0.184,
    "state": None,
    "aisle": None,
    "probabilities": None,
    "zones": {},
    "model": "light",
}

router = APIRouter(tags=["photos"])


class CountReply(PictureCount, frozen=True, json_schema_extra={"examples": [EXAMPLE]}):
    heatmap: str | None = Field(
        default=None,
        description="If asked for, and heads are counted: the heat map, as a JPEG `data:` URL.",
        exclude_if=lambda heatmap: heatmap is None,
    )


@router.post(
    "/v1/count",
    dependencies=[Depends(require_viewer)],
    openapi_extra=OPENAPI_BODY,
    responses=documented(
        not_found="There is no such camera.",
        content_too_large="The picture is over 25 MB or 64 megapixels.",
        service_unavailable="The camera's model is missing, or Redis cannot be reached.",
        too_many_requests="The queue of uploads is full. Wait for `Retry-After` seconds.",
    ),
)
async def count_photo(
    request: Request,
    service: Service,
    kind: Annotated[Kind | None, Query(description="By default the camera's, or `hall`.")] = None,
    camera: Annotated[
        str | None, Query(description="`LOCATION/CAMERA`: apply that camera's shapes and model.")
    ] = None,
    heatmap: Annotated[bool, Query(description="Also return the heat map.")] = False,
) -> CountReply:
    """Count the people in a photo. It is not stored.

    curl -F image=@hall.jpg http://127.0.0.1:8000/v1/count
    """
    view: View = WHOLE_VIEW
    if camera is not None:
        location, view = service.find_camera(*camera.partition("/")[::2])
        kind = kind or location.kind
    async with service.uploads.receive(request, {"kind", "camera", "heatmap"}) as data:
        if view.model is not None:
            await service.models.update(view.model, service.store.models)
        model = service.models.for_view(view, kind := kind or "hall")
        return await service.uploads.run(partial(_count, model, data, view, kind, heatmap))


def _count(model: Model, data: bytes, view: View, kind: Kind, heatmap: bool) -> CountReply:
    sight = look_at(model, Photo(data), view)
    drawn = data_url(heatmap_jpeg(sight)) if heatmap and sight.maps.density is not None else None
    return CountReply(
        **dict(picture_count(sight.figures, view, kind, model.card.name)), heatmap=drawn
    )
