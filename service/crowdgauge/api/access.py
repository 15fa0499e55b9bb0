"""What each caller may do and see."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from crowdgauge.api.context import Context, Service
from crowdgauge.api.gate import Caller, unauthorised
from crowdgauge.readings.records import Reading

NEEDS_TOKEN = "this needs a token; send it as `Authorization: Bearer TOKEN`"


# The scheme is here so that /docs offers to send a token.
async def _anyone(
    request: Request, service: Service, _: Annotated[object, Depends(HTTPBearer(auto_error=False))]
) -> Caller:
    return await service.gate.identify(request)


Anyone = Annotated[Caller, Depends(_anyone)]


async def require_viewer(caller: Anyone) -> None:
    if not caller.reads_all:
        raise refusal(caller, "a viewer token")


async def require_admin(caller: Anyone) -> None:
    if caller.role != "admin":
        raise refusal(caller, "the admin token")


def refusal(caller: Caller, needed: str) -> HTTPException:
    return (
        HTTPException(403, f"this needs {needed}") if caller.identity else unauthorised(NEEDS_TOKEN)
    )


def readable(service: Context, caller: Caller, named: list[str]) -> list[str]:
    """Give the locations named, or else all that the caller may read."""
    locations = service.locations
    allowed = {
        key: None
        for key in named or locations
        if key in locations and (caller.reads_all or locations[key].public)
    }
    missing = [location_id for location_id in named if location_id not in allowed]
    # A stranger cannot tell a private location from one that does not exist.
    if not caller.reads_all and (missing or not allowed):
        raise refusal(caller, "a viewer token")
    if missing:
        raise HTTPException(404, f"there is no location {missing[0]}; /v1/locations lists them")
    return named or list(allowed)


async def read_readings(service: Context, caller: Caller, named: list[str]) -> list[Reading]:
    locations = {key: service.locations[key] for key in readable(service, caller, named)}
    return [as_seen_by(caller, each) for each in await service.store.readings(locations)]


def as_seen_by(caller: Caller, reading: Reading) -> Reading:
    """The public gets a location's numbers, and nothing about its cameras."""
    return reading if caller.reads_all else reading.model_copy(update={"cameras": []})
