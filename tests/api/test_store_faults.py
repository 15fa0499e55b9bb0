import time

from tests.rig.service import Service, hall

from crowdgauge.readings.history.blocks import MINUTES


def test_damaged_history_is_not_called_an_outage(redis_server):
    hour = MINUTES.block_of(int(time.time())) - MINUTES.block_s
    redis_server.client.hset("crowdgauge:history:minutes:a", hour, "rubbish")
    locations = {"a": hall("push")}
    with Service("--redis-url", redis_server.url, command="api", locations=locations) as api:
        reply = api.client.get("/v1/locations/a/history")
    assert (reply.status_code, "Retry-After" in reply.headers) == (500, False)
    assert "history is damaged" in reply.json()["detail"]
