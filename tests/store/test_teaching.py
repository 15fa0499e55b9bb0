import asyncio
import random
import shutil
from datetime import UTC, datetime

import pytest
from tests.rig.processes import Process, wait_for

from crowdgauge.errors import StoreFullError, TrainingError
from crowdgauge.readings.looks import Look
from crowdgauge.readings.teaching.job import Job
from crowdgauge.store.store import open_store
from crowdgauge.store.teaching import frames
from crowdgauge.store.teaching.erasing import erase_deleted
from crowdgauge.store.teaching.jobs import QUEUE_KEY

pytestmark = pytest.mark.anyio
NOW = datetime(2027, 1, 4, tzinfo=UTC)


def look(jpeg):
    return Look(jpeg=jpeg, size_wh=(64, 48), taken_at=NOW)


def job(name, camera="a/main"):
    return Job(id=name, cameras=[camera], kind="hall", start_from=None, model=name, created_at=NOW)


async def test_frames_are_kept_once_and_within_their_caps(store, monkeypatch):
    monkeypatch.setattr(frames, "MOST_OF_A_CAMERA", 3)
    monkeypatch.setattr(frames, "MOST_BYTES", 100)
    kept = store.teaching.frames
    tries = (kept.keep("a/main", "hall", look(bytes([number]))) for number in range(8))
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(isinstance(each, StoreFullError) for each in results) == 5
    assert await kept.keep("b/main", "hall", look(b"\0"))
    assert await kept.keep("b/main", "hall", look(b"\0")) is None
    with pytest.raises(StoreFullError):
        await kept.keep("b/main", "hall", look(bytes(100)))
    assert (await kept.delete("a/main"), await kept.delete("b/main")) == (3, 1)
    assert await store.contents.keys() == []


async def test_deleted_frames_leave_the_snapshot_or_else_it_is_said(tmp_path):
    socket, secret = tmp_path / "s", random.Random(0).randbytes(64)
    server = shutil.which("redis-server") or "valkey-server"
    with Process(server, "--port", 0, "--unixsocket", socket.name, cwd=tmp_path):
        wait_for(socket.exists)
        async with open_store(f"unix://{socket}") as store:
            await store.teaching.frames.keep("a/main", "hall", look(secret))
            await store.connection.redis.save()
            assert secret[20:40] in (tmp_path / "dump.rdb").read_bytes()
            await store.teaching.frames.delete("a/main")
            assert await erase_deleted(store.connection)
            assert secret[20:40] not in (tmp_path / "dump.rdb").read_bytes()
            # As a managed Redis does.
            await store.connection.redis.execute_command("ACL SETUSER default -config")
            assert not await erase_deleted(store.connection)


async def test_job_goes_to_one_worker_and_on_to_another_only_if_that_falls_silent(store):
    jobs = store.teaching.jobs
    assert (await jobs.take("one"), await store.contents.keys()) == (None, [])
    await jobs.submit(job("first"))
    with pytest.raises(TrainingError, match="being taught already"):
        await jobs.submit(job("second"))
    ticket = await jobs.take("one")
    assert (ticket.job_id, await jobs.take("two")) == ("first", None)
    for holds in (True, False):
        await jobs.redis.xclaim(QUEUE_KEY, "workers", "one", 0, [ticket.cursor], idle=60_000)
        if holds:
            await jobs.hold("one", ticket)
        assert await jobs.take("two") == (None if holds else ticket)
    await jobs.drop(ticket)
    assert await store.contents.keys() == ["teaching:jobs"]


async def test_queued_job_outlasts_a_backup(store):
    await store.teaching.jobs.submit(job("first"))
    await store.teaching.jobs.take("one")
    await store.contents.replace([piece async for piece in store.contents.read()])
    assert (await store.teaching.jobs.take("two")).job_id == "first"
