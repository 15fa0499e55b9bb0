import asyncio

import pytest
from tests.rig.history import at, closed, minutes, record, site_of

from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.duty import Duties
from crowdgauge.readings.history.blocks import DAY_S, MINUTES, QUARTERS, unpack
from crowdgauge.readings.records import Figures
from crowdgauge.readings.tally import Tally
from crowdgauge.worker.minutes import Minutes

pytestmark = pytest.mark.anyio

START = at("2026-06-01")
SITE = site_of()


async def kept(store, tier, start=START, end=START + 30 * DAY_S):
    blocks = await store.history.read("a", tier, tier.blocks_between(start, end))
    return {key: each for block in blocks for key, each in unpack(block).items()}


async def test_workers_that_send_the_same_minutes_at_once_count_each_once(store):
    sent = minutes(START, 15, record(4))
    await asyncio.gather(*(store.history.write("a", [each], SITE) for each in sent * 2))
    assert await kept(store, QUARTERS) == {START: record(4, seconds=900)}


async def test_minutes_and_quarters_age_out_as_the_site_says(store):
    site = site_of(history={"minute_days": 2, "quarter_days": 5})
    for day in range(10):
        await store.history.write("a", minutes(START + day * DAY_S, 15, record(4)), site)
    assert min(await kept(store, MINUTES)) == START + 7 * DAY_S
    assert min(await kept(store, QUARTERS)) == START + 3 * DAY_S


async def test_clock_that_leaps_ahead_does_not_wipe_the_history(store):
    for day in [*range(10), 4000]:
        await store.history.write("a", minutes(START + day * DAY_S, 1, record(4)), SITE)
    assert len(await kept(store, QUARTERS)) == 8


async def test_removed_locations_last_minute_ages_nothing_out(store):
    for day, site in ((0, SITE), (20, site_of(locations={}))):
        await store.history.write("a", minutes(START + day * DAY_S, 1, record(4)), site)
    assert len(await kept(store, MINUTES)) == 2


async def test_minute_sent_again_after_it_aged_out_leaves_its_quarter_whole(store):
    old = minutes(START, 15, record(4))
    for sent in (old, minutes(START + 20 * DAY_S, 1, record(1)), old[:1]):
        await store.history.write("a", sent, SITE)
    assert (await kept(store, QUARTERS))[START] == record(4, seconds=900)


async def test_deleting_a_history_leaves_no_key_that_lasts(store):
    await store.history.write("a", minutes(START, 1, record(4, route="7")), SITE)
    assert await store.history.routes() == {"7": ["a"]}
    await store.history.delete("a")
    assert await store.contents.keys() == []


async def test_worker_holds_its_minutes_while_redis_is_away(store, redis_server):
    held, tally = Minutes(store), Tally("a", SITE.locations["a"])
    tally.add("main", Figures(estimate=4), 0, 1000)
    for second in range(180):
        held.note([tally], second + START + 0.5 - store.connection.latest_s)
    await held.save()
    redis_server.kill()
    with pytest.raises(StoreUnavailableError):
        await held.send()
    redis_server.start()
    await held.send()
    assert held.waiting == 0
    assert await kept(store, MINUTES) == dict(minutes(START, 2, record(4)))


async def test_worker_labels_a_buss_seconds_by_its_duty(store):
    bus = SITE.locations["a"].model_copy(update={"kind": "bus", "route": "7"})
    held, tally = Minutes(store), Tally("a", bus)
    tally.add("main", Figures(estimate=4, cover=0, aisle=0), 0, 1000)
    duties = [Duties(), Duties(set_routes={"a": "12"}), Duties(out_of_service={"a"})]
    for second, each in enumerate(duties):
        store.duties.current = each
        held.note([tally], second + START + 0.5 - store.connection.latest_s)
    held.close()
    await held.save()
    await held.send()
    routes = record(4, 1, route="7", state=0) | record(4, 1, route="12", state=0)
    assert await kept(store, MINUTES) == {START: routes | closed(1)}
