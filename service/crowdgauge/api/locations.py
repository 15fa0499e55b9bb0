"""Readings by REST."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel

from crowdgauge.api import board, directory
from crowdgauge.api.access import Anyone, read_readings, readable
from crowdgauge.api.brief import BriefReading
from crowdgauge.api.context import Service
from crowdgauge.api.listing import View
from crowdgauge.api.problems import documented
from crowdgauge.readings.records import Reading

LEAST_GZIPPED_BYTES = 32_000

router = APIRouter(prefix="/v1", tags=["readings"])


class Locations(BaseModel):
    locations: list[Reading] | list[BriefReading]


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
    if not caller.reads_all:
        readable(service, caller, [])
    # Without Redis the reply is 503, not a list from memory.
    await service.store.connection.read_clock()
    asked = View(brief=view == "brief", public=not caller.reads_all)
    listed = await service.hub.listed(asked)
    body, headers = listed.body, {"ETag": listed.tag, "Vary": "Accept-Encoding"}
    if listed.tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if len(body) > LEAST_GZIPPED_BYTES and "gzip" in request.headers.get("accept-encoding", ""):
        # Other requests wait for it too.
        body = await asyncio.shield(listed.gzipped)
        headers["Content-Encoding"] = "gzip"
    return Response(body, media_type="application/json", headers=headers)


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
