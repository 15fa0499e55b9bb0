import asyncio

import pytest
from tests.rig.service import hall

from crowdgauge.errors import StoreError, StoreFullError, StoreUnavailableError
from crowdgauge.readings.records import Reading, Report
from crowdgauge.site.location import Site
from crowdgauge.store.connection import FORMAT_KEY
from crowdgauge.store.feeds import Edition
from crowdgauge.store.models import MOST_TOTAL_BYTES, PIECE_BYTES, NewModel
from crowdgauge.store.tokens import Grant, token_id

pytestmark = pytest.mark.anyio


def report(count):
    return Report(
        reading=Reading(id="a", name="a", kind="hall", open=True, count=count), expires_at=1
    )


async def test_location_has_one_worker_until_it_is_released(store):
    assert await store.leases.claim("one", ["a"]) == {"a"}
    assert await store.leases.claim("two", ["a", "b"]) == {"b"}
    await store.leases.release("two", ["a"])
    assert await store.leases.claim("one", ["a", "b"]) == {"a"}
    await store.leases.release("one", ["a"])
    assert await store.leases.claim("two", ["a"]) == {"a"}


async def test_worker_without_the_lease_cannot_write(store):
    await store.leases.claim("one", ["a"])
    await store.reports.write("one", [report(1)])
    await store.reports.write("two", [report(2)])
    assert await store.reports.read(["a", "b"]) == [report(1), None]


async def test_newer_format_is_refused_untouched(store, redis_server):
    redis_server.client.set(FORMAT_KEY, 2)
    with pytest.raises(StoreError, match="newer format"):
        await store.refresh()
    assert redis_server.client.keys() == [FORMAT_KEY]
    assert redis_server.client.get(FORMAT_KEY) == "2"


async def test_only_hashes_of_tokens_are_stored(store, redis_server):
    token = await store.tokens.make(Grant(name="board"))
    cookie = await store.tokens.sign_in(token_id(token))
    stored = f"{redis_server.client.keys()} {redis_server.client.hgetall('crowdgauge:tokens')}"
    assert token not in stored
    assert cookie not in stored
    assert (await store.tokens.find(await store.tokens.signed_in_as(cookie))).name == "board"


async def test_removed_cameras_leave_nothing_that_lasts(store, redis_server):
    await store.replace_site(Site())
    before = set(redis_server.client.keys())
    site = Site(locations={f"hall-{number}": hall("push") for number in range(500)})
    await store.replace_site(site)
    await store.leases.claim("one", [*site.locations, "a"])
    await store.reports.write("one", [report(1)])
    await store.duties.set_route("hall-0", "7")
    await store.duties.set_in_service("hall-0", False)
    await store.aims.write(dict.fromkeys(site.cameras, b"outline"))
    await store.replace_site(Site())
    assert all(
        0 < redis_server.client.ttl(key) <= 30 for key in set(redis_server.client.keys()) - before
    )


async def test_models_contents_last_as_long_as_a_name_stands_for_them(store, redis_server):
    old, new = bytes(2 * PIECE_BYTES + 1), b"new"
    for name, content in [("a", old), ("b", old), ("a", new)]:
        await store.models.put(NewModel.of(name, content, "api"))
    for name, content in [("a", new), ("b", old)]:
        assert await store.models.read(await store.models.digest(name)) == content
    await store.models.delete(["a", "b"])
    assert redis_server.client.keys() == []


async def test_model_that_has_lost_a_piece_is_not_given(store, redis_server):
    await store.models.put(model := NewModel.of("a", bytes(PIECE_BYTES + 1), "api"))
    redis_server.client.rpop(f"crowdgauge:model:{model.entry.sha256}")
    assert await store.models.read(model.entry.sha256) is None


async def test_model_past_the_stores_room_is_refused(store, redis_server):
    entry, content = NewModel.of("a", b"a", "api")
    huge = entry.model_copy(update={"size_bytes": MOST_TOTAL_BYTES + 1})
    with pytest.raises(StoreFullError, match="delete one"):
        await store.models.put(NewModel(huge, content))
    assert redis_server.client.keys() == []


async def test_new_site_takes_the_last_ones_model_files_away_and_leaves_uploads(store):
    await store.models.put(NewModel.of("uploaded", b"kept", "api"))
    for content in (b"old", b"new"):
        name = (model := NewModel.of("a.onnx", content, "file")).entry.name
        await store.replace_site(Site(locations={"a": hall("push", model=name)}), [model])
        assert list(await store.models.all()) == [name, "uploaded"]


async def test_feed_is_dated_anew_when_it_changes_or_has_held_for_a_while(store):
    async def publish(at, content):
        return await store.feeds.publish("own", Edition(at, content), content, restamp_s=10)

    assert await publish(100, b"a") == await publish(109, b"a") == (100, b"a")
    assert await publish(110, b"a") == (110, b"a")
    # Neither a change within the second nor an API whose clock lags gives a timestamp two contents.
    assert await publish(110, b"b") == await publish(109, b"b") == (110, b"a")
    assert await publish(111, b"b") == (111, b"b")


async def test_stall_refuses_nothing_and_applies_nothing_twice(store, redis_server):
    await store.refresh()
    redis_server.ps.suspend()
    asyncio.get_running_loop().call_later(12, redis_server.ps.resume)
    await asyncio.gather(*(store.tokens.make(Grant(name=f"{number}")) for number in range(1000)))
    assert redis_server.client.info("commandstats")["cmdstat_hset"]["calls"] == 1000
    assert len(await store.tokens.all()) == 1000


async def test_restarted_redis_is_used_again(store, redis_server):
    await store.leases.claim("one", ["a"])
    redis_server.kill()
    with pytest.raises(StoreUnavailableError):
        await store.refresh()
    redis_server.start()
    assert await store.leases.claim("two", ["a"]) == {"a"}


async def test_large_hash_is_backed_up_in_small_pieces_and_restored_whole(store):
    aims = {f"hall-{number}/main": b"outline" for number in range(1001)}
    await store.aims.write(aims)
    pieces = [piece async for piece in store.contents.read()]
    assert max(len(piece.items) for piece in pieces) < 1000
    await store.contents.replace(pieces)
    assert await store.aims.read(list(aims)) == list(aims.values())
