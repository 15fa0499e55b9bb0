"""Publish and subscribe."""

from collections.abc import AsyncGenerator

from redis.asyncio import Redis

from crowdgauge.errors import StoreUnavailableError
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.pools import TIMEOUT_S

QUIET_S = 3.0


def channel(connection: Connection, name: str) -> str:
    # Channels, unlike keys, are shared by all of a server's databases.
    database = connection.redis.connection_pool.connection_kwargs.get("db", 0)
    return f"crowdgauge:{database}:{name}"


async def listen(redis: Redis, name: str) -> AsyncGenerator[bytes | None]:
    """Give None each time that the subscription begins, and each message, until the link fails."""
    quiet_s = 0.0
    with explained():
        async with redis.pubsub() as subscription:
            await subscription.subscribe(name)
            while quiet_s < TIMEOUT_S:
                message = await subscription.get_message(timeout=QUIET_S)
                quiet_s = 0 if message else quiet_s + QUIET_S
                if message is None:
                    # A dead link and an idle channel sound alike, until asked.
                    await subscription.ping()
                elif message["type"] == "subscribe":
                    yield None
                elif message["type"] == "message":
                    yield message["data"]
    raise StoreUnavailableError("Redis has stopped answering; check that it runs")
