"""Writes that are applied once at most, and writes that a failover cannot undo."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.client import Pipeline
from redis.exceptions import RedisError, WatchError

from crowdgauge.errors import StoreUnavailableError
from crowdgauge.store.connection import explained

REPLICA_WAIT_MS = 1000
MARK_CHANNEL = "crowdgauge:replicated"


async def transaction[T](redis: Redis, write: Callable[[Pipeline], Awaitable[T]], *keys: str) -> T:
    """Apply what `write` queues, and call it again if one of the keys changes meanwhile."""
    with explained():
        async with redis.pipeline() as pipe:
            while True:
                try:
                    await pipe.watch(*keys)
                    result = await write(pipe)
                    await pipe.execute()
                    return result
                except WatchError as error:
                    # redis-py raises this for a lost reply too, and would write a second time.
                    if isinstance(error.__context__, RedisError):
                        raise error.__context__ from None


@asynccontextmanager
async def replicated(redis: Redis) -> AsyncIterator[None]:
    """End the block only once a replica, if there is one, has all that it wrote or read."""
    with explained():
        before = await redis.info("replication")
        yield
        if not _has_replicas(before):
            return
        pipe = redis.pipeline(transaction=False)
        # WAIT is for this connection's own last write. This is one, which stores nothing.
        pipe.publish(MARK_CHANNEL, "")
        pipe.wait(1, REPLICA_WAIT_MS)
        pipe.info("replication")
        _, confirmed, after = await pipe.execute()
    if not confirmed or after["master_replid"] != before["master_replid"]:
        raise StoreUnavailableError("no replica of Redis keeps up; check that they run")


def _has_replicas(info: dict[str, Any]) -> bool:
    # One that is still copying the data cannot take over.
    states = (info.get(f"slave{n}", {}).get("state") for n in range(info["connected_slaves"]))
    # This is there only if the master is set never to write alone.
    return "online" in states or "min_slaves_good_slaves" in info
