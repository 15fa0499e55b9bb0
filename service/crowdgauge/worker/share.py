"""A worker's share of the site: learning it, planning everyone's in its turn, and handing over."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf

from crowdgauge.readings.shares import Demand, Member, demand_of, share_out
from crowdgauge.site.location import Location
from crowdgauge.store.connection import NoRoomError
from crowdgauge.store.fleet import Fleet, Standing
from crowdgauge.store.outage import Outage
from crowdgauge.store.store import Store
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.crashes import Rests
from crowdgauge.worker.holding import Holding

BEAT_EVERY_S, HANDOVER_BEAT_S = 1.0, 0.25
# After a gap this long between beats, Redis may have been away, and the others with it. They get
# time to come back before their locations are given away.
GAP_S, GRACE_S = 3.0, 3.0
# The first worker of a fleet must not open every camera of the city before the second has started.
OPENED_A_SECOND = 40

logger = logging.getLogger(__name__)


class Share:
    def __init__(
        self,
        store: Store,
        worker_id: str,
        member: Member,
        analysis: Analysis,
        note: Callable[[str], None],
        culprits: Collection[str] = (),
    ) -> None:
        self.store, self.id, self.member = store, worker_id, member
        self.fleet, self.analysis, self.note = Fleet(store.connection), analysis, note
        self.rests = Rests(store.connection, set(culprits))
        self.held: dict[str, Holding] = {}
        self.standing = Standing(set(), set(), settled=False, to_plan=False)
        self.locations: dict[str, Location] = {}
        self.demands: dict[str, Demand] = {}
        self.basis = ""
        self.beat_at = self.plans_from = -inf
        self.leaps = store.connection.leaps
        self.wake = asyncio.Event()

    async def run(self, outage: Outage) -> None:
        """End after `leave`, once the others have taken all that they can."""
        while True:
            leaving = self.member.leaving
            with outage.ridden_out():
                await self._keep()
            share, leased, settled, _ = self.standing
            if outage.ongoing and self.held:
                self.plans_from = time.monotonic() + BEAT_EVERY_S + GRACE_S
            if leaving and (outage.ongoing or not leased or (settled and leased <= share)):
                return
            hurried = self.member.leaving or (share != leased and not outage.ongoing)
            with suppress(TimeoutError):
                async with asyncio.timeout(HANDOVER_BEAT_S if hurried else BEAT_EVERY_S):
                    await self.wake.wait()
            self.wake.clear()

    def leave(self) -> None:
        self.member = self.member.model_copy(update={"leaving": True})
        self.wake.set()

    async def give_up(self) -> None:
        await self.store.leases.release(self.id, list(self.held))
        await self.fleet.beat(self.id, None)

    def mind_clock(self) -> None:
        """A machine that has slept holds old frames that its own clock takes for new."""
        if self.leaps != (leaps := self.store.connection.leaps):
            self.leaps = leaps
            if self.held:
                logger.warning("Redis's clock has leapt ahead; opening the cameras afresh")
            for held in self.held.values():
                held.reopen(held.tally.location)

    async def _keep(self) -> None:
        try:
            await self.store.refresh()
        except NoRoomError:
            # A Redis that is out of memory takes no change of the site, so the last one stands.
            if not self.basis:
                raise
        self.mind_clock()
        await self.store.duties.refresh()
        await self.rests.tell()
        self._follow_site()
        if self.held and time.monotonic() - self.beat_at > GAP_S:
            self.plans_from = time.monotonic() + GRACE_S
        knows_site = bool(self.demands or self.standing.share)
        await self._beat(may_plan=knows_site and time.monotonic() >= self.plans_from)
        if self.standing.to_plan:
            roll = await self.fleet.roll(self.demands)
            shares = await asyncio.to_thread(share_out, self.demands, roll.members, roll.before)
            await self.fleet.adopt(roll, self.basis, shares)
            await self._beat()
        if await self._take_on():
            await self._beat()

    def _follow_site(self) -> None:
        if (locations := self.store.site.site.locations) is self.locations and self.basis:
            return
        self.locations = locations
        self.demands = {key: demand_of(locations[key]) for key in sorted(locations)}
        self.basis = hashlib.sha256(repr(self.demands).encode()).hexdigest()
        for location_id, held in list(self.held.items()):
            if self._reaches(location_id):
                held.amend(locations[location_id])
            else:
                self.held.pop(location_id).close()

    async def _beat(self, *, may_plan: bool = False) -> None:
        now = time.monotonic()
        ready = [key for key, held in self.held.items() if held.is_ready(now)]
        self.standing = await self.fleet.beat(
            self.id, self.member, self.basis, list(self.held), ready, may_plan=may_plan
        )
        self.beat_at = time.monotonic()
        for location_id, held in list(self.held.items()):
            leased = location_id in self.standing.leased
            if leased and not held.leased:
                self.note(location_id)
            held.note_lease(leased, self.beat_at)
            # One that the plan has given away is kept until its next worker is ready for it.
            if not leased and location_id not in self.standing.share:
                self.held.pop(location_id).close()

    async def _take_on(self) -> bool:
        wanted = () if self.member.leaving else self.standing.share - self.held.keys()
        new = list(islice(filter(self._reaches, wanted), round(OPENED_A_SECOND * HANDOVER_BEAT_S)))
        await self.rests.learn({key: self.locations[key] for key in new})
        for key in new:
            self.held[key] = Holding(
                key, self.locations[key], self.analysis, partial(self.note, key)
            )
        return bool(new)

    def _reaches(self, location_id: str) -> bool:
        location = self.locations.get(location_id)
        return location is not None and self.member.reaches(location.pool)
