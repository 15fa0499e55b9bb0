"""A data folder outlasts a change of Redis's program."""

import asyncio
import shutil

import pytest
from tests.rig.processes import wait_for
from tests.store.test_teaching import job

from crowdgauge.cli import private_redis as module
from crowdgauge.cli.private_redis import private_redis
from crowdgauge.errors import StoreError
from crowdgauge.store.store import open_store
from crowdgauge.store.teaching.erasing import erase_deleted

pytestmark = pytest.mark.anyio


def snapshots(folder):
    return list(folder.glob("redis/appendonlydir/*.rdb"))


async def stored(store):
    return {piece.key: sorted(piece.items) async for piece in store.contents.read()}


async def leave_a_snapshot(folder):
    """As the first release did."""
    async with private_redis(folder) as url, open_store(url) as store:
        await store.teaching.jobs.submit(job("first"))
        await store.teaching.jobs.take("one")
        await store.connection.redis.config_set("aof-use-rdb-preamble", "yes")
        assert await erase_deleted(store.connection)
    return snapshots(folder)[0]


async def test_folder_is_left_so_that_another_program_reads_it(tmp_path, monkeypatch):
    await leave_a_snapshot(tmp_path)
    async with private_redis(tmp_path) as url, open_store(url) as store:
        await asyncio.to_thread(wait_for, lambda: not snapshots(tmp_path))
        await store.teaching.jobs.submit(job("second", "b/main"))
        before = await stored(store)
    other = shutil.which("valkey-server") or module.find_server()
    monkeypatch.setattr(module, "find_server", lambda: other)
    async with private_redis(tmp_path) as url, open_store(url) as store:
        assert await stored(store) == before


async def test_snapshot_of_a_newer_redis_is_refused_with_the_cure(tmp_path):
    snapshot = await leave_a_snapshot(tmp_path)
    newer = b"VALKEY999" if snapshot.read_bytes().startswith(b"VALKEY") else b"REDIS0999"
    snapshot.write_bytes(newer + snapshot.read_bytes()[len(newer) :])
    with pytest.raises(StoreError, match="start once with that one"):
        async with private_redis(tmp_path):
            pass
