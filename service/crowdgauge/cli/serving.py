"""What `serve` and `api` do."""

import asyncio
import os
import socket
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from crowdgauge.api.gate import Gate
from crowdgauge.api.server import run_api
from crowdgauge.cli import data_folder
from crowdgauge.cli.private_redis import private_redis
from crowdgauge.cli.running import kept_running
from crowdgauge.cli.site_models import pack_site
from crowdgauge.errors import CrowdgaugeError, StoreUnavailableError
from crowdgauge.site.address import is_loopback
from crowdgauge.site.location import Site
from crowdgauge.store.store import PackedSite, Store, open_store
from crowdgauge.vision.loaded import Models
from crowdgauge.vision.model import Model
from crowdgauge.vision.runtime import DeviceChoice, choose_device

REDIS_WAIT_S = 10
NO_CAMERAS = "There are no cameras yet. Add one in the dashboard, or start again with --site FILE."


@dataclass(kw_only=True)
class Serving:
    # None leaves the stored site as it is.
    site: Site | None
    # One that `scripts/run` chose, and which must not take the place of a restored site.
    site_is_sample: bool
    host: str
    port: int
    data_dir: Path
    redis_url: str | None = field(repr=False)
    admin_token: str | None = field(repr=False)
    requires_token: bool
    allowed_origins: tuple[str, ...]
    device: DeviceChoice
    model: Path | None
    all_in_one: bool

    async def run(self) -> None:
        device, where = choose_device(self.device)
        models = Models(Model(self.model, device))
        packed = pack_site(self.site, models.default) if self.site else None
        async with AsyncExitStack() as stack:
            redis_url = self.redis_url
            if not redis_url:
                folder = data_folder.prepare(self.data_dir)
                stack.enter_context(data_folder.held(folder))
                redis_url = await stack.enter_async_context(private_redis(folder))
            listener = stack.enter_context(self._listen())
            store = await stack.enter_async_context(open_store(redis_url))
            await _wait_for_redis(store)
            if self.site_is_sample and await store.site.is_restored():
                packed = None
            await self._publish_site(store, packed)
            if self.all_in_one:
                worker = kept_running("the worker", lambda: self._start_worker(redis_url))
                await stack.enter_async_context(worker)
            token = self.admin_token or data_folder.admin_token(data_folder.prepare(self.data_dir))
            local = not self.requires_token and is_loopback(listener.getsockname()[0])
            self._announce(listener, store.site.site, token, where)
            gate = Gate(store.tokens, token, self.allowed_origins, trusts_local=local)
            await run_api(listener, store, models, gate, packed)

    def _listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            return socket.create_server((self.host, self.port), family=family, backlog=2048)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise CrowdgaugeError(
                f"cannot listen on {self.host} port {self.port}: {cause}; "
                "choose another --host or --port"
            ) from None

    async def _publish_site(self, store: Store, packed: PackedSite | None) -> None:
        if packed:
            await store.replace_site(*packed)
        elif not self.redis_url and not await store.site.is_restored():
            # A private Redis has no other source of site files, so none given means none.
            await store.replace_site(Site())
        await store.refresh()
        await store.duties.refresh()

    async def _start_worker(self, redis_url: str) -> Process:
        # In the environment, not on the command line, where other users could read the password.
        settings = {"REDIS_URL": redis_url, "DEVICE": self.device, "MODEL": str(self.model or "")}
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "crowdgauge", "worker", "--under-serve"),
            env=os.environ | {f"CROWDGAUGE_{name}": value for name, value in settings.items()},
            stdin=PIPE,
        )

    def _announce(self, listener: socket.socket, site: Site, token: str, where: str) -> None:
        host = "127.0.0.1" if self.host in {"0.0.0.0", "::", ""} else self.host
        page = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        lines = [f"Crowdgauge is at {page}", f"It counts on {where}."]
        if not self.admin_token:
            # After the "#", the token reaches no server's log.
            lines.append(f"Sign in as the admin: {page}#token={token}")
        if not site.locations:
            lines.append(NO_CAMERAS)
        print("\n".join(lines), flush=True)


async def _wait_for_redis(store: Store) -> None:
    """One that was started at the same moment may need a little while."""
    for tries_left in reversed(range(2 * REDIS_WAIT_S)):
        try:
            await store.connection.check_format()
            break
        except StoreUnavailableError:
            if not tries_left:
                raise
            await asyncio.sleep(0.5)
