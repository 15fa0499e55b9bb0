"""Which WebSocket client has yet to hear about which location, and the rounds that tell them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from crowdgauge.api.listing import Listing
from crowdgauge.api.outlet import Outlet

LEAST_PAUSE_S, LONGEST_PAUSE_S = 0.025, 0.5
# After this long, a round lets reports and requests in.
TURN_S = 0.02
MOST_IN_ONE_WRITE = 500


class Follower:
    """The locations that a client has yet to hear about. It holds no readings, so cannot grow."""

    def __init__(self, outlet: Outlet, listing: Listing, due: Iterable[str]) -> None:
        self.outlet, self.listing, self.due = outlet, listing, dict.fromkeys(due)
        # Set once it may no longer hear of one, whose last reading would then stand as live.
        self.cut_off = asyncio.Event()

    def send(self, now: float) -> None:
        while self.due and self.outlet.is_ready:
            due = iter(self.due)
            self.outlet.write(self.listing.texts(islice(due, MOST_IN_ONE_WRITE), now))
            self.due = dict.fromkeys(due)


class Followers:
    def __init__(self, now: Callable[[], float]) -> None:
        self.now, self.count = now, 0
        # Under None are the followers of every location.
        self.by_location: dict[str | None, set[Follower]] = defaultdict(set)
        self.changed: dict[str, None] = {}
        self.owed: set[Follower] = set()
        self.wake = asyncio.Event()

    @contextmanager
    def following(self, follower: Follower, named: Collection[str]) -> Iterator[Follower]:
        keys: set[str | None] = {*named} or {None}
        for key in keys:
            self.by_location[key].add(follower)
        self.count += 1
        self.owed.add(follower)
        self.wake.set()
        try:
            yield follower
        finally:
            self.count -= 1
            follower.due.clear()
            for key in keys:
                self.by_location[key].discard(follower)
                if not self.by_location[key]:
                    del self.by_location[key]

    def tell(self, location_id: str) -> None:
        if location_id in self.by_location or None in self.by_location:
            self.changed[location_id] = None
            self.wake.set()

    def withdraw(self, location_id: str) -> None:
        """Cut off the public followers of a location that has been made private."""
        for follower in self._of(location_id):
            if follower.listing.view.public:
                follower.cut_off.set()

    def is_unheard(self, location_id: str) -> bool:
        is_due = any(location_id in each.due for each in self._of(location_id))
        return is_due or location_id in self.changed

    def _of(self, location_id: str) -> Iterator[Follower]:
        for key in (location_id, None):
            yield from self.by_location.get(key, ())

    async def run(self) -> None:
        """Send for at most half the time. The busier it is, the more goes in each write."""
        while await self.wake.wait():
            began = time.monotonic()
            await self._send_round()
            await asyncio.sleep(min(max(time.monotonic() - began, LEAST_PAUSE_S), LONGEST_PAUSE_S))

    async def _send_round(self) -> None:
        turn_ends_at = self.now() + TURN_S
        for follower in self._take_owed():
            follower.send(now := self.now())
            if follower.due:
                self.owed.add(follower)
                self.wake.set()
            if now > turn_ends_at:
                await asyncio.sleep(0)
                turn_ends_at = self.now() + TURN_S

    def _take_owed(self) -> set[Follower]:
        changed, owed, self.changed, self.owed = self.changed, self.owed, {}, set()
        self.wake.clear()
        for location_id in changed:
            for follower in self.by_location.get(location_id, ()):
                follower.due[location_id] = None
                owed.add(follower)
        for follower in self.by_location.get(None, ()):
            follower.due |= changed
            owed.add(follower)
        return owed
