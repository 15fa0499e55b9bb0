import asyncio

import pytest
from tests.rig.history import at, minutes, record

from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.history.blocks import MINUTES, unpack
from crowdgauge.worker.minutes import Minutes
from crowdgauge.worker.spool import RECENT_S, Spool

pytestmark = pytest.mark.anyio

START = at("2026-06-01")
CLOSED = minutes(START, 3, record(4))


async def spooled(store, path):
    held = Minutes(store, path)
    held.closed += [("a", each) for each in CLOSED]
    await held.save()
    return held


async def kept(store):
    blocks = await store.history.read("a", MINUTES, [START])
    return list(unpack(blocks[0]).items()) if blocks else []


async def test_next_worker_sends_what_a_killed_one_left(store, tmp_path):
    await spooled(store, path := tmp_path / "spool")
    await Minutes(store, path).send()
    assert await kept(store) == CLOSED


async def test_recent_minutes_are_sent_again_to_a_redis_that_lost_them(
    store, redis_server, tmp_path
):
    await (held := await spooled(store, tmp_path / "spool")).send()
    redis_server.kill()
    await asyncio.to_thread(redis_server.start)
    await held.send()
    assert (await kept(store), held.waiting) == (CLOSED, 0)


async def test_sending_again_does_not_undo_a_deletion(store, redis_server, tmp_path):
    await spooled(store, path := tmp_path / "spool")
    await store.history.delete("a")
    await Minutes(store, path).send()
    assert await store.history.places() == {}


async def test_minutes_wait_for_redis_to_have_room(store, redis_server, tmp_path):
    held = await spooled(store, tmp_path / "spool")
    redis_server.client.config_set("maxmemory", 1)
    with pytest.raises(StoreUnavailableError, match="out of memory"):
        await held.send()
    assert held.waiting == len(CLOSED)
    redis_server.client.config_set("maxmemory", 0)
    await held.send()
    assert await kept(store) == CLOSED


async def test_file_that_cannot_be_written_loses_nothing(store, tmp_path, caplog):
    (tmp_path / "file").touch()
    await (await spooled(store, tmp_path / "file" / "spool")).send()
    assert await kept(store) == CLOSED
    assert caplog.text.count("minutes wait in memory") == 1


async def test_damaged_file_is_set_aside(store, tmp_path):
    (path := tmp_path / "spool.sqlite").write_bytes(b"rubbish" * 1000)
    await (await spooled(store, path)).send()
    assert await kept(store) == CLOSED
    assert (tmp_path / "spool.damaged").read_bytes() == b"rubbish" * 1000
    assert Spool(path).due(1) == []


def test_full_spool_drops_its_oldest_and_says_how_many(tmp_path):
    spool, many = Spool(path := tmp_path / "spool", 100_000), minutes(START, 5000, record(4))
    dropped = sum(spool.add(("a", e) for e in many[n : n + 250]) for n in range(0, 5000, 250))
    assert dropped
    assert [each for row in spool.due(5000) for each in row.minutes] == many[dropped:]
    assert path.stat().st_size < 150_000


def test_sent_minutes_are_kept_only_while_they_are_recent():
    spool = Spool(None)
    spool.add(("a", each) for each in CLOSED)
    for sent_at in (START, START + RECENT_S):
        spool.mark_sent(spool.due(1), "first", sent_at)
    spool.review("first", START + RECENT_S + 1)
    assert spool.waiting() == 1
    spool.review("second", START + 100 * RECENT_S)
    assert [each for row in spool.due(9) for each in row.minutes] == CLOSED[1:]
