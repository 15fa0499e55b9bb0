"""Buses' routes, and which buses are out of service."""

import asyncio
import json
import time
import uuid
from collections.abc import Collection, Mapping

from redis.asyncio.client import Pipeline

from crowdgauge.readings.duty import Duties
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.writes import replicated

ROUTES_KEY, OUT_KEY = "crowdgauge:routes", "crowdgauge:out-of-service"
FED_ROUTES_KEY = "crowdgauge:gtfs:routes"
# Every process asks each second. They read the whole fleet's duties only when this has changed,
# or now and then, as a restore does not change it.
REVISION_KEY, REVISION_S = "crowdgauge:duties-revision", 10


class StoredDuties:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        self.current = Duties()
        self.stamp: list[object] = []
        # An earlier read must not land after a later one.
        self.reading = asyncio.Lock()

    async def refresh(self) -> None:
        # No transaction, which a Redis that is out of memory refuses even for reads.
        pipe = self.redis.pipeline(transaction=False)
        async with self.reading:
            with explained():
                pipe.get(REVISION_KEY)
                pipe.exists(FED_ROUTES_KEY)
                stamp = [*await pipe.execute(), time.monotonic() // REVISION_S]
                if stamp == self.stamp:
                    return
                pipe.get(FED_ROUTES_KEY)
                pipe.hgetall(ROUTES_KEY)
                pipe.smembers(OUT_KEY)
                fed, routes, out = await pipe.execute()
            self.stamp = stamp
            self.current = Duties(
                json.loads(fed or "{}"),
                {key.decode(): route.decode() for key, route in routes.items()},
                {key.decode() for key in out},
            )

    async def set_route(self, location_id: str, route: str | None) -> None:
        pipe = self.redis.pipeline()
        if route is None:
            pipe.hdel(ROUTES_KEY, location_id)
        else:
            pipe.hset(ROUTES_KEY, location_id, route)
        async with replicated(self.redis):
            await _revise(pipe)

    async def set_in_service(self, location_id: str, in_service: bool) -> None:
        pipe = self.redis.pipeline()
        (pipe.srem if in_service else pipe.sadd)(OUT_KEY, location_id)
        async with replicated(self.redis):
            await _revise(pipe)

    async def set_fed_routes(self, routes: Mapping[str, str], for_s: int) -> None:
        pipe = self.redis.pipeline()
        pipe.set(FED_ROUTES_KEY, json.dumps(routes), ex=for_s)
        await _revise(pipe)

    async def keep_only(self, location_ids: Collection[str]) -> None:
        await self.refresh()
        for gone in {*self.current.set_routes, *self.current.out_of_service} - {*location_ids}:
            await self.set_route(gone, None)
            await self.set_in_service(gone, True)


async def _revise(pipe: Pipeline) -> None:
    pipe.set(REVISION_KEY, uuid.uuid4().hex, ex=REVISION_S)
    with explained():
        await pipe.execute()
