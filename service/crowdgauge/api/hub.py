"""One subscription to Redis, fanned out to this process's WebSocket clients and listings."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from datetime import UTC, datetime
from functools import partial

from crowdgauge.api.listing import Listed, Listing, View
from crowdgauge.readings.age import REPORT_LIFE_S, judge, without_data
from crowdgauge.readings.duty import Duties, with_duty
from crowdgauge.readings.records import Reading, Report
from crowdgauge.site.location import Location
from crowdgauge.store.outage import Outage
from crowdgauge.store.store import Store

SWEEP_EVERY_S = 0.25
RETRY_S = 0.5
# A report that comes with less life left may have waited behind others, which Redis has by now.
LEAST_LIFE_S = REPORT_LIFE_S / 2
BEHIND_FOR_S = 1.0


class Follower:
    """The locations that a client has yet to hear about. It holds no readings, so cannot grow."""

    def __init__(self) -> None:
        self.due: dict[str, None] = {}
        self.wake = asyncio.Event()

    def tell(self, location_id: str) -> None:
        self.due[location_id] = None
        self.wake.set()

    async def next(self) -> str:
        await self.wake.wait()
        del self.due[location_id := next(iter(self.due))]
        if not self.due:
            self.wake.clear()
        return location_id


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.reports: dict[str, Report] = {}
        self.locations: dict[str, Location] = {}
        self.duties = Duties()
        # The locations that the last change of site removed, until their followers have heard.
        self.removed: dict[str, Location] = {}
        # Under None are the followers of every location.
        self.followers: dict[str | None, set[Follower]] = defaultdict(set)
        self.listings: dict[View, Listing] = {}
        self.is_listening, self.behind_until = False, 0.0
        self.minute = datetime.now(UTC)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(self._sweep())

    @contextmanager
    def follow(self, named: list[str]) -> Iterator[Follower]:
        self._note_site()
        follower = Follower()
        keys: set[str | None] = {*named} or {None}
        for location_id in named or self.locations:
            follower.tell(location_id)
        for key in keys:
            self.followers[key].add(follower)
        try:
            yield follower
        finally:
            for key in keys:
                self.followers[key].discard(follower)
                if not self.followers[key]:
                    del self.followers[key]

    def reading(self, location_id: str, *, public_only: bool) -> Reading | None:
        now = self.store.connection.now()
        location = self.locations.get(location_id) or self.removed.get(location_id)
        if location is None or (public_only and not location.public):
            return None
        if location_id not in self.locations:
            return without_data(location_id, location, now, "the location was removed")
        reading = judge(location_id, location, self.reports.get(location_id), now)
        return with_duty(reading, location, self.store.duties.current)

    def listed(self, view: View) -> Listed | None:
        """Every reading as it is now, unless Redis is away or knows better."""
        now = self.store.connection.now()
        if not self.is_listening or now < self.behind_until:
            return None
        self._note_changes(now)
        if view not in self.listings:
            self.listings[view] = Listing(view, partial(self.reading, public_only=view.public))
        return self.listings[view].listed(self.locations, now)

    async def _listen(self) -> None:
        outage = Outage()
        while True:
            with outage.ridden_out():
                async with aclosing(self.store.reports.follow()) as reports:
                    async for report in reports:
                        for each in [report] if report else await self._catch_up():
                            self._take(each)
                        self.is_listening = True
                        # Reports that have arrived already are read without a pause for requests.
                        await asyncio.sleep(0)
            self.is_listening = False
            await asyncio.sleep(RETRY_S)

    async def _catch_up(self) -> list[Report]:
        reports = await self.store.reports.read(list(self.store.site.site.locations))
        return [report for report in reports if report]

    async def _sweep(self) -> None:
        while True:
            self._note_changes(self.store.connection.now())
            await asyncio.sleep(SWEEP_EVERY_S)

    def _note_changes(self, now: float) -> None:
        """Nothing is published when a worker dies, so going stale is noticed here."""
        self._note_site()
        self._note_duties()
        self._note_hours(now)
        for location_id in [key for key, each in self.reports.items() if now >= each.expires_at]:
            del self.reports[location_id]
            self._tell(location_id)

    def _take(self, report: Report) -> None:
        last = self.reports.get(location_id := report.reading.id)
        self.reports[location_id] = report
        if report.expires_at < (now := self.store.connection.now()) + LEAST_LIFE_S:
            self.behind_until = now + BEHIND_FOR_S
        if last is None or last.reading != report.reading:
            self._tell(location_id)

    def _note_site(self) -> None:
        before, self.locations = self.locations, self.store.site.site.locations
        if before is not self.locations:
            self.removed = {key: each for key, each in before.items() if key not in self.locations}
            for listing in self.listings.values():
                listing.forget()
            for location_id in before | self.locations:
                if before.get(location_id) != self.locations.get(location_id):
                    self._tell(location_id)

    def _note_duties(self) -> None:
        before, self.duties = self.duties, self.store.duties.current
        if before != self.duties:
            for location_id in self.locations:
                if before.of(location_id) != self.duties.of(location_id):
                    self._tell(location_id)

    def _note_hours(self, now: float) -> None:
        """A location with no worker opens and closes too."""
        before, self.minute = self.minute, datetime.fromtimestamp(now - now % 60, UTC)
        if before != self.minute:
            for location_id in self.locations.keys() - self.reports.keys():
                location = self.locations[location_id]
                if location.is_open_at(before) != location.is_open_at(self.minute):
                    self._tell(location_id)

    def _tell(self, location_id: str) -> None:
        for listing in self.listings.values():
            listing.tell(location_id)
        for key in (location_id, None):
            for follower in self.followers.get(key, ()):
                follower.tell(location_id)
