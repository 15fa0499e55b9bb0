"""Each location's latest report, and the channel that announces new ones."""

from collections.abc import AsyncGenerator, Sequence

from crowdgauge.readings.records import Report
from crowdgauge.store.channels import channel, listen
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.leases import PASSING, lease_key

# The key only tidies up after a location that is gone. What a reader trusts is `expires_at`.
KEEP_S = 30
WRITE = f"""{PASSING}
for i = 1, #KEYS / 2 do
    if redis.call('GET', KEYS[2 * i - 1]) == ARGV[1] then
        redis.call('SET', KEYS[2 * i], ARGV[3 + i], 'EX', ARGV[2])
        redis.call('PUBLISH', ARGV[3], ARGV[3 + i])
    end
end
"""


def _key(location_id: str) -> str:
    return f"crowdgauge:report:{location_id}"


class Reports:
    def __init__(self, connection: Connection) -> None:
        self.redis, self.channel = connection.redis, channel(connection, "reports")
        self._write = self.redis.register_script(WRITE)

    async def write(self, worker_id: str, reports: Sequence[Report]) -> None:
        """Store and announce the reports of those locations that the worker still has."""
        keys = [key(each.reading.id) for each in reports for key in (lease_key, _key)]
        texts = [each.model_dump_json() for each in reports]
        with explained():
            await self._write(keys, [worker_id, KEEP_S, self.channel, *texts])

    async def read(self, location_ids: Sequence[str]) -> list[Report | None]:
        with explained():
            texts = await self.redis.mget(list(map(_key, location_ids))) if location_ids else []
        return [Report.model_validate_json(text) if text else None for text in texts]

    async def follow(self) -> AsyncGenerator[Report | None]:
        """Give None once listening has begun, then each report as it is written."""
        async for message in listen(self.redis, self.channel):
            yield Report.model_validate_json(message) if message else None
