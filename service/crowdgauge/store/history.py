"""Each location's history, by the minute and by the quarter hour."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import cast
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from redis.asyncio.client import Pipeline

from crowdgauge.readings.history.blocks import (
    DAY_S,
    MINUTES,
    QUARTERS,
    Tier,
    add_minutes,
    pack,
    unpack,
)
from crowdgauge.readings.history.minutes import Minute
from crowdgauge.site.location import Kind, Location, Site
from crowdgauge.site.retention import Retention
from crowdgauge.store.connection import Connection, NoRoomError, explained
from crowdgauge.store.writes import replicated, transaction

PLACES_KEY, ROUTES_KEY = "crowdgauge:history:locations", "crowdgauge:history:routes"
# In one hour. So a clock that leaps ahead, or a slip in the site file, cannot wipe a history.
MOST_AGED_S = 2 * DAY_S
DELETED_S = 30 * DAY_S


class Place(BaseModel, frozen=True):
    """What it takes to read a location's history, even after the location is removed."""

    name: str
    kind: Kind | None = None
    timezone: ZoneInfo | None = None


def place_of(location_id: str, location: Location) -> Place:
    return Place(name=location.name or location_id, kind=location.kind, timezone=location.timezone)


def _key(location_id: str, tier: Tier) -> str:
    return f"crowdgauge:history:{tier.name}:{location_id}"


def _deleted_key(location_id: str) -> str:
    return f"crowdgauge:history:deleted:{location_id}"


class History:
    def __init__(self, connection: Connection) -> None:
        self.redis, self.now = connection.redis, connection.now

    async def write(self, location_id: str, minutes: Iterable[Minute], site: Site) -> None:
        """Safe to repeat, in any order, from any worker: the fuller record of a minute wins."""
        in_order = sorted(minutes, key=lambda each: each.at)
        with explained():
            for _, hour in groupby(in_order, lambda each: MINUTES.block_of(each.at)):
                await self._write_hour(location_id, list(hour), site)

    async def read(self, location_id: str, tier: Tier, starts: Sequence[int]) -> list[bytes]:
        """Give those of the blocks that exist."""
        with explained():
            blocks = await self.redis.hmget(_key(location_id, tier), list(map(str, starts)))
        return [each for each in cast("list[bytes | None]", blocks) if each]

    async def places(self) -> dict[str, Place]:
        with explained():
            texts = cast("dict[bytes, bytes]", await self.redis.hgetall(PLACES_KEY))
        return {key.decode(): Place.model_validate_json(texts[key]) for key in sorted(texts)}

    async def place(self, location_id: str) -> Place | None:
        with explained():
            text = await self.redis.hget(PLACES_KEY, location_id)
        return Place.model_validate_json(text) if text else None

    async def routes(self) -> dict[str, list[str]]:
        """The buses that have ever run each route."""
        with explained():
            pairs = await self.redis.smembers(ROUTES_KEY)
        buses = defaultdict(list)
        for route, location_id in sorted(map(json.loads, pairs)):
            buses[route].append(location_id)
        return dict(buses)

    async def deleted_at(self, location_id: str) -> int:
        """When the history was last deleted, so that minutes sent again do not bring it back."""
        with explained():
            return int(await self.redis.get(_deleted_key(location_id)) or 0)

    async def delete(self, location_id: str) -> None:
        # No transaction, which a Redis that is out of memory refuses: this may make it room.
        pipe = self.redis.pipeline(transaction=False)
        pipe.unlink(_key(location_id, MINUTES), _key(location_id, QUARTERS))
        pipe.hdel(PLACES_KEY, location_id)
        for route in await self.routes():
            pipe.srem(ROUTES_KEY, json.dumps([route, location_id]))
        async with replicated(self.redis):
            await pipe.execute()
            with suppress(NoRoomError), explained():
                await self.redis.set(_deleted_key(location_id), int(self.now()), ex=DELETED_S)

    async def _write_hour(self, location_id: str, minutes: list[Minute], site: Site) -> None:
        at = minutes[0].at
        fields = [(_key(location_id, t), str(t.block_of(at))) for t in (MINUTES, QUARTERS)]

        async def change(pipe: Pipeline) -> bool:
            stored = [cast("bytes | None", await pipe.hget(*each)) for each in fields]
            hour, day = map(unpack, stored)
            add_minutes(hour, day, minutes)
            pipe.multi()  # type: ignore[no-untyped-call]
            for field, block, before in zip(fields, (hour, day), stored, strict=True):
                if block and (packed := pack(block)) != before:
                    pipe.hset(*field, packed)
            _index(pipe, location_id, minutes, site)
            return stored[0] is None

        is_new_hour = await transaction(self.redis, change, *(key for key, _ in fields))
        if is_new_hour and location_id in site.locations:
            await self._age_out(location_id, at, site.history)

    async def _age_out(self, location_id: str, now: int, kept: Retention) -> None:
        for tier, days in ((MINUTES, kept.minute_days), (QUARTERS, kept.quarter_days)):
            key, oldest = _key(location_id, tier), tier.block_of(now - days * DAY_S) - tier.block_s
            if old := sorted(at for at in map(int, await self.redis.hkeys(key)) if at < oldest):
                await self.redis.hdel(key, *map(str, old[: MOST_AGED_S // tier.block_s]))


def _index(pipe: Pipeline, location_id: str, minutes: list[Minute], site: Site) -> None:
    if location := site.locations.get(location_id):
        pipe.hset(PLACES_KEY, location_id, place_of(location_id, location).model_dump_json())
    else:
        pipe.hsetnx(PLACES_KEY, location_id, Place(name=location_id).model_dump_json())
    for route in {label.route for each in minutes for label in each.record} - {""}:
        pipe.sadd(ROUTES_KEY, json.dumps([route, location_id]))
