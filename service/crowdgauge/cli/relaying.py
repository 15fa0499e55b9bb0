"""What `relay` does. It keeps no backlog: a frame that could not be sent is already too old."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from typing import Any
from urllib.parse import quote

import httpx

from crowdgauge.capture.causes import CONNECTING
from crowdgauge.capture.feed import Feed
from crowdgauge.capture.frame import Frame
from crowdgauge.cli.api_client import bearer, may_use_proxy, problem_in, secure_url
from crowdgauge.errors import SiteError
from crowdgauge.readings.age import PATIENCE_S
from crowdgauge.site.camera import PUSH, PUSH_FPS, Camera
from crowdgauge.site.location import Site

CLOCK_EVERY_S = 600.0
REPEAT_FAULT_S = 30.0
KEEP_ALIVE_S = 70.0

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self, api_url: str, token: str, side_px: int, quality: int) -> None:
        self.side_px, self.quality = side_px, quality
        self.client = httpx.AsyncClient(
            base_url=(url := secure_url(api_url)),
            headers=bearer(token, "--token is not a token; make one with POST /v1/tokens"),
            trust_env=may_use_proxy(url),
            timeout=PATIENCE_S,
            # A new TLS connection for each frame would cost several kilobytes.
            limits=httpx.Limits(keepalive_expiry=KEEP_ALIVE_S),
        )
        # Small boxes often have no clock battery, so frames are dated by the server's clock.
        self.to_server_s, self.clock_read_at = 0.0, -inf

    async def run(self, site: Site) -> None:
        cameras = site.cameras
        if not cameras or any(camera.source == PUSH for camera in cameras.values()):
            raise SiteError("a relay's site file needs each camera's own address as its `source`")
        async with self.client, asyncio.TaskGroup() as tasks:
            for name, camera in cameras.items():
                tasks.create_task(self._relay(name, camera))

    async def _relay(self, name: str, camera: Camera) -> None:
        loop = asyncio.get_running_loop()
        path = f"v1/locations/{quote(name).replace('/', '/cameras/')}"
        newest: asyncio.Queue[Frame] = asyncio.Queue()

        def offer(frame: Frame) -> None:
            while not newest.empty():
                newest.get_nowait()
            newest.put_nowait(frame)

        def from_thread(frame: Frame) -> None:
            loop.call_soon_threadsafe(offer, frame)

        camera = camera.model_copy(update={"fps": camera.fps or PUSH_FPS})
        feed, said, told_at = Feed(name, camera, camera.interval_s(), from_thread), None, -inf
        feed.start()
        try:
            while True:
                frame, news = None, said
                with suppress(TimeoutError):
                    frame = await asyncio.wait_for(newest.get(), 1)
                fault = feed.check(now := time.monotonic())
                if frame and not fault:
                    news, told_at = await self._send_frame(path, frame) or "sending", -inf
                elif (
                    fault
                    and fault != CONNECTING
                    and (fault != said or now > told_at + REPEAT_FAULT_S)
                ):
                    await self._post(f"{path}/fault", json={"reason": fault})
                    news, told_at = fault, now
                if news != said:
                    logger.info("camera %s: %s", name, said := news)
        finally:
            feed.stop()

    async def _send_frame(self, path: str, frame: Frame) -> str | None:
        if time.monotonic() - self.clock_read_at > CLOCK_EVERY_S and (
            failure := await self._read_clock()
        ):
            return failure
        jpeg = await asyncio.to_thread(frame.to_jpeg, self.side_px, self.quality)
        taken_at = datetime.fromtimestamp(frame.taken_at + self.to_server_s, UTC)
        return await self._post(
            f"{path}/frames", content=jpeg, params={"taken_at": taken_at.isoformat()}
        )

    async def _read_clock(self) -> str | None:
        try:
            reply = (await self.client.get("readyz")).raise_for_status()
            now = datetime.fromisoformat(reply.json()["time"]).timestamp()
        except (httpx.HTTPError, ValueError, KeyError) as error:
            return _explain(error)
        self.clock_read_at = time.monotonic()
        self.to_server_s = now - self.clock_read_at
        return None

    async def _post(self, path: str, **request: Any) -> str | None:
        """Give the reason, if it failed."""
        try:
            (await self.client.post(path, **request)).raise_for_status()
        except httpx.HTTPError as error:
            self.clock_read_at = -inf
            return _explain(error)
        return None


def _explain(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        reply = error.response
        return f"the API answered {reply.status_code}: {problem_in(reply) or 'check --api-url'}"
    cause = str(error) or type(error).__name__
    return f"the API cannot be reached ({cause}); check the link and --api-url; trying again"
