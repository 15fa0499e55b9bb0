"""The link to Redis: its time-outs, its errors, its clock, and the stored format's version."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from redis import exceptions
from redis.asyncio import Redis

from crowdgauge.errors import StoreError, StoreUnavailableError
from crowdgauge.store.pools import open_pool

FORMAT = 1
FORMAT_KEY = "crowdgauge:format"
LEAP_S = 1.0
NO_MEMORY = "Redis is out of memory, so stores nothing new; raise its `maxmemory`"
NO_DISK = "Redis cannot write to its disk, so takes no writes; make room there"


class NoRoomError(StoreUnavailableError):
    """Redis answers, but refuses writes until it is given room."""


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except exceptions.AuthenticationError as error:
        raise StoreError("Redis refused the password; check --redis-url") from error
    except exceptions.RedisError as error:
        # A pipeline's error quotes the command, which may hold a camera's password.
        cause = str(error).rpartition(" of pipeline caused error: ")[2]
        # A script's or a transaction's error only quotes its cause.
        if isinstance(error, exceptions.OutOfMemoryError) or "'maxmemory'" in cause:
            raise NoRoomError(NO_MEMORY) from None
        if "MISCONF" in cause:
            raise NoRoomError(NO_DISK) from None
        message = f"Redis cannot be used ({cause}); check that it runs, and --redis-url"
        raise StoreUnavailableError(message) from None


class Connection:
    def __init__(self, url: str) -> None:
        self.redis = Redis.from_pool(open_pool(url))
        # How often Redis's clock has leapt ahead of this process's, as when a machine has slept.
        self.leaps = 0
        # Adding these to the monotonic clock gives Redis's, at the earliest and at the latest.
        self.earliest_s = self.latest_s = time.time() - time.monotonic()

    async def check_format(self) -> None:
        """Mark an empty store with this format, and refuse a newer one, untouched."""
        with explained():
            try:
                # Read first, as a Redis with no room refuses even a write that changes nothing.
                stored = await self.redis.get(FORMAT_KEY) or await self.redis.set(
                    FORMAT_KEY, FORMAT, nx=True, get=True
                )
            except exceptions.ResponseError as error:
                if "syntax error" in str(error):
                    raise StoreError(
                        "this Redis is too old; use Redis 7 or later, or Valkey"
                    ) from None
                raise
        if stored is not None and stored != str(FORMAT).encode():
            raise StoreError(
                f"the stored data is in a newer format than this release's ({FORMAT}), and was "
                "left as it is; upgrade Crowdgauge, or use another data folder or Redis"
            )

    async def read_clock(self) -> None:
        """Learn how Redis's clock stands to this process's, so that ages are judged by one."""
        asked_at = time.monotonic()
        with explained():
            seconds, microseconds = await self.redis.time()
        now, answered_at = seconds + microseconds / 1e6, time.monotonic()
        earliest_s, latest_s = now - answered_at, now - asked_at
        # A slow reply says little, so it is used only if it says more, or a clock has jumped.
        jumped = earliest_s > self.latest_s or latest_s < self.earliest_s
        self.leaps += earliest_s > self.latest_s + LEAP_S
        if answered_at - asked_at < max(0.05, self.latest_s - self.earliest_s) or jumped:
            self.earliest_s, self.latest_s = earliest_s, latest_s

    async def read_life(self) -> str:
        """Give a name that changes whenever writes may have been lost: by restart or failover."""
        with explained():
            info = await self.redis.info("server", "replication")
        return f"{info['run_id']}/{info['master_replid']}"

    async def evicts_data(self) -> bool:
        with explained():
            memory = await self.redis.info("memory")
        return bool(memory.get("maxmemory")) and memory["maxmemory_policy"] != "noeviction"

    async def describe(self) -> str:
        with explained():
            server = await self.redis.info("server")
        if "valkey_version" in server:
            return f"Valkey {server['valkey_version']}"
        return f"Redis {server['redis_version']}"

    def now(self) -> float:
        return time.monotonic() + self.latest_s

    async def close(self) -> None:
        await self.redis.aclose()
