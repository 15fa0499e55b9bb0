"""A worker: it holds leases on locations, watches their cameras, and publishes their reports."""

import asyncio
import time
import uuid
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import AbstractContextManager, aclosing, suppress
from functools import partial
from typing import NamedTuple

from crowdgauge.capture.pushed import PushFeed
from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.records import Backlog
from crowdgauge.readings.tally import Tally
from crowdgauge.site.location import Location
from crowdgauge.store.outage import Outage
from crowdgauge.store.store import Store
from crowdgauge.vision.loaded import Models
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera
from crowdgauge.worker.looks import answer_looks
from crowdgauge.worker.minutes import Minutes
from crowdgauge.worker.teaching.chores import teach

RENEW_EVERY_S = 1.0
CHECK_EVERY_S = 0.25
CHORES_EVERY_S = 0.5
REPORT_EVERY_S = 1.0
GOODBYE_S = 1.0
LAST_MINUTES_S = 4.0

# The pools to take locations from, with None for those in no pool.
type Pools = Collection[str | None]


class Held(NamedTuple):
    tally: Tally
    cameras: dict[str, WatchedCamera]


class Worker:
    def __init__(self, store: Store, models: Models, pools: Pools) -> None:
        self.store, self.pools, self.id = store, pools, uuid.uuid4().hex
        self.analysis = Analysis(models)
        self.minutes = Minutes(store)
        self.held: dict[str, Held] = {}
        self.changed: set[str] = set()
        self.wake = asyncio.Event()
        self.outage = Outage()

    async def run(self) -> None:
        """Work until cancelled. Cameras stay open while Redis is away."""
        jobs = {
            self._take_pushes: RENEW_EVERY_S / 2,
            self._hold_leases: RENEW_EVERY_S,
            self._publish: 0,
        }
        self.analysis.start()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._check_cameras())
                tasks.create_task(
                    answer_looks(self.store, self.id, self.pools, self._cameras, self.analysis)
                )
                tasks.create_task(teach(self.store, self.id, self._cameras, self.analysis))
                for job, pause_s in jobs.items():
                    tasks.create_task(_repeat(job, pause_s, self.outage.ridden_out))
                # These often have nothing to ask Redis, so cannot tell when it is back.
                for job in (self._keep_models, self._keep_aims, self.minutes.send):
                    quietly = partial(suppress, StoreUnavailableError)
                    tasks.create_task(_repeat(job, CHORES_EVERY_S, quietly))
        finally:
            await self._leave()

    async def _hold_leases(self) -> None:
        await self.store.refresh()
        await self.store.duties.refresh()
        locations = self.store.site.site.locations
        wanted = [key for key, location in locations.items() if location.pool in self.pools]
        leased = await self.store.leases.claim(self.id, wanted)
        for location_id, held in list(self.held.items()):
            if location_id not in leased or held.tally.location != locations[location_id]:
                for camera in self.held.pop(location_id).cameras.values():
                    camera.feed.stop()
        for location_id in leased - self.held.keys():
            self._take_on(location_id, locations[location_id])

    def _take_on(self, location_id: str, location: Location) -> None:
        tally, note = Tally(location_id, location), partial(self._note, location_id)
        cameras = {key: WatchedCamera(key, tally, self.analysis, note) for key in location.cameras}
        self.held[location_id] = Held(tally, cameras)
        note()

    async def _keep_models(self) -> None:
        cameras = (c for held in self.held.values() for c in held.tally.location.cameras.values())
        names = {camera.model for camera in cameras if camera.model is not None}
        self.analysis.models.keep_only(names)
        for name in names:
            await self.analysis.models.update(name, self.store.models)

    async def _keep_aims(self) -> None:
        # A camera that has moved is read again, as an admin may have accepted its new view.
        asking = {c.name: c.aim for c in self._cameras() if c.aim.moved or not c.aim.restored}
        for aim, stored in zip(asking.values(), await self.store.aims.read([*asking]), strict=True):
            aim.restore(stored)
        now = time.monotonic()
        await self.store.aims.write(
            {each.name: saved for each in self._cameras() if (saved := each.aim.to_save(now))}
        )

    async def _take_pushes(self) -> None:
        async with aclosing(self.store.pushes.follow(self.id)) as pushes:
            async for push, jpeg in pushes:
                held = self.held.get(push.location_id)
                camera = held.cameras.get(push.camera_id) if held else None
                if camera and isinstance(camera.feed, PushFeed):
                    if push.fault:
                        camera.feed.report(push.fault)
                    else:
                        camera.feed.push(jpeg, push.taken_at - self.store.connection.latest_s)

    async def _check_cameras(self) -> None:
        reported_at = 0.0
        while True:
            await asyncio.sleep(CHECK_EVERY_S)
            now = time.monotonic()
            for camera in self._cameras():
                camera.check(now)
            self.minutes.note((held.tally for held in self.held.values()), now)
            if now - reported_at >= REPORT_EVERY_S:
                reported_at = now
                for location_id in self.held:
                    self._note(location_id)

    async def _publish(self) -> None:
        await self.wake.wait()
        self.wake.clear()
        changed = [self.held[key] for key in self.changed if key in self.held]
        self.changed.clear()
        # Dated before they are sent: a report that is held up on its way arrives expired.
        now, to_epoch_s = time.monotonic(), self.store.connection.earliest_s
        for camera in (camera for held in changed for camera in held.cameras.values()):
            camera.check(now)
        frames = len(self.analysis.line.waiting)
        backlog = Backlog(worker_id=self.id, frames=frames, minutes=self.minutes.waiting)
        reports = [held.tally.report(now, to_epoch_s, backlog) for held in changed]
        await self.store.reports.write(self.id, reports)

    def _note(self, location_id: str) -> None:
        self.changed.add(location_id)
        self.wake.set()

    def _cameras(self) -> Iterator[WatchedCamera]:
        return (camera for held in self.held.values() for camera in held.cameras.values())

    async def _leave(self) -> None:
        for camera in self._cameras():
            camera.feed.stop()
        self.analysis.stop()
        self.minutes.close()
        with suppress(StoreUnavailableError, TimeoutError):
            async with asyncio.timeout(GOODBYE_S):
                await self.store.leases.release(self.id, list(self.held))
            async with asyncio.timeout(LAST_MINUTES_S):
                await self.minutes.send()
        deadline = time.monotonic() + GOODBYE_S
        for camera in self._cameras():
            camera.feed.thread.join(max(0, deadline - time.monotonic()))


async def _repeat(
    job: Callable[[], Awaitable[None]],
    pause_s: float,
    guard: Callable[[], AbstractContextManager[None]],
) -> None:
    while True:
        with guard():
            await job()
        await asyncio.sleep(pause_s)
