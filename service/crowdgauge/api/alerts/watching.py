"""Turning readings into alerts. Of all the APIs, the one that holds a lease does."""

import asyncio
import logging
import uuid
from contextlib import suppress
from itertools import batched

from crowdgauge.api.alerts.delivery import deliver
from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.alerts.events import Alert, Event
from crowdgauge.readings.alerts.receiver import Receiver
from crowdgauge.readings.alerts.watch import Scene, Timers, look
from crowdgauge.store.alerts import LEASE
from crowdgauge.store.store import Store

LOOK_EVERY_S = 1.0
GOODBYE_S = 1.0
READ_AT_ONCE = 250

logger = logging.getLogger(__name__)


class Watcher:
    def __init__(self, store: Store) -> None:
        self.store, self.id = store, uuid.uuid4().hex
        self.timers: Timers = {}
        self.deliveries: dict[tuple[str, Receiver], asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                while True:
                    with suppress(StoreUnavailableError):
                        await self._take_turn(tasks)
                    await asyncio.sleep(LOOK_EVERY_S)
        finally:
            with suppress(StoreUnavailableError, TimeoutError):
                async with asyncio.timeout(GOODBYE_S):
                    await self.store.leases.release(self.id, [LEASE])

    async def _take_turn(self, tasks: asyncio.TaskGroup) -> None:
        leads = await self.store.leases.claim(self.id, [LEASE])
        receivers = await self.store.alerts.receivers.all() if leads else {}
        self._keep_deliveries(receivers, tasks)
        if leads:
            scene = await self._scene()
            events, self.timers = look(scene, self.timers, self.store.connection.now())
            for event in events:
                if alert := event.data:
                    # Those who were told of its start are told of its end.
                    await self._announce(event, alert, receivers.keys() & alert.rule.receivers)

    def _keep_deliveries(self, receivers: dict[str, Receiver], tasks: asyncio.TaskGroup) -> None:
        """A task for each, so that none waits for another. One that is changed is tried at once."""
        for gone in self.deliveries.keys() - receivers.items():
            self.deliveries.pop(gone).cancel()
        for new in receivers.items() - self.deliveries.keys():
            self.deliveries[new] = tasks.create_task(deliver(self.store, *new))

    async def _scene(self) -> Scene:
        rules, active = await self.store.alerts.rules.all(), await self.store.alerts.active()
        if rules:
            # A rule may name a location, or a bus may have a duty, that this API has yet to learn.
            await self.store.site.refresh()
            await self.store.duties.refresh()
        locations = self.store.site.site.locations
        watched = {
            key: locations[key] for each in rules.values() for key in each.watched(locations)
        }
        readings = []
        # In parts, so that requests are answered in between.
        for part in batched(watched.items(), READ_AT_ONCE, strict=False):
            readings += await self.store.readings(dict(part))
        return Scene(rules, locations, {each.id: each for each in readings}, active)

    async def _announce(self, event: Event, alert: Alert, receiver_ids: set[str]) -> None:
        if await self.store.alerts.announce(self.id, event, alert, receiver_ids):
            logger.info("%s: rule %s, at %s", event.type, alert.rule_id, alert.location_id)
