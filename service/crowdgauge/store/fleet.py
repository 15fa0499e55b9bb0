"""The workers that there are, and the plan of which is to have each location."""

import json
from collections.abc import Collection, Mapping, Sequence
from itertools import batched, chain
from typing import NamedTuple, cast

from crowdgauge.readings.shares import Member
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.leases import LEASE_MS, PASSING, lease_key

# Shorter than a lease, so that a dead worker's heirs have its cameras open by the time that ends.
PRESENT_MS = 6000
TURN_MS = 3000
KEEP_MS = 30_000
MEMBERS_KEY, PRESENT_KEY, PLAN_KEY, TURN_KEY = (
    f"crowdgauge:fleet:{name}" for name in ("members", "present", "plan", "turn")
)
# Beside each worker's list of locations, the plan has `basis`, which is the site that it was made
# for and goes when the members change, and `changes`, which counts those changes.
BEAT = f"""{PASSING}
local members, present, plan, turn = unpack(KEYS, 1, 4)
local me, member, basis, may_plan = unpack(ARGV, 1, 4)
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function changed()
    redis.call('HDEL', plan, 'basis')
    redis.call('HINCRBY', plan, 'changes', 1)
end

if redis.call('HGET', members, me) ~= member then
    redis.call('HSET', members, me, member)
    changed()
end
redis.call('ZADD', present, member == '' and 0 or now, me)
-- The second range is for a new master whose clock is behind the last one's.
for _, range in ipairs({{{{'-inf', now - {PRESENT_MS}}}, {{now + {PRESENT_MS}, '+inf'}}}}) do
    for _, gone in ipairs(redis.call('ZRANGE', present, range[1], range[2], 'BYSCORE')) do
        redis.call('ZREM', present, gone)
        redis.call('HDEL', members, gone)
        changed()
    end
end
for i = 1, 3 do redis.call('PEXPIRE', KEYS[i], {KEEP_MS}) end

local share, mine, leased = redis.call('HGET', plan, me) or '[]', {{}}, {{}}
local ready = cjson.decode(ARGV[5])
for _, id in ipairs(cjson.decode(share)) do mine[id] = true end
for i = 5, #KEYS do
    local id, owner = ARGV[i + 1], redis.call('GET', KEYS[i])
    if not owner or owner == me or (mine[id] and ready[id]) then
        redis.call('SET', KEYS[i], me, 'PX', {LEASE_MS})
        leased[#leased + 1] = id
    end
end

local settled = redis.call('HGET', plan, 'basis') == basis
local plans = not settled and may_plan == '1' and redis.call('SET', turn, me, 'NX', 'PX', {TURN_MS})
return {{share, leased, settled and 1 or 0, plans and 1 or 0}}
"""
ADOPT = f"""{PASSING}
local plan, turn = unpack(KEYS)
redis.call('DEL', turn)
if redis.call('HGET', plan, 'changes') ~= ARGV[1] then return end
redis.call('DEL', plan)
redis.call('HSET', plan, 'changes', ARGV[1])
for i = 2, #ARGV, 2 do redis.call('HSET', plan, ARGV[i], ARGV[i + 1]) end
redis.call('PEXPIRE', plan, {KEEP_MS})
"""


class Standing(NamedTuple):
    """Where a worker stands after a beat."""

    share: set[str]
    leased: set[str]
    # The plan is for this site and these workers.
    settled: bool
    # If not, it is this worker's turn to make one.
    to_plan: bool


class Roll(NamedTuple):
    changes: bytes
    members: dict[str, Member]
    # Each location's worker: by the last plan, or else by its lease.
    before: dict[str, str]


class Fleet:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis
        self._beat = self.redis.register_script(BEAT)
        self._adopt = self.redis.register_script(ADOPT)

    async def beat(
        self,
        worker_id: str,
        member: Member | None,
        basis: str = "",
        held: Sequence[str] = (),
        ready: Collection[str] = (),
        *,
        may_plan: bool = False,
    ) -> Standing:
        """Be present, or with no member, gone. Of `held`, lease what is free or leased already;
        and take from its last worker what is both `ready` and, at this moment, in the share."""
        keys = [MEMBERS_KEY, PRESENT_KEY, PLAN_KEY, TURN_KEY, *map(lease_key, held)]
        offer = member.model_dump_json() if member else ""
        values = [worker_id, offer, basis, f"{may_plan:d}", json.dumps(dict.fromkeys(ready, 1))]
        with explained():
            share, leased, settled, to_plan = await self._beat(keys, [*values, *held])
        return Standing(
            set(json.loads(share)), {each.decode() for each in leased}, bool(settled), bool(to_plan)
        )

    async def roll(self, location_ids: Collection[str]) -> Roll:
        with explained():
            # In this order: if the members change in between, the new plan is turned down.
            plan = cast("dict[bytes, bytes]", await self.redis.hgetall(PLAN_KEY))
            texts = cast("dict[bytes, bytes]", await self.redis.hgetall(MEMBERS_KEY))
            before = {
                each: key.decode() for key in texts for each in json.loads(plan.get(key, "[]"))
            }
            for some in batched(set(location_ids) - before.keys(), 1000, strict=False):
                owners = cast("list[bytes | None]", await self.redis.mget(map(lease_key, some)))
                before |= {
                    k: owner.decode() for k, owner in zip(some, owners, strict=True) if owner
                }
        members = {key.decode(): Member.model_validate_json(text) for key, text in texts.items()}
        return Roll(plan.get(b"changes", b""), members, before)

    async def adopt(self, roll: Roll, basis: str, shares: Mapping[str, Sequence[str]]) -> None:
        """Make this the plan, unless the members have changed since the roll was read."""
        fields = chain.from_iterable((key, json.dumps(each)) for key, each in shares.items())
        with explained():
            await self._adopt([PLAN_KEY, TURN_KEY], [roll.changes, "basis", basis, *fields])
