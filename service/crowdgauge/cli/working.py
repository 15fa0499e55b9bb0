"""What `worker` does."""

import asyncio
import faulthandler
import hashlib
import logging
import os
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import cv2

from crowdgauge.cli.private_redis import is_private
from crowdgauge.readings.shares import EVERY_POOL, Pools
from crowdgauge.store.pools import without_secrets
from crowdgauge.store.store import open_store
from crowdgauge.vision.loaded import Models
from crowdgauge.vision.model import Model
from crowdgauge.vision.runtime import DeviceChoice, choose_device
from crowdgauge.worker.crashes import trace_crashes
from crowdgauge.worker.probes import probes
from crowdgauge.worker.watchdog import HangError
from crowdgauge.worker.worker import Worker

# Longer than the watchdog takes, which can say more, and hand over.
LAST_RESORT_S = 15

logger = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Working:
    redis_url: str = field(repr=False)
    device: DeviceChoice
    model: Path | None
    pools: set[str | None]
    capacity: float | None
    data_dir: Path
    hang_s: int
    health_host: str
    health_port: int | None

    async def run(self) -> None:
        culprits = trace_crashes(self.data_dir / "worker-crashes.txt")
        # Each core already has a thread of the worker's own.
        cv2.setNumThreads(1)
        chosen, where = choose_device(self.device)
        models = Models(Model(self.model, chosen))
        async with open_store(self.redis_url) as store:
            # With a private Redis there is no other worker to leave a pool to.
            pools = Pools([EVERY_POOL] if self._is_alone else self.pools)
            worker = Worker(
                store, models, pools, self.capacity, self._spool(), self.hang_s, culprits
            )
            logger.info(
                "counting with the model %s on %s, as worker %s, with a capacity of %.1f",
                *(models.default.card.name, where, worker.id, worker.share.member.capacity),
            )
            await self._watch_over(worker)

    async def _watch_over(self, worker: Worker) -> None:
        with ExitStack() as stack:
            if self.health_port:
                stack.enter_context(probes(self.health_host, self.health_port, worker.faults))
            stack.callback(asyncio.create_task(self._put_off_the_end()).cancel)
            try:
                await worker.run()
            except* HangError as errors:
                logger.error("error: %s; stopping, to be started again", errors.exceptions[0])
                # An orderly exit would wait for the threads that have hung.
                os._exit(1)

    async def _put_off_the_end(self) -> None:
        """If the loop stops, a timer that needs no GIL prints each thread's place, and exits."""
        while True:
            faulthandler.dump_traceback_later(self.hang_s + LAST_RESORT_S, exit=True)
            await asyncio.sleep(1)

    @property
    def _is_alone(self) -> bool:
        return is_private(self.data_dir, self.redis_url)

    def _spool(self) -> Path:
        """Each store has its own, or one site's minutes could be sent to another's."""
        store = hashlib.sha256(without_secrets(self.redis_url).encode()).hexdigest()[:16]
        name = "private" if self._is_alone else store
        return self.data_dir / f"spool-{name}.sqlite"
