"""The last reading that a follower heard must never be left to stand as live."""

import asyncio
import json

import pytest
from tests.rig.service import Service, hall, hear
from websockets import ConnectionClosed

from crowdgauge.api.hub import Hub
from crowdgauge.api.listing import View
from crowdgauge.site.location import Location
from crowdgauge.store.store import open_store


def test_public_follower_is_cut_off_from_a_location_that_is_made_private(redis_server):
    def put(location_id, *, public, **headers):
        path, body = f"/v1/site/locations/{location_id}", hall("push") | {"public": public}
        api.client.put(path, json=body, headers=headers).raise_for_status()

    with Service("--redis-url", redis_server.url, command="api") as api:
        put("a", public=True)
        with api.socket(headers={}) as of_all, api.socket("?location=a", headers={}) as of_a:
            put("b", public=True)
            hear(of_all, lambda reading: reading["id"] == "b")
            put("b", public=False, **{"If-Match": "*"})
            with pytest.raises(ConnectionClosed, match="no longer public"):
                hear(of_all, lambda _: False)
            api.client.delete("/v1/site/locations/a", headers={"If-Match": "*"}).raise_for_status()
            assert [hear(of_a, bool)["id"] for _ in range(2)] == ["a", "a"]


class SlowClient(asyncio.Queue):
    is_ready = False

    def write(self, texts):
        self.put_nowait([json.loads(each)["id"] for each in texts])


@pytest.mark.anyio
async def test_slow_follower_hears_of_each_removed_location(redis_server):
    async with open_store(redis_server.url) as store:
        await store.change_locations(lambda _: dict.fromkeys("ab", Location(**hall("push"))))
        hub, client = Hub(store), SlowClient()
        running = asyncio.create_task(hub.run())
        with hub.follow(client, view := View(brief=False, public=False), []):
            for key in "ab":
                await store.change_locations(lambda _, key=key: {key: None})
                await hub.listed(view)
            client.is_ready = True
            heard = await asyncio.wait_for(client.get(), 30)
        running.cancel()
        await asyncio.wait([running])
    assert heard == ["a", "b"]
