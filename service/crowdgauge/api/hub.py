"""One subscription to Redis, fanned out to this process's WebSocket clients and listings."""

import asyncio
import time
from contextlib import AbstractContextManager, aclosing
from datetime import UTC, datetime
from functools import partial
from math import inf

from crowdgauge.api.followers import Follower, Followers
from crowdgauge.api.listing import Listed, Listing, View
from crowdgauge.api.outlet import Outlet
from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.age import MOST_AHEAD_S, REPORT_LIFE_S, judge_ageless, without_data
from crowdgauge.readings.duty import Duties, with_duty
from crowdgauge.readings.records import Reading
from crowdgauge.site.location import Location
from crowdgauge.store.outage import Outage
from crowdgauge.store.reports import Sealed
from crowdgauge.store.store import Store

SWEEP_EVERY_S = 0.25
RETRY_S = 0.5
# If every report comes with less life left, they have waited behind others, which Redis has by now.
LEAST_LIFE_S = REPORT_LIFE_S / 2
CATCH_UP_EVERY_S, CATCH_UP_WITHIN_S = 1.0, 10.0
# Reports that have arrived already would be read without a pause for clients.
TURN_S = 0.05


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.reports: dict[str, Sealed] = {}
        # The last reading that was worked out, as each view asks for it in turn.
        self.judged: Reading | None = None
        self.locations: dict[str, Location] = {}
        self.duties = Duties()
        # The locations that were removed, until their followers have heard.
        self.removed: dict[str, Location] = {}
        self.followers = Followers(store.connection.now)
        self.listings: dict[View, Listing] = {}
        self.caught_up, self.turn_ends_at = asyncio.Event(), -inf
        # No report in hand expires before the one, or after the other.
        self.first_expiry, self.last_expiry = inf, -inf
        self.minute, self.noted_at = datetime.now(UTC), -inf

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(self._sweep())
            tasks.create_task(self.followers.run())

    def follow(
        self, outlet: Outlet, view: View, named: list[str]
    ) -> AbstractContextManager[Follower]:
        self._note_changes(self.store.connection.now())
        follower = Follower(outlet, self._listing(view), named or self.locations)
        return self.followers.following(follower, named)

    async def listed(self, view: View) -> Listed:
        try:
            async with asyncio.timeout(CATCH_UP_WITHIN_S):
                await self.caught_up.wait()
        except TimeoutError:
            raise StoreUnavailableError("no reports are heard from Redis") from None
        self._note_changes(now := self.store.connection.now())
        return self._listing(view).listed(self.locations, now)

    def _listing(self, view: View) -> Listing:
        if view not in self.listings:
            self.listings[view] = Listing(view, partial(self._reading, public_only=view.public))
        return self.listings[view]

    def _reading(self, location_id: str, *, public_only: bool) -> Reading | None:
        location = self.locations.get(location_id) or self.removed.get(location_id)
        if location is None or (public_only and not location.public):
            return None
        if self.judged is None or self.judged.id != location_id:
            self.judged = self._judge(location_id, location)
        return self.judged

    def _judge(self, location_id: str, location: Location) -> Reading:
        now = self.store.connection.now()
        if location_id not in self.locations:
            return without_data(location_id, location, now, "the location was removed")
        reading = judge_ageless(location_id, location, self.reports.get(location_id), now)
        return with_duty(reading, location, self.store.duties.current)

    async def _listen(self) -> None:
        outage = Outage()
        while True:
            with outage.ridden_out():
                while True:
                    await self._follow_until_behind()
                    self.caught_up.clear()
            self.caught_up.clear()
            await asyncio.sleep(RETRY_S)

    async def _follow_until_behind(self) -> None:
        """Subscribing afresh drops what has piled up, so an overloaded API stays recent."""
        self.last_expiry, may_leave_at = -inf, inf
        async with aclosing(self.store.reports.follow()) as reports:
            async for report in reports:
                if report is None:
                    await self._catch_up()
                    may_leave_at = time.monotonic() + CATCH_UP_EVERY_S
                    continue
                await self._take(report)
                is_behind = self.last_expiry < self.store.connection.now() + LEAST_LIFE_S
                if is_behind and time.monotonic() > may_leave_at:
                    return

    async def _catch_up(self) -> None:
        for report in await self.store.reports.read_sealed(list(self.store.site.site.locations)):
            await self._take(report)
        self.caught_up.set()

    async def _sweep(self) -> None:
        while True:
            self._note_changes(self.store.connection.now())
            await asyncio.sleep(SWEEP_EVERY_S)

    def _note_changes(self, now: float) -> None:
        """Nothing is published when a worker dies, so going stale is noticed here."""
        self._note_site()
        self._note_duties()
        self._note_hours(now)
        self._note_clock(now)
        if now >= self.first_expiry:
            for location_id in [key for key, e in self.reports.items() if now >= e.expires_at]:
                del self.reports[location_id]
                self._tell(location_id)
            self.first_expiry = min((e.expires_at for e in self.reports.values()), default=inf)

    async def _take(self, report: Sealed) -> None:
        last = self.reports.get(location_id := report.location_id)
        self.reports[location_id] = report
        self.first_expiry = min(self.first_expiry, report.expires_at)
        self.last_expiry = max(self.last_expiry, report.expires_at)
        now = self.store.connection.now()
        if last is None or last.expires_at <= now or last.reading_json != report.reading_json:
            self._tell(location_id, can_wait=True)
        if time.monotonic() > self.turn_ends_at:
            await asyncio.sleep(0)
            self.turn_ends_at = time.monotonic() + TURN_S

    def _note_clock(self, now: float) -> None:
        """Reports dated before Redis's clock went back would outlive their workers."""
        before, self.noted_at = self.noted_at, now
        if now < before - MOST_AHEAD_S:
            for location_id in self.reports:
                self._tell(location_id)

    def _note_site(self) -> None:
        before, self.locations = self.locations, self.store.site.site.locations
        if before is not self.locations:
            unheard = filter(self.followers.is_unheard, self.removed)
            before = {key: self.removed[key] for key in unheard} | before
            self.removed = {key: each for key, each in before.items() if key not in self.locations}
            self.judged = None
            for listing in self.listings.values():
                listing.forget()
            for location_id in before | self.locations:
                old, new = before.get(location_id), self.locations.get(location_id)
                if old and new and old.public and not new.public:
                    self.followers.withdraw(location_id)
                if old != new:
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

    def _tell(self, location_id: str, *, can_wait: bool = False) -> None:
        self.judged = None
        for listing in self.listings.values():
            listing.tell(location_id, can_wait=can_wait)
        self.followers.tell(location_id)
