"""Readings by WebSocket."""

import asyncio
import random
from contextlib import suppress

from fastapi import APIRouter, WebSocket, status
from starlette.exceptions import HTTPException

from crowdgauge.api.access import readable
from crowdgauge.api.context import Context, Service
from crowdgauge.api.followers import Follower
from crowdgauge.api.gate import BEARER_PROTOCOL, Caller
from crowdgauge.api.listing import View
from crowdgauge.api.options import refuse_unknown
from crowdgauge.api.outlet import outlet_of
from crowdgauge.errors import StoreUnavailableError

RECHECK_EVERY_S = 5.0

router = APIRouter()


@router.websocket("/v1/live")
async def live(socket: WebSocket, service: Service) -> None:
    if not service.gate.allows_origin(socket):
        raise HTTPException(403, "pages from this origin are not allowed; see --allow-origin")
    refuse_unknown(socket, {"location"})
    caller, named = await service.gate.identify(socket), socket.query_params.getlist("location")
    readable(service, caller, named)
    await socket.accept(
        BEARER_PROTOCOL if BEARER_PROTOCOL in socket.scope["subprotocols"] else None
    )
    view = View(brief=False, public=not caller.reads_all)
    with service.hub.follow(outlet_of(socket), view, named) as follower:
        async with asyncio.TaskGroup() as tasks:
            jobs = [
                tasks.create_task(_wait_for_close(socket)),
                tasks.create_task(_wait_for_revocation(socket, service, caller)),
                tasks.create_task(_wait_for_withdrawal(socket, follower)),
            ]
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            for job in jobs:
                job.cancel()


async def _wait_for_close(socket: WebSocket) -> None:
    """A handler that only sends never learns that the client of an idle location has gone."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


async def _wait_for_withdrawal(socket: WebSocket, follower: Follower) -> None:
    await follower.cut_off.wait()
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
