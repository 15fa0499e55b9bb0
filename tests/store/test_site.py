import asyncio

import pytest
from tests.rig.service import hall

from crowdgauge.errors import SiteError
from crowdgauge.site.location import Location, Site
from crowdgauge.site.owned import OwnedElsewhereError
from crowdgauge.store.store import open_store

pytestmark = pytest.mark.anyio


def pushing(**fields):
    return Location(**hall("push") | fields)


def one_more(site):
    return {"a": pushing(capacity=site.locations["a"].capacity + 1)}


async def test_neither_a_file_nor_the_store_overwrites_the_other(store):
    await store.replace_site(Site(locations={"filed": pushing()}))
    await store.change_locations(lambda _: {"made": pushing(capacity=5)})
    with pytest.raises(OwnedElsewhereError, match="filed belongs to the site file"):
        await store.change_locations(lambda _: {"new": pushing(), "filed": None})
    with pytest.raises(OwnedElsewhereError, match="made was made in the dashboard"):
        await store.replace_site(Site(locations={"made": pushing()}))
    await store.refresh()
    assert list(store.site.site.locations) == ["filed", "made"]
    await store.replace_site(Site())
    assert store.site.site.locations == {"made": pushing(capacity=5)}


async def test_site_is_read_from_a_redis_that_is_out_of_memory(store, redis_server):
    await store.refresh()
    await store.replace_site(Site(locations={"filed": pushing()}))
    await store.change_locations(lambda _: {"made": pushing()})
    redis_server.client.config_set("maxmemory", 1)
    async with open_store(redis_server.url) as starting:
        assert await starting.refresh()
        assert list(starting.site.site.locations) == ["filed", "made"]


async def test_changes_from_several_processes_are_all_kept(store, redis_server):
    await store.change_locations(lambda _: {"a": pushing(capacity=1), "b": pushing()})
    untouched = store.site.site.locations["b"]

    async with open_store(redis_server.url) as other:
        await asyncio.gather(*(each.change_locations(one_more) for each in [store, other] * 10))
    await store.refresh()
    assert store.site.site.locations["a"].capacity == 21
    assert store.site.site.locations["b"] is untouched


async def test_the_store_owns_no_location_that_names_a_file(store, tmp_path):
    await store.change_locations(lambda _: {"a": pushing()})
    for setting in ("source", "model"):
        changed = pushing().with_camera("main", **{setting: str(tmp_path / "file")})
        with pytest.raises(SiteError, match="camera a/main"):
            await store.change_locations(lambda _, changed=changed: {"a": changed})
    await store.change_locations(lambda _: {"a": pushing().with_camera("main", model="lobby")})
    assert store.site.site.models == ["lobby"]


async def test_two_buses_cannot_share_a_vehicle_id(store):
    await store.replace_site(Site(locations={"filed": pushing(kind="bus")}))
    with pytest.raises(SiteError, match="same `vehicle_id`"):
        await store.change_locations(lambda _: {"made": pushing(kind="bus", vehicle_id="filed")})
