"""Readings by REST."""

import hashlib
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel

from crowdgauge.api import board, directory
from crowdgauge.api.access import Anyone, read_readings
from crowdgauge.api.context import Service
from crowdgauge.api.problems import documented
from crowdgauge.readings.records import Reading

# What changes with every frame.
RESTLESS: dict[str, Any] = {
    "estimate": True,
    "observed_at": True,
    "age_s": True,
    "zones": {"__all__": {"estimate"}},
    "cameras": {"__all__": {"count", "fps", "frames_analysed"}},
}

router = APIRouter(prefix="/v1", tags=["readings"])


class Locations(BaseModel):
    locations: list[Reading]


@router.get(
    "/locations", response_model=Locations, responses={304: {"description": "Nothing has changed."}}
)
async def list_locations(
    request: Request,
    service: Service,
    caller: Anyone,
    view: Annotated[
        Literal["full", "brief"],
        Query(description="`brief` leaves out what changes with every frame, so its ETag holds."),
    ] = "full",
) -> Response:
    """The reading of every location. Without a token, of the public ones."""
    readings = await read_readings(service, caller, [])
    left_out = {"locations": {"__all__": RESTLESS}} if view == "brief" else None
    body = Locations(locations=readings).model_dump_json(exclude=left_out).encode()
    tag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={"ETag": tag})
    return Response(body, media_type="application/json", headers={"ETag": tag})


@router.get(
    "/locations/{location_id}", responses=documented(not_found="There is no such location.")
)
async def read_location(
    location_id: Annotated[str, Path(examples=["river-road"])], service: Service, caller: Anyone
) -> Reading:
    """One location's reading. Check `status` before you use `count` or `state`."""
    [reading] = await read_readings(service, caller, [location_id])
    return reading


router.include_router(directory.router)
router.include_router(board.router)
