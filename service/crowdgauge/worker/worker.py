"""A worker: it holds leases on locations, watches their cameras, and publishes their reports."""

import asyncio
import logging
import time
import uuid
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import AbstractContextManager, aclosing, nullcontext, suppress
from functools import partial
from math import inf
from pathlib import Path

from crowdgauge.capture.pushed import PushFeed
from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.records import Backlog
from crowdgauge.readings.shares import Member, Pools
from crowdgauge.store.outage import Outage
from crowdgauge.store.store import Store
from crowdgauge.vision.loaded import Models
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera
from crowdgauge.worker.capacity import measure_capacity
from crowdgauge.worker.looks import answer_looks
from crowdgauge.worker.minutes import Minutes
from crowdgauge.worker.probes import Faults
from crowdgauge.worker.share import Share
from crowdgauge.worker.teaching.chores import teach
from crowdgauge.worker.watchdog import HangError, Watchdog

CHECK_EVERY_S = 0.25
CHORES_EVERY_S = 0.5
REPORT_EVERY_S = 1.0
WEIGH_EVERY_S = 10.0
# Together, less than the 10 s that Docker allows a process to stop in.
HANDOVER_S, GOODBYE_S, LAST_MINUTES_S = 5.0, 1.0, 2.0
# How long its loop, or Redis, may be silent before its probes say so.
SILENT_S = 10.0
SLOWED = "the worker is overloaded, so counts %d cameras at less than their `fps`; add a worker"

logger = logging.getLogger(__name__)


class Worker:
    def __init__(
        self,
        store: Store,
        models: Models,
        pools: Pools,
        capacity: float | None,
        spool: Path,
        hang_s: int,
        culprits: Collection[str],
    ) -> None:
        self.store, self.pools, self.id = store, pools, uuid.uuid4().hex
        self.analysis, self.minutes = Analysis(models), Minutes(store, spool)
        member = Member(capacity=capacity or measure_capacity(self.analysis), pools=tuple(pools))
        self.share = Share(store, self.id, member, self.analysis, self._note, culprits)
        self.held = self.share.held
        self.watchdog = Watchdog(self.analysis, self._cameras, hang_s)
        self.changed: set[str] = set()
        self.wake = asyncio.Event()
        self.outage = Outage()
        self.checked_at, self.slowed = -inf, 0

    @property
    def faults(self) -> Faults:
        return {"/healthz": self._why_not_alive, "/readyz": self._why_not_ready}

    async def run(self) -> None:
        """Work until cancelled, and then hand over. Cameras stay open while Redis is away."""
        self.analysis.start()
        working = asyncio.create_task(self._work())
        try:
            await asyncio.shield(working)
        except asyncio.CancelledError:
            self.share.leave()
            if not self.outage.ongoing:
                await asyncio.wait([working], timeout=HANDOVER_S)
            raise
        finally:
            working.cancel()
            [outcome] = await asyncio.gather(working, return_exceptions=True)
            await self._leave()
            # Threads that have hung cannot be waited for.
            if not (isinstance(outcome, ExceptionGroup) and outcome.subgroup(HangError)):
                self.analysis.stop()

    async def _work(self) -> None:
        # These often have nothing to ask Redis, so cannot tell when it is back.
        quietly = partial(suppress, StoreUnavailableError)
        storing = Outage("history waits in the spool", "history is being stored again")
        jobs = [
            answer_looks(self.store, self.pools, self._cameras, self.analysis),
            teach(self.store, self.id, self._cameras, self.analysis),
            self._check_cameras(),
            self._weigh_rates(),
            self.watchdog.run(),
            _repeat(self._take_pushes, CHORES_EVERY_S, quietly),
            _repeat(self._publish, 0, quietly),
            _repeat(self._keep_models, CHORES_EVERY_S, quietly),
            _repeat(self._keep_aims, CHORES_EVERY_S, quietly),
            _repeat(self.minutes.save, CHECK_EVERY_S, nullcontext),
            _repeat(self.minutes.send, REPORT_EVERY_S, storing.ridden_out),
        ]
        async with asyncio.TaskGroup() as tasks:
            running = [tasks.create_task(job) for job in jobs]
            await self.share.run(self.outage)
            for task in running:
                task.cancel()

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
                if camera and isinstance(feed := camera.feed, PushFeed):
                    if push.fault:
                        feed.report(push.fault)
                    else:
                        feed.push(jpeg, push.taken_at - self.store.connection.latest_s)

    async def _check_cameras(self) -> None:
        reported_at = 0.0
        while True:
            self.share.mind_clock()
            self.checked_at = now = time.monotonic()
            for camera in self._cameras():
                camera.check(now)
            self.minutes.note((held.tally for held in self.held.values() if held.leased), now)
            if now - reported_at >= REPORT_EVERY_S:
                reported_at = now
                for location_id in self.held:
                    self._note(location_id)
            await asyncio.sleep(CHECK_EVERY_S)

    async def _weigh_rates(self) -> None:
        while True:
            await asyncio.sleep(WEIGH_EVERY_S)
            before, self.slowed = self.slowed, sum(e.weigh_rates() for e in self.held.values())
            if self.slowed and not before:
                logger.warning(SLOWED, self.slowed)
            elif before and not self.slowed:
                logger.info("the worker keeps up again")

    async def _publish(self) -> None:
        await self.wake.wait()
        self.share.mind_clock()
        # Dated before they are sent: a report that is held up on its way arrives expired.
        now, to_epoch_s = time.monotonic(), self.store.connection.earliest_s
        changed = [self.held[key] for key in self.changed if key in self.held]
        self.wake.clear()
        self.changed.clear()
        for camera in (camera for held in changed for camera in held.cameras.values()):
            camera.check(now)
        frames, minutes = len(self.analysis.line.waiting), self.minutes.waiting
        backlog = Backlog(worker_id=self.id, frames=frames, minutes=minutes, slowed=self.slowed)
        if reports := [
            held.tally.report(now, to_epoch_s, backlog) for held in changed if held.may_report(now)
        ]:
            await self.store.reports.write(self.id, reports)

    def _note(self, location_id: str) -> None:
        self.changed.add(location_id)
        self.wake.set()

    def _cameras(self) -> Iterator[WatchedCamera]:
        return (camera for held in self.held.values() for camera in held.cameras.values())

    def _why_not_alive(self) -> str | None:
        return "the worker has hung" if time.monotonic() - self.checked_at > SILENT_S else None

    def _why_not_ready(self) -> str | None:
        if self.share.member.leaving:
            return "the worker is stopping"
        away = self.outage.ongoing or time.monotonic() - self.share.beat_at > SILENT_S
        return "the worker does not reach Redis; see its log" if away else self._why_not_alive()

    async def _leave(self) -> None:
        for held in self.held.values():
            held.close()
        self.minutes.close()
        await self.minutes.save()
        with suppress(StoreUnavailableError, TimeoutError):
            async with asyncio.timeout(GOODBYE_S):
                await self.share.give_up()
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
