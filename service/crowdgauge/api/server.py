"""Running the API on a socket."""

import asyncio
import gc
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn

from crowdgauge.api.alerts.watching import Watcher
from crowdgauge.api.app import create_app
from crowdgauge.api.context import Context
from crowdgauge.api.gate import Gate
from crowdgauge.api.hub import Hub
from crowdgauge.api.outlet import Outlet
from crowdgauge.api.queries import Queries
from crowdgauge.api.uploads import Uploads
from crowdgauge.api.upstream import follow_upstream
from crowdgauge.errors import StoreUnavailableError
from crowdgauge.store.outage import Outage
from crowdgauge.store.store import PackedSite, Store
from crowdgauge.vision.loaded import Models

REFRESH_EVERY_S = 1.0
GOODBYE_S = 2
EVICTS = "when it is full, this Redis deletes data; set its `maxmemory-policy` to noeviction"

logger = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the command, which may have a worker and a Redis to stop too."""
        yield


async def run_api(
    listener: socket.socket, store: Store, models: Models, gate: Gate, packed: PackedSite | None
) -> None:
    """Serve until cancelled. If a site is given, put it back whenever the store has lost it."""
    app = create_app(gate.allowed_origins)
    app.state.context = context = Context(
        store, models, gate, Hub(store), Uploads(), Uploads(), Queries(store.history)
    )
    server = _Server(
        uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            # Longer than a relay leaves between frames, so that it keeps its connection.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=GOODBYE_S,
            ws=Outlet,
            # Clients have nothing to say, and readings are too short to be worth compressing.
            ws_max_size=4096,
            ws_per_message_deflate=False,
        )
    )
    # A long reply of history sets off the collector, which would walk every loaded module.
    gc.freeze()
    serving = asyncio.create_task(server.serve([listener]))
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(context.hub.run())
            tasks.create_task(follow_upstream(store))
            tasks.create_task(Watcher(store).run())
            tasks.create_task(_follow_store(store, models, packed))
            await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await serving


async def _follow_store(store: Store, models: Models, packed: PackedSite | None) -> None:
    outage = Outage()
    with suppress(StoreUnavailableError):
        if await store.connection.evicts_data():
            logger.warning(EVICTS)
    while True:
        await asyncio.sleep(REFRESH_EVERY_S)
        with outage.ridden_out():
            has_site = await store.refresh()
            await store.duties.refresh()
            models.keep_only(store.site.site.models)
            if packed and has_site:
                await store.restore_models(store.site.site, packed.models)
            elif packed:
                await store.replace_site(*packed)
