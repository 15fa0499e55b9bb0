"""Readings by WebSocket."""

import asyncio
import random
from contextlib import suppress

from fastapi import APIRouter, WebSocket, status
from starlette.exceptions import HTTPException

from crowdgauge.api.access import readable
from crowdgauge.api.context import Context, Service
from crowdgauge.api.gate import BEARER_PROTOCOL, Caller
from crowdgauge.api.listing import View
from crowdgauge.api.outlet import outlet_of
from crowdgauge.errors import StoreUnavailableError

RECHECK_EVERY_S, WITHDRAWN_WITHIN_S = 5.0, 1.0

router = APIRouter()


@router.websocket("/v1/live")
async def live(socket: WebSocket, service: Service) -> None:
    if not service.gate.allows_origin(socket):
        raise HTTPException(403, "pages from this origin are not allowed; see --allow-origin")
    caller, named = await service.gate.identify(socket), socket.query_params.getlist("location")
    readable(service, caller, named)
    await socket.accept(
        BEARER_PROTOCOL if BEARER_PROTOCOL in socket.scope["subprotocols"] else None
    )
    view = View(brief=False, public=not caller.reads_all)
    with service.hub.follow(outlet_of(socket), view, named):
        async with asyncio.TaskGroup() as tasks:
            jobs = [
                tasks.create_task(_wait_for_close(socket)),
                tasks.create_task(_wait_for_revocation(socket, service, caller)),
            ]
            if view.public:
                jobs.append(tasks.create_task(_wait_for_withdrawal(socket, service, named)))
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            for job in jobs:
                job.cancel()


async def _wait_for_close(socket: WebSocket) -> None:
    """A handler that only sends never learns that the client of an idle location has gone."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


async def _wait_for_withdrawal(socket: WebSocket, service: Context, named: list[str]) -> None:
    """Otherwise the last reading of a location that is made private would stand as live."""
    shown: set[str] = set()
    seen = None
    while True:
        if seen is not (locations := service.locations):
            seen = locations
            if any(key in locations and not locations[key].public for key in shown):
                break
            shown = {
                key for key in named or locations if key in locations and locations[key].public
            }
        await asyncio.sleep(WITHDRAWN_WITHIN_S)
    await socket.close(status.WS_1008_POLICY_VIOLATION, "a location is no longer public")


async def _wait_for_revocation(socket: WebSocket, service: Context, caller: Caller) -> None:
    with suppress(HTTPException):
        # After a restart all clients connect at once, and would go on asking at once.
        await asyncio.sleep(random.uniform(0, RECHECK_EVERY_S))
        while True:
            with suppress(StoreUnavailableError):
                if await service.gate.identify(socket) != caller:
                    break
            await asyncio.sleep(RECHECK_EVERY_S)
    await socket.close(status.WS_1008_POLICY_VIOLATION, "the token was revoked")
