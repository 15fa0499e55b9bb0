"""What APIs share so that they serve one GTFS-Realtime feed: its editions, and its upstream."""

import hashlib
from typing import NamedTuple, cast

from crowdgauge.errors import UpstreamError
from crowdgauge.site.gtfs import Upstream
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.leases import PASSING

KEEP_S = 120
NOT_READ = "has not been read yet; try again shortly"
PUBLISH = f"""{PASSING}
local last = redis.call('HMGET', KEYS[1], 'timestamp', 'content', 'fingerprint')
local age = last[1] and ARGV[1] - last[1]
if age and age >= -1 and age < (last[3] == ARGV[3] and tonumber(ARGV[4]) or 1) then
    return {{last[1], last[2]}}
end
redis.call('HSET', KEYS[1], 'timestamp', ARGV[1], 'content', ARGV[2], 'fingerprint', ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[5])
return {{ARGV[1], ARGV[2]}}
"""
TAKE_TURN = f"""{PASSING}
return redis.call('SET', KEYS[1], 1, 'NX', 'PX', ARGV[1])
"""
NOTE = f"""{PASSING}
redis.call('HSET', KEYS[1], 'content', ARGV[1], 'fault', ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
"""


class Edition(NamedTuple):
    timestamp: int
    content: bytes


class Feeds:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        self._publish = self.redis.register_script(PUBLISH)
        self._take_turn = self.redis.register_script(TAKE_TURN)
        self._note = self.redis.register_script(NOTE)

    async def publish(self, name: str, new: Edition, fingerprint: str, restamp_s: int) -> Edition:
        """Give the edition to serve. One timestamp stands for one content, at every API."""
        with explained():
            timestamp, content = await self._publish(
                [f"crowdgauge:gtfs:edition:{name}"], [*new, fingerprint, restamp_s, KEEP_S]
            )
        return Edition(int(timestamp), content)

    async def take_turn(self, upstream: Upstream) -> bool:
        """Say whether this API is to read the upstream now. However many ask, one is."""
        turn_ms = round(upstream.every_s * 1000)
        with explained():
            return bool(await self._take_turn([f"{_key(upstream)}:turn"], [turn_ms]))

    async def note(self, upstream: Upstream, content: bytes = b"", fault: str = "") -> None:
        with explained():
            await self._note([_key(upstream)], [content, fault, KEEP_S])

    async def upstream(self, upstream: Upstream) -> bytes:
        """Give what was last read from it, unless that reading failed."""
        with explained():
            reply = await self.redis.hmget(_key(upstream), ["content", "fault"])
        content, fault = cast("list[bytes | None]", reply)
        if not content:
            raise UpstreamError(fault.decode() if fault else NOT_READ)
        return content


def _key(upstream: Upstream) -> str:
    settings = upstream.model_dump_json().encode()
    return f"crowdgauge:gtfs:upstream:{hashlib.sha256(settings).hexdigest()[:16]}"
