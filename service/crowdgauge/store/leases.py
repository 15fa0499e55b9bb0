"""Leases: which worker has each location."""

from collections.abc import Sequence

from crowdgauge.store.connection import Connection, explained

LEASE_MS = 8000
# Opens a script whose keys are few and soon expire. They go on when Redis is out of memory, and as
# they are worthless after a restart, they need not wear the disk.
PASSING = "#!lua flags=allow-oom\nredis.set_repl(redis.REPL_REPLICA)"
CLAIM = f"""{PASSING}
local held = {{}}
for i, key in ipairs(KEYS) do
    local owner = redis.call('GET', key)
    if not owner or owner == ARGV[1] then
        redis.call('SET', key, ARGV[1], 'PX', ARGV[2])
        held[#held + 1] = i - 1
    end
end
return held
"""
RELEASE = f"""{PASSING}
for _, key in ipairs(KEYS) do
    if redis.call('GET', key) == ARGV[1] then redis.call('DEL', key) end
end
"""


def lease_key(location_id: str) -> str:
    return f"crowdgauge:lease:{location_id}"


class Leases:
    def __init__(self, connection: Connection) -> None:
        self._claim = connection.redis.register_script(CLAIM)
        self._release = connection.redis.register_script(RELEASE)

    async def claim(self, worker_id: str, location_ids: Sequence[str]) -> set[str]:
        """Take those that are free, renew those already held, and give both."""
        with explained():
            held = await self._claim(list(map(lease_key, location_ids)), [worker_id, LEASE_MS])
        return {location_ids[index] for index in held}

    async def release(self, worker_id: str, location_ids: Sequence[str]) -> None:
        with explained():
            await self._release(list(map(lease_key, location_ids)), [worker_id])
