"""A made-up city with no cameras: its readings and its past go into Redis as a worker's would."""

import asyncio
import math
import random
import threading
import time

from tests.rig.history import record

from crowdgauge.capture.causes import SILENT
from crowdgauge.readings.history.blocks import DAY_S, QUARTER_S, pack
from crowdgauge.readings.records import Figures
from crowdgauge.readings.tally import Tally
from crowdgauge.site.thresholds import DEFAULT_THRESHOLDS
from crowdgauge.store.store import open_store

AISLES = (0, *(getattr(DEFAULT_THRESHOLDS, f"aisle_{n}") + 0.04 for n in ("part", "most", "full")))


def fleet(size):
    """One location in four is a hall, and the rest are buses on 40 routes."""
    cameras = {"cameras": {"main": {"source": "push"}}, "timezone": "UTC"}
    halls = {"kind": "hall", "capacity": 100, **cameras}
    return {
        f"hall-{n}" if n % 4 == 0 else f"bus-{n}": {"group": f"District {n % 7}"}
        | (halls if n % 4 == 0 else {"kind": "bus", "route": str(n % 40), **cameras})
        for n in range(size)
    }


class Reporter(threading.Thread):
    """Reports each location every second. `people` holds a count, by LOCATION/CAMERA.

    A bus's state rises with each ten people. A camera that is left out has no data."""

    def __init__(self, redis, people):
        super().__init__(daemon=True)
        self.redis, self.people, self.ending = redis, people, threading.Event()

    def run(self):
        asyncio.run(self._report())

    async def _report(self):
        async with open_store(self.redis.url) as store:
            await store.refresh()
            tallies = [Tally(*each) for each in store.site.site.locations.items()]
            leases = {f"crowdgauge:lease:{each.location_id}": "rig" for each in tallies}
            self.redis.client.mset(leases)
            while not self.ending.is_set():
                began = time.monotonic()
                for first in range(0, len(tallies), 100):
                    await store.reports.write(
                        "rig", [*map(self._look, tallies[first : first + 100])]
                    )
                self.ending.wait(began + 1 - time.monotonic())

    def _look(self, tally):
        now = time.time()
        for camera in tally.cameras:
            if (count := self.people.get(f"{tally.location_id}/{camera}")) is None:
                tally.drop(camera, SILENT)
                continue
            zones = dict.fromkeys(tally.location.cameras[camera].zones, count / 3)
            aisle = AISLES[min(3, count // 10)]
            tally.add(camera, Figures(count, aisle, aisle, zones), now, now + 6)
        return tally.report(now, 0)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.ending.set()
        self.join()


def busyness(at):
    """From 0 to 1, with a peak in the morning and one in the afternoon, in UTC."""
    hour = at % DAY_S / 3600
    return 0.1 + 0.8 * max(math.exp(-(((hour - peak) / 2) ** 2)) for peak in (10, 16.5))


def fill_past(redis, location_id, most, weeks=2, route=None, zone=None):
    """Quarters for whole days before today, in UTC. A bus has a route, and a state."""
    noise, today = random.Random(location_id), int(time.time()) // DAY_S * DAY_S

    def quarter(at):
        share = min(0.99, busyness(at) * noise.uniform(0.8, 1.2))
        bus = {"route": route, "state": int(share * 4)} if route else {}
        part = record(round(most * share / 3), QUARTER_S, zone=zone) if zone else {}
        return record(round(most * share), QUARTER_S, **bus) | part

    days = range(today - 7 * weeks * DAY_S, today, DAY_S)
    blocks = {d: pack({at: quarter(at) for at in range(d, d + DAY_S, QUARTER_S)}) for d in days}
    redis.client.hset(f"crowdgauge:history:quarters:{location_id}", mapping=blocks)
