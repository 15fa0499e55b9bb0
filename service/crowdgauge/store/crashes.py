"""Cameras whose video has crashed a worker. They are rested, or they would crash each in turn."""

from collections.abc import Collection

from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.leases import PASSING

FIRST_REST_S, GROWTH, LONGEST_REST_S, REMEMBERED_S = 60, 5, 3600, 86400
NOTE = f"""{PASSING}
if redis.call('EXISTS', KEYS[1]) == 1 then return end
local crashes = redis.call('INCR', KEYS[2])
redis.call('EXPIRE', KEYS[2], {REMEMBERED_S})
local rest_s = math.min({FIRST_REST_S} * {GROWTH} ^ (crashes - 1), {LONGEST_REST_S})
redis.call('SET', KEYS[1], 1, 'EX', rest_s)
"""


def _resting_key(mark: str) -> str:
    return f"crowdgauge:resting:{mark}"


class Crashes:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        self._note = self.redis.register_script(NOTE)

    async def note(self, mark: str) -> None:
        with explained():
            await self._note([_resting_key(mark), f"crowdgauge:crashes:{mark}"])

    async def rests_s(self, marks: Collection[str]) -> dict[str, float]:
        """How long each of those that are resting has still to rest."""
        pipe = self.redis.pipeline(transaction=False)
        for mark in marks:
            pipe.pttl(_resting_key(mark))
        with explained():
            left_ms = await pipe.execute()
        return {mark: ms / 1000 for mark, ms in zip(marks, left_ms, strict=True) if ms > 0}
