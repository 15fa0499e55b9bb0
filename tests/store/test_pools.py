import asyncio
import shutil
from contextlib import suppress

import pytest
from tests.faults.servers import LOGIN, SERVER, Lone, Watched
from tests.rig.history import minutes, record, site_of
from tests.rig.tap import self_signed

from crowdgauge.errors import StoreError, StoreUnavailableError
from crowdgauge.readings.shares import Member
from crowdgauge.store.fleet import Fleet
from crowdgauge.store.pools import without_secrets
from crowdgauge.store.store import open_store

pytestmark = pytest.mark.anyio

NO_VALKEY = pytest.mark.skipif(not shutil.which("valkey-server"), reason="Valkey is not installed")


async def use(store):
    await store.replace_site(site_of())
    await store.refresh()
    await store.history.write("a", minutes(60, 1, record(1)), store.site.site)
    member = Member(capacity=1, pools=(None,))
    assert (await Fleet(store.connection).beat("one", member, "", ["a"])).leased == {"a"}
    return await store.connection.read_life()


async def refusal(url):
    with pytest.raises(StoreError) as caught:
        async with open_store(url) as store:
            await store.refresh()
    assert "CANARY" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("server", [SERVER, pytest.param("valkey-server", marks=NO_VALKEY)])
async def test_tls_is_checked_and_so_is_the_password(tmp_path, server):
    with Lone(server=server, certificate=self_signed(tmp_path)) as redis:
        async with open_store(redis.url.replace("rediss", "valkeys")) as store:
            await use(store)
        assert "certificate verify failed" in await refusal(redis.url.partition("?")[0])
        assert "refused the password" in await refusal(redis.url.replace(LOGIN, ":CANARY@"))


async def test_sentinels_over_tls_lead_away_from_a_master_that_hangs(tmp_path):
    with Watched(certificate=self_signed(tmp_path)) as watched:
        assert "sentinel_password" in await refusal(watched.url.replace("%262", ""))
        assert "named other" in await refusal(watched.url.replace("/crowdgauge/", "/other/"))
        async with open_store(watched.url) as store, asyncio.timeout(120):
            before = life = await use(store)
            watched.master.ps.suspend()
            while life == before:
                with suppress(StoreUnavailableError):
                    life = await use(store)
                await asyncio.sleep(0.2)


@pytest.mark.parametrize(
    "url",
    [
        "redis://:CANARY/1@127.0.0.1:1",
        "redis://127.0.0.1:1/CANARY@127.0.0.1",
        "redis://:CANARY@127.0.0.1:1?pasword=x",
        "redis+sentinel://:CANARY@127.0.0.1:1",
        "redis+sentinel://:CANARY@127.0.0.1:1,/name",
        "redis+sentinel://:CANARY@127.0.0.1:port/name",
    ],
)
async def test_url_that_is_not_valid_is_refused_unquoted(url):
    assert "is not valid" in await refusal(url)


def test_store_is_known_by_its_address_and_database_alone():
    assert without_secrets("redis://a:b@host/1?password=c") == without_secrets("rediss://host/1")
    others = ["redis://host/1", "redis://host/2", "unix:///socket", "unix:///socket?db=1"]
    assert len(set(map(without_secrets, others))) == len(others)


async def test_url_that_asks_for_text_replies_works_like_any_other(redis_server):
    async with open_store(f"{redis_server.url}?decode_responses=true&protocol=3") as store:
        await store.refresh()
        await use(store)
