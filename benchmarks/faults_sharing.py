"""What it costs for 100 workers to share 5,000 locations: real scripts in Redis, and no cameras."""

import asyncio
import time

from tests.faults.servers import Lone

from crowdgauge.readings.shares import Demand, Member, share_out
from crowdgauge.store.fleet import Fleet
from crowdgauge.store.store import open_store

WORKERS, ROUNDS = 100, 20
MEMBER = Member(capacity=100, pools=(None,))


async def measure(redis, locations):
    demands = {f"location-{each}": Demand(6, None) for each in range(locations)}
    held = {f"{each:032x}": [] for each in range(WORKERS)}
    async with open_store(redis.url) as store:
        fleet = Fleet(store.connection)

        async def beat_all():
            for key in held:
                held[key] = list((await fleet.beat(key, MEMBER, "site", held[key])).share)

        async def plan(name):
            await beat_all()
            started_at = time.thread_time()
            roll = await fleet.roll(demands)
            shares = share_out(demands, roll.members, roll.before)
            await fleet.adopt(roll, "site", shares)
            moved = sum(roll.before.get(e) != key for key, share in shares.items() for e in share)
            print(f"  {name}: {1000 * (time.thread_time() - started_at):.0f} ms, {moved} moved")
            await beat_all()

        print(f"{locations} locations")
        await plan("the first plan")
        before_s = sum(redis.ps.cpu_times()[:2])
        for _ in range(ROUNDS):
            await beat_all()
        used_ms = 1000 * (sum(redis.ps.cpu_times()[:2]) - before_s) / ROUNDS
        print(f"  a beat of every worker: {used_ms:.0f} ms of Redis's CPU")
        held["newcomer"] = []
        await plan("one joins")
        del held[gone := next(iter(held))]
        await fleet.beat(gone, None)
        await plan("one leaves")


def main():
    for locations in (500, 5000):
        with Lone() as redis:
            asyncio.run(measure(redis, locations))
