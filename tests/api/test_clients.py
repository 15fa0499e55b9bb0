import asyncio
import json
import socket
import time
from contextlib import ExitStack

import pytest
from tests.rig.processes import wait_for
from tests.rig.service import Service, hall, hear

from crowdgauge.readings.records import Reading, Report
from crowdgauge.store.store import open_store


@pytest.fixture
def api(redis_server):
    with Service(
        "--redis-url", redis_server.url, command="api", locations={"a": hall("push")}
    ) as running:
        yield running


def publish(redis_server, counts, life_s=60, name="a" * 8000):
    async def write():
        async with open_store(redis_server.url) as store:
            for count in counts:
                await store.leases.claim("test", ["a"])
                reading = Reading(
                    id="a", name=name, kind="hall", status="live", open=True, count=count
                )
                await store.reports.write(
                    "test", [Report(reading=reading, expires_at=time.time() + life_s)]
                )

    asyncio.run(write())


def deaf_client(api):
    """A client that opens the socket, and never reads again."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", api.client.base_url.port))
    headers = {
        "Host": "a",
        "Authorization": api.client.headers["authorization"],
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    raw.sendall(f"GET /v1/live HTTP/1.1\r\n{lines}\r\n".encode())
    assert b" 101 " in raw.recv(100)
    return raw


def test_client_that_never_reads_costs_the_others_nothing(api, redis_server):
    with ExitStack() as stack, api.socket(max_queue=None) as keen:
        for _ in range(4):
            stack.enter_context(deaf_client(api))
        memory = api.ps.memory_info().rss
        for start in range(0, 4000, 200):
            publish(redis_server, range(start, start + 200))
            hear(keen, lambda reading, last=start + 199: reading["count"] == last)
        assert api.ps.memory_info().rss - memory < 30e6
        assert api.stop(within_s=8) == 0


def test_vanished_clients_are_released(api, redis_server):
    api.reading("a")
    descriptors = api.ps.num_fds()
    for client in [deaf_client(api) for _ in range(200)]:
        client.close()
    wait_for(lambda: api.ps.num_fds() < descriptors + 5)
    assert len(redis_server.client.client_list("pubsub")) == 1
    assert api.stop(within_s=8) == 0
    assert "Traceback" not in api.output


def test_client_is_told_when_a_reading_goes_stale(api, redis_server):
    with api.socket() as client:
        publish(redis_server, [5], life_s=2)
        hear(client, lambda reading: reading["count"] == 5)
        stale = json.loads(client.recv(10))
    assert (stale["status"], stale["count"]) == ("no_data", None)
    assert api.reading("a") == stale


def test_reading_too_long_for_a_short_frame_arrives_whole(api, redis_server):
    with api.socket() as client:
        publish(redis_server, [5], name="天" * 30_000)
        assert hear(client, lambda reading: reading["count"] == 5)["name"] == "天" * 30_000


def test_api_whose_reports_come_late_skips_to_the_newest(api, redis_server):
    def subscribers():
        return {each["id"] for each in redis_server.client.client_list("pubsub")}

    with api.socket() as client:
        first = wait_for(subscribers)
        wait_for(lambda: publish(redis_server, [5], life_s=1) or subscribers() - first)
        publish(redis_server, [6])
        hear(client, lambda reading: reading["count"] == 6)
    assert api.client.get("/v1/locations").json()["locations"][0]["count"] == 6


def test_socket_outlives_a_killed_redis(api, redis_server):
    with api.socket() as client:
        hear(client, bool)
        redis_server.kill()
        assert api.client.get("/v1/locations").json()["status"] == 503
        assert (api.client.get("/readyz").status_code, api.client.get("/healthz").status_code) == (
            503,
            200,
        )
        redis_server.start()
        publish(redis_server, [7])
        assert hear(client, lambda reading: reading["status"] == "live")["count"] == 7
    assert api.reading("a")["count"] == 7
