"""A worker's part in teaching."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from crowdgauge.errors import StoreUnavailableError
from crowdgauge.store.store import Store
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera
from crowdgauge.worker.teaching.adapting import can_train
from crowdgauge.worker.teaching.folders import remove_abandoned
from crowdgauge.worker.teaching.keeper import Keeper
from crowdgauge.worker.teaching.trainer import Trainer

LOOK_EVERY_S, OFFER_EVERY_S = 1.0, 10.0

logger = logging.getLogger(__name__)


async def teach(
    store: Store, worker_id: str, cameras: Callable[[], Iterable[WatchedCamera]], analysis: Analysis
) -> None:
    """Run until cancelled, through Redis's outages."""
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_repeat(Keeper(store, cameras).keep_due, LOOK_EVERY_S))
        if can_train():
            trainer = Trainer(store, worker_id, analysis.models.default)
            tasks.create_task(_repeat(trainer.work, LOOK_EVERY_S))
            tasks.create_task(_repeat(store.teaching.jobs.offer_to_train, OFFER_EVERY_S))
            tasks.create_task(_repeat(lambda: asyncio.to_thread(remove_abandoned), OFFER_EVERY_S))


async def _repeat(chore: Callable[[], Awaitable[None]], pause_s: float) -> None:
    while True:
        try:
            with suppress(StoreUnavailableError):
                await chore()
        except Exception:
            # Whatever goes wrong with teaching, the counting must go on.
            logger.exception("a chore of teaching failed")
        await asyncio.sleep(pause_s)
