"""Getting what was deleted off Redis's disk. Its log and its snapshot keep it until rewritten."""

import asyncio
import logging
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from crowdgauge.store.connection import Connection, explained

MOST_WAIT_S, LOOK_EVERY_S = 45, 0.05
BUSY = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")

logger = logging.getLogger(__name__)


async def erase_deleted(connection: Connection) -> bool:
    """Say whether no file of Redis's now holds what was deleted before this call."""
    redis = connection.redis
    with explained():
        try:
            async with asyncio.timeout(MOST_WAIT_S):
                rewritten = await _rewrite_files(redis)
            # A replica has files of its own, which only its own operator can have rewritten.
            return rewritten and not (await redis.info("replication"))["connected_slaves"]
        except (ResponseError, TimeoutError) as error:
            logger.warning("Redis did not rewrite its files (%r); run BGREWRITEAOF there", error)
            return False


async def _rewrite_files(redis: Redis) -> bool:
    done = True
    if (await redis.info("persistence"))["aof_enabled"]:
        done &= (await _run(redis, "BGREWRITEAOF"))["aof_last_bgrewrite_status"] == "ok"
    if (await redis.config_get("save"))["save"]:
        done &= (await _run(redis, "BGSAVE"))["rdb_last_bgsave_status"] == "ok"
    return done


async def _run(redis: Redis, command: str) -> dict[str, Any]:
    # One that is under way may have begun before the deletion.
    await _until_idle(redis)
    try:
        await redis.execute_command(command)  # type: ignore[no-untyped-call]
    except ResponseError as error:
        if "in progress" not in str(error) and "Another child" not in str(error):
            raise
        return await _run(redis, command)
    return await _until_idle(redis)


async def _until_idle(redis: Redis) -> dict[str, Any]:
    while True:
        state: dict[str, Any] = await redis.info("persistence")
        if not any(map(state.get, BUSY)):
            return state
        await asyncio.sleep(LOOK_EVERY_S)
