"""Keeping frames of this worker's cameras, when an admin's plan says so."""

import logging
from collections.abc import Callable, Iterable

from crowdgauge.errors import CaptureError, StoreFullError
from crowdgauge.readings.looks import Glance
from crowdgauge.readings.teaching.keeping import Keeping
from crowdgauge.store.store import Store
from crowdgauge.worker.camera import WatchedCamera

logger = logging.getLogger(__name__)


class Keeper:
    def __init__(self, store: Store, cameras: Callable[[], Iterable[WatchedCamera]]) -> None:
        self.store, self.teaching, self.cameras = store, store.teaching, cameras

    async def keep_due(self) -> None:
        plans, now = await self.teaching.plans.all(), self.teaching.now()
        for name, plan in plans.items():
            if now > plan.until:
                await self.teaching.plans.swap(name, plan, None)
        for camera in list(self.cameras()) if plans else ():
            if (due := plans.get(camera.name)) and due.next_at <= now <= due.until:
                await self._keep(camera, due)

    async def _keep(self, camera: WatchedCamera, plan: Keeping) -> None:
        tally = camera.tally
        [reading] = await self.store.readings({tally.location_id: tally.location})
        if not reading.open or not tally.cameras[camera.id].figures:
            return
        following: Keeping | None = plan.put_off(self.teaching.now())
        try:
            look = await self.store.looks.glance(Glance(camera=camera.name))
            # An admin may have stopped the plan while the picture was being made.
            wanted = look.figures and await self.teaching.plans.get(camera.name) == plan
            if wanted and await self.teaching.frames.keep(camera.name, tally.location.kind, look):
                following = plan.after_one(self.teaching.now())
        except CaptureError:
            pass
        except StoreFullError as error:
            logger.warning("camera %s: no more frames are kept: %s", camera.name, error)
            following = None
        await self.teaching.plans.swap(camera.name, plan, following)
