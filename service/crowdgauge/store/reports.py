"""Each location's latest report, and the channel that announces new ones."""

from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple, cast

from pydantic import TypeAdapter

from crowdgauge.readings.records import Backlog, Reading, Report
from crowdgauge.store.channels import channel, listen
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.leases import PASSING, lease_key

# The key only tidies up after a location that is gone. What a reader trusts is `expires_at`.
KEEP_S = 30
BACKLOG: TypeAdapter[Backlog | None] = TypeAdapter(Backlog | None)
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


class Sealed(NamedTuple):
    """A report, cut into its fields and not parsed.

    Every API hears every report. Thousands of parsed ones would stall it in the collector.
    """

    location_id: str
    reading_json: bytes
    expires_at: float
    backlog_json: bytes

    @property
    def reading(self) -> Reading:
        return Reading.model_validate_json(self.reading_json)

    @property
    def backlog(self) -> Backlog | None:
        return BACKLOG.validate_json(self.backlog_json or b"null")


def _sealed(text: bytes) -> Sealed:
    # Fields are written in their order, and no id has a quote.
    head, _, tail = text.rpartition(b',"expires_at":')
    expires_at, _, backlog_json = tail[:-1].partition(b',"backlog":')
    location_id = head.split(b'"', 6)[5].decode()
    return Sealed(location_id, head.removeprefix(b'{"reading":'), float(expires_at), backlog_json)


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
        texts = await self._texts(location_ids)
        return [Report.model_validate_json(text) if text else None for text in texts]

    async def read_sealed(self, location_ids: Sequence[str]) -> list[Sealed]:
        return [_sealed(text) for text in await self._texts(location_ids) if text]

    async def follow(self) -> AsyncGenerator[Sealed | None]:
        """Give None once listening has begun, then each report as it is written."""
        async for message in listen(self.redis, self.channel):
            yield _sealed(message) if message else None

    async def _texts(self, location_ids: Sequence[str]) -> list[bytes | None]:
        with explained():
            texts = await self.redis.mget(list(map(_key, location_ids))) if location_ids else []
        return cast("list[bytes | None]", texts)
