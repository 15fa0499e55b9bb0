"""A real Redis that refuses writes, answers slowly, or has had its clock put back."""

import asyncio
import json
import shutil
import time
from contextlib import asynccontextmanager

import pytest
from tests.rig.history import site_of
from tests.rig.receivers import Inbox
from tests.rig.service import RedisServer

from crowdgauge.api.alerts.delivery import IDLE_S, deliver
from crowdgauge.api.hub import Hub
from crowdgauge.api.listing import View
from crowdgauge.readings.alerts.events import Target, started
from crowdgauge.readings.alerts.receiver import Receiver
from crowdgauge.readings.alerts.rule import Rule
from crowdgauge.readings.alerts.verdict import Finding
from crowdgauge.readings.records import Figures
from crowdgauge.readings.tally import Tally
from crowdgauge.store.store import open_store

pytestmark = pytest.mark.anyio
HALL = site_of().locations["a"]


@asynccontextmanager
async def running(job):
    task = asyncio.create_task(job)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def until(holds):
    async with asyncio.timeout(30):
        while not await holds():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def sent_while_refusing(store, refuse):
    event = started(
        Target("r", "a", None), Rule(when="no_data"), HALL, Finding("holds"), time.time()
    )
    await store.refresh()
    await store.alerts.outbox("x").add(event)
    await refuse(store.connection.redis)
    with Inbox() as inbox:
        async with running(deliver(store, "x", Receiver(**inbox.webhook("x")))):
            await asyncio.sleep(5 * IDLE_S)
        return len(inbox.events("x"))


async def test_master_that_may_not_write_alone_sends_no_event(store):
    assert not await sent_while_refusing(store, lambda r: r.config_set("min-replicas-to-write", 1))


async def test_event_is_not_sent_again_while_redis_cannot_note_its_delivery(tmp_path):
    (folder := tmp_path / "redis").mkdir()

    async def lose_the_disk(redis):
        async def has_failed():
            return (await redis.info())["rdb_last_bgsave_status"] == "err"

        shutil.rmtree(folder)
        await redis.config_set("save", "1000 1")
        await redis.bgsave()
        await until(has_failed)

    with RedisServer(cwd=folder) as server:
        async with open_store(server.url) as store:
            assert await sent_while_refusing(store, lose_the_disk) == 1
        server.kill()


async def test_slow_reading_of_the_clock_gives_way_to_a_quicker_one(store):
    clock = store.connection
    await clock.read_clock()
    clock.earliest_s -= 7
    await clock.redis.client_pause(200)
    await clock.read_clock()
    assert clock.latest_s - clock.earliest_s < 5


async def test_reports_from_before_the_clock_went_back_are_not_listed_as_live(store):
    async def is_(status):
        listed = await hub.listed(View(brief=False, public=False))
        return json.loads(listed.body)["locations"][0]["status"] == status

    await store.replace_site(site_of())
    await store.refresh()
    clock, hub, tally, now = store.connection, Hub(store), Tally("a", HALL), time.monotonic()
    clock.earliest_s += 3600
    clock.latest_s += 3600
    tally.add("main", Figures(estimate=7.0), now, now + 6)
    await store.leases.claim("w", ["a"])
    async with running(hub.run()):
        await store.reports.write("w", [tally.report(now, clock.earliest_s)])
        await until(lambda: is_("live"))
        await clock.read_clock()
        await until(lambda: is_("no_data"))
