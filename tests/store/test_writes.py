"""Writes over a link that loses a reply, to a Redis that refuses them, or whose replica lags."""

import asyncio
import traceback

import pytest
from tests.faults.servers import Lone
from tests.rig.processes import wait_for
from tests.rig.tap import Tap
from tests.store.test_site import one_more, pushing

from crowdgauge.errors import StoreUnavailableError
from crowdgauge.readings.alerts.rule import Rule
from crowdgauge.store import models
from crowdgauge.store.store import open_store
from crowdgauge.store.tokens import Grant, token_id

pytestmark = pytest.mark.anyio


async def test_change_whose_reply_is_lost_is_not_applied_twice(store, redis_server):
    lost = []

    async def lose_the_first_commit(_, reader):
        data = await reader.read(65536)
        if b"+QUEUED" in data and not lost:
            lost.append(data)
            return b""
        return data

    await store.change_locations(lambda _: {"a": pushing(capacity=1)})
    tap = Tap(redis_server.port, sift=lose_the_first_commit)
    async with open_store(f"redis://127.0.0.1:{tap.port}") as far:
        with pytest.raises(StoreUnavailableError):
            await far.change_locations(one_more)
    await store.refresh()
    assert store.site.site.locations["a"].capacity == 2


async def test_refused_write_is_not_quoted(store, redis_server):
    redis_server.client.config_set("min-replicas-to-write", 1)
    location = pushing(name="CANARY hall")
    with pytest.raises(StoreUnavailableError, match="NOREPLICAS") as caught:
        await store.change_locations(lambda _: {"a": location})
    assert "CANARY" not in "".join(traceback.format_exception(caught.value))


async def test_change_succeeds_only_once_a_replica_has_it():
    with Lone() as master, Lone(f"replicaof 127.0.0.1 {master.port}") as replica:
        wait_for(lambda: master.client.pipeline(False).set("a", 1).wait(1, 100).execute()[1])
        async with open_store(master.url) as store:
            token = await store.tokens.make(Grant(name="board"))
            assert replica.client.hexists("crowdgauge:tokens", token_id(token))
            replica.ps.suspend()
            for change in (
                lambda: store.tokens.revoke(token_id(token)),
                lambda: store.change_locations(lambda _: {"a": pushing()}),
                lambda: store.alerts.rules.put("out", Rule(when="no_data")),
            ):
                with pytest.raises(StoreUnavailableError, match="no replica"):
                    await change()


async def test_large_model_is_stored_at_the_pace_of_a_slow_replica(monkeypatch):
    async def slowly(_, reader):
        await asyncio.sleep(0.02)
        return await reader.read(2**16)

    monkeypatch.setattr(models, "PIECE_BYTES", 2**17)
    model = models.NewModel.of("large", bytes(6 * 2**20), "api")
    with Lone() as master:
        link = Tap(master.port, sift=slowly)
        with Lone(f"replicaof 127.0.0.1 {link.port}") as replica:
            wait_for(lambda: master.client.pipeline(False).set("a", 1).wait(1, 100).execute()[1])
            async with open_store(master.url) as store:
                await store.models.put(model)
            assert replica.client.hexists(models.NAMES_KEY, "large")
