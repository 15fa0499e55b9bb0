"""Simulated workers: each location's count changes once a second, and goes through the store."""

import asyncio
import time
from datetime import UTC, datetime
from itertools import batched, count, starmap

import uvloop

from crowdgauge.readings.age import REPORT_LIFE_S
from crowdgauge.readings.records import Backlog, Figures, Report
from crowdgauge.readings.tally import Tally
from crowdgauge.store.leases import lease_key
from crowdgauge.store.store import open_store

AT_ONCE, WORKER_ID = 10, "0" * 32
BACKLOG = Backlog(worker_id=WORKER_ID, frames=0, minutes=0)


def first_reading(location_id, location):
    tally, now = Tally(location_id, location), time.time()
    tally.add("main", Figures(10, 0.2, 0.2), now, now + REPORT_LIFE_S)
    return tally.report(now, 0).reading


def reports(readings, people):
    """They are dated now, so a client can tell how long each took to reach it."""
    now = time.time()
    changes = {"count": people, "estimate": people + 0.25}
    changes["observed_at"] = datetime.fromtimestamp(now, UTC)
    return [
        Report(
            reading=e.model_copy(update=changes), expires_at=now + REPORT_LIFE_S, backlog=BACKLOG
        )
        for e in readings
    ]


async def _report(url, pipe):
    async with open_store(url) as store:
        await store.refresh()
        locations = store.site.site.locations
        await store.connection.redis.mset(dict.fromkeys(map(lease_key, locations), WORKER_ID))
        parts = list(batched(starmap(first_reading, locations.items()), AT_ONCE, strict=True))
        start, end = pipe.recv()
        began, written = time.time(), 0
        async with asyncio.TaskGroup() as tasks:
            for turn in count():
                second, index = divmod(turn, len(parts))
                await asyncio.sleep(began + turn / len(parts) - time.time())
                part = reports(parts[index], (second + index) % 40)
                if (at := part[0].reading.observed_at.timestamp()) >= end:
                    break
                written += len(part) * (at >= start)
                # No write waits for another, as they stand for many workers'.
                tasks.create_task(store.reports.write(WORKER_ID, part))
        pipe.send(written)
        pipe.recv()


def report(url, pipe):
    uvloop.run(_report(url, pipe))
