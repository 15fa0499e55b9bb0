"""Records of one kind, in the order of their coming, in one capped stream."""

from typing import cast

from pydantic import BaseModel
from redis.asyncio import Redis

from crowdgauge.store.connection import explained
from crowdgauge.store.writes import replicated

MOST_ENTRIES = 10_000

type Entries = list[tuple[bytes, dict[bytes, bytes]]]


class Journal[T: BaseModel]:
    """Entries are given by their cursors."""

    def __init__(self, redis: Redis, name: str, kind: type[T]) -> None:
        self.redis, self.key, self.kind = redis, f"crowdgauge:alerts:{name}", kind

    async def add(self, value: T) -> None:
        with explained():
            await self.redis.xadd(self.key, {"json": value.model_dump_json()}, maxlen=MOST_ENTRIES)

    async def newest(self, most: int, before: str | None = None) -> dict[str, T]:
        with explained():
            last = f"({before}" if before else "+"
            return self._read(await self.redis.xrevrange(self.key, last, count=most))

    async def peek(self) -> tuple[str, T] | None:
        with explained():
            return next(iter(self._read(await self.redis.xrange(self.key, count=1)).items()), None)

    async def oldest(self) -> tuple[str, T] | None:
        """Give it only once a failover cannot undo it, or what was acted on would come anew."""
        if not await self.peek():
            return None
        async with replicated(self.redis):
            return await self.peek()

    async def size(self) -> int:
        with explained():
            return await self.redis.xlen(self.key)

    async def remove(self, cursor: str) -> None:
        with explained():
            await self.redis.xdel(self.key, cursor)

    async def clear(self) -> None:
        with explained():
            await self.redis.unlink(self.key)

    def _read(self, entries: object) -> dict[str, T]:
        return {
            cursor.decode(): self.kind.model_validate_json(fields[b"json"])
            for cursor, fields in cast("Entries", entries)
        }
